package polling

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"bourse/server/client"
	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func TestOwnPortNeedsEveryPrivilege(t *testing.T) {
	r := newRig(t, "CREATE TABLE pay (n INT)", "INSERT INTO pay VALUES (7)", "CREATE DATABASE own", "CREATE TABLE own.copy (n INT)",
		"CREATE USER clerk", "GRANT ALL ON own.* TO clerk", "GRANT FILE ON *.* TO clerk")
	address := r.server.Root().Address
	source := func(address string) string {
		return "CREATE SOURCE own.s INTO own.copy FROM MYSQL WITH (dsn = 'root@tcp(" + address + ")/d', table = 'pay', mode = 'mirror')"
	}
	clerk := sqltest.Connect(t, client.Config{Address: address, User: "clerk"})
	if _, err := clerk.Client.Exec(t.Context(), source(address)); sqlerr.CodeOf(err) != sqlerr.OptionPrevents {
		t.Fatalf("got %v, want a refusal", err)
	}
	clerk.Exec(source(strings.Replace(address, "127.0.0.1", "localhost", 1)))
	r.awaitError("own port")
	r.Expect("SELECT COUNT(*) FROM own.copy", "0")
	r.Exec("DROP SOURCE own.s", source(address))
	r.Await("SELECT n FROM own.copy", "7")
}

func TestMirrorRejectsEachBadRowOnce(t *testing.T) {
	v := newVendor(t, "id,n\n1,1\n2,2\n3,bad\n")
	r := newRig(t, "CREATE TABLE fx (id INT PRIMARY KEY, n BIGINT)", "CREATE MATERIALIZED VIEW squares AS SELECT id, n * n AS square FROM fx",
		v.source(", mode = 'mirror'"))
	r.Await(rates, "1|1\n2|2")
	v.publish("id,n\n2,4000000000\n3,bad\n4,4\n5,5000000000\n6,6\n")
	r.Await("SELECT * FROM squares ORDER BY id", "2|4\n4|16\n6|36")
	r.restart()
	v.publish("id,n\n7,7\n2,4000000000\n3,bad\n")
	r.Await(rates, "2|2\n7|7")
	r.Expect("SELECT record FROM bourse.rejects ORDER BY 1", "2,4000000000\n3,bad\n5,5000000000")
	r.Await("SELECT state, rows_rejected FROM bourse.sources", "running|3")
}

func TestRowThatBreaksViewDoesNotStallPoll(t *testing.T) {
	v := newVendor(t, "id,n\n1,4000000000\n2,2\n2,2\n")
	r := newRig(t, "CREATE TABLE fx (id INT, n BIGINT)", "CREATE MATERIALIZED VIEW squares AS SELECT n * n AS square FROM fx", v.source(""))
	r.Await(rates, "2|2\n2|2")
	r.Expect("SELECT record FROM bourse.rejects", "1,4000000000")
}

func TestTradingHours(t *testing.T) {
	around := func(hours time.Duration) string {
		middle := time.Now().In(time.FixedZone("", 8*60*60)).Add(hours * time.Hour)
		return fmt.Sprintf("active = '%s-%s Asia/Shanghai'", middle.Add(-time.Hour).Format("15:04"), middle.Add(time.Hour).Format("15:04"))
	}
	v := newVendor(t, "id,n\n1,1\n")
	r := newRig(t, "CREATE TABLE fx (id INT, n INT)", v.source(", "+around(8)))
	r.Await("SELECT state, waiting_for LIKE '%active hours%', rows_stored FROM bourse.sources", "paused|1|0")
	r.Exec("ALTER SOURCE rates WITH (" + around(0) + ")")
	r.Await("SELECT state, waiting_for, rows_stored FROM bourse.sources", "running|NULL|1")
}
