//go:build services

package inplace

import (
	"strings"
	"testing"
	"time"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func TestOtherWritersLayouts(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "p", "tags")
	for _, part := range []func(){
		f.testSuffixesAndGroups, f.testSeparatedKeys, f.testJavaKeys, f.testUndecodable, f.testManual,
		f.testRounding, f.testKeysOfEqualText, f.testNullKeyParts, f.testBinaryWrites, f.testArrays,
		f.testEmptyRequiredCells, f.testMovedCellsKeepTheirBytes,
	} {
		part()
		f.empty()
	}
}

func (f *fixture) testSuffixesAndGroups() {
	before := time.Now().UnixMilli()
	f.put("a", "p:qty", unhex("FFFFFFFFFFFFFFFB"))
	f.put("a", "p:price", "12.5")
	f.put("a", "p:n_bid", unhex("00000007"))
	f.put("a", "p:n_ask", unhex("FFFF"))
	f.put("a", "tags:desk", `"fx" <é>`)
	f.put("c", "p:\x01#", "true")
	f.put("d", "tags:", "")
	f.Exec(f.create("hive", "qty BIGINT, id VARCHAR(9) PRIMARY KEY, price DECIMAL(9,2), open BOOLEAN, n JSON, tags JSON, ms BIGINT, at DATETIME(3)",
		`encoding=binary&columns=p:qty#-, :key#str, p:price#s, p:\\x01\\x23#string, p:n_.*#s:b, tags:, :timestamp, :timestamp`))
	f.Expect("SELECT id, qty, price, open, n, tags FROM hive ORDER BY id", `a|-5|12.50|NULL|{"n_ask": -1, "n_bid": 7}|{"desk": "\"fx\" <é>"}`+"\n"+
		"c|NULL|NULL|1|{}|{}\n"+`d|NULL|NULL|NULL|{}|{"": ""}`)
	f.Expect("SELECT COUNT(*), SUM(n->'$.n_bid') FROM hive", "3|7")
	f.Expect("SELECT tags->>'$.desk' FROM hive WHERE id = 'a'", `"fx" <é>`)
	f.Expect("SELECT id FROM hive WHERE qty < 0", "a")
	f.Expect("SELECT COUNT(*) FROM hive WHERE at = TIMESTAMPADD(MICROSECOND, ms * 1000, '1970-01-01') AND at >= '"+
		time.UnixMilli(before).UTC().Format("2006-01-02 15:04:05.000")+"'", "3")

	f.Exec(`UPDATE hive SET tags = '{"book": "b1"}', n = JSON_SET(n, '$.n_mid', 3) WHERE id = 'a'`, `REPLACE INTO hive (id, tags) VALUES ('d', '{"k": "v"}')`)
	f.Expect("SELECT n, tags FROM hive WHERE id <> 'c' ORDER BY id", `{"n_ask": -1, "n_bid": 7, "n_mid": 3}|{"book": "b1"}`+"\n"+`{}|{"k": "v"}`)
	f.refuses(`INSERT INTO hive (id, n) VALUES ('e', '{"qty": 1}')`, "start with 'n_'")
	f.refuses("INSERT INTO hive (id) VALUES ('e')", "no row without a cell")
	f.Exec("DELETE FROM hive WHERE id = 'd'")
	f.Expect("SELECT COUNT(*) FROM hive", "2")
}

func (f *fixture) testSeparatedKeys() {
	for _, key := range []string{"a|9|x", "a|010|x|y", "ab|10|", "A|-1|z", "b|10|x"} {
		f.put(key, "p:v", "1")
	}
	const columns = "account VARCHAR(9), seq INT, rest VARCHAR(9), v INT, PRIMARY KEY (account, seq, rest)"
	f.refuses(f.create("flows", columns, "columns=:key,p:v"), "separator")
	f.Exec(f.create("flows", columns, "columns=:key,p:v&separator=|"))
	f.Expect("SELECT account, seq, rest FROM flows ORDER BY account, seq LIMIT 4", "A|-1|z\na|9|x\na|10|x|y\nab|10|")
	f.Expect("SELECT rest FROM flows WHERE account = 'a' AND seq = 10", "x|y")
	f.Expect("SELECT rows_read FROM bourse.queries ORDER BY id DESC LIMIT 1", "1")
	f.Expect("SELECT COUNT(*) FROM flows WHERE account < 'ab'", "3")
	f.Expect("SELECT COUNT(*) FROM flows WHERE account = 'a' AND seq > 9", "1")
	f.Exec(f.create("texts", "a VARCHAR(9), b VARCHAR(9), v INT, PRIMARY KEY (a, b)", "columns=:key,p:v&separator=|"))
	f.Expect("SELECT b FROM texts WHERE a IN ('a', 'a|9') ORDER BY b LIMIT 5", "010|x|y\n9|x")
	f.Fails("INSERT INTO flows VALUES ('a', 10, 'x|y', 2)", sqlerr.DuplicateKey)
	f.refuses("INSERT INTO flows VALUES ('a|b', 1, '', 2)", "column 'account'")
	f.refuses("DELETE FROM flows WHERE account = 'a' AND seq = 10", "a|010|x|y", "cannot be changed")
	f.Exec("CREATE TABLE totals (seq INT, v INT)", "INSERT INTO totals VALUES (10, 0)",
		"UPDATE totals SET v = (SELECT SUM(v) FROM flows WHERE flows.seq = totals.seq)")
	f.Expect("SELECT v FROM totals", "3")
	f.put("lonely", "p:v", "1")
	f.refuses("SELECT SUM(v) FROM flows", "lake.flows", `"lonely"`, "column 'account'")
}

func (f *fixture) testJavaKeys() {
	for _, key := range []string{"00000001", "00000009", "FFFFFFFF", "80000000"} {
		f.put("US "+unhex(key+"0000016F5E66E801"), "p:amount", unhex("0000000204D2"))
	}
	f.Exec(f.create("java", "land CHAR(3), id INT, at DATETIME(3), amount DECIMAL(9,3), PRIMARY KEY (land, id, at)", "encoding=binary&columns=p:amount"))
	f.Expect("SELECT id FROM java WHERE land = 'US' AND id < 5 ORDER BY id LIMIT 5", "-2147483648\n-1\n1")
	f.Expect("SELECT rows_read FROM bourse.queries ORDER BY id DESC LIMIT 1", "3")
	f.Expect("SELECT at, amount FROM java WHERE land = 'US' AND id >= -1 ORDER BY id LIMIT 1", "2020-01-01 00:00:00.001|12.340")
}

func (f *fixture) testUndecodable() {
	f.put("k1", "p:price", "1.5")
	f.put("k2", "p:price", "n/a")
	f.put("k2", "p:qty", unhex("010203"))
	const columns, mapping = "id VARCHAR(9) PRIMARY KEY, price DECIMAL(9,2), qty INT", "columns=p:price,p:qty#b"
	f.Exec(f.create("strict", columns, mapping), f.create("lenient", columns, mapping+"&undecodable=null"))
	f.refuses("SELECT qty FROM strict", "lake.strict", `"k2"`, "column 'qty'", "0x010203")
	f.Expect("SELECT SUM(price), COUNT(*) FROM lenient", "1.50|2")
	if warned := f.Text("SHOW WARNINGS"); strings.Contains(warned, "\n") || !strings.Contains(warned, "lake.lenient") ||
		!strings.Contains(warned, `row "k2": 'n/a' is not a valid decimal(9,2) for column 'price'`) {
		f.t.Errorf("the warnings are %q", warned)
	}
}

func (f *fixture) testManual() {
	f.put("AB1|17", "p:amount", "100.1")
	f.put("AB1|17", "p:qty", unhex("0000000000000005"))
	f.put("AB1|17", "tags:desk", "fx")
	sqltest.RunPageWith(f.t, "../../docs/hbase-in-place.md", strings.NewReplacer("hbase://zk1:2181/flows", f.url,
		"hbase://zk1:2181/TICKS", newFixture(f.t, "0").url))
}
