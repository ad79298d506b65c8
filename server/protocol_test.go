package server_test

import (
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openPool(t *testing.T, s *sqltest.Server, settings string) *sql.DB {
	pool, err := sql.Open("mysql", fmt.Sprintf("root@tcp(%s)/?%s", s.Root().Address, settings))
	must(t, err)
	t.Cleanup(func() { pool.Close() })
	return pool
}

func TestParametersAreStoredAsSent(t *testing.T) {
	s := sqltest.Start(t)
	root := s.Connect()
	root.Exec("CREATE DATABASE d", `CREATE TABLE d.t (id INT AUTO_INCREMENT PRIMARY KEY, i BIGINT, u BIGINT UNSIGNED, f DOUBLE,
		m DECIMAL(30,10), s VARCHAR(20), b VARBINARY(4), ts DATETIME(6), n INT)`)
	insert, err := s.Pool("d").Prepare("INSERT INTO t (i, u, f, m, s, b, ts, n) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
	must(t, err)
	defer insert.Close()
	for id := range int64(2) {
		result, err := insert.Exec(math.MinInt64+id, uint64(math.MaxUint64), 0.1, "12345678901234567890.0123456789", `it's \ 株 ?`,
			[]byte{0, 0xff}, time.Date(2024, 2, 29, 23, 59, 59, 999_999_000, time.UTC), nil)
		must(t, err)
		if got, _ := result.LastInsertId(); got != id+1 {
			t.Errorf("row %d has the id %d", id+1, got)
		}
	}
	const rest = `|18446744073709551615|0.1|12345678901234567890.0123456789|it's \ 株 ?|00FF|2024-02-29 23:59:59.999999|NULL`
	root.Expect("SELECT i, u, f, m, s, HEX(b), ts, n FROM d.t ORDER BY id", "-9223372036854775808"+rest+"\n-9223372036854775807"+rest)
}

func TestSeveralStatementsInOnePacket(t *testing.T) {
	s := sqltest.Start(t)
	s.Connect().Fails("SELECT 1; SELECT 2", sqlerr.Syntax)
	rows, err := openPool(t, s, "multiStatements=true").Query("SELECT 1; SET @n = 2; SELECT @n; SELECT nothing; CREATE DATABASE late")
	must(t, err)
	defer rows.Close()
	var got []int
	for more := true; more; more = rows.NextResultSet() {
		for n := 0; rows.Next(); got = append(got, n) {
			must(t, rows.Scan(&n))
		}
	}
	if !slices.Equal(got, []int{1, 2}) || rows.Err() == nil || !strings.Contains(rows.Err().Error(), "1054") {
		t.Errorf("got %v and then %v", got, rows.Err())
	}
	s.Connect().Expect("SHOW DATABASES LIKE 'late'", "")
}

func TestValuesLongerThanAFrame(t *testing.T) {
	s := sqltest.Start(t)
	const frame = 1<<24 - 1
	// With its length in front, the first is a row of exactly one frame.
	for _, length := range []int{frame - 4, frame + 10} {
		text := strings.Repeat("x", length)
		var got string
		must(t, s.Pool("").QueryRow("SELECT '"+text+"' AS long_text").Scan(&got))
		if got != text {
			t.Errorf("sent %d bytes and got %d", length, len(got))
		}
	}
}

func TestLongDataAndItsLimit(t *testing.T) {
	s := sqltest.Start(t)
	var length int
	must(t, openPool(t, s, "maxAllowedPacket=4096").QueryRow("SELECT LENGTH(?)", strings.Repeat("x", 50_000)).Scan(&length))
	if length != 50_000 {
		t.Errorf("got %d", length)
	}
	s.Connect().Exec("SET GLOBAL max_allowed_packet = 2048")
	s.Connect().Fails("SELECT '"+strings.Repeat("x", 4096)+"'", sqlerr.PacketTooLarge)
}

func TestTheClientsCharacterSet(t *testing.T) {
	s := sqltest.Start(t)
	for _, c := range []struct{ settings, sent, utf8 string }{
		{"charset=latin1", "\xe9\x80", "C3A9E282AC"},
		{"charset=gbk", "\xd6\xd0", "E4B8AD"},
		{"collation=cp850_general_ci", "\x82", "C3A9"},
	} {
		var stored, back string
		query := fmt.Sprintf("SELECT HEX(CONVERT('%s' USING utf8mb4)), '%[1]s'", c.sent)
		must(t, openPool(t, s, c.settings).QueryRow(query).Scan(&stored, &back))
		if stored != c.utf8 || back != c.sent {
			t.Errorf("%s: the server read %s and sent %q", c.settings, stored, back)
		}
	}
}

func TestLocalFilesCanBeTurnedOff(t *testing.T) {
	s := sqltest.Start(t)
	s.Append("n.txt", "1\n2\n")
	config := s.Root()
	config.LocalFiles = true
	willing := sqltest.Connect(t, config)
	load := "LOAD DATA LOCAL INFILE '" + s.Files + "/n.txt' INTO TABLE d.t"
	willing.Exec("CREATE DATABASE d", "CREATE TABLE d.t (n INT)", load)
	willing.Exec("SET GLOBAL local_infile = OFF")
	willing.Fails(load, sqlerr.LocalFilesDisabled)
	willing.Expect("SELECT SUM(n) FROM d.t", "3")
}
