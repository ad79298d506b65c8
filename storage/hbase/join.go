package hbase

import (
	"context"
	"slices"

	"bourse/plan"
	"bourse/storage"
)

// maxJoinRows is the most rows that the other side of a join may have for their keys to be looked up.
const maxJoinRows = 50_000

// lookUp is the equalities of a join that fix key parts.
type lookUp struct {
	rows   plan.Node
	equals []*plan.Call
	fields []int
}

// lookUps returns the joins that, with the parts that s fixes, fix the first key part and so on without a gap.
func (k keySpace) lookUps(scan *plan.Scan, s selection) (found []lookUp) {
	fixed := s.fixedParts()
	for _, match := range scan.Matches {
		l, narrows := lookUp{rows: match.Rows}, false
		for _, equal := range match.Equals {
			column := equal.Args[0]
			for len(plan.Operands(column)) > 0 {
				column = plan.Operands(column)[0]
			}
			if field, ok := (hintReader{scan}).fieldOf(column); ok && k.partOf(field) >= 0 {
				l.equals, l.fields = append(l.equals, equal), append(l.fields, field)
				narrows = narrows || k.partOf(field) == fixed
			}
		}
		if narrows {
			found = append(found, l)
		}
	}
	return found
}

// condition reads the other side of the join, and returns that a row has one of its keys.
func (l lookUp) condition(ctx context.Context, h hintReader, evaluator storage.Evaluator) (condition, error) {
	keys := &plan.Project{Input: l.rows}
	for _, equal := range l.equals {
		keys.Items = append(keys.Items, plan.Name("key", equal.Args[1]))
	}
	source, err := evaluator.Evaluate(ctx, &plan.Limit{Input: keys, Count: maxJoinRows + 1})
	if err != nil || source.Rows > maxJoinRows {
		return always, err
	}
	rows, err := storage.ReadRows(ctx, source)
	choices := slices.Grow([]condition(nil), len(rows))
	for _, row := range rows {
		terms := make([]condition, len(row))
		for i, equal := range l.equals {
			terms[i] = h.compare(equal, equal.Args[0], plan.OpEqual, plan.NewLiteral(row[i], equal.Args[1].Type()))
		}
		choices = append(choices, condition{op: plan.OpAnd, terms: terms})
	}
	return condition{op: plan.OpOr, terms: choices}, err
}
