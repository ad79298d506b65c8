//go:build services

package inplace

import (
	"slices"
	"strings"
	"testing"

	"bourse/sqlerr"
)

func (f *fixture) testRounding() {
	f.put("k", "p:price", "1.005")
	f.put("k", "p:exact", "1.500")
	f.put("k", "p:px", unhex("C1020133")) // Phoenix's 1.005
	f.Exec(f.create("rounded", "k VARCHAR(9) PRIMARY KEY, price DECIMAL(9,2), exact DECIMAL(9,2), px DECIMAL(9,2)", "columns=p:price,p:exact,p:px#p"))
	for _, column := range []string{"price", "px"} {
		f.Expect("SELECT exact, "+column+" FROM rounded WHERE "+column+" = 1.01", "1.50|1.01")
		if warned := f.Text("SHOW WARNINGS"); strings.Contains(warned, "\n") || !strings.Contains(warned, "rounded for column '"+column+"'") {
			f.t.Errorf("the warnings are %q", warned)
		}
	}
}

func (f *fixture) testKeysOfEqualText() {
	for _, key := range []string{"ab", "AB", "cd"} {
		f.put(key, "p:v", "1")
	}
	f.Exec(f.create("cased", "k VARCHAR(9) COLLATE utf8mb4_0900_ai_ci PRIMARY KEY, v INT", "columns=p:v"),
		"UPDATE cased SET k = 'CD' WHERE k = 'cd'", "DELETE cased FROM cased JOIN (SELECT 'ab' AS k) AS gone USING (k)")
	f.Expect("SELECT k FROM cased", "CD")
}

func (f *fixture) testNullKeyParts() {
	f.Exec(f.create("holes", "a VARCHAR(9), b VARCHAR(9), v INT, PRIMARY KEY (a, b)", "encoding=phoenix&family=p"),
		"INSERT INTO holes VALUES (NULL, 'x', 1), ('y', NULL, 1), ('y', 'z', 1)",
		"UPDATE holes JOIN (SELECT 1 AS v) AS o USING (v) SET holes.v = 2", "REPLACE INTO holes VALUES ('y', NULL, 3)")
	f.Expect("SELECT * FROM holes ORDER BY a, b", "NULL|x|2\ny|NULL|3\ny|z|2")
	f.Fails("INSERT INTO holes VALUES (NULL, 'x', 9)", sqlerr.DuplicateKey)
	f.Exec("DELETE holes FROM (SELECT 2 AS v UNION SELECT 7) AS o LEFT JOIN holes USING (v)")
	f.Expect("SELECT * FROM holes", "y|NULL|3")
}

func (f *fixture) testBinaryWrites() {
	f.Exec(f.create("bytes", "k INT PRIMARY KEY, a BIGINT, b DECIMAL(9,2), c DOUBLE, d BOOLEAN", "encoding=binary&columns=p:a,p:b,p:c,p:d"),
		"INSERT INTO bytes VALUES (-1, 5, 1, 1, NULL)", "DELETE FROM bytes", "INSERT INTO bytes VALUES (-1, 1, 1, -2.5, TRUE)",
		"UPDATE bytes SET a = NULL", "INSERT INTO bytes (k, b) VALUES (-1, 0) ON DUPLICATE KEY UPDATE b = 12.34")
	if _, got := f.cells(); !slices.Equal(got, []string{"FFFFFFFF p 62 0000000204D2", "FFFFFFFF p 63 C004000000000000", "FFFFFFFF p 64 FF"}) {
		f.t.Errorf("the cells are %q", got)
	}
}

// An array of VARCHAR ends in its offsets, their place, its length and the version 1.
func (f *fixture) testArrays() {
	f.put("k", "p:\x80\x0B", unhex("610000008001000000040000000101"))
	f.Exec(f.create("arrays", "k VARCHAR(9) PRIMARY KEY, v TEXT", "encoding=phoenix&family=p"))
	f.refuses("SELECT v FROM arrays", "ARRAY")
}

func TestALocalIndexIsRefused(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "0", "L#0")
	f.refuses(f.create("indexed", "k VARCHAR(9) PRIMARY KEY, v INT", "encoding=phoenix"), "local index")
}
