package suggest

import (
	"cmp"
	"fmt"
	"slices"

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
	columns []*column
	matches []match
	// notes say why columns were left out.
	notes map[*column]string
	// named is how strongly the table's name points to the dataset.
	named int
}

func newFit(table Table, columns []*column, d *ontology.Dataset) *fit {
	f := &fit{dataset: d, subject: subjectOf(d), columns: columns, notes: map[*column]string{}, named: tableEvidence(table.Name, d)}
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
	return f
}

func (f *fit) fault(m match, candidates []match) string {
	fault := cmp.Or(m.column.misfit(m.target), f.wrongHalf(m.column, m.target))
	switch {
	case fault == "" && m.target.Name == "AMOUNT":
		return f.notGross(m.column, candidates)
	case fault == "" && m.target.Name == "TAX_AMOUNT":
		return notTax(m.column)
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

// weight ranks the datasets that a table may be.
func (f *fit) weight() int {
	const forIdentity = 20
	weight := f.named
	for _, m := range f.matches {
		if weight += m.score; slices.Contains(f.dataset.Identity, m.target.Name) && m.target.Name != "ENTITY" && m.score > scoreInContext {
			weight += forIdentity / len(f.dataset.Identity)
		}
	}
	if f.isSubLedger() {
		return weight / 2
	}
	return weight
}

// isSubLedger reports whether what looks like journal lines lacks accounts, or is all one side of customers' or
// suppliers' entries. SAP's open items have the fields of both.
func (f *fit) isSubLedger() bool {
	if f.dataset.Column("DEBIT") == nil {
		return false
	}
	return !f.maps(f.dataset.Column("ACCOUNT")) || slices.ContainsFunc(f.columns, func(c *column) bool {
		return (c.name.letters == "kunnr" || c.name.letters == "lifnr") && len(c.present) > 0 && len(c.present) == len(c.Values)
	})
}

// isConvincing reports whether the table is of this dataset, and does not merely have a name, a date and an amount.
func (f *fit) isConvincing() bool {
	const enoughColumns = 5
	telling := min(f.named, 1) * 2
	for _, m := range f.matches {
		switch {
		case m.column.name.isVague() && len(m.column.name.words) < 2 || m.score == scoreLoneShape || m.target.Name == "CURRENCY":
		case slices.Equal(f.dataset.Identity, []string{m.target.Name}):
			telling += 2
		default:
			telling++
		}
	}
	return !f.onlyRefers() && telling >= 2 && len(f.matches) >= 2 && (len(f.matches) >= enoughColumns || 3*len(f.matches) >= len(f.columns))
}

// onlyRefers reports whether the rows are other things, such as shipments, that merely name an order or a customer:
// they open with an identifier of their own, and the dataset's repeats.
func (f *fit) onlyRefers() bool {
	first, identity := f.columns[0], f.identity()
	return len(identity) == 1 && len(f.columns[identity[0]].distinct) < len(first.Values) && first.isUnique() &&
		slices.Contains(first.name.words, "id") && len(without(without(first.name.words, f.subject...), "id", "line", "row")) > 0 &&
		!slices.ContainsFunc(f.matches, func(m match) bool { return m.column == first })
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
