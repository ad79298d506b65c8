package duck

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

func TestSourceCanBeReadManyTimes(t *testing.T) {
	f := open(t, Config{})
	for _, ordered := range []bool{false, true} {
		source := f.numbers(ordered, counting(0, 4000), counting(0, 0), counting(4000, 10_000))
		f.wantNumber(fmt.Sprintf("SELECT sum(a.c0) FROM %[1]s a JOIN %[1]s b USING (c0)", source), 9999*5000)
		for _, hint := range []string{"MATERIALIZED", "NOT MATERIALIZED"} {
			f.wantNumber("WITH w AS "+hint+" (FROM "+source+") SELECT (SELECT max(c0) FROM w) + (SELECT count(*) FROM w)", 19_999)
		}
		f.wantNumber("WITH RECURSIVE r(n) AS (SELECT 0::BIGINT UNION ALL SELECT c0 FROM r, "+source+
			" WHERE c0 = n + 1 AND n < 9) SELECT sum(n) FROM r", 45)
	}
}

func TestSourcesWithoutFieldsOrSplits(t *testing.T) {
	f := open(t, Config{})
	source := storage.Source{Fields: fieldsOf(value.BigInt), Splits: []storage.Split{counting(0, 5000)}}
	f.wantNumber("SELECT count(*) FROM "+f.links.Table(source.Select(nil)), 5000)
	f.wantNumber("SELECT count(*) FROM "+f.numbers(true), 0)
	f.wantNumber("SELECT count(*) FROM "+f.numbers(false), 0)
}

func TestOrderedSourceKeepsItsOrder(t *testing.T) {
	const splits, each = 12, 20_000
	f := open(t, Config{})
	secondDone := make(chan struct{}, 1)
	parts := []storage.Split{
		func(ctx context.Context, emit storage.Emit) error {
			<-secondDone
			return counting(0, each)(ctx, emit)
		},
		func(ctx context.Context, emit storage.Emit) error {
			defer func() { secondDone <- struct{}{} }()
			return counting(each, 2*each)(ctx, emit)
		},
	}
	for i := int64(2); i < splits; i++ {
		parts = append(parts, counting(i*each, (i+1)*each))
	}
	source := f.numbers(true, parts...)
	f.exec("CREATE TABLE t AS FROM " + source)
	for sql, count := range map[string]int{"FROM " + source: splits * each, "FROM " + source + " LIMIT 50000": 50_000, "FROM t": splits * each} {
		rows := f.rows(sql, value.BigInt)
		for n, row := range rows {
			if row[0].Int != int64(n) || len(rows) != count {
				t.Fatalf("%s: row %d of %d is %d", sql, n, len(rows), row[0].Int)
			}
		}
	}
}

func TestLimitStopsEndlessSplits(t *testing.T) {
	f := open(t, Config{})
	var running atomic.Int64
	endless := func(ctx context.Context, emit storage.Emit) error {
		running.Add(1)
		defer running.Add(-1)
		return counting(0, 1<<62)(ctx, emit)
	}
	for _, ordered := range []bool{false, true} {
		if rows := f.rows("FROM "+f.numbers(ordered, endless, endless)+" LIMIT 3", value.BigInt); len(rows) != 3 || running.Load() != 0 {
			t.Errorf("got %v, and %d splits still run", rows, running.Load())
		}
	}
}

func TestSplitErrorFailsTheStatement(t *testing.T) {
	f := open(t, Config{})
	f.exec("CREATE TABLE t (n BIGINT)")
	outage := errors.New("the region is down")
	waiting := func(ctx context.Context, _ storage.Emit) error {
		<-ctx.Done()
		return ctx.Err()
	}
	for _, goodRows := range []int64{0, 1_500_000} {
		failing := func(ctx context.Context, emit storage.Emit) error {
			return errors.Join(counting(0, goodRows)(ctx, emit), outage)
		}
		for _, ordered := range []bool{false, true} {
			source := f.numbers(ordered, failing, waiting)
			for _, sql := range []string{"FROM " + source, "SELECT count(*) FROM " + source} {
				if err := f.conn.Query(t.Context(), sql, fieldsOf(value.BigInt), discard); !errors.Is(err, outage) {
					t.Errorf("%s after %d rows: got %v", sql, goodRows, err)
				}
			}
			if _, err := f.conn.Exec(t.Context(), "INSERT INTO t FROM "+source); !errors.Is(err, outage) {
				t.Errorf("an insert after %d rows: got %v", goodRows, err)
			}
		}
	}
	f.wantNumber("SELECT count(*) FROM t", 0)
}

func TestFaultySourcesCrashNothing(t *testing.T) {
	f := open(t, Config{})
	closed := f.another()
	sources := []string{
		f.numbers(false, func(context.Context, storage.Emit) error { panic("a bug") }),
		f.numbers(false, storage.FromRows(fieldsOf(value.LongText), [][]value.Value{{value.OfText("1")}}).Splits...),
		closed.numbers(false, counting(0, 1)),
	}
	closed.links.Close()
	for _, source := range sources {
		if rows, err := f.try("FROM "+source, value.BigInt); err == nil || sqlerr.CodeOf(err) != sqlerr.Unknown {
			t.Errorf("%s: got %v, %v", source, rows, err)
		}
	}
	f.wantNumber("SELECT 1", 1)
}

func TestRowsReadCountsOnlyTables(t *testing.T) {
	f := open(t, Config{})
	f.exec("CREATE TABLE t AS SELECT range AS n FROM range(10000)")
	for sql, want := range map[string]int64{
		"SELECT count(*) FROM t, " + f.numbers(true, counting(0, 10_000)) + " WHERE n = c0": 10_000,
		"SELECT sum(n) FROM t": 10_000, "SELECT 1": 0, "SELECT sum(c0) FROM " + f.numbers(false, counting(0, 5000)): 0,
	} {
		if f.rows(sql); f.conn.RowsRead() != want {
			t.Errorf("%s read %d rows, want %d", sql, f.conn.RowsRead(), want)
		}
	}
}
