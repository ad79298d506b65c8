package ledger

import (
	"cmp"
	"slices"
	"strings"
)

// Account is an account that has lines in one system and entity.
type Account struct {
	System, Entity, Code, Name string
	// OnlyClosing says that it has lines only in the journal CLOSE.
	OnlyClosing bool

	// Classify sets the rest.
	Category Category
	Item     Item
	// ifCredit, if it has a key, takes the place of Item for a credit balance.
	ifCredit Item
	// flow is its line in the cash flow statement, if it has one.
	flow string
	// contra says that the chart's operators subtract it from accounts of its own category.
	contra bool
	// fault says why it is unclassified, and unknownActivity is a cash_flow that means nothing.
	fault, unknownActivity string
}

// Classify places accounts by the user's chart, and then by the shipped one that standard names, if it names one.
// It reports whether anything is marked as cash.
func Classify(accounts []*Account, rows []ChartRow, standard func(*Account) string) (knowsCash bool) {
	own := newChart(rows, accounts)
	shipped := map[string]chart{PCG: newChart(Standard(PCG), nil), Generic: newChart(Standard(Generic), nil)}
	for _, a := range accounts {
		fallback, _ := shipped[standard(a)].lineage(a, true)
		lineage, fault := own.lineage(a, false)
		if len(lineage) == 0 && len(fallback) == 0 && fault == "" {
			lineage, fault = own.lineage(a, true)
		}
		if a.Category, a.fault = Unclassified, fault; fault == "" {
			a.classify(lineage, fallback)
		}
		if a.Category == Unclassified && len(rows) == 0 && standard(a) == "" {
			a.fault = noChart
		}
		knowsCash = knowsCash || a.flow == cashFlowLine || standard(a) != ""
	}
	return knowsCash || slices.ContainsFunc(rows, func(row ChartRow) bool {
		unused := &Account{Name: row.Name}
		unused.classify([]ChartRow{row}, nil)
		return unused.flow == cashFlowLine
	})
}

func (a *Account) classify(lineage, fallback []ChartRow) {
	for _, row := range lineage {
		if fold(row.Account) == fold(a.Code) {
			a.Name = cmp.Or(row.Name, a.Name)
		}
	}
	rows := slices.Concat(lineage, fallback)
	first := slices.IndexFunc(rows, func(row ChartRow) bool { return row.category() != "" })
	switch {
	case first < 0 && a.OnlyClosing:
		a.Category, a.Item, a.flow = Equity, items["retained_earnings"], "other_financing"
		return
	case first < 0:
		a.fault = "no row of the chart gives it a category"
		return
	case rows[first].category() == Unclassified:
		a.fault = "its category '" + rows[first].Category + "' is not asset, liability, equity, revenue, expense, oci or statistical"
		return
	}
	if a.Category = rows[first].category(); a.Category == Statistical {
		return
	}
	a.contra = isContra(lineage)
	rows = slices.DeleteFunc(rows, func(row ChartRow) bool { return !a.Category.suits(cmp.Or(row.category(), a.Category)) })
	activity := a.activityIn(rows)
	a.Item = a.itemIn(rows, lineage, activity)
	switch a.flow = a.Item.flow; {
	case a.flow == cashFlowLine || activity == "" || activity == flowLines[a.flow].section:
	case activity == cashFlowLine && (a.Category == Asset || a.Category == Liability):
		a.flow = cashFlowLine
	case activity == investing:
		a.flow = "other_investing"
	case activity == financing:
		a.flow = "other_financing"
	case a.Category.isProfit():
		a.flow = ""
	case a.flow == "capital_expenditure":
		a.flow = "depreciation"
	default:
		a.flow = "change_in_other_working_capital"
	}
}

func (a *Account) activityIn(rows []ChartRow) string {
	for _, row := range rows {
		switch name := plain(row.CashFlow); {
		case name == "" || name == "none":
		case strings.HasPrefix(name, "operat") || name == "exploitation" || name == "noncash" || name == "workingcapital":
			return operating
		case strings.HasPrefix(name, "invest"):
			return investing
		case strings.HasPrefix(name, "financ"):
			return financing
		case strings.HasPrefix(name, "cash") || name == "tresorerie":
			return cashFlowLine
		default:
			a.unknownActivity = row.CashFlow
			return ""
		}
	}
	return ""
}

// Roles is a set of the parts that accounts play in an entry. Those of all its lines tell what kind of entry it is.
type Roles uint8

const (
	cashRole Roles = 1 << iota
	workingCapitalRole
	incomeRole
	equityRole
	investingRole
	financingRole
	// allowanceRole is accumulated depreciation or deferred tax, which is operating but is never paid.
	allowanceRole
	unclassifiedRole
)

func (r Roles) has(some Roles) bool { return r&some != 0 }

func (r Roles) within(all Roles) bool { return r&^all == 0 }

// Role returns the account's one role, or none if it is statistical.
func (a *Account) Role() Roles {
	switch activity := flowLines[a.flow].section; {
	case a.Category == Statistical:
		return 0
	case a.Category == Unclassified:
		return unclassifiedRole
	case a.Category.isIncome():
		return incomeRole
	case a.Category == Equity:
		return equityRole
	case a.flow == cashFlowLine:
		return cashRole
	case activity == investing:
		return investingRole
	case activity == financing:
		return financingRole
	case a.flow == "depreciation" || a.flow == "other_non_cash":
		return allowanceRole
	default:
		return workingCapitalRole
	}
}

// Natural turns an amount with its usual sign, as a report shows it, into a debit.
func (a *Account) Natural(amount Amount) Amount {
	if isDebit := a.Category != Liability && a.Category != Equity && a.Category != Revenue && a.Category != OCI; isDebit == a.contra {
		return amount.Negate()
	}
	return amount
}
