package txn

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

// DuckDB alone would checkpoint neither at the commit, whose update a reader must not see, nor when that reader ends.
func TestALongLogIsCheckpointedOnceItsReaderEnds(t *testing.T) {
	c, reader, a, _ := start(t)
	store := c.conn.store
	c.run(insert(a, 1, 2))
	reader.conn.Begin()
	reader.want(a, 1, 2)
	time.Sleep(lullPatience)
	c.run(rewrite(a, func(n int64) int64 { return n + 10 }), func(ctx context.Context, s *Statement) error {
		return s.writeSQL(ctx, "INSERT INTO state SELECT 'filler ' || range, '"+strings.Repeat("x", 1024)+"' FROM range(17000)", false)
	})
	store.lulls.await()
	reader.want(a, 1, 2)
	if logged := store.logBytes(); logged < longLogBytes {
		t.Fatalf("the log has only %d bytes", logged)
	}
	c.must(reader.conn.Commit())
	if logged := store.logBytes(); logged != 0 {
		t.Errorf("the log still has %d bytes", logged)
	}
	c.run(insert(a, 3))
	reader.want(a, 3, 11, 12)
}

func TestAQueryThatHasItsInputsKeepsNoSnapshot(t *testing.T) {
	c, reader, a, _ := start(t)
	c.run(insert(a, 1, 2))
	var got [][]value.Value
	reader.run(func(ctx context.Context, s *Statement) error {
		input, err := s.Evaluate(ctx, a.Scan())
		if err != nil {
			return err
		}
		return s.Stream(ctx, input.Scan(), func(batch arrow.RecordBatch) error {
			got = storage.CopyRows(got, batch)
			c.run(rewrite(a, func(n int64) int64 { return n + 10 }))
			return c.conn.store.checkpointWithin(0)
		})
	})
	if len(got) != 2 || got[0][0].Int != 1 || got[1][0].Int != 2 {
		t.Errorf("the query gave %v", got)
	}
	reader.want(a, 11, 12)
}
