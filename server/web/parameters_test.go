package web_test

import (
	"strings"
	"testing"
)

func TestParameters(t *testing.T) {
	s := start(t, shop...)
	root := s.as("root", "")
	root.query(`{"sql": "SELECT :a, :a + 1", "params": {"a": 1}}`).is(200, `"name":":a"`, `"name":":a + 1"`)

	// A decimal that was read as a string can be sent back as one.
	root.query(`{"sql": "UPDATE d.t SET amount = amount + ? WHERE id = 1", "params": ["12345678901234567890.0123456789"]}`).is(200)
	s.root.Expect("SELECT amount FROM d.t WHERE id = 1", "12345678901234567891.5123456789")
	root.query(`{"sql": "SELECT :a * 3, -:a, :a", "params": {"a": "0.10"}}`).hasRows(`[["0.30","-0.10","0.10"]]`)
	root.query(`{"sql": "SELECT id * :a FROM d.t WHERE id = 3 GROUP BY id * :a", "params": {"a": "0.1"}}`).hasRows(`[["0.3"]]`)

	root.query(`{"sql": "SELECT id FROM d.t WHERE id IN (?) AND name NOT IN (?) AND id < ?", "params": [[1, 2], ["x", "a"], 9]}`).hasRows(`[[2]]`)
	root.query(`{"sql": "DO 1; SELECT 2 IN (:a), JSON_LENGTH(:a)", "params": {"a": [1, 2]}, "script": true}`).is(200, `"rows":[[1,2]]`)
	root.query(`{"sql": "SELECT 1 IN (?)", "params": [[]]}`).is(400, "one value or more")
	root.query(`{"sql": "SELECT 1 IN (?)", "params": [[`+strings.Repeat("1,", 65535)+`1]]}`).is(400, "at most 65535")

	s.root.Exec("CREATE ENDPOINT d.others AS SELECT :name, COUNT(*) n FROM d.t WHERE name NOT IN (:name)")
	root.post("/api/v1/endpoints/d/others", `{"name": "a", "format": "csv"}`).is(200, ":name,n\na,1\n")
	root.post("/api/v1/endpoints/d/others", `{"name": ["a"]}`).is(400, "not an array")

	s.root.Exec("CREATE ENDPOINT d.exact AS SELECT ROUND(:x, 2), SUM(IF(id > 0, :y, id)), SUM(CASE id WHEN 0 THEN id ELSE :z END) FROM d.t")
	root.get("/api/v1/endpoints/d/exact?x=1.005&y=0.1&z=0.7").hasRows(`[["1.01","0.3","2.1"]]`)
}

func TestOptionsInAURLOrForm(t *testing.T) {
	s := start(t, shop...)
	root := s.as("root", "")
	root.query("database=d&sql=SELECT+COUNT(*)%2B1+FROM+t").hasRows("[[4]]")
	root.post("/api/v1/query?sql=SELECT+1", "").hasRows("[[1]]")
	for _, options := range []string{"readonly=true", "read_only=true;", "read_only=false&read_only=true"} {
		root.post("/api/v1/query?"+options, "DELETE FROM d.t").is(400)
	}
	s.root.Expect("SELECT COUNT(*) FROM d.t", "3")
}
