package web_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"
)

// events is an open stream.
type events struct {
	t     *testing.T
	lines *bufio.Reader
}

func (v visitor) listen(method, path, body string) events {
	v.t.Helper()
	response, err := v.open(method, path, body)
	must(v.t, err)
	v.t.Cleanup(func() { response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		v.t.Fatal(response.Status)
	}
	return events{v.t, bufio.NewReader(response.Body)}
}

func (v visitor) follow(relation string) events {
	return v.listen(http.MethodGet, "/api/v1/changes/m/"+relation, "").has("ready", "columns")
}

func (e events) next() (name, data string) {
	e.t.Helper()
	for {
		line, err := e.lines.ReadString('\n')
		must(e.t, err)
		switch field, text, _ := strings.Cut(strings.TrimSpace(line), ": "); field {
		case "event":
			name = text
		case "data":
			return name, text
		}
	}
}

func (e events) has(wantName, part string) events {
	e.t.Helper()
	if name, data := e.next(); name != wantName || !strings.Contains(data, part) {
		e.t.Fatalf("want %s with %s, got %s %.300s", wantName, part, name, data)
	}
	return e
}

func startMarket(t *testing.T) *site {
	return start(t, "CREATE DATABASE m", "USE m", "CREATE USER ann",
		"CREATE TABLE ticks (id INT PRIMARY KEY, ticker VARCHAR(9), price DECIMAL(20,2))",
		"CREATE MATERIALIZED VIEW sums AS SELECT ticker, SUM(price) AS total, MAX(price) AS high FROM ticks GROUP BY ticker HAVING COUNT(*) < 9",
		"CREATE CUBE cells FROM ticks DIMENSIONS (ticker) MEASURES (SUM(price) AS total, AVG(price) AS mean)",
		"CREATE VIEW masked AS SELECT CONCAT(LEFT(ticker, 1), '*') AS ticker, price FROM ticks WHERE price > 1",
		"CREATE VIEW counted AS SELECT COUNT(*) AS n, SUM(price) AS total FROM ticks",
		"CREATE MATERIALIZED VIEW top AS SELECT ticker, price FROM ticks ORDER BY price DESC, id LIMIT 3",
		"CREATE ALERT spikes AS SELECT id FROM ticks WHERE price > 90", "GRANT SELECT ON m.masked TO ann")
}

func TestChangesAreCommittedAndMasked(t *testing.T) {
	site := startMarket(t)
	ann := site.as("ann", "")
	ann.get("/api/v1/changes/m/ticks").is(http.StatusForbidden)
	site.as("root", "").get("/api/v1/changes/bourse/queries").is(http.StatusBadRequest, "announce no changes")
	masked, spikes := ann.follow("masked"), site.as("root", "").follow("spikes")
	site.root.Exec("BEGIN", "INSERT INTO ticks VALUES (1, 'NO', 95)", "ROLLBACK",
		"BEGIN", "INSERT INTO ticks VALUES (2, 'AB', 123456789012345678.10), (3, 'LOW', 1), (4, 'GONE', 4)", "DELETE FROM ticks WHERE id = 4",
		"SAVEPOINT s", "INSERT INTO ticks VALUES (5, 'NO', 95)", "ROLLBACK TO s", "COMMIT")
	masked.has("change", `{"deleted":[],"inserted":[["A*","123456789012345678.10"]]}`)
	spikes.has("change", `"inserted":[[2,"`)
	site.root.Exec("UPDATE ticks SET ticker = 'AC' WHERE id = 2", "UPDATE ticks SET price = 2 WHERE id = 2")
	masked.has("change", `{"deleted":[["A*","123456789012345678.10"]],"inserted":[["A*","2.00"]]}`)
	site.root.Exec("TRUNCATE ticks")
	masked.has("resync", "emptied").has("ready", "columns")
	site.root.Exec("INSERT INTO ticks VALUES (1, 'X', 3)")
	masked.has("change", `[["X*","3.00"]]`)
	site.root.Exec("REVOKE SELECT ON m.masked FROM ann", "INSERT INTO ticks VALUES (2, 'Y', 3)")
	masked.has("error", "1142")
}

// A copy that starts from a snapshot amid writes, and takes every change, must come to equal a query.
func TestChangesKeepACopy(t *testing.T) {
	site := startMarket(t)
	root, random := site.as("root", ""), rand.New(rand.NewPCG(1, 2))
	written := make(chan struct{})
	go func() {
		defer close(written)
		for range 16 {
			id, price := random.IntN(20), random.IntN(100)
			root.query([]string{
				fmt.Sprintf("REPLACE INTO m.ticks VALUES (%d, 'T%d', %d), (%d, 'T0', 2)", id, price%3, price, id+20),
				fmt.Sprintf("UPDATE m.ticks SET price = price + 0.25 WHERE id > %d", id),
				fmt.Sprintf("DELETE FROM m.ticks WHERE id %% 7 = %d", id%7),
			}[random.IntN(3)])
		}
	}()
	streams := map[string]events{}
	for _, name := range []string{"ticks", "sums", "cells", "masked", "counted", "top"} {
		streams[name] = root.follow(name + "?snapshot=true")
	}
	<-written
	site.root.Exec("INSERT INTO ticks VALUES (99, 'Z', 1000000)")
	for name, stream := range streams {
		copied, want := map[string]int{}, map[string]int{}
		applyEvent(t, want, root.query("SELECT * FROM m."+name).is(http.StatusOK).body)
		for isLast := false; !isLast; {
			event, data := stream.next()
			if event == "resync" {
				clear(copied)
			}
			applyEvent(t, copied, data)
			isLast = strings.Contains(data, `"1000`) || name == "counted" && maps.Equal(copied, want)
		}
		if !maps.Equal(copied, want) {
			t.Errorf("%s: want %v, got %v", name, want, copied)
		}
	}
}

func applyEvent(t *testing.T, counts map[string]int, data string) {
	var event struct{ Rows, Inserted, Deleted []json.RawMessage }
	must(t, json.Unmarshal([]byte(data), &event))
	for _, row := range append(event.Rows, event.Inserted...) {
		counts[string(row)]++
	}
	for _, row := range event.Deleted {
		counts[string(row)]--
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count == 0 })
}

func TestAReaderThatFallsBehindIsToldToResync(t *testing.T) {
	site := start(t, "CREATE DATABASE m", "CREATE TABLE m.notes (id INT, body LONGTEXT)")
	stream := site.as("root", "").follow("notes")
	site.root.Exec("INSERT INTO m.notes VALUES (99, '')", "UPDATE m.notes SET body = 'b'", "DELETE FROM m.notes")
	stream.has("change", `[[99,""]]`).has("change", `{"deleted":[[99,""]],"inserted":[[99,"b"]]}`).has("change", `"deleted":[[99,"b"]]`)
	const commits = 12
	for i := range commits {
		site.root.Exec(fmt.Sprintf("INSERT INTO m.notes VALUES (%d, REPEAT('x', 5000000))", i))
	}
	for range commits {
		if name, _ := stream.next(); name == "resync" {
			stream.has("ready", "columns")
			return
		}
	}
	t.Error("all was kept for a reader that read nothing")
}

func TestAViewsOldRowsAreNeverMadeUp(t *testing.T) {
	site := startMarket(t)
	site.root.Exec("INSERT INTO ticks VALUES (1, 'A', 1)", "BEGIN", "UPDATE ticks SET price = 2")
	sums := site.as("root", "").follow("sums")
	site.root.Exec("COMMIT")
	sums.has("resync", "began before").has("ready", "columns")
	site.root.Exec("UPDATE ticks SET price = 3")
	sums.has("change", `{"deleted":[["A","2.00","2.00"]],"inserted":[["A","3.00","3.00"]]}`)
}

func TestNotices(t *testing.T) {
	site := startMarket(t)
	site.root.Exec("CREATE TABLE other (a INT)")
	root, _ := site.token("CREATE TOKEN t")
	stream := root.listen(http.MethodPost, "/api/v1/changes", `{"database": "m", "relations": ["m.sums", "other"],
		"queries": ["SELECT * FROM later", "SELECT * FROM profile(TABLE masked)", "SELECT * FROM bourse.views", "DROP TABLE other"]}`)
	stream.has("ready", `doesn't exist"}},{"live":true},{"live":false},{"live":false,"error":{"code":1792`)
	site.root.Exec("BEGIN", "INSERT INTO other VALUES (1)", "ROLLBACK", "INSERT INTO ticks VALUES (1, 'A', 1)")
	stream.has("changed", `{"queries":[1],"relations":["m.sums"]}`)
	site.root.Exec("CREATE TABLE later (a INT)")
	stream.has("changed", `{"queries":[0],"relations":[]}`)
	site.root.Exec("DROP TOKEN t", "INSERT INTO other VALUES (1)")
	stream.has("error", "revoked")

	ann := site.as("ann", "")
	for range 32 {
		ann.listen(http.MethodGet, "/api/v1/changes?relation=m.ticks", "").has("ready", "1142")
	}
	ann.get("/api/v1/changes?relation=m.masked").is(http.StatusTooManyRequests)
}
