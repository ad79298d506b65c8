package write_test

import (
	"io"
	"strings"
	"testing"

	"bourse/catalog"
	"bourse/query"
)

// files is a client that has only files to send.
type files struct {
	query.Client
	named map[string]string
}

func (f files) LocalFile(name string) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(f.named[name])), nil
}

// The answers are MySQL 8.4's, with and without CLIENT_FOUND_ROWS. For LOAD DATA it sends no insert id, and these are
// the first numbers that the statements generate.
func TestCountsAndInfoAreMySQLs(t *testing.T) {
	engine, err := query.Open(query.Config{Data: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	defer engine.Close()
	session, err := engine.NewSession(query.Login{ID: 1, Account: catalog.Account{User: "root", Host: "localhost"}})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	client := files{named: map[string]string{"first": "p\t1\nz\t1\nq\t9\nr\t1x\n", "second": "p\t2\ns\t2\n"}}
	run := func(text string) query.Outcome {
		outcome, _, err := session.Execute(t.Context(), query.Request{Text: text}, client)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		return outcome
	}
	run("CREATE DATABASE d")
	run("USE d")
	run("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(3) UNIQUE, n INT NOT NULL DEFAULT 0, CHECK (n < 9))")
	for _, want := range []struct {
		text                        string
		affected, matched, insertID uint64
		info                        string
	}{
		{"INSERT INTO t (name) VALUES ('a')",
			1, 1, 1, ""},
		{"INSERT INTO t (name) VALUES ('b'), ('c')",
			2, 2, 2, "Records: 2  Duplicates: 0  Warnings: 0"},
		{"INSERT INTO t (id, name) VALUES (20, 'd'), (10, 'e')",
			2, 2, 10, "Records: 2  Duplicates: 0  Warnings: 0"},
		{"INSERT IGNORE INTO t (name, n) VALUES ('a', 0), ('long', NULL), ('f', 9)",
			1, 1, 21, "Records: 2  Duplicates: 1  Warnings: 4"},
		{"INSERT IGNORE INTO t (name) VALUES ('a')",
			0, 0, 0, ""},
		{"INSERT INTO t (name) VALUES ('b') ON DUPLICATE KEY UPDATE n = 1",
			2, 2, 2, ""},
		{"INSERT INTO t (name) VALUES ('b') ON DUPLICATE KEY UPDATE n = 1",
			0, 1, 0, ""},
		{"INSERT INTO t (name) VALUES ('b'), ('c'), ('g') ON DUPLICATE KEY UPDATE n = 1",
			3, 4, 27, "Records: 3  Duplicates: 1  Warnings: 0"},
		{"REPLACE INTO t VALUES (1, 'b', 0), (40, 'h', 0)",
			4, 4, 40, "Records: 2  Duplicates: 2  Warnings: 0"},
		{"INSERT INTO t (name) SELECT 'i'",
			1, 1, 41, "Records: 1  Duplicates: 0  Warnings: 0"},
		{"INSERT IGNORE INTO t (name, n) SELECT 'i', 0 UNION ALL SELECT 'j', 9 UNION ALL SELECT 'k', 0",
			1, 1, 42, "Records: 2  Duplicates: 1  Warnings: 2"},
		{"UPDATE t SET n = 1",
			8, 9, 0, "Rows matched: 9  Changed: 8  Warnings: 0"},
		{"UPDATE IGNORE t SET name = 'z', n = IF(id = 1, 9, n) WHERE id < 20",
			1, 3, 0, "Rows matched: 3  Changed: 1  Warnings: 2"},
		{"DELETE FROM t WHERE id >= 20",
			6, 6, 0, ""},
		{"LOAD DATA LOCAL INFILE 'first' INTO TABLE t (name, n)",
			2, 2, 43, "Records: 3  Deleted: 0  Skipped: 1  Warnings: 3"},
		{"LOAD DATA LOCAL INFILE 'second' REPLACE INTO TABLE t (name, n)",
			3, 3, 46, "Records: 2  Deleted: 1  Skipped: 0  Warnings: 0"},
	} {
		got := run(want.text)
		if got.Affected != want.affected || got.Matched != want.matched || got.InsertID != want.insertID || got.Info != want.info {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
