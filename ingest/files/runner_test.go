package files

import (
	"os"
	"testing"
	"time"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/sqlerr"
)

func TestPauseResumeAndDrop(t *testing.T) {
	withRig(t, func(r *rig) {
		expectState := func(want ingest.State, rows int64) {
			r.Helper()
			if s := r.runner.Status(r.feed.ID); s.State != want || s.Rows != rows {
				r.Fatalf("got %+v, want %s with %d rows", s, want, rows)
			}
		}
		r.write("a.csv", "A,1\n")
		r.expect("A|1.00")
		running, paused := r.feed, *r.feed
		paused.Paused, r.feed = true, &paused
		r.sync()
		r.restart(func() { r.add("a.csv", "B,2\n") })
		r.expect()
		expectState(ingest.Paused, 1)

		r.feed = running
		r.setTrouble(func() (bool, bool) { return true, false })
		r.sync()
		r.expect()
		r.expectFailure("disk full")
		r.setTrouble(nil)
		r.wait(time.Second)
		r.expect("B|2.00")
		expectState(ingest.Running, 2)

		r.runner.Sync(catalog.NewSnapshot())
		r.add("a.csv", "C,3\n")
		r.expect()
		expectState(ingest.Stopped, 0)
	}, ticker, price)
}

func TestCheck(t *testing.T) {
	withRig(t, func(r *rig) {
		r.must(os.Mkdir(r.path("drop"), 0o755))
		r.must(r.runner.Check(r.feed, r.table))
		for _, c := range []struct {
			kind, option, text string
			want               sqlerr.Code
		}{
			{"kafka", "topic", "t", sqlerr.NotSupported},
			{"files", "mode", "copy", sqlerr.WrongArguments},
			{"files", "format", "avro", sqlerr.WrongArguments},
			{"files", "path", "*.zip", sqlerr.NotSupported},
			{"files", "path", "../*.csv", sqlerr.OptionPrevents},
			{"files", "path", "drop", sqlerr.WrongArguments},
			{"files", "path", "", sqlerr.WrongArguments},
			{"files", "allow_empty", "true", sqlerr.WrongArguments},
			{"files", "colour", "red", sqlerr.WrongArguments},
			{"files", "decimal", ";", sqlerr.WrongArguments},
			{"files", "encoding", "klingon", sqlerr.UnknownCharacterSet},
			{"files", "columns", "ticker,size", sqlerr.UnknownColumn},
			{"files", "columns", "last_price", sqlerr.NoDefault},
		} {
			feed := &catalog.Feed{Kind: c.kind, Options: map[string]string{"path": "*.csv"}}
			feed.Options[c.option] = c.text
			if err := r.runner.Check(feed, r.table); sqlerr.CodeOf(err) != c.want {
				r.Errorf("%s=%q gives %v, want error %d", c.option, c.text, err, c.want)
			}
		}
		if err := r.runner.Check(r.feed, &catalog.Table{Kind: catalog.View}); sqlerr.CodeOf(err) != sqlerr.WrongObjectKind {
			r.Errorf("a view gives %v", err)
		}
	}, ticker, price)
}
