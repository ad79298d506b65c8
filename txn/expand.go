package txn

import (
	"context"
	"fmt"
	"strings"

	"bourse/plan"
	"bourse/plan/compile"
	"bourse/plan/ducksql"
	"bourse/plan/value"
)

// Expander is a plan.Source that stands for a plan, which it chooses when the statement runs.
type Expander interface {
	plan.Source
	// Expand returns a plan whose columns are those that scan.Fields lists.
	Expand(ctx context.Context, scan *plan.Scan, statement *Statement) (plan.Node, error)
}

func (l *linker) expanded(source Expander, scan *plan.Scan) (string, error) {
	node, err := source.Expand(l.ctx, scan, l.statement)
	if err != nil {
		return "", err
	}
	compiled, err := compile.Query(node, compile.Options{Linker: l})
	l.readsStored = l.readsStored || compiled.ReadsStored
	columns := []string{"1"}
	for i := range scan.Fields {
		columns = append(columns, fmt.Sprintf("v%d AS c%d", i, i))
	}
	return "(SELECT " + strings.Join(columns, ", ") + " FROM (" + compiled.SQL + "))", err
}

// StateNames returns the names of the values that start with a prefix.
func (s *Statement) StateNames(ctx context.Context, prefix string) (names []string, _ error) {
	rows, err := s.sqlRows(ctx, "SELECT name FROM state WHERE name ^@ "+ducksql.Text(prefix), value.LongText)
	for _, row := range rows {
		names = append(names, row[0].Text)
	}
	return names, err
}
