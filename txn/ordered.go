package txn

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/storage"
)

var errUnordered = errors.New("the rows are not in order")

// evaluateSorted is Evaluate for rows that may well be stored in the order wanted, as ticks are in that of time. It reads
// them as they are, which takes a fraction of a sort's time, and sorts only if it finds one out of place.
func (s *Statement) evaluateSorted(ctx context.Context, sort *plan.Sort) (storage.Source, error) {
	if check := newOrderCheck(sort); check != nil && isPlainScan(sort.Input) {
		spool := s.NewSpool(storage.FieldsOf(sort.Output()))
		err := s.Each(ctx, sort.Input, func(batch arrow.RecordBatch) error {
			if !check.holdsFor(batch) {
				return errUnordered
			}
			return spool.Append(batch)
		})
		if !errors.Is(err, errUnordered) {
			return spool.Source(), err
		}
		spool.Close()
	}
	return s.evaluate(ctx, sort)
}

// isPlainScan reports whether a plan is cheap to start twice, and warns of nothing.
func isPlainScan(node plan.Node) bool {
	switch n := node.(type) {
	case *plan.Scan:
		_, stored := n.Source.(*plan.Stored)
		return stored
	case *plan.Project, *plan.Filter:
		for _, e := range plan.Expressions(n) {
			if plan.IsVolatile(e) || plan.Contains(e, leavesDuckDB) || len(plan.Subqueries(e)) > 0 {
				return false
			}
		}
		return isPlainScan(plan.Inputs(n)[0])
	default:
		return false
	}
}

func leavesDuckDB(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Form == ""
}

// orderCheck follows a sort's first keys, as far as they are ascending times or signed integers. A NULL in them fails it.
type orderCheck struct {
	positions []int
	// last has the keys of the row before.
	last []int64
	// partial is set if the sort has more keys, so that a tie fails too.
	partial bool
}

// newOrderCheck returns nil if it can follow no key.
func newOrderCheck(sort *plan.Sort) *orderCheck {
	c, columns := &orderCheck{}, sort.Output()
	schema := storage.Schema(storage.FieldsOf(columns))
	for _, key := range sort.Keys {
		column, _ := key.Expr.(*plan.Column)
		at := slices.Index(columns, column)
		if c.partial = at < 0 || key.Descending || !slices.Contains([]arrow.Type{arrow.TIMESTAMP, arrow.INT64}, schema.Field(at).Type.ID()); c.partial {
			break
		}
		c.positions, c.last = append(c.positions, at), append(c.last, math.MinInt64)
	}
	if c.positions == nil {
		return nil
	}
	return c
}

func (c *orderCheck) holdsFor(batch arrow.RecordBatch) bool {
	keys := make([][]int64, len(c.positions))
	for i, at := range c.positions {
		if batch.Column(at).NullN() > 0 {
			return false
		}
		keys[i] = arrow.GetValues[int64](batch.Column(at).Data(), 1)
	}
	for row := range int(batch.NumRows()) {
		tied := true
		for i, key := range keys {
			if tied && key[row] < c.last[i] {
				return false
			}
			tied, c.last[i] = tied && key[row] == c.last[i], key[row]
		}
		if tied && c.partial {
			return false
		}
	}
	return true
}
