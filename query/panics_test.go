package query_test

import (
	"context"
	"errors"
	"io"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/guard"
	"bourse/ingest"
	"bourse/query"
	"bourse/testdata/sqltest"
)

// faulty is a client, and a file of that client's, with a bug wherever it is given something to do.
type faulty struct{}

func (faulty) Columns([]query.Column) error            { return nil }
func (faulty) Rows(arrow.RecordBatch) error            { panic("a bug") }
func (faulty) LocalFile(string) (io.ReadCloser, error) { return io.NopCloser(faulty{}), nil }
func (faulty) Read([]byte) (int, error)                { panic("a bug") }

func TestAPanicFailsOneStatementAndFreesItsLocks(t *testing.T) {
	s := sqltest.Start(t)
	s.Connect().Exec("CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "INSERT INTO d.t VALUES (1)")
	s.Stop()
	engine, err := query.Open(query.Config{Data: s.Data})
	if err != nil {
		t.Fatal(err)
	}
	open := func() (*query.Session, func(string, error)) {
		session, err := engine.NewSession(query.Login{ID: engine.NextSessionID(), Account: catalog.Account{User: "root", Host: "localhost"}})
		if err != nil {
			t.Fatal(err)
		}
		return session, func(text string, want error) {
			if _, _, err := session.Execute(t.Context(), query.Request{Text: text}, faulty{}); !errors.Is(err, want) {
				t.Errorf("%s: got %v, and want %v", text, err, want)
			}
		}
	}
	first, run := open()
	second, runBeside := open()
	runBeside("SET innodb_lock_wait_timeout = 1", nil)
	for _, text := range []string{"LOAD DATA LOCAL INFILE 'any' INTO TABLE d.t", "SELECT * FROM d.t FOR UPDATE"} {
		run(text, guard.ErrInternal)
		runBeside("UPDATE d.t SET n = n + 1", nil)
	}
	run("BEGIN", nil)
	run("INSERT INTO d.t VALUES (10)", nil)
	run("LOAD DATA LOCAL INFILE 'any' INTO TABLE d.t", guard.ErrInternal)
	run("COMMIT", nil)
	first.Close()
	second.Close()
	if err := engine.Close(); err != nil {
		t.Fatal(err)
	}
	s.Restart()
	s.Connect().Expect("SELECT n FROM d.t ORDER BY n", "3\n10")
}

func TestAPanicFailsOneSource(t *testing.T) {
	query.FeedKinds["script"] = ingest.Kind{Prepare: func(ingest.Setup) (ingest.Opener, error) {
		return func(context.Context, []byte) (ingest.Reader, error) { return &scripted{have: 1}, nil }, nil // It has no step to give.
	}}
	t.Cleanup(func() { delete(query.FeedKinds, "script") })
	_, c := withNumbers(t)
	c.Exec("CREATE SOURCE s INTO t FROM SCRIPT")
	c.Await("SELECT last_error FROM bourse.sources", guard.ErrInternal.Error())
	c.Exec("DELETE FROM t", "DROP SOURCE s")
}
