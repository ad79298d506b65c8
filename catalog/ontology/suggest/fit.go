package suggest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog/ontology"
)

// match is evidence that a column is a target.
type match struct {
	column     *column
	target     *ontology.Column
	score      int
	reason     string
	expression string
}

// fit is a table's columns as one dataset's.
type fit struct {
	dataset *ontology.Dataset
	subject []string
	// systems are those that the table is known to come from.
	systems []string
	columns []*column
	matches []match
	// notes say why columns were left out.
	notes map[*column]string
	// named is how strongly the table's name points to the dataset.
	named int
}

func newFit(table Table, columns []*column, d *ontology.Dataset) *fit {
	f := &fit{dataset: d, subject: subjectOf(d), columns: columns, notes: map[*column]string{}, named: tableEvidence(table.Name, d)}
	f.systems = append(strings.FieldsFunc(strings.ToUpper(table.Name), isSeparator), table.System)
	candidates := f.byValues()
	for i := range d.Columns {
		target := &d.Columns[i]
		aliases := aliasesOf(target.Name, target.Term)
		for _, c := range columns {
			if m := f.byName(c, target, aliases); m.score > 0 {
				candidates = append(candidates, m)
			}
		}
	}
	var plausible []match
	for _, m := range candidates {
		if fault := f.fault(m, candidates); fault != "" {
			f.notes[m.column] = fmt.Sprintf("it is named like %s, but %s", m.target.Name, fault)
		} else {
			plausible = append(plausible, m)
		}
	}
	f.assign(plausible)
	f.applySides(table.Quote)
	f.noteSignedAmount(table.Quote)
	return f
}

func (f *fit) fault(m match, candidates []match) string {
	fault := cmp.Or(m.column.misfit(m.target), f.wrongHalf(m.column, m.target))
	switch {
	case fault == "" && m.target.Name == "AMOUNT":
		return f.notGross(m.column, candidates)
	case fault == "" && m.target.Name == "TAX_AMOUNT":
		return notTax(m.column)
	case fault == "" && m.target.Name == "JOURNAL":
		const mostJournals, rowsForEach = 20, 5
		distinct := len(m.column.distinct)
		return unless(distinct <= mostJournals || rowsForEach*distinct < len(m.column.present), "it has too many values for a journal's code")
	default:
		return fault
	}
}

// assign takes the strongest evidence first. Where two matches are as strong and exclude each other, it takes neither.
func (f *fit) assign(candidates []match) {
	slices.SortStableFunc(candidates, func(a, b match) int { return cmp.Compare(b.score, a.score) })
	settled, taken := map[*column]bool{}, map[*ontology.Column]string{}
	for _, m := range candidates {
		if settled[m.column] {
			continue
		}
		if by := taken[m.target]; by != "" {
			f.notes[m.column] = fmt.Sprintf("it is like %s, but so is %s", m.target.Name, by)
			continue
		}
		rival := slices.IndexFunc(candidates, func(other match) bool {
			return other.score == m.score && (other.column == m.column) != (other.target == m.target) &&
				!settled[other.column] && taken[other.target] == "" && !repeats(m.column, other.column)
		})
		switch settled[m.column] = true; {
		case rival < 0:
			f.matches, taken[m.target] = append(f.matches, m), m.column.Name
		case candidates[rival].column == m.column:
			f.notes[m.column] = fmt.Sprintf("it may be %s or %s", m.target.Name, candidates[rival].target.Name)
		default:
			f.notes[m.column] = fmt.Sprintf("it is like %s, but so is %s", m.target.Name, candidates[rival].column.Name)
			taken[m.target] = m.column.Name
		}
	}
}

// repeats reports whether two columns hold the same values, so that either will do.
func repeats(a, b *column) bool {
	return a != b && len(a.distinct) > 1 && slices.Equal(a.Values, b.Values)
}

func (f *fit) maps(target *ontology.Column) bool {
	return slices.ContainsFunc(f.matches, func(m match) bool { return m.target == target })
}

// identity returns the columns that should tell rows apart, or nil if the table lacks one of them.
func (f *fit) identity() (columns []int) {
	for _, name := range f.dataset.Identity {
		if i := slices.IndexFunc(f.matches, func(m match) bool { return m.target.Name == name }); i >= 0 {
			columns = append(columns, slices.Index(f.columns, f.matches[i].column))
		} else if name != "ENTITY" {
			return nil
		}
	}
	return columns
}
