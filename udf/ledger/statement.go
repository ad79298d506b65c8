package ledger

import (
	"cmp"
	"maps"
	"slices"
)

// Line is a line of a statement.
type Line struct {
	Section, Key, Label, Note string
	Amount                    Amount
	// Total marks a line that is worked out from others.
	Total bool
	// Parts splits Amount by Components, in the statement of changes in equity.
	Parts []Amount
}

// sheet is a statement that is being written.
type sheet struct {
	report *Report
	// amounts are by item, with the signs that the statement shows.
	amounts sums[Item]
	lines   []Line
}

func (r *Report) sheet() *sheet { return &sheet{report: r, amounts: sums[Item]{}} }

// add counts an amount on an item's line. Accounts share a line of the user's own, however each spells it.
func (s *sheet) add(item Item, amount Amount) {
	if _, known := s.amounts[item]; !known {
		for other := range s.amounts {
			if other.Key == item.Key && other.Section == item.Section {
				item = other
			}
		}
	}
	s.amounts.add(item, amount)
}

// section writes the items of a section, and returns their sum.
func (s *sheet) section(name string) (sum Amount) {
	for _, item := range slices.SortedFunc(maps.Keys(s.amounts), func(a, b Item) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.Key, b.Key))
	}) {
		if item.Section == name {
			line := Line{Section: name, Key: item.Key, Label: item.Label, Amount: s.amounts[item]}
			if item.order == unclassifiedOrder {
				line.Note = s.report.note(unclassified)
			}
			s.lines, sum = append(s.lines, line), sum.Add(line.Amount)
		}
	}
	return sum
}

func (s *sheet) total(section, key, label string, amount Amount) Amount {
	s.lines = append(s.lines, Line{Section: section, Key: key, Label: label, Amount: amount, Total: true})
	return amount
}

// subtotal writes a section and its total.
func (s *sheet) subtotal(section, label string) Amount {
	return s.total(section, "total_"+section, label, s.section(section))
}

// unclassifiedOrder puts unclassified accounts last in their section.
const unclassifiedOrder = 1000

func unclassifiedItem(section, key, label string) Item {
	return Item{Section: section, Key: key, Label: label, order: unclassifiedOrder}
}

const problemSection = "problems"

// finish writes what is wrong with the ledger. Excess is the debits that no credit matches.
func (s *sheet) finish(excess Amount) []Line {
	s.section(problemSection)
	if note := s.report.note(unbalanced); note != "" || excess.Sign() != 0 {
		note = cmp.Or(note, "an entry's lines fall on both sides of the period's limits, or on statistical accounts")
		s.lines = append(s.lines, Line{Section: problemSection, Key: unbalanced, Label: "Unbalanced entries", Amount: excess, Note: note})
	}
	if note := s.report.note(undated); note != "" {
		line := Line{Section: problemSection, Key: undated, Label: "Lines with no date, left out", Note: note}
		for _, p := range s.report.Problems {
			if p.Kind == undated && p.Amount.Sign() > 0 {
				line.Amount = line.Amount.Add(p.Amount)
			}
		}
		s.lines = append(s.lines, line)
	}
	return s.lines
}

// BalanceSheet is the statement of financial position at the period's end.
func (r *Report) BalanceSheet() []Line {
	s := r.sheet()
	var excess Amount
	for _, b := range r.books {
		balances, unclosed := sums[*Account]{}, r.unclosedResult(b)
		for _, m := range b.movements {
			balances.add(m.Account, m.net())
		}
		for _, account := range byCode(balances) {
			if account.Category != Statistical {
				excess = excess.Add(balances[account])
				s.position(account, balances[account])
			}
		}
		if unclosed.Sign() != 0 {
			s.add(items["current_result"], unclosed)
			s.add(items["retained_earnings"], unclosed.Negate())
		}
	}
	assets := s.subtotal("non_current_assets", "Total non-current assets").Add(s.subtotal("current_assets", "Total current assets"))
	s.total("assets", "total_assets", "Total assets", assets.Add(s.section("assets")))
	equity := s.subtotal("equity", "Total equity")
	liabilities := s.subtotal("non_current_liabilities", "Total non-current liabilities").
		Add(s.subtotal("current_liabilities", "Total current liabilities"))
	liabilities = s.total("liabilities", "total_liabilities", "Total liabilities", liabilities.Add(s.section("liabilities")))
	s.total("equity_and_liabilities", "total_equity_and_liabilities", "Total equity and liabilities", equity.Add(liabilities))
	return s.finish(excess)
}

func (s *sheet) position(account *Account, balance Amount) {
	category, item := account.Placed(balance)
	switch {
	case category == Unclassified && balance.Sign() >= 0:
		category, item = Asset, unclassifiedItem("assets", "unclassified_debits", "Unclassified accounts in debit")
	case category == Unclassified:
		item = unclassifiedItem("liabilities", "unclassified_credits", "Unclassified accounts in credit")
	case category == OCI:
		item = items["other_reserves"]
	case category.isProfit() || item.Key == "dividends":
		item = items["retained_earnings"]
	}
	if category != Asset {
		balance = balance.Negate()
	}
	s.add(item, balance)
}

// unclosedResult is a book's profit since its last closing entry, within the fiscal year.
func (r *Report) unclosedResult(b book) (profit Amount) {
	start := r.yearEnd.startOfYearWith(r.Period.To)
	for _, m := range b.movements {
		if m.kind == closing && m.Account.Category.isProfit() {
			start = max(start, m.Day+1)
		}
	}
	for _, m := range b.movements {
		if m.kind == ordinary && m.Day >= start && m.Account.Category.isProfit() {
			profit = profit.Sub(m.net())
		}
	}
	return profit
}

// trading yields the period's movements, without opening and closing entries.
func (r *Report) trading(yield func(Movement) bool) {
	for m := range r.movements {
		if m.Day >= r.Period.From && m.kind != broughtForward && m.kind != closing && m.Account.Category != Statistical && !yield(m) {
			return
		}
	}
}

// IncomeStatement is the statement of profit or loss and other comprehensive income. Expenses are negative.
func (r *Report) IncomeStatement(shares Shares) []Line {
	s := r.sheet()
	var excess Amount
	for m := range r.trading {
		if excess = excess.Add(m.net()); m.Account.Category.isIncome() {
			s.add(m.Account.Item, m.net().Negate())
		} else if m.Account.Category == Unclassified {
			s.add(unclassifiedItem(problemSection, unclassified, "Unclassified accounts, not in profit"), m.net().Negate())
		}
	}
	profit := s.total("gross_profit", "gross_profit", "Gross profit", s.section("gross_profit"))
	profit = s.total(operating, "operating_profit", "Operating profit", profit.Add(s.section(operating)))
	profit = s.total("finance", "profit_before_tax", "Profit before tax", profit.Add(s.section("finance")))
	profit = s.total("profit", "profit", profitLabel, profit.Add(s.section("tax")).Add(s.section("discontinued")))
	other := s.total("oci", "other_comprehensive_income", otherIncomeLabel, s.section("oci"))
	s.total("comprehensive_income", "total_comprehensive_income", "Total comprehensive income", profit.Add(other))
	if shares.Basic != nil {
		basic, diluted := shares.earnings(profit)
		s.total("per_share", "basic_eps", "Basic earnings per share", basic)
		s.total("per_share", "diluted_eps", "Diluted earnings per share", diluted)
	}
	return s.finish(excess)
}

const (
	profitLabel      = "Profit or loss for the period"
	otherIncomeLabel = "Other comprehensive income"
	forwardLabel     = "Balances brought forward during the period"
)
