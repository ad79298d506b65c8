//go:build services

package faults

import (
	"crypto/rand"
	"testing"

	"bourse/sqlerr"
)

func TestANamespaceThatIsDown(t *testing.T) {
	t.Parallel()
	n, table := newNetwork(t), "test_"+rand.Text()
	s, c := startSQL(t)
	listed := "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = 'lake' AND table_name = '" + table + "'"
	c.Exec("CREATE TABLE remote (k INT PRIMARY KEY) "+n.connection(table, "&salt=1"), "INSERT INTO remote VALUES (7)",
		"CREATE DATABASE lake "+n.connection("default", "&retry=100ms"))
	c.Expect(listed, "1")

	for _, r := range n.relays() {
		r.down()
	}
	s.Restart()
	c = s.Connect()
	c.Expect("SHOW DATABASES LIKE 'lake'", "lake")
	c.Expect(listed, "1")
	c.Expect("SELECT @@warning_count", "1")
	c.Exec("CREATE TABLE d.local (k INT)", "INSERT INTO d.local VALUES (1)")
	c.Fails("SELECT * FROM lake."+table, sqlerr.ForeignSource)

	for _, r := range n.relays() {
		r.up()
	}
	c.Expect("SELECT * FROM lake."+table, "7")
	c.Exec("DROP TABLE d.remote")
	c.Await(listed, "0")
}
