package script

import (
	"slices"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string][]string{
		"SELECT 1; SELECT 2":                               {"SELECT 1", "SELECT 2"},
		"\uFEFF-- a; note\n/* b; */ SELECT 1;;\n# c;":      {"SELECT 1"},
		`SELECT ';', 'it''s;', "\";", ` + "`;\\`;SELECT 2": {`SELECT ';', 'it''s;', "\";", ` + "`;\\`", "SELECT 2"},
		"SELECT 1--1;\nSELECT 2 -- x;\n+ 3;":               {"SELECT 1--1", "SELECT 2 -- x;\n+ 3"},
		"/*!40101 SET NAMES utf8 */;":                      {"/*!40101 SET NAMES utf8 */"},
		"DELIMITER //\nA; B//\ndelimiter ;\nC;":            {"A; B", "C"},
		"SELECT 'never closed;":                            {"SELECT 'never closed;"},
	} {
		var got []string
		for _, statement := range Split(text) {
			got = append(got, statement.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestChangesRows(t *testing.T) {
	for text, want := range map[string]bool{
		"insert into t values (1)": true, "WITH c AS (SELECT 1) DELETE FROM t": true,
		"WITH c AS (SELECT 1) SELECT * FROM c FOR UPDATE": false, "EXPLAIN UPDATE t SET a = 1": false, "(SELECT 1)": false,
	} {
		if Split(text)[0].ChangesRows() != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}
