package rewrite

import (
	"cmp"
	"math"
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// cheapest returns the answer that reads fewest rows, of those that today's data allows, or nil. It leaves a reason in
// each one that the data rules out.
func (r *Rewriter) cheapest(answers []*answer) (best *answer, _ error) {
	for _, a := range answers {
		if err := a.countCells(); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(answers, func(a, b *answer) int {
		return cmp.Or(cmp.Compare(a.rollup.size, b.rollup.size), len(a.rollup.Keys)-len(b.rollup.Keys))
	})
	least := math.Inf(1)
	for _, a := range answers {
		cost := float64(a.rollup.size)
		if a.reason != "" || cost >= least {
			continue
		}
		if a.span != nil && len(answers) > 1 {
			rows, err := a.edgeRows()
			if err != nil {
				return nil, err
			}
			cost += rows
		}
		if cost >= least {
			continue
		}
		if err := a.checkData(); err != nil {
			return nil, err
		}
		if a.reason == "" {
			best, least = a, cost
		}
	}
	return best, nil
}

// countCells also takes the statement's snapshot, so a roll-up that is there now stays.
func (a *answer) countCells() error {
	if a.rollup.size >= 0 {
		return nil
	}
	row, err := a.probe(a.rollup.Table.Scan(), countOf(false))
	switch {
	case sqlerr.CodeOf(err) == sqlerr.DefinitionChanged:
		a.refuse("it was built or dropped after the transaction began")
	case err != nil:
		return err
	default:
		a.rollup.size = row[0].Int
	}
	return nil
}

// edgeRows estimates the base rows at a range's edges from the mean size of a bucket.
func (a *answer) edgeRows() (float64, error) {
	row, err := a.probe(a.scan, totalOf(a.rowCounts()), countOf(true, a.span.grain.start))
	if err != nil {
		return 0, err
	}
	return a.span.edgeShare() * float64(row[0].Int) / float64(max(row[1].Int, 1)), nil
}

// restsOnData reports whether the answer is right only in the snapshot that checkData saw.
func (a *answer) restsOnData() bool { return a.root != nil || len(a.spelled) > 0 }

func (a *answer) checkData() error {
	if !a.restsOnData() {
		return nil
	}
	var mixed []plan.Expr
	for _, key := range a.spelled {
		least := a.keep(a.builtins.Cast(a.scan.Columns[key.Column], value.Type{Kind: value.Binary, Length: -1}))
		mixed = append(mixed, a.call(plan.OpNotEqual, least, a.scan.Columns[key.GreatestSpelling]))
	}
	cells, err := a.probe(a.scan, totalOf(a.rowCounts()), countOf(false, a.call("case", a.call(plan.OpOr, mixed...), integer(1))))
	if err != nil {
		return err
	}
	if cells[1].Int > 0 {
		a.refuse("a cell mixes spellings of a text, such as 'ibm' and 'IBM', that the query tells apart")
	}
	if a.root == nil {
		return nil
	}
	rows, err := a.probe(a.root.Scan(), countOf(false))
	if err == nil && rows[0].Int != cells[0].Int {
		a.refuse("its joins drop rows of %s that the query keeps", a.root.Label())
	}
	return err
}

func (a *answer) probe(input plan.Node, aggregates ...plan.Expr) ([]value.Value, error) {
	if a.err != nil {
		return nil, a.err
	}
	group := &plan.Group{Input: input}
	for _, aggregate := range aggregates {
		group.Aggregates = append(group.Aggregates, named("probe", aggregate))
	}
	return a.rewriter.Probe(group)
}
