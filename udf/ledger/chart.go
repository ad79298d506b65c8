package ledger

import (
	"slices"
	"strings"

	"bourse/plan/collation"
)

// ChartRow is a row of a chart of accounts, as its user wrote it. Account may be a prefix, and an empty Entity is all.
type ChartRow struct {
	System, Entity, Account, Name, Parent  string
	Category, LineItem, CashFlow, Operator string
	// IfCredit is the line on which a credit balance is shown, for an account that may be owed either way.
	IfCredit string
}

// The shipped charts.
const (
	PCG     = "pcg"
	Generic = "generic"
)

// Standard returns the rows of a shipped chart.
func Standard(name string) (rows []ChartRow) {
	for _, r := range records("charts/" + name + ".csv") {
		rows = append(rows, ChartRow{Account: r[0], Category: r[1], LineItem: r[2], IfCredit: r[3], CashFlow: r[4], Name: r[5]})
	}
	return rows
}

// fold makes texts equal as the default collation does.
func fold(text string) string { return string(collation.Default.AppendKey(nil, text)) }

// chart finds rows by their codes.
type chart struct {
	rows map[string][]ChartRow
	// posting has the systems that have ledger lines. Their rows are first of all for their own accounts.
	posting map[string]bool
}

func newChart(rows []ChartRow, accounts []*Account) chart {
	c := chart{rows: map[string][]ChartRow{}, posting: map[string]bool{}}
	for _, row := range rows {
		code := fold(strings.TrimRight(row.Account, "*%"))
		c.rows[code] = append(c.rows[code], row)
	}
	for _, account := range accounts {
		c.posting[fold(account.System)] = true
	}
	return c
}

// best returns the rows with a code that suit an account best: those of its entity, and then those of its system.
func (c chart) best(code string, account *Account, borrow bool) (best []ChartRow) {
	highest := 0
	for _, row := range c.rows[fold(code)] {
		rank, ownSystem := 0, fold(row.System) == fold(account.System)
		if row.Entity != "" && fold(row.Entity) != fold(account.Entity) || !borrow && !ownSystem && c.posting[fold(row.System)] {
			continue
		}
		if row.Entity != "" {
			rank += 2
		}
		if ownSystem {
			rank++
		}
		if rank > highest {
			highest, best = rank, nil
		}
		if rank == highest {
			best = append(best, row)
		}
	}
	return best
}

// lineage returns the rows that speak for an account, nearest first: the longest code that fits, and then its parents
// or else shorter prefixes. A fault says why they cannot be trusted.
func (c chart) lineage(account *Account, borrow bool) (rows []ChartRow, fault string) {
	for code, inTree := []rune(account.Code), false; len(code) > 0; {
		found := c.best(string(code), account, borrow)
		if len(found) > 0 {
			row := found[0]
			if slices.ContainsFunc(found, row.contradicts) {
				return rows, "the chart classifies " + row.Account + " in two ways"
			}
			if slices.Contains(rows, row) {
				return rows, "the chart's parents form a cycle at " + row.Account
			}
			if rows = append(rows, row); row.Parent != "" && fold(row.Parent) != fold(row.Account) {
				code, inTree = []rune(row.Parent), true
				continue
			}
		}
		if inTree {
			break
		}
		code = code[:len(code)-1]
	}
	return rows, ""
}

func (r ChartRow) contradicts(other ChartRow) bool {
	return r.category() != other.category() || plain(r.LineItem) != plain(other.LineItem) ||
		plain(r.CashFlow) != plain(other.CashFlow) || fold(r.Parent) != fold(other.Parent)
}

// item returns the known line that a row names, in its line_item or as a category such as 'fixed assets'.
func (r ChartRow) item(category Category) (Item, bool) {
	if item, ok := itemNamed(r.LineItem, category); ok || categoryNamed(r.Category) != "" {
		return item, ok
	}
	return itemNamed(r.Category, category)
}

// category is empty if the row leaves it to others.
func (r ChartRow) category() Category {
	named := categoryNamed(r.Category)
	if _, ok := r.item(OCI); ok && named != Asset && named != Liability {
		return OCI
	}
	if named != "" {
		return named
	}
	if r.Category == "" {
		item, _ := r.item("")
		return item.category
	}
	if item, ok := itemNamed(r.Category, ""); ok {
		return item.category
	}
	return Unclassified
}
