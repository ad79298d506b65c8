package web_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

const (
	uploads = "/api/v1/upload"
	prices  = "Zip,Day,Adj Close\n007,2024-01-02,1.50\n008,2024-01-03,oops\n009,2024-01-04,2.25,extra\n010,soon,3\n011,2024-01-05,12345678901234567890.75\n"
)

func TestUploadPreviewAndLoad(t *testing.T) {
	site := start(t, "CREATE USER ann, bob")
	ann, bob := site.as("ann", ""), site.as("bob", "")
	preview := ann.post(uploads+"?name="+url.QueryEscape("../../My Prices.csv"), prices).
		hasRows(`[["007","2024-01-02","1.50"],["011","2024-01-05","12345678901234567890.75"]]`).
		is(http.StatusOK, `"table":"my_prices"`, `"reject_count":3`, `"distinct_count"`,
			`{"place":"line 3","reason":"'oops' in column 'Adj Close' is not a number","record":"008,2024-01-03,oops"}`, "line 4", "is not a date")
	file := uploads + "/" + strings.Trim(preview.member("id"), `"`)
	bob.get(file).is(http.StatusNotFound)
	bob.post(file+"/load", "").is(http.StatusNotFound)
	ann.get(file+"?separator=ab").is(http.StatusBadRequest, "separator")
	ann.get(file+"?types=day+text").is(http.StatusOK, `"reject_count":2`)
	ann.post(file+"/load", "").is(http.StatusBadRequest, "line 3")
	ann.post(file+"/load", `{"table": "a`+"`"+`b", "skip_rejects": true}`).is(http.StatusOK, `"database":"private_ann"`, `"row_count":3`)
	ann.post(file+"/load", "").is(http.StatusNotFound)
	ann.query("SELECT SUM(`Adj Close`) FROM private_ann.`a``b`").hasRows(`[["12345678901234567895.25"]]`)

	form := ann.with("Content-Type", "multipart/form-data; boundary=B")
	const parts = "--B\r\nContent-Disposition: form-data; name=f; filename=x.jsonl\r\n\r\n{\"a\": 1}\r\n--B\r\nContent-Disposition: form-data; name=table\r\n\r\nj\r\n--B--"
	form.post(uploads, parts[:70]).is(http.StatusBadRequest)
	form.post(uploads, parts).is(http.StatusOK, `"table":"j"`)
	ann.post(uploads, "{\"a\":1}\n{\"a\":\n{\"a\":2}\n").hasRows("[[1],[2]]").is(http.StatusOK, `"place":"line 2"`)
	ann.post(uploads, "").is(http.StatusBadRequest, "no file")
}

func TestUploadModes(t *testing.T) {
	ann := start(t, "CREATE USER ann").as("ann", "")
	const load, all = uploads + "?table=t&mode=", "SELECT * FROM private_ann.t ORDER BY 1"
	ann.post(load+"append", "code,adj_close,day\nA1,1.5,2024-01-02\n").is(http.StatusOK)
	ann.post(load+"create", "a\n1\n").is(http.StatusConflict)
	ann.post(load+"append", "Adj Close,code\n2,1.50\n").is(http.StatusOK)
	ann.post(load+"append", "code,adj_close\nB,3\nC,1.25\n").is(http.StatusBadRequest, "would be rounded")
	ann.post(load+"append", "code,day\nB,2024-01-02 10:00:00\n").is(http.StatusBadRequest, "would be rounded")
	ann.post(load+"append", "code,other\nB,3\n").is(http.StatusBadRequest, "other")
	ann.post(load+"replace", "a,b\n1,2\n3,4\n5\n").is(http.StatusBadRequest)
	ann.query(all).hasRows(`[["1.50","2.0",null],["A1","1.5","2024-01-02"]]`)
	ann.post(load+"replace", "a,b\n1,2\n").is(http.StatusOK)
	ann.query(all).hasRows(`[[1,2]]`)
}

func TestPrivateDatabases(t *testing.T) {
	site := start(t, "CREATE DATABASE private_a_b", "CREATE USER 'a.b', 'A_B', '%`', spy",
		"GRANT ALL ON `private%`.* TO spy WITH GRANT OPTION", "GRANT SELECT ON private_a_b_2.* TO spy")
	for _, owner := range [][2]string{{"a.b", "private_a_b_3"}, {"A_B", "private_a_b_4"}, {"%`", "private__"}} {
		user, table := site.as(owner[0], ""), owner[1]+".t"
		user.get("/api/v1/me").is(http.StatusOK, `"`+owner[1]+`"`)
		user.post(uploads+"?table=t", "a\n1\n").is(http.StatusOK, `"`+owner[1]+`"`)
		user.query("TABLE " + table).hasRows("[[1]]")
		user.query("GRANT SELECT ON " + table + " TO spy").is(http.StatusForbidden)
		site.as("spy", "").query("TABLE " + table).is(http.StatusForbidden)
		site.as("spy", "").query("GRANT SELECT ON " + owner[1] + ".* TO spy").is(http.StatusForbidden)
		site.root.Expect("TABLE "+table, "1")
	}
	site.root.Exec("DROP USER 'a.b'", "CREATE USER 'a.b'", "DROP DATABASE private__")
	site.as("a.b", "").query("TABLE private_a_b_3.t").is(http.StatusForbidden)
	site.as("a.b", "").post(uploads+"?table=t", "a\n1\n").is(http.StatusOK, "private_a_b_5")
	site.as("%`", "").post(uploads+"?table=t", "a\n1\n").is(http.StatusOK, "private__")
}
