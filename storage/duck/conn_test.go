package duck

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

const endless = "range(1000000000000000)"

func TestCancellationStopsEveryKindOfWork(t *testing.T) {
	f := open(t, Config{})
	slow := f.function(value.BigInt, value.BigInt, "range", func(v value.Value) (value.Value, error) {
		time.Sleep(time.Second / 10)
		return v, nil
	})
	silent := f.numbers(false, func(ctx context.Context, _ storage.Emit) error {
		<-ctx.Done()
		return nil
	})
	killed := sqlerr.New(sqlerr.Interrupted, "killed")
	for _, sql := range []string{
		"SELECT max(hash(range)) FROM " + endless, "FROM " + endless, "FROM " + endless + " WHERE range < 3000000 OR hash(range) = 1",
		"SELECT " + slow + " FROM " + endless, "SELECT count(*) FROM " + silent,
	} {
		for _, after := range []time.Duration{0, 100 * time.Microsecond, 50 * time.Millisecond} {
			ctx, stop := context.WithTimeoutCause(t.Context(), after, killed)
			if err := f.conn.Query(ctx, sql, nil, discard); !errors.Is(err, killed) {
				t.Errorf("%s after %v: got %v", sql, after, err)
			}
			stop()
			f.wantNumber("SELECT count(*) FROM range(100000)", 100_000)
		}
	}
}

func TestLargeResultStreamsInsideTheMemoryLimit(t *testing.T) {
	const count = 3_000_000
	f := open(t, Config{MemoryLimit: 64 << 20})
	var rows int64
	sql := "SELECT range, repeat('x', 100) FROM range(3000000)"
	err := f.conn.Query(t.Context(), sql, fieldsOf(value.BigInt, value.LongText), func(batch arrow.RecordBatch) error {
		if first := storage.ValueAt(batch.Column(0), 0).Int; first != rows {
			t.Fatalf("row %d is %d", rows, first)
		}
		rows += batch.NumRows()
		return nil
	})
	if err != nil || rows != count {
		t.Errorf("got %d rows, %v", rows, err)
	}
	if _, err := f.try("SELECT len(list(range)) FROM range(100000000)"); sqlerr.CodeOf(err) != sqlerr.OutOfMemory {
		t.Errorf("a list past the limit gives %v", err)
	}
}

func TestSortSpillsToTheTempDir(t *testing.T) {
	dir := t.TempDir()
	f := open(t, Config{Path: filepath.Join(dir, "db"), TempDir: filepath.Join(dir, "tmp"), MemoryLimit: 200 << 20})
	var spilled []os.DirEntry
	err := f.conn.Query(t.Context(), "SELECT range, repeat('x', 200) || range FROM range(1500000) ORDER BY hash(range)", nil, func(arrow.RecordBatch) error {
		if len(spilled) == 0 {
			spilled, _ = os.ReadDir(filepath.Join(dir, "tmp"))
		}
		return nil
	})
	if err != nil || len(spilled) == 0 {
		t.Errorf("got %v, with %d files", err, len(spilled))
	}
}

func TestFailedEmitLeavesTheTransactionOpen(t *testing.T) {
	f := open(t, Config{})
	f.exec("CREATE TABLE t AS SELECT range AS n FROM range(2000000)", "BEGIN", "INSERT INTO t VALUES (-1)")
	kernel := f.function(value.BigInt, value.BigInt, "n", same)
	for _, sql := range []string{"FROM " + endless, "SELECT " + kernel + " FROM t", "FROM " + f.numbers(false, counting(0, 1<<62))} {
		for range 3 {
			err := f.conn.Query(t.Context(), sql, nil, func(arrow.RecordBatch) error { return errRefused })
			if !errors.Is(err, errRefused) || f.conn.Aborted() {
				t.Fatalf("%s: got %v, aborted %v", sql, err, f.conn.Aborted())
			}
		}
	}
	f.exec("COMMIT")
	f.another().wantNumber("SELECT min(n) FROM t", -1)
}

func TestTransactions(t *testing.T) {
	f := open(t, Config{})
	other := f.another()
	f.exec("CREATE TABLE t (n TINYINT)", "BEGIN")
	if changed, err := other.conn.Exec(t.Context(), "INSERT INTO t VALUES (1), (2)"); changed != 2 || err != nil {
		t.Errorf("an insert changed %d rows, %v", changed, err)
	}
	f.wantNumber("SELECT count(*) FROM t", 0)
	f.exec("INSERT INTO t VALUES (3)")
	if _, err := f.conn.Exec(t.Context(), "UPDATE t SET n = n * 100"); sqlerr.CodeOf(err) != sqlerr.OutOfRange || !f.conn.Aborted() {
		t.Errorf("an overflow gives %v", err)
	}
	if _, err := f.conn.Exec(t.Context(), "COMMIT"); err == nil || f.conn.InTransaction() {
		t.Error("an aborted transaction was said to commit")
	}
	if _, err := f.conn.Exec(t.Context(), "INSERT INTO t VALUES (4); UPDATE t SET n = n * 100"); err == nil {
		t.Error("an overflow passed")
	}
	f.wantNumber("SELECT sum(n) FROM t", 3)
}

func TestErrorsAreInOurWords(t *testing.T) {
	f := open(t, Config{})
	for sql, want := range map[string]sqlerr.Code{
		"SELECT (SELECT range FROM range(2))":                                      sqlerr.SubqueryRows,
		"SELECT 300::TINYINT":                                                      sqlerr.OutOfRange,
		"SELECT 99.5::DECIMAL(3,1)::DECIMAL(2,0)":                                  sqlerr.OutOfRange,
		"SELECT 1e30::DOUBLE::BIGINT":                                              sqlerr.OutOfRange,
		"SELECT 1e30::DOUBLE::DECIMAL(9,2)":                                        sqlerr.OutOfRange,
		"SELECT 9e37::DECIMAL(38,0) * 2":                                           sqlerr.OutOfRange,
		"SELECT sum(9e37::DECIMAL(38,0)) FROM range(9)":                            sqlerr.OutOfRange,
		"SELECT " + strings.Repeat("abs(", 2000) + "1" + strings.Repeat(")", 2000): sqlerr.NestedTooDeep,
		"SELECT secret FROM nowhere":                                               sqlerr.DefinitionChanged,
		"SELECT secret_function(1)":                                                sqlerr.Unknown,
	} {
		_, err := f.try(sql)
		if _, kept := errors.AsType[EngineError](err); !kept || sqlerr.CodeOf(err) != want || strings.Contains(err.Error(), "Error") {
			t.Errorf("%.60s: got %v, want error %d", sql, err, want)
		}
	}
}

func TestConfigurationIsLocked(t *testing.T) {
	f := open(t, Config{Path: filepath.Join(t.TempDir(), "db")})
	outside := filepath.Join(t.TempDir(), "outside.csv")
	if err := os.WriteFile(outside, []byte("1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	path := ducksql.Text(outside)
	for _, sql := range []string{
		"FROM read_csv(" + path + ")", "COPY (SELECT 2) TO " + path, "ATTACH " + ducksql.Text(outside+".db"),
		"SET enable_external_access = true", "SET lock_configuration = false", "SET memory_limit = '1TB'",
	} {
		if _, err := f.conn.Exec(t.Context(), sql); err == nil {
			t.Errorf("%s was allowed", sql)
		}
	}
	f.wantNumber(`SELECT count(*) FROM duckdb_settings() WHERE value = 'false' AND
		name IN ('autoinstall_known_extensions', 'autoload_known_extensions', 'enable_external_access')`, 3)
}

func TestReopeningAndClosing(t *testing.T) {
	config := Config{Path: filepath.Join(t.TempDir(), "db")}
	f := open(t, config)
	f.exec("CREATE TABLE t AS SELECT 7 AS n", "BEGIN", "INSERT INTO t VALUES (1)")
	f.db.Close()
	if _, err := f.try("SELECT 1"); sqlerr.CodeOf(err) != sqlerr.ServerShutdown {
		t.Errorf("a closed connection gives %v", err)
	}
	if _, err := f.db.Connect(); sqlerr.CodeOf(err) != sqlerr.ServerShutdown {
		t.Errorf("a closed database gives %v", err)
	}
	open(t, config).wantNumber("SELECT sum(n) FROM t", 7)
}
