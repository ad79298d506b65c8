package system

import (
	"strings"
	"testing"
	"unicode/utf8"

	"bourse/plan/collation"
	"bourse/testdata/fuzztest"
)

func FuzzAccountPatterns(f *testing.F) {
	fuzztest.Pair(f, [][2]string{{`a\_%c_`, "A_bcd"}, {"10.0.0.0/255.0.0.0", `%\`}}, func(t *testing.T, text, name string) {
		parseNetwork(text)
		if got := wildcards(text).matches(name); utf8.ValidString(text) && got != collation.Bytes.Pattern(strings.ToLower(text), '\\').Match(strings.ToLower(name)) {
			t.Errorf("%q matches %q: %v", text, name, got)
		}
	})
}
