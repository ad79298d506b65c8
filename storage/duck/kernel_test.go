package duck

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"bourse/plan"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
)

var errRefused = sqlerr.New(sqlerr.WrongArguments, "refused")

func TestKernelGetsLiteralsColumnsAndNulls(t *testing.T) {
	f := open(t, Config{})
	column := func(t value.Type) plan.Expr { return &plan.Column{Typing: plan.Typing{Result: t}} }
	call := &plan.Call{
		Typing: plan.Typing{Result: value.LongText},
		Args:   []plan.Expr{column(value.IntType), plan.NewLiteral(value.OfText("-"), value.LongText), column(value.LongText)},
		Kernel: func(args []value.Value) (value.Value, error) {
			return value.OfText(fmt.Sprint(args[0].Null, args[0].Int, args[1].Text, args[2].Text)), nil
		},
	}
	sql := "SELECT " + f.links.Function(call, []string{"nullif(range % 3, 0)", "'-'", "'row ' || range"}) + " FROM range(5000) WHERE range % 2 = 1"
	var want [][]value.Value
	for n := 1; n < 5000; n += 2 {
		want = append(want, []value.Value{value.OfText(fmt.Sprint(n%3 == 0, n%3, "-row ", n))})
	}
	f.wantRows(sql, f.rows(sql, value.LongText), want)
}

func TestKernelThatVariesRunsForEachRow(t *testing.T) {
	f := open(t, Config{})
	var calls atomic.Int64
	call := &plan.Call{
		Typing: plan.Typing{Result: value.BigInt}, Varies: plan.ByRow,
		Kernel: func([]value.Value) (value.Value, error) { return value.OfInt(calls.Add(1)), nil },
	}
	f.wantNumber("SELECT count(DISTINCT "+f.links.Function(call, nil)+") FROM range(5000)", 5000)
	if calls.Load() != 5000 {
		t.Errorf("it ran %d times", calls.Load())
	}
}

func TestKernelRunsInEveryClause(t *testing.T) {
	f := open(t, Config{})
	f.exec("CREATE TABLE t AS SELECT range AS n FROM range(100000)")
	half := func(arg string) string {
		return f.function(value.BigInt, value.BigInt, arg, func(v value.Value) (value.Value, error) { return value.OfInt(v.Int / 2), nil })
	}
	key := half("n")
	for sql, want := range map[string]int64{
		"SELECT count(*) FROM (SELECT " + key + " FROM t GROUP BY " + key + ")":                                   50_000,
		"SELECT count(*) FROM t a JOIN t b ON " + half("a.n") + " = " + half("b.n"):                               200_000,
		"SELECT count(b.n) FROM t a LEFT JOIN t b ON " + half("a.n") + " = b.n":                                   100_000,
		"SELECT count(*) FROM t a WHERE EXISTS (FROM t b WHERE " + half("b.n") + " = a.n)":                        50_000,
		"SELECT max(b.n) FROM t a ASOF JOIN t b ON " + half("a.n") + " >= b.n":                                    49_999,
		"SELECT max(c) FROM (SELECT count(*) OVER (PARTITION BY " + half("n") + ") AS c FROM t)":                  2,
		"SELECT n FROM t ORDER BY " + half("n") + " DESC, n LIMIT 1":                                              99_998,
		"SELECT sum(v) FROM (VALUES (" + half("4") + "), (" + half(half("12")) + ")) AS x(v)":                     5,
		"SELECT count(*) FROM (SELECT " + half("n") + " AS h FROM t) WHERE h IN (1, " + half("8") + ") AND h > 0": 4,
	} {
		f.wantNumber(sql, want)
	}
}

func TestKernelNeverSeesExcludedRows(t *testing.T) {
	f := open(t, Config{Path: filepath.Join(t.TempDir(), "db")})
	// The checkpoint stores the texts as a dictionary.
	f.exec("CREATE TABLE t AS SELECT range % 4 AS n, ['bad', 'a', 'bb', 'ccc'][range % 4 + 1] AS s FROM range(200000)", "CHECKPOINT")
	length := f.function(value.LongText, value.BigInt, "s", func(v value.Value) (value.Value, error) {
		if v.Text == "bad" {
			return v, errRefused
		}
		return value.OfInt(int64(len(v.Text))), nil
	})
	f.wantNumber("SELECT sum("+length+") FROM t WHERE n > 0", 300_000)
	f.wantNumber("SELECT sum(CASE WHEN n > 0 THEN "+length+" END) FROM t", 300_000)
	f.wantNumber("SELECT count(*) FROM t WHERE n > 0 AND "+length+" > 1", 100_000)
	f.wantNumber("SELECT count(*) FROM t WHERE hash(n::VARCHAR || 'x') <> hash('0x') AND "+length+" > 1", 100_000)
	f.wantNumber("SELECT count(*) FROM t WHERE s <> 'bad' AND "+length+" > 1", 100_000)
	f.exec("DELETE FROM t WHERE n = 0")
	f.wantNumber("SELECT count(*) FROM t WHERE "+length+" > 1", 100_000)
	failing := f.function(value.BigInt, value.BigInt, "1", func(v value.Value) (value.Value, error) { return v, errRefused })
	f.wantNumber("SELECT count(CASE WHEN n > 7 THEN "+failing+" END) FROM t", 0)
}

func TestErrorsKeepTheirCauseWhereverTheyHappen(t *testing.T) {
	f := open(t, Config{})
	f.exec("CREATE TABLE t AS SELECT range AS n FROM range(3000000)")
	for _, at := range []int64{0, 2_900_000} {
		kernel := f.function(value.BigInt, value.BigInt, "n", func(v value.Value) (value.Value, error) {
			if v.Int == at {
				return v, errRefused
			}
			return v, nil
		})
		for expr, want := range map[string]sqlerr.Code{
			kernel: sqlerr.WrongArguments,
			fmt.Sprintf("(n = %d)::BIGINT + 9223372036854775807", at):                           sqlerr.OutOfRange,
			fmt.Sprintf("if(n = %d, %s, n)", at, ducksql.Fail(sqlerr.DivisionByZero, "'by 0'")): sqlerr.DivisionByZero,
		} {
			for _, sql := range []string{"SELECT " + expr + " FROM t", "SELECT max(" + expr + ") FROM t"} {
				if err := f.conn.Query(t.Context(), sql, fieldsOf(value.BigInt), discard); sqlerr.CodeOf(err) != want {
					t.Errorf("%s: got %v, want error %d", sql, err, want)
				}
			}
		}
	}
}

func TestKernelPanicIsAnError(t *testing.T) {
	f := open(t, Config{})
	kernel := f.function(value.BigInt, value.BigInt, "range", func(value.Value) (value.Value, error) { panic(errors.New("a bug")) })
	if _, err := f.try("SELECT "+kernel+" FROM range(9)", value.BigInt); err == nil || !strings.Contains(err.Error(), "internal error") {
		t.Errorf("got %v", err)
	}
	f.wantNumber("SELECT 1", 1)
}

func TestCollationFunctions(t *testing.T) {
	f := open(t, Config{})
	f.exec(`CREATE TABLE t AS SELECT ['Straße', 'STRASSE', 'strasse ', NULL, 'a long name, Étienne', 'A LONG NAME, ETIENNE'][range % 6 + 1] AS s
		FROM range(6000)`)
	for sql, want := range map[string]int64{
		"count(DISTINCT collation_key(s, 255))":                  3,
		"count(DISTINCT collation_key(s, 224))":                  2,
		"count(DISTINCT collation_key(s, 309))":                  5,
		"count(collation_key(s, 255))":                           5000,
		"count_if(collation_equal(s, 'strasse', 255))":           2000,
		"count(collation_equal('x', s, 255))":                    5000,
		"count_if(collation_like(s, 'stra_s%', '\\', 255))":      2000,
		"count_if(collation_like(s, '%etienne', '', 255))":       2000,
		"count_if(collation_like('STRASSE', s, '', 255))":        1000,
		"count_if(collation_like(s || '%', '%e!%', '!', 255))":   4000,
		"count(collation_like(s, nullif(s, 'STRASSE'), '', 46))": 4000,
	} {
		f.wantNumber("SELECT "+sql+" FROM t", want)
	}
}
