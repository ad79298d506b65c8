package server_test

import (
	"context"
	"testing"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

// endlessWork has a statement for each kind of work that would run for hours.
var endlessWork = map[string]string{
	"join":     "SELECT SUM(a.n * b.n % (c.n + d.n + e.n)) FROM d.n AS a, d.n AS b, d.n AS c, d.n AS d, d.n AS e",
	"write":    "INSERT INTO d.sums SELECT SUM(a.n * b.n % (c.n + d.n + e.n)) FROM d.n AS a, d.n AS b, d.n AS c, d.n AS d, d.n AS e",
	"function": "SELECT price FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'asian', method => 'plain', steps => 5000, paths => 100000000)",
}

const running = "SELECT COUNT(*) FROM information_schema.processlist WHERE command = 'Query' AND id <> CONNECTION_ID()"

// work is a statement under way.
type work struct {
	server        *sqltest.Server
	admin, worker *sqltest.Conn
	id            string
	hangUp        context.CancelFunc
	ended         chan error
}

func startWork(t *testing.T, text string) work {
	s := sqltest.Start(t)
	w := work{server: s, admin: s.Connect(), worker: s.Connect(), ended: make(chan error, 1)}
	w.admin.Exec("CREATE DATABASE d", "CREATE TABLE d.sums (total DOUBLE)",
		"CREATE TABLE d.n AS WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 500) SELECT n FROM r")
	w.id = w.worker.Text("SELECT CONNECTION_ID()")
	w.worker.Exec("BEGIN", "INSERT INTO d.sums VALUES (1)")
	var ctx context.Context
	ctx, w.hangUp = context.WithCancel(t.Context())
	go func() {
		_, err := w.worker.Client.Table(ctx, text)
		w.ended <- err
	}()
	w.admin.Await(running, "1")
	return w
}

// expectRolledBack also shows that the worker's lock is free.
func (w work) expectRolledBack() {
	w.admin.Await("SELECT COUNT(*) FROM information_schema.processlist WHERE id = "+w.id, "0")
	w.admin.Exec("INSERT INTO d.sums VALUES (2)")
	w.admin.Expect("SELECT total FROM d.sums", "2")
}

func TestKillQueryKeepsTheSessionAndItsTransaction(t *testing.T) {
	for name, text := range endlessWork {
		t.Run(name, func(t *testing.T) {
			w := startWork(t, text)
			w.admin.Exec("KILL QUERY " + w.id)
			if err := <-w.ended; sqlerr.CodeOf(err) != sqlerr.Interrupted {
				t.Fatalf("the statement ended with %v", err)
			}
			w.worker.Exec("COMMIT")
			w.admin.Expect("SELECT total FROM d.sums", "1")
		})
	}
}

func TestDisconnectingStopsTheWork(t *testing.T) {
	for name, text := range endlessWork {
		t.Run(name, func(t *testing.T) {
			w := startWork(t, text)
			w.hangUp()
			w.expectRolledBack()
		})
	}
}

func TestKillEndsTheSession(t *testing.T) {
	w := startWork(t, endlessWork["join"])
	w.admin.Exec("CREATE USER ann")
	config := w.server.Root()
	config.User = "ann"
	ann := sqltest.Connect(t, config)
	ann.Fails("KILL "+w.id, 1095)
	ann.Expect(running, "0")
	w.admin.Fails("KILL 999999", 1094)

	w.admin.Exec("KILL " + w.id)
	if err := <-w.ended; err == nil {
		t.Fatal("the statement succeeded")
	}
	w.expectRolledBack()
}

func TestStoppingTheServerStopsTheWork(t *testing.T) {
	w := startWork(t, endlessWork["write"])
	w.server.Restart()
	if err := <-w.ended; err == nil {
		t.Fatal("the statement succeeded")
	}
	w.server.Connect().Expect("SELECT COUNT(*) FROM d.sums", "0")
}

func TestAnIdleSessionIsClosed(t *testing.T) {
	s := sqltest.Start(t)
	s.Connect().Exec("SET wait_timeout = 1")
	s.Connect().Await("SELECT COUNT(*) FROM information_schema.processlist", "1")
}
