package web_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

var shop = []string{
	"CREATE DATABASE d", "CREATE TABLE d.t (id INT AUTO_INCREMENT PRIMARY KEY, name VARCHAR(40), amount DECIMAL(30,10))",
	"INSERT INTO d.t VALUES (1, 'a', 1.5), (2, 'b', 2), (3, NULL, 3)",
	"CREATE USER ann IDENTIFIED BY 'secret'", "GRANT SELECT ON d.t TO ann",
	"CREATE TABLE d.thousand AS WITH RECURSIVE n (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM n WHERE n < 999) SELECT n FROM n",
}

func TestQueries(t *testing.T) {
	s := start(t, shop...)
	root := s.as("root", "")

	for expression, want := range map[string]string{
		"1.50, -12345678901234567890.1234567890":                                   `"1.50","-12345678901234567890.1234567890"`,
		"9007199254740991, -9007199254740991":                                      `9007199254740991,-9007199254740991`,
		"9007199254740992, -9007199254740992":                                      `"9007199254740992","-9007199254740992"`,
		"18446744073709551615, 1 = 1, NULL":                                        `"18446744073709551615",1,null`,
		"0.1e0 + 0.2e0, 1e300, -1e-7":                                              `0.30000000000000004,1e300,-0.0000001`,
		`x'00ff', 'é"\\\n', '', JSON_ARRAY(1)`:                                     `"AP8=","é\"\\\n","","[1]"`,
		"DATE '0001-02-03', TIME '-25:00:00', TIMESTAMP '2026-01-02 03:04:05.120'": `"0001-02-03","-25:00:00","2026-01-02 03:04:05.120"`,
	} {
		root.query("SELECT " + expression).hasRows("[[" + want + "]]")
	}
	root.query("SELECT amount FROM d.t WHERE FALSE").hasRows("[]").is(200, `[{"name":"amount","type":"decimal(30,10)","kind":"decimal"}]`)
	root.query("SELECT 1 / 0").is(200, `"code":1365`)
	root.query(`{"sql": "SELECT id FROM t ORDER BY id DESC", "database": "d", "max_rows": 2}`).hasRows("[[3],[2]]").is(200, `"truncated":true`)
	root.query(`{"sql": "SELECT id FROM d.t ORDER BY id", "max_rows": 3}`).hasRows("[[1],[2],[3]]").is(200, `"truncated":false`)
	root.query(`{"sql": "SELECT 1 FROM d.thousand a, d.thousand b, d.thousand c, d.thousand d", "max_rows": 1}`).hasRows("[[1]]")
	root.query(`{"sql": "SHOW TABLES FROM d", "max_rows": 1}`).hasRows(`[["t"]]`).is(200, `"truncated":true`)

	root.query(`{"sql": "INSERT INTO d.t (name, amount) VALUES (?, ?)", "params": ["'); DROP TABLE t; --", 12345678901234567890.0123456789]}`).
		is(200, `"affected_rows":1`, `"insert_id":4`)
	s.root.Expect("SELECT name, amount FROM d.t WHERE id = 4", "'); DROP TABLE t; --|12345678901234567890.0123456789")
	root.query(`{"sql": "SELECT :a, ':a', :limit, :a /* :c ? */, @v:=2 LIMIT :limit", "params": {"a": -1.10, "limit": 1}}`).
		hasRows(`[["-1.10",":a",1,"-1.10",2]]`)
	root.query(`{"sql": "SELECT ?, ?, JSON_LENGTH(?)", "params": [null, true, [1, 2]]}`).hasRows(`[[null,1,2]]`)
	root.query("CREATE ENDPOINT d.one AS SELECT name FROM d.t WHERE id = :id").is(200)

	for body, words := range map[string]string{
		"":                   "no SQL",
		"SELECT 1; SELECT 2": "several statements",
		"SELECT ?":           "a value for each ?",
		"SELECT '\xff'":      "not UTF-8",
		"SELEC 1":            `"code":1064`,
		"LOAD DATA LOCAL INFILE 'x' INTO TABLE d.t":        "upload",
		`{"sql": "SELECT 1"`:                               "not the JSON object",
		`{"sql": "SELECT 1"} {}`:                           "goes on",
		`{"sql": 1}`:                                       "cannot be a JSON number",
		`{"sql": "SELECT 1", "maxrows": 1}`:                "maxrows",
		`{"sql": "SELECT 1", "max_rows": -1}`:              "max_rows must",
		`{"sql": "SELECT 1", "format": "doc"}`:             "format must",
		`{"sql": "SELECT 1", "params": 1}`:                 "params must",
		`{"sql": "SELECT 1", "params": [1]}`:               "more values",
		`{"sql": "SELECT :a", "params": {}}`:               "a value for :a",
		`{"sql": "SELECT :a", "params": {"a": 1, "b": 2}}`: "'b'",
		`{"sql": "SELECT ?", "params": [1e999]}`:           "too large",
	} {
		root.query(body).is(400, words)
	}
	root.query("SELECT * FROM d.absent").is(404, `"code":1146`)
	root.query("INSERT INTO d.t (id) VALUES (1)").is(409, `"code":1062`)
	root.query("SELECT '"+strings.Repeat("x", 16<<20)+"'").is(413, "16 MiB")
	s.as("ann", "secret").query("DELETE FROM d.t").is(403, `"code":1142`)
	if refused := root.query(`{"sql": "DELETE FROM d.t", "read_only": true}`); refused.status < 400 {
		t.Errorf("read_only let a DELETE run: %s", refused.body)
	}
	s.root.Expect("SELECT COUNT(*) FROM d.t", "4")
}

func TestScriptsAndTransactions(t *testing.T) {
	s := start(t, shop...)
	root := s.as("root", "")
	root.query(`{"sql": "USE d;; SET @a = ?; SELECT @a + ?, ';' FROM t LIMIT 1; -- end", "params": [1, 2], "script": true}`).
		is(200, `"sql":"USE d"`, `"rows":[[3,";"]]`)
	root.query("SELECT @a, DATABASE()").hasRows("[[null,null]]")

	failed := root.query(`{"sql": "DELETE FROM d.t WHERE id = 3; SELECT absent; DELETE FROM d.t", "script": true}`).is(400)
	if !strings.Contains(failed.member("results"), `"affected_rows":1`) || !strings.Contains(failed.member("error"), "1054") {
		t.Errorf("got %s", failed.body)
	}
	root.post("/api/v1/query?script", "BEGIN; DELETE FROM d.t").is(400, "rolled back")
	root.post("/api/v1/query?script", "BEGIN; DELETE FROM d.t WHERE id = 2; COMMIT").is(200)
	s.root.Exec("SET GLOBAL autocommit = 0")
	root.query("INSERT INTO d.t (id) VALUES (7)").is(200)
	s.root.Expect("SELECT id FROM d.t ORDER BY id", "1\n7")
}

func (v visitor) openSession() (id string, run func(sql string) answer) {
	id = strings.Trim(v.post("/api/v1/sessions", "").is(201).member("session"), `"`)
	return id, func(sql string) answer { return v.post("/api/v1/query?script&id=tab&session="+id, sql) }
}

const othersConnected = "SELECT COUNT(*) FROM information_schema.processlist WHERE id <> CONNECTION_ID()"

func TestSessions(t *testing.T) {
	s := start(t, shop...)
	root := s.as("root", "")
	id, run := root.openSession()
	run("USE d; SET @a = 5; CREATE TEMPORARY TABLE own AS SELECT 6 AS b; BEGIN; DELETE FROM t").is(200, `"in_transaction":true`)
	s.root.Expect(othersConnected, "1")
	s.as("ann", "secret").post("/api/v1/query?session="+id, "SELECT @a").is(410)
	s.as("ann", "secret").delete("/api/v1/sessions/" + id).is(410)

	slow := root.begin("?id=tab&session="+id, "SELECT SLEEP(600), n FROM d.thousand")
	root.delete("/api/v1/query/tab").is(204)
	(<-slow).is(409, `"code":1317`)
	run("SELECT @a, b, (SELECT COUNT(*) FROM t) FROM own").is(200, "[[5,6,0]]")
	root.delete("/api/v1/sessions/" + id).is(204)
	run("COMMIT").is(410, "not run")
	s.root.Await(othersConnected, "0")
	s.root.Expect("SELECT COUNT(*) FROM d.t", "3")

	_, run = root.openSession()
	s.root.Exec("KILL " + s.root.Text("SELECT id FROM information_schema.processlist WHERE id <> CONNECTION_ID()"))
	run("SELECT 1").is(410)

	_, run = root.openSession()
	run("SET idle_transaction_timeout = 1; BEGIN; DELETE FROM d.t").is(200)
	s.root.Await(othersConnected, "0")
	run("COMMIT").is(410)
	s.root.Expect("SELECT COUNT(*) FROM d.t", "3")

	_, inTransaction := root.openSession()
	inTransaction("BEGIN").is(200)
	_, forgotten := root.openSession()
	for range 31 {
		root.openSession()
	}
	forgotten("SELECT 1").is(410)
	inTransaction("COMMIT").is(200)

	s.root.Exec("SET GLOBAL max_connections = 10")
	root.query("SELECT 1").is(503, `"code":1040`).hasHeader("Retry-After", "5")
}

// begin returns once a query that sleeps is running, with where its answer will come.
func (v visitor) begin(options, sql string) <-chan answer {
	answers := make(chan answer, 1)
	go func() { answers <- v.post("/api/v1/query"+options, sql) }()
	v.root.Await("SELECT COUNT(*) FROM information_schema.processlist WHERE info LIKE 'SELECT SLEEP%'", "1")
	return answers
}

func TestProgressAndCancel(t *testing.T) {
	s := start(t, shop...)
	ann, root := s.as("ann", "secret"), s.as("root", "")
	slow := ann.begin("?id=mine", "SELECT SLEEP(600), id FROM d.t")
	ann.get("/api/v1/query/mine").is(200, `"state":"executing"`, `"fraction":null`)
	ann.post("/api/v1/query?id=mine", "SELECT 1").is(409, "running already")
	root.get("/api/v1/query/mine").is(404)
	root.delete("/api/v1/query/mine").is(404)
	root.post("/api/v1/query?id=mine", "SELECT 1").is(200)
	ann.delete("/api/v1/query/mine").is(204)
	(<-slow).is(409, `"code":1317`)
	ann.get("/api/v1/query/mine").is(404)

	left, err := root.open("POST", "/api/v1/query", "SELECT a.n FROM d.thousand a, d.thousand b, d.thousand c, d.thousand d")
	must(t, err)
	left.Body.Close()
	s.root.Await(othersConnected, "0")

	// Many more tiles than there are connections.
	s.root.Exec("SET GLOBAL max_connections = 20")
	answers := make([]answer, 100)
	var tiles sync.WaitGroup
	for i := range answers {
		tiles.Go(func() { answers[i] = ann.query(fmt.Sprint("SELECT COUNT(*) + ", i, " FROM d.t")) })
	}
	tiles.Wait()
	for i, a := range answers {
		a.hasRows(fmt.Sprintf("[[%d]]", 3+i))
	}

	_, run := root.openSession()
	run("BEGIN; DELETE FROM d.t").is(200)
	slow = ann.begin("", "SELECT SLEEP(600), id FROM d.t")
	must(t, s.stop())
	(<-slow).is(503, `"code":1053`)
}
