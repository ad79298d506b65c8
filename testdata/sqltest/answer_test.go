package sqltest

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"bourse/server/client"
	"bourse/sqlerr"
)

func column(columnType string, texts ...string) answer {
	a := answer{table: client.Table{Columns: []client.Column{{Name: "x", Type: columnType}}}}
	for _, text := range texts {
		a.table.Rows = append(a.table.Rows, []client.Cell{{Text: text}})
	}
	return a
}

func TestMatching(t *testing.T) {
	duplicate := answer{err: sqlerr.New(1062, "Duplicate entry '1'")}
	for _, c := range []struct {
		want             string
		got              answer
		ordered, matches bool
	}{
		{"| x |;| a |;| b |", column("VARCHAR", "b", "a"), false, true},
		{"| x |;| a |;| b |", column("VARCHAR", "b", "a"), true, false},
		{"| x |;| a |;| a |", column("VARCHAR", "a", "b"), false, false},
		{"| x |;| <any> |;| a |", column("VARCHAR", "a", "b"), false, true},
		{"| x |;| a |", column("VARCHAR", "a", "a"), false, false},
		{"| y |;| a |", column("VARCHAR", "a"), false, false},
		{"| x |;| NULL |", column("VARCHAR", "NULL"), false, false},
		{"| x |;| 1.5 |", column("DECIMAL(3,2)", "1.50"), false, false},
		{"| x |;| 0.3 |", column("DOUBLE", "0.30000000000000004"), false, true},
		{"| x |;| 0.3 |", column("DOUBLE", "0.300000000001"), false, false},
		{"| x |;| ~10.45 |", column("DOUBLE", "10.459"), false, true},
		{"| x |;| ~10.45 |", column("DOUBLE", "10.461"), false, false},
		{"types: INT;| x |", column("BIGINT"), false, false},
		{"types: BIGINT;| x |", column("BIGINT"), false, true},
		{"", column("BIGINT"), false, false},
		{"", duplicate, false, false},
		{"error: 1062 entry '1'", duplicate, false, true},
		{"error: 1062 entry '2'", duplicate, false, false},
		{"error: 1061", duplicate, false, false},
		{"error: 1062", answer{}, false, false},
		{"affected: 2", answer{counted: true, affected: 1}, false, false},
	} {
		want := strings.FieldsFunc(c.want, func(r rune) bool { return r == ';' })
		if c.got.matches(want, c.ordered) != c.matches {
			t.Errorf("%q against %q: want match %v", c.want, c.got.lines(true), c.matches)
		}
	}
}

func TestRecordedCellsMatchOnlyThemselves(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"NULL", anyCell, "~", "1", " ", "\\", "|", "n", "x41", "\n", "\xff", "é", "\u00a0"})
	texts := rapid.Map(rapid.SliceOfN(pieces, 0, 4), func(p []string) string { return strings.Join(p, "") })
	rapid.Check(t, func(t *rapid.T) {
		a, b := texts.Draw(t, "a"), texts.Draw(t, "b")
		lines := column("VARCHAR", a).lines(false)
		if !column("VARCHAR", a).matches(lines, true) || column("VARCHAR", b).matches(lines, true) != (a == b) {
			t.Fatalf("recorded as %q", lines)
		}
	})
}

func TestStrayLinesAreRefused(t *testing.T) {
	for _, text := range []string{
		"SELECT 1;\n\n-- | 1 |", "-- error: 1062\nSELECT 1;", "SELECT 1;\n-- > text", "-- @retyr\nSELECT 1;", "-- @write",
	} {
		if _, err := parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
