package suggest

import (
	"slices"

	"bourse/catalog/ontology"
)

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
	return f.hasEssentials() && !f.onlyRefers() && !f.isOtherDocument() &&
		telling >= 2 && len(f.matches) >= 2 && (len(f.matches) >= enoughColumns || 3*len(f.matches) >= len(f.columns))
}

// onlyRefers reports whether the rows are other things, such as shipments, that merely name an order or a customer:
// they open with an identifier of their own, and the dataset's repeats.
func (f *fit) onlyRefers() bool {
	first, identity := f.columns[0], f.identity()
	return len(identity) == 1 && len(f.columns[identity[0]].distinct) < len(first.Values) && first.isUnique() &&
		slices.Contains(first.name.words, "id") && len(without(without(first.name.words, f.subject...), "id", "line", "row")) > 0 &&
		!f.uses(first)
}

// mapsAny reports whether a column fills one of some targets.
func (f *fit) mapsAny(targets ...string) bool {
	return slices.ContainsFunc(f.matches, func(m match) bool { return slices.Contains(targets, m.target.Name) })
}

// hasEssentials reports whether something says what the rows are. A payroll has a gross amount and a tax too, a budget
// has accounts, and a bank statement has debits and credits.
func (f *fit) hasEssentials() bool {
	switch {
	case f.named > 0:
		return true
	case f.dataset.Column("DEBIT") != nil:
		amounts, accounts, entries := f.mapsAny("DEBIT", "CREDIT"), f.mapsAny("ACCOUNT"), f.mapsAny("ENTRY_ID", "JOURNAL")
		return amounts && accounts || entries && (amounts || accounts)
	case f.lacksFacts():
		return false
	case len(f.dataset.Identity) != 1 || f.identity() != nil:
		return true
	default:
		return slices.ContainsFunc(f.matches, func(m match) bool {
			return m.score == scoreUsers || len(without(m.column.name.words, f.subject...)) < len(m.column.name.words)
		})
	}
}

// lacksFacts reports whether a series has no number, or a document neither a number nor a date.
func (f *fit) lacksFacts() bool {
	isSeries := slices.ContainsFunc(f.dataset.Identity, func(name string) bool { return f.dataset.Column(name).Type().HasDate() })
	return (isSeries || f.dataset.Column("AMOUNT") != nil) && !slices.ContainsFunc(f.matches, func(m match) bool {
		return m.target.Type().IsNumber() || !isSeries && m.target.Type().HasDate()
	})
}

// isOtherDocument reports whether the rows have a number and a date of their own, as quotes and cheques have, where the
// dataset finds no date. For master data, which has no date, any date beside an amount shows it.
func (f *fit) isOtherDocument() bool {
	isDate := func(c ontology.Column) bool { return c.Kind == ontology.Date }
	if i := slices.IndexFunc(f.dataset.Columns, isDate); i < 0 {
		return f.named == 0 && len(f.dataset.Identity) == 1 && f.leavesOut("date") && (f.leavesOut("amount") || f.leavesOut("total"))
	} else if f.maps(&f.dataset.Columns[i]) {
		return false
	}
	return slices.ContainsFunc(f.columns, func(number *column) bool {
		noun := without(number.name.words, "id")
		if len(noun) != 1 || len(number.name.words) != 2 || slices.Contains(f.subject, noun[0]) {
			return false
		}
		return slices.ContainsFunc(f.columns, func(date *column) bool {
			return len(date.name.words) == 2 && slices.Equal(without(date.name.words, "date"), noun) && !f.uses(date)
		})
	})
}

func (f *fit) leavesOut(word string) bool {
	return slices.ContainsFunc(f.columns, func(c *column) bool { return slices.Contains(c.name.words, word) && !f.uses(c) })
}

func (f *fit) uses(c *column) bool {
	return slices.ContainsFunc(f.matches, func(m match) bool { return m.column == c })
}
