package view_test

import (
	"errors"
	"testing"

	"bourse/plan"
	"bourse/testdata/sqltest"
	"bourse/txn"
)

// tamper doubles or deletes the first row of a table, behind the back of its keys and views.
func tamper(t *testing.T, server *sqltest.Server, name string, double bool) {
	t.Helper()
	server.Stop()
	ctx := t.Context()
	store, err := txn.Open(ctx, txn.Config{Dir: server.Data})
	if err != nil {
		t.Fatal(err)
	}
	err = store.Do(ctx, txn.Options{}, func(statement *txn.Statement) (err error) {
		table := statement.Catalog().Table("d", name)
		first, change := &plan.Limit{Input: table.Scan(), Count: 1}, txn.Change{Table: table}
		if double {
			change.Inserted, err = statement.NewRows(ctx, table, first)
		} else {
			change.Deleted, err = statement.Evaluate(ctx, first)
		}
		if err != nil {
			return err
		}
		return statement.Apply(ctx, change)
	})
	if err = errors.Join(err, store.Close()); err != nil {
		t.Fatal(err)
	}
	server.Restart()
}

func TestCheckFindsWhatRefreshRepairs(t *testing.T) {
	const differs = "|check|Error|Rows that differ from a recomputation: 1. REFRESH repairs them\n"
	for _, test := range []struct {
		name, table, view string
		double            bool
	}{
		{"a wrong sum", "t", "sums", true}, {"a wrong double", "t", "weights", true},
		{"a missing row", "t", "copies", true}, {"a stale row", "t", "copies", false},
		{"a stale rank", "t", "ranks", false},
		{"a missing group", "sums", "sums", false}, {"a doubled group", "sums", "sums", true},
	} {
		t.Run(test.name, func(t *testing.T) {
			server := sqltest.Start(t)
			server.Connect().Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (k CHAR(1), n INT, w DOUBLE)",
				"INSERT INTO t VALUES ('a', 1, 0.1), ('a', 2, 0.2), ('b', 3, 0.3)",
				"CREATE MATERIALIZED VIEW sums AS SELECT k, SUM(n) FROM t GROUP BY k",
				"CREATE MATERIALIZED VIEW weights AS SELECT SUM(w) FROM t", "CREATE MATERIALIZED VIEW copies AS SELECT k FROM t",
				"CREATE MATERIALIZED VIEW ranks AS SELECT k FROM t ORDER BY n DESC LIMIT 3")
			tamper(t, server, test.table, test.double)
			c, view := server.Connect(), "d."+test.view
			c.Expect("CHECK TABLE "+view, view+differs+view+"|check|error|Corrupt")
			c.Exec("REFRESH MATERIALIZED VIEW " + view)
			c.Expect("CHECK TABLE "+view, view+"|check|status|OK")
		})
	}
}

func TestCheckFindsADoubledKey(t *testing.T) {
	server := sqltest.Start(t)
	server.Connect().Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY, code CHAR(4), UNIQUE KEY code (code(2)))",
		"INSERT INTO d.t VALUES (1, NULL), (2, 'abcd'), (3, NULL)")
	tamper(t, server, "t", true)
	server.Connect().Expect("CHECK TABLE d.t",
		"d.t|check|Error|Values of key 'PRIMARY' that are in more than one row: 1\nd.t|check|error|Corrupt")
}
