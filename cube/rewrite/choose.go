package rewrite

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"bourse/plan"
	"bourse/sqlerr"
)

const reasonUnseen = "it was built or dropped after the transaction began"

// cheapest returns the answer that reads fewest rows, or nil, and the reasons against those that it found unfit.
func (r *Rewriter) cheapest(g *grouping, tables []int64) (best *answer, unfit []Unfit, _ error) {
	var candidates []*candidate
	for i := range r.Rollups {
		rollup := &r.Rollups[i]
		if !slices.ContainsFunc(rollup.Table.Definition.Reads, func(id int64) bool { return slices.Contains(tables, id) }) {
			continue
		}
		switch size, err := r.sizeOf(rollup); {
		case sqlerr.CodeOf(err) == sqlerr.DefinitionChanged:
			unfit = append(unfit, Unfit{rollup.Name, reasonUnseen})
		case err != nil:
			return nil, nil, err
		default:
			candidates = append(candidates, &candidate{Rollup: rollup, size: size})
		}
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.size, b.size), len(a.Table.Columns)-len(b.Table.Columns))
	})
	least := math.Inf(1)
	for _, c := range candidates {
		if float64(c.size) >= least {
			break
		}
		a, reason := r.try(g, c)
		if a != nil {
			cost, err := a.checkData()
			if err != nil {
				return nil, nil, err
			}
			if reason = a.reason; reason == "" && cost < least {
				best, least = a, cost
			}
		}
		if reason != "" {
			unfit = append(unfit, Unfit{c.Name, reason})
		}
	}
	return best, unfit, nil
}

// restsOnData reports whether the answer is right only in the snapshot that checkData saw.
func (a *answer) restsOnData() bool { return a.root != nil || len(a.spelled) > 0 }

// checkData leaves a reason if today's rows rule the answer out, and otherwise estimates how many rows it reads.
// It takes the statement's snapshot, so a roll-up that is there now stays.
func (a *answer) checkData() (cost float64, _ error) {
	// A figure that is not needed is taken as COUNT(*), which reads no cell.
	var rows, mixed, buckets plan.Expr = countOf(false), countOf(false), countOf(false)
	key := fmt.Sprint(a.rollup.Table.Storage)
	if a.root != nil || a.span != nil {
		rows, key = totalOf(a.rowCounts()), key+" rows"
	}
	if len(a.spelled) > 0 {
		mixed = countOf(false, a.Call("case", a.mixesSpellings(), plan.Integer(1)))
	}
	for _, spelled := range a.spelled {
		key += fmt.Sprint(" spelled ", spelled.Column)
	}
	if a.span != nil {
		buckets, key = countOf(true, a.span.grain.start), fmt.Sprint(key, " buckets ", a.span.grain.columns)
	}
	if a.Err != nil {
		return 0, a.Err
	}
	row, err := a.rewriter.Probe(key+" of cells", totals(a.scan, countOf(false), rows, mixed, buckets))
	var rowsOfRoot int64
	if err == nil && a.root != nil {
		rowsOfRoot, err = a.rewriter.countRows(a.root)
	}
	switch {
	case sqlerr.CodeOf(err) == sqlerr.DefinitionChanged:
		a.refuse(reasonUnseen)
		return 0, nil
	case err != nil:
		return 0, err
	case a.root != nil && row[1].Int != rowsOfRoot:
		a.refuse("its joins drop rows of %s that the query keeps", a.root.Label())
	case len(a.spelled) > 0 && row[2].Int > 0:
		a.refuse("a cell mixes spellings of a text, such as 'ibm' and 'IBM', that the query tells apart")
	}
	a.rollup.size, cost = row[0].Int, float64(row[0].Int)
	if a.span != nil {
		cost += a.span.edgeShare() * float64(row[1].Int) / float64(max(row[3].Int, 1))
	}
	return cost, nil
}

func (a *answer) mixesSpellings() plan.Expr {
	var mixed []plan.Expr
	for _, key := range a.spelled {
		mixed = append(mixed, a.Call(plan.OpNotEqual, a.BytesOf(a.scan.Columns[key.Column]), a.scan.Columns[key.GreatestSpelling]))
	}
	return a.Call(plan.OpOr, mixed...)
}

func totals(input plan.Node, aggregates ...plan.Expr) plan.Node {
	group := &plan.Group{Input: input}
	for _, aggregate := range aggregates {
		group.Aggregates = append(group.Aggregates, named("total", aggregate))
	}
	return group
}
