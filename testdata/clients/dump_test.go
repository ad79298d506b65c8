//go:build services

package clients

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bourse/testdata/sqltest"
)

// contents has a query for each object of dumped.sql, and for how they are listed.
var contents = []string{
	"SELECT * FROM ticks ORDER BY ts, ticker", "SELECT *, HEX(raw), bits + 0 FROM kinds ORDER BY id", "SELECT * FROM flows ORDER BY id",
	"SELECT COUNT(*) FROM cells", "SELECT * FROM top ORDER BY 1", "SELECT * FROM bars ORDER BY 1, 2", "SELECT * FROM activity ORDER BY 1",
	"SELECT * FROM average", "SELECT * FROM levels ORDER BY 1", "SELECT * FROM starred", "SELECT * FROM copied",
	"SELECT * FROM foreign_notes", "SELECT * FROM piped", "SELECT * FROM days ORDER BY 1", "SHOW SOURCES",
	"SHOW CREATE TABLE kinds", "SHOW CREATE TABLE flows", "SHOW CREATE TABLE days", "SHOW CREATE CUBE cells_by_year",
	"SELECT table_name, column_name, column_type FROM information_schema.columns WHERE table_schema = 'd' ORDER BY 1, ordinal_position",
}

func read(s *sqltest.Server) string {
	c := s.Connect()
	c.Exec("USE d")
	var all []string
	for _, query := range contents {
		all = append(all, query, c.Text(query))
	}
	return strings.Join(all, "\n")
}

func TestDumpAndRestore(t *testing.T) {
	const ticks = "ticker,ts,price\nA,2024-01-02 10:00:01,20.00\nA,2024-01-02 10:00:02,21.00\nB,2024-01-02 10:00:02,5\n"
	original := sqltest.Start(t)
	original.Append("ticks.csv", ticks)
	output(t, tool("mysql").run(t, original.Root(), strings.ReplaceAll(readFile(t, "dumped.sql"), "${FLOWS}", newHBaseTable(t))))
	original.Connect().Await("SELECT COUNT(*) FROM d.ticks", "3")
	want := read(original)

	// restore loads a dump, and checks that everything is there and goes on working.
	restore := func(t *testing.T, s *sqltest.Server, client tool, dump string) {
		output(t, client.run(t, s.Root(), dump))
		if got := read(s); got != want {
			t.Fatalf("want:\n%s\ngot:\n%s", want, got)
		}
		s.Append("ticks.csv", "B,2024-01-02 10:00:03,8\n")
		c := s.Connect()
		c.Await("SELECT * FROM d.activity ORDER BY 1", "A|2\nB|2")
		c.Expect("SELECT * FROM d.average", "2024|13.50000000")
	}
	var dump string
	for _, way := range []struct {
		client  tool
		options string
	}{
		{"mysql", ""},
		{"mariadb", "--single-transaction --routines --events --hex-blob --add-drop-database"},
	} {
		dump = output(t, tool("mysqldump").command(t, original.Root(), strings.Fields(way.options+" --databases d other")...))
		t.Run(way.options+" into a new server that shares HBase", func(t *testing.T) {
			s := sqltest.Start(t)
			s.Append("ticks.csv", ticks)
			restore(t, s, way.client, dump)
		})
	}
	t.Run("over the original, whose HBase table is dropped first", func(t *testing.T) { restore(t, original, "mysql", dump) })
	original.Connect().Exec("DROP DATABASE d")
}

func TestADumpDuringIngestNeitherLosesNorRepeatsALine(t *testing.T) {
	for _, option := range []string{"--lock-tables", "--single-transaction"} {
		t.Run(option, func(t *testing.T) {
			original, restored := sqltest.Start(t), sqltest.Start(t)
			lines := 0
			feed := func() {
				lines++
				original.Append("n.csv", fmt.Sprintln(lines))
				restored.Append("n.csv", fmt.Sprintln(lines))
			}
			feed()
			c := original.Connect()
			c.Exec("CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "CREATE SOURCE d.feed INTO d.t FROM FILES WITH (path='n.csv')")
			// These come first in the dump, and give the source time to move on.
			for i := range 30 {
				c.Exec(fmt.Sprintf("CREATE TABLE d.a%d (n INT)", i))
			}
			var dump strings.Builder
			command, done := tool("mysqldump").command(t, original.Root(), option, "--databases", "d"), make(chan error)
			command.Stdout = &dump
			go func() { done <- command.Run() }()
			for dumping := true; dumping; feed() {
				select {
				case err := <-done:
					if dumping = false; err != nil {
						t.Fatal(err)
					}
				case <-time.After(5 * time.Millisecond):
				}
			}
			output(t, tool("mysql").run(t, restored.Root(), dump.String()))
			restored.Connect().Await("SELECT COUNT(*), COUNT(DISTINCT n), MAX(n) FROM d.t", fmt.Sprintf("%d|%[1]d|%[1]d", lines))
		})
	}
}
