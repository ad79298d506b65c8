package ledger

import (
	"cmp"
	"slices"
	"strings"
)

// itemIn takes the nearest line_item. One that is not known makes a line of its own, where the account would otherwise be.
func (a *Account) itemIn(rows, lineage []ChartRow, activity string) Item {
	own := ""
	item, found := Item{}, false
	for _, row := range rows {
		if _, known := itemNamed(row.LineItem, a.Category); !known && len(words(row.LineItem)) > 0 {
			own = cmp.Or(own, row.LineItem)
		}
		if item, found = row.item(a.Category); found {
			a.ifCredit = items[row.IfCredit]
			break
		}
	}
	if !found {
		item, found = a.itemByName(lineage)
	}
	if !found {
		item = items[a.defaultItem(activity, namesCash(own) || namesCash(a.Name))]
	}
	if own != "" {
		item.Key, item.Label, a.ifCredit = strings.Join(words(own), "_"), own, Item{}
	}
	return item
}

// itemByName knows the usual names of accounts and of the headings above them.
func (a *Account) itemByName(lineage []ChartRow) (Item, bool) {
	// Some charts have one type for both liabilities and equity, with a heading for equity.
	if a.Category == Liability && slices.ContainsFunc(lineage, func(row ChartRow) bool {
		item, _ := itemNamed(row.Name, Equity)
		return item.Key == "other_equity" || categoryNamed(row.Name) == Equity
	}) {
		a.Category = Equity
	}
	for _, row := range slices.Concat([]ChartRow{{Name: a.Name}}, lineage) {
		if item, ok := itemNamed(row.Name, a.Category); ok && (item.category == a.Category || item.category == row.category()) {
			return item, true
		}
	}
	return Item{}, false
}

func namesCash(name string) bool {
	mentions := func(list string) bool {
		return slices.ContainsFunc(words(name), func(word string) bool { return slices.Contains(strings.Fields(list), plain(word)) })
	}
	return mentions("cash bank banque caisse") && !mentions("prepaid receivable loan fee interest guarantee restricted term advance share hedge")
}

func (a *Account) defaultItem(activity string, namedAsCash bool) string {
	switch {
	case a.Category == Asset && (activity == cashFlowLine || namedAsCash && (activity == "" || activity == operating)):
		return "cash"
	case a.Category == Asset && activity == investing:
		return "other_non_current_assets"
	case a.Category == Liability && activity == financing:
		return "long_term_borrowings"
	default:
		return map[Category]string{
			Asset: "other_current_assets", Liability: "other_current_liabilities", Equity: "other_equity",
			Revenue: "revenue", Expense: "other_expenses", OCI: "oci_other",
		}[a.Category]
	}
}

// isContra reports whether the operators subtract an account from its own category.
func isContra(lineage []ChartRow) (contra bool) {
	var above Category
	for _, row := range slices.Backward(lineage) {
		if category := cmp.Or(row.category(), above); category != above {
			above, contra = category, false
		} else if row.Operator == "-" && above != "" {
			contra = !contra
		}
	}
	return contra
}
