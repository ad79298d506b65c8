package jsondoc_test

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

func TestNormalize(t *testing.T) {
	for text, want := range map[string]string{
		` {"bb":1,"a" : [ ],"c":{"x":1,"x":2}} `:              `{"a": [], "c": {"x": 2}, "bb": 1}`,
		`[-0,-0.0,1e2,1e15,1e-15,1e-16,1.50,1e-999]`:          `[0, -0.0, 100.0, 1e15, 0.000000000000001, 1e-16, 1.5, 0.0]`,
		`"\u00e9\/\ud83d\ude00\u0001\"],"`:                    `"é/😀\u0001\"],"`,
		`[18446744073709551615, 12345678901234567890.123456]`: `[18446744073709551615, 12345678901234567890.123456]`,
	} {
		if got, err := jsondoc.Normalize(text); got != want || err != nil {
			t.Errorf("%s gives %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestNormalizeRefuses(t *testing.T) {
	for _, text := range []string{``, `[1,]`, `{"a"}`, `1 2`, `01`, `1e999`, `"\ud83d"`, `"\ude00"`, "\"\xff\"", `"a`} {
		if _, err := jsondoc.Normalize(text); sqlerr.CodeOf(err) != sqlerr.InvalidJSON {
			t.Errorf("%q gives %v", text, err)
		}
	}
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	if _, err := jsondoc.Normalize(nested(jsondoc.MaxDepth)); err != nil {
		t.Error(err)
	}
	if _, err := jsondoc.Normalize(nested(jsondoc.MaxDepth + 1)); sqlerr.CodeOf(err) != sqlerr.JSONTooDeep {
		t.Errorf("too deep a document gives %v", err)
	}
}

func TestDocumentsSortAsInMySQL(t *testing.T) {
	ascending := []string{
		`null`, `-10`, `-1.5`, `-1`, `0`, `1e-16`, `2`, `1e15`, `""`, `"A"`, `"a"`, `"a\u0000"`, `"ab"`, `{}`, `{"a": 1}`,
		`{"b": 0}`, `{"a": 0, "b": 0}`, `[]`, `[1]`, `[1, null]`, `[2]`, `["a"]`, `false`, `true`,
	}
	for i, low := range ascending {
		for _, high := range ascending[i+1:] {
			if jsondoc.Compare(low, high) >= 0 {
				t.Errorf("%s does not sort before %s", low, high)
			}
		}
	}
}

func TestNumbersCompareExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	number := func() (string, *big.Rat) {
		text := strconv.Itoa(random.IntN(41)-20) + []string{"", ".0", ".5", ".50", ".05", "e1", "e-1"}[random.IntN(7)]
		exact, _ := new(big.Rat).SetString(text)
		return text, exact
	}
	for range 20_000 {
		a, exactA := number()
		b, exactB := number()
		if got := jsondoc.Compare(a, b); got != exactA.Cmp(exactB) {
			t.Fatalf("%s against %s gives %d", a, b, got)
		}
	}
}
