package txn

import (
	"context"

	"bourse/plan"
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
