package txn

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"

	"bourse/plan/value"
)

// Tables as large as these go straight into the database's file, and the last of them would bring a checkpoint.
func TestWritersGoOnDuringACopyAndAreNotInIt(t *testing.T) {
	c, other, a, _ := start(t)
	const rows = 1_000_000
	write := func(statements ...string) {
		for _, sql := range statements {
			other.run(func(ctx context.Context, s *Statement) error { return s.writeSQL(ctx, sql, false) })
		}
	}
	table := func(name string, salt int) string {
		return fmt.Sprintf("CREATE TABLE %s AS SELECT range AS n, hash(range + %d) AS digest FROM range(%d)", name, salt, rows)
	}
	store, copied := c.conn.store, t.TempDir()
	write(table("checkpointed", 0), "CHECKPOINT")
	c.must(store.db.WithoutCheckpoints(t.Context(), func() error {
		write(table("logged", 0), "UPDATE checkpointed SET n = -n WHERE n = 1")
		return nil
	}))
	c.conn.Begin()
	c.run(insert(a, 1))
	c.must(store.Copy(t.Context(), func(name string, content *io.SectionReader) error {
		if name == logFile {
			c.must(c.conn.Commit())
			write("DROP TABLE checkpointed", "DROP TABLE logged", table("later", 1), table("latest", 2), "UPDATE later SET n = digest // 2")
		}
		whole, err := io.ReadAll(content)
		c.must(err)
		return os.WriteFile(filepath.Join(copied, name), whole, 0o600)
	}))
	c.want(a, 1)

	c = connect(t, openStore(t, copied), "copy")
	c.want(a)
	c.run(func(ctx context.Context, s *Statement) error {
		got, err := s.sqlRows(ctx, `SELECT sum(n)::BIGINT, count_if(digest = hash(abs(n)))::BIGINT, (SELECT count(*) FROM duckdb_tables() WHERE table_name ^@ 'late')
			FROM (FROM checkpointed UNION ALL FROM logged)`, value.BigInt, value.BigInt, value.BigInt)
		if err == nil && (got[0][0].Int != rows*(rows-1)-2 || got[0][1].Int != 2*rows || got[0][2].Int != 0) {
			t.Errorf("the copy has %v", got)
		}
		return err
	})
}
