package query_test

import (
	"context"
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/guard"
	"bourse/query"
	"bourse/testdata/fuzztest"
)

type deafClient struct{}

func (deafClient) Columns([]query.Column) error            { return nil }
func (deafClient) Rows(arrow.RecordBatch) error            { return nil }
func (deafClient) LocalFile(string) (io.ReadCloser, error) { return nil, errors.ErrUnsupported }

var fuzzedStatements = []string{
	"WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 3) SELECT DISTINCT t.*, CAST(n AS DECIMAL(5,2)) FROM c, t ORDER BY 2 DESC LIMIT 2",
	"SELECT s, SUM(p), GROUPING(s), GROUP_CONCAT(DISTINCT a ORDER BY a) FROM t GROUP BY s WITH ROLLUP HAVING COUNT(*) > 0",
	"SELECT AVG(p) OVER (w RANGE INTERVAL 1 DAY PRECEDING), LAG(a, 1, 0) OVER w, j->>'$.a' FROM t WINDOW w AS (PARTITION BY s ORDER BY d)",
	"SELECT (SELECT MAX(a) FROM t u WHERE u.s = t.s), a > ALL (SELECT 1 UNION SELECT f) FROM t WHERE (a, s) NOT IN (SELECT 2, 'x') OR EXISTS (SELECT 1)",
	"SELECT * FROM t ASOF LEFT JOIN t u ON t.s = u.s AND t.d >= u.d, JSON_TABLE(t.j, '$' COLUMNS (x INT PATH '$.a' DEFAULT '1' ON EMPTY)) x",
	"SELECT CASE a WHEN 1 THEN d + INTERVAL '1:2' DAY_HOUR END, DATE_FORMAT(d, '%Y'), ROUND(p / f, -1), SUBSTRING(s, a, 2) LIKE 'a%', a << 2 FROM t",
	"SELECT * FROM ema(TABLE t, time_column => 'd', value_column => 'p', span => 3)",
	"INSERT INTO t (a, s) SELECT a + 2, s FROM t u ON DUPLICATE KEY UPDATE p = VALUES(a)",
	"UPDATE t JOIN t u USING (a) SET t.p = DEFAULT WHERE u.f BETWEEN 1 AND 2",
}

var (
	operand  = regexp.MustCompile(`\b([aspfdj]|\d+)\b|'[^']*'`)
	operands = strings.Fields(`a s p f d j NULL 0 -1 1.5 1e308 18446744073709551615 '' 'x' x'ff' ? @v TRUE (1,2) COUNT(*) RANK()OVER() (SELECT(a))`)
)

// swapOperands gives changes that reach the binder, where most changes of bytes would end as syntax errors.
func swapOperands(text string, swaps []byte) string {
	return operand.ReplaceAllStringFunc(text, func(found string) string {
		if len(swaps) > 0 {
			if choice := int(swaps[0]) % (3 * len(operands)); choice < len(operands) {
				found = operands[choice]
			}
			swaps = swaps[1:]
		}
		return found
	})
}

// FuzzStatements binds each statement, and runs it if it only reads. Any refusal will do but an internal error.
func FuzzStatements(f *testing.F) {
	engine := fuzztest.Must(query.Open(query.Config{Data: f.TempDir(), AllowHosts: "none", MemoryLimit: 256 << 20}))
	f.Cleanup(func() { _ = engine.Close() })
	session := fuzztest.Must(engine.NewSession(query.Login{ID: 1, Account: catalog.Account{User: "root", Host: "localhost"}, User: "root", Host: "localhost"}))
	f.Cleanup(session.Close)
	for _, text := range []string{
		"CREATE DATABASE d", "USE d", "CREATE TABLE t (a INT PRIMARY KEY, s VARCHAR(9), p DECIMAL(8,2), f DOUBLE, d DATETIME(3), j JSON)",
		`INSERT INTO t VALUES (1, 'a', 1.5, 2, '2024-01-02 09:30:00', '{"a": 1}'), (2, NULL, NULL, NULL, NULL, NULL)`,
	} {
		if _, _, err := session.Execute(f.Context(), query.Request{Text: text}, deafClient{}); err != nil {
			f.Fatal(err)
		}
	}
	for _, seed := range fuzzedStatements {
		f.Add(seed, []byte(strings.Repeat("0", 16)))
	}
	f.Fuzz(func(t *testing.T, text string, swaps []byte) {
		if text = swapOperands(text, swaps); strings.Contains(strings.ToLower(text), "hbase") { // Such a function connects to whatever its argument names.
			return
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := session.Prepare(ctx, text)
		if err == nil {
			_, _, err = session.Execute(ctx, query.Request{Text: text, ReadOnly: true, MaxRows: 100}, deafClient{})
		}
		if errors.Is(err, guard.ErrInternal) {
			t.Errorf("%q: %v", text, err)
		}
	})
}
