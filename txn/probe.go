package txn

import (
	"context"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// Probe returns the one row of a plan that helps to choose the statement's own. It does not count towards RowsRead.
func (s *Statement) Probe(ctx context.Context, node plan.Node) ([]value.Value, error) {
	defer s.rowsRead.Store(s.RowsRead())
	rows, err := s.Rows(ctx, node)
	if err != nil {
		return nil, err
	}
	return rows[0], nil
}

// rowCount is how many rows a table's storage had after some number of commits.
type rowCount struct {
	storage, rows int64
	commits       uint64
}

// CountRows is a Probe of a stored table's size, which is remembered until the next commit. The statement must have read
// some table already: only that fixes DuckDB's snapshot.
func (s *Statement) CountRows(ctx context.Context, table *catalog.Table) (int64, error) {
	c := s.conn
	// Then the snapshot holds just the commits that had ended when it began.
	settled := c.begun && len(c.journal) == 0 && c.store.commitsBegun.Load() == c.commitsSeen
	if known, ok := c.store.rowCounts.Load(table.ID); ok && settled {
		if count := known.(rowCount); count.storage == table.Storage && count.commits == c.commitsSeen {
			return count.rows, nil
		}
	}
	count, err := builtin.Defaults().Aggregate("count", builtin.AggregateOptions{})
	if err != nil {
		return 0, err
	}
	row, err := s.Probe(ctx, &plan.Group{Input: table.Scan(), Aggregates: []plan.Named{plan.Name("count", count)}})
	if err != nil {
		return 0, err
	}
	if settled {
		c.store.rowCounts.Store(table.ID, rowCount{table.Storage, row[0].Int, c.commitsSeen})
	}
	return row[0].Int, nil
}
