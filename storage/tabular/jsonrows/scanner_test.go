package jsonrows

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

const sound = `{"a":[1,{"b":"}\"\\"}],"c\u00e9":{"d":null},"e":-1.50e3, "f" : " x ","g":null,"h":true}`

func recordsOf(text string, final bool) (records []string) {
	for s := (Scanner{Text: text, Final: final}); s.Next(); {
		records = append(records, s.Record)
	}
	return records
}

func TestMembers(t *testing.T) {
	want := []Member{
		{"a", `[1,{"b":"}\"\\"}]`, false}, {"cé", `{"d":null}`, false}, {"e", "-1.50e3", false},
		{"f", "x", true}, {"g", "", false}, {"h", "true", false},
	}
	if got, err := Members(nil, sound); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestALineCutAnywhereWaitsOrSpoilsNoOther(t *testing.T) {
	for size := 2; size < len(sound); size++ {
		cut := sound[:size]
		if got := recordsOf(sound+"\n"+cut, false); !slices.Equal(got, []string{sound}) {
			t.Errorf("%s is not waited for: %q", cut, got)
		}
		want := []string{cut, sound, sound}
		if got := recordsOf(strings.Join(want, "\n")+"\n", false); !slices.Equal(got, want) {
			t.Errorf("after %s come %q", cut, got)
		}
		if _, err := Members(nil, cut); err == nil || json.Valid([]byte(cut)) {
			t.Errorf("%s is taken", cut)
		}
	}
}

func TestManyOpenObjects(t *testing.T) {
	const lines = 200_000
	if got := recordsOf(strings.Repeat(` {"a":[`+"\n", lines), true); len(got) != lines {
		t.Errorf("got %d records", len(got))
	}
}
