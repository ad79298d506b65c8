package web

import (
	"testing"

	"bourse/query/syntax"
	"bourse/testdata/fuzztest"
)

// However a request's values are spread over its marks, the statement that runs has one for each.
func FuzzParameters(f *testing.F) {
	seeds := [][2]string{
		{"SELECT ?, '?' FROM t WHERE a IN (?)", `[1.50, ["a", null, 1e3]]`}, {"SELECT :a /* :b */, @x:=1 WHERE b NOT IN ( :a ); DO :c", `{"a": [true, {}], "c": "\u00e9"}`},
	}
	fuzztest.Pair(f, seeds, func(t *testing.T, text, values string) {
		_, _ = parseOptions(text) // It may refuse, but not fail.
		given, err := readParameters([]byte(values))
		if err != nil {
			return
		}
		request, err := given.take(syntax.Positional(text, syntax.Mode{}))
		if err != nil {
			return
		}
		if parsed, err := syntax.Parse(request.Text, syntax.Mode{}); err == nil && parsed.Parameters != len(request.Parameters) {
			t.Errorf("%q with %s runs %q with %d values", text, values, request.Text, len(request.Parameters))
		}
	})
}
