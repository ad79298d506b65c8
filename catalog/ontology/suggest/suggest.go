// Package suggest proposes how a table maps to the HFO, from its names, types and values. It leaves a column out
// rather than guess.
package suggest

import (
	"cmp"
	"fmt"
	"slices"

	"bourse/catalog/ontology"
	"bourse/plan/value"
)

// Table is what is to be mapped. It has at least one column.
type Table struct {
	Name string
	// System is where it comes from, if the user has said.
	System  string
	Columns []Column
	// Quote spells a column's name in SQL.
	Quote func(name string) string
}

// Column has a sample of its values, trimmed and with NULL as empty, from the same rows as the other columns'.
type Column struct {
	Name   string
	Type   value.Type
	Values []string
}

// Mapping is a proposal. Its Dataset is nil if none fits.
type Mapping struct {
	System  string
	Dataset *ontology.Dataset
	// Rival is another dataset that fits as well, if one does.
	Rival *ontology.Dataset
	// Columns are in the table's order. One that fills two targets comes twice.
	Columns []Proposal
	// Currency is set if no column holds it, but the name of an amount does.
	Currency string
	// Identity has the positions of the columns that should tell rows apart, if the table has them.
	Identity []int
}

// Proposal is what to do with one column. Target is empty if it is left unmapped.
type Proposal struct {
	Source, Target, Expression, Reason string
	// Score is out of 100.
	Score int
}

// Propose maps a table to a dataset, or with none given to the one that fits best.
func Propose(h *ontology.HFO, table Table, dataset *ontology.Dataset) Mapping {
	known, columns := vocabularyOf(h), make([]*column, len(table.Columns))
	for i, c := range table.Columns {
		columns[i] = newColumn(c, known)
	}
	var fits []*fit
	for _, d := range h.Datasets {
		if dataset == nil || d == dataset {
			if f := newFit(table, columns, d); d == dataset || f.isConvincing() {
				fits = append(fits, f)
			}
		}
	}
	var mapping Mapping
	if fits == nil {
		for _, c := range columns {
			reason := "no dataset clearly fits the table; name one, as in dataset => 'AR-INV'"
			mapping.Columns = append(mapping.Columns, Proposal{Source: c.Name, Reason: reason})
		}
		return mapping
	}
	slices.SortStableFunc(fits, func(a, b *fit) int { return cmp.Compare(b.weight(), a.weight()) })
	best := fits[0]
	if len(fits) > 1 && fits[1].weight() == best.weight() {
		mapping.Rival = fits[1].dataset
	}
	mapping.System, mapping.Dataset, mapping.Identity = cmp.Or(table.System, best.systemOf(h, table.Name)), best.dataset, best.identity()
	mapping.Currency = best.currency()
	for _, c := range columns {
		mapping.Columns = append(mapping.Columns, best.proposals(c, table.Quote(c.Name))...)
	}
	return mapping
}

func (f *fit) proposals(c *column, quoted string) (proposals []Proposal) {
	for _, m := range f.matches {
		if m.column == c {
			expression, remark := c.reading(m.target, quoted)
			proposals = append(proposals, Proposal{
				Source: c.Name, Target: m.target.Name, Expression: cmp.Or(m.expression, expression), Reason: m.reason + remark, Score: m.score,
			})
		}
	}
	if proposals == nil {
		reason := cmp.Or(f.notes[c], fmt.Sprintf("neither its name nor its values point to a column of %s", f.dataset.Key()))
		proposals = []Proposal{{Source: c.Name, Reason: reason}}
	}
	return proposals
}
