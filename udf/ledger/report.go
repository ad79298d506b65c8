package ledger

import (
	"cmp"
	"maps"
	"slices"
)

// Options say which statements are wanted, and how the ledger is kept.
type Options struct {
	Period  Period
	YearEnd YearEnd
	// Entity, Currency and System, unless they are empty, choose one.
	Entity, Currency, System string
	ByEntity, BySystem       bool
	// Balances says that the ledger holds reported balances, and no entries.
	Balances                         bool
	OpeningJournals, ClosingJournals []string
}

// Report is what one statement is drawn from: one currency, and one entity or all.
type Report struct {
	Entity, Currency string
	// System is empty unless the reports are by system.
	System string
	// Period starts and ends with the ledger if it was left open.
	Period   Period
	Problems []Problem

	yearEnd YearEnd
	books   []book
	// first is the first day that has lines.
	first Day
}

// Reports sorts movements and unbalanced entries into reports, in the order of entity and currency.
func Reports(movements []Movement, entries []Problem, o Options) []*Report {
	type bookKey struct{ entity, currency, system string }
	reports, books, folded := map[bookKey]*Report{}, map[bookKey][]Movement{}, map[string]string{}
	key := func(text string) string {
		if _, ok := folded[text]; !ok {
			folded[text] = fold(text)
		}
		return folded[text]
	}
	fits := func(text, chosen string) bool { return chosen == "" || key(text) == key(chosen) }
	reportOf := func(system, entity, currency string, day Day) *Report {
		if day > o.Period.To || !fits(entity, o.Entity) || !fits(currency, o.Currency) || !fits(system, o.System) {
			return nil
		}
		if !o.ByEntity && o.Entity == "" {
			entity = ""
		}
		if !o.BySystem {
			system = ""
		}
		k := bookKey{key(entity), key(currency), key(system)}
		if reports[k] == nil {
			reports[k] = &Report{System: system, Entity: entity, Currency: currency, Period: o.Period, yearEnd: o.YearEnd, first: Latest}
		}
		return reports[k]
	}
	slices.SortStableFunc(movements, func(a, b Movement) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.Account.Code, b.Account.Code))
	})
	last := Earliest
	for _, m := range movements {
		switch r := reportOf(m.Account.System, m.Account.Entity, m.Currency, m.Day); {
		case r == nil:
		case m.Day == Undated:
			r.Problems = append(r.Problems, problemIn(m, undated, "account '"+m.Account.Code+"' has lines with no date"))
		default:
			k := bookKey{key(m.Account.Entity), key(m.Currency), key(m.Account.System)}
			books[k], r.first, last = append(books[k], m), min(r.first, m.Day), m.Day
		}
	}
	for _, p := range entries {
		if r := reportOf(p.System, p.Entity, p.Currency, p.Day); r != nil {
			r.Problems = append(r.Problems, p)
		}
	}
	order := func(a, b bookKey) int {
		return cmp.Or(cmp.Compare(a.entity, b.entity), cmp.Compare(a.currency, b.currency), cmp.Compare(a.system, b.system))
	}
	for _, k := range slices.SortedFunc(maps.Keys(books), order) {
		m := books[k][0]
		reportOf(m.Account.System, m.Account.Entity, m.Currency, m.Day).add(books[k], o)
	}
	var sorted []*Report
	for _, k := range slices.SortedFunc(maps.Keys(reports), order) {
		r := reports[k]
		if r.Period.To == Latest && last != Earliest {
			r.Period.To = max(last, r.Period.From)
		}
		if r.Period.From == Earliest && r.first != Latest {
			r.Period.From = r.first
		}
		sorted = append(sorted, r)
	}
	return sorted
}

func (r *Report) add(movements []Movement, o Options) {
	var b book
	if o.Balances {
		b = balanceBook(movements)
	} else {
		b = journalBook(movements, o)
	}
	r.books, r.Problems = append(r.books, b), slices.Concat(r.Problems, b.problems, unclassifiedIn(movements))
}

// movements yields every movement up to the period's end.
func (r *Report) movements(yield func(Movement) bool) {
	for _, b := range r.books {
		for _, m := range b.movements {
			if !yield(m) {
				return
			}
		}
	}
}

// precedes reports whether a movement is part of the opening balances.
func (r *Report) precedes(m Movement) bool {
	return m.Day < r.Period.From || m.kind == broughtForward && m.Day <= max(r.Period.From, r.first)
}

// TrialRow is one account in a trial balance. Opening is debits less credits before the period.
type TrialRow struct {
	Account                *Account
	Opening, Debit, Credit Amount
}

// Balance is debits less credits at the period's end.
func (t TrialRow) Balance() Amount { return t.Opening.Add(t.Debit).Sub(t.Credit) }

// TrialBalance lists the accounts by code. Those that share one are summed if they are classified alike.
func (r *Report) TrialBalance() []TrialRow {
	type rowKey struct {
		code, item string
		category   Category
	}
	var rows []TrialRow
	shared, positions := map[rowKey]int{}, map[*Account]int{}
	for m := range r.movements {
		i, known := positions[m.Account]
		if !known {
			key := rowKey{fold(m.Account.Code), m.Account.Item.Key, m.Account.Category}
			if i, known = shared[key]; !known {
				i, rows = len(rows), append(rows, TrialRow{Account: m.Account})
			}
			shared[key], positions[m.Account] = i, i
		}
		if row := &rows[i]; m.Day < r.Period.From {
			row.Opening = row.Opening.Add(m.net())
		} else {
			row.Debit, row.Credit = row.Debit.Add(m.Debit), row.Credit.Add(m.Credit)
		}
	}
	slices.SortStableFunc(rows, func(a, b TrialRow) int { return cmp.Compare(a.Account.Code, b.Account.Code) })
	return rows
}

// Placed returns the category and the item under which the balance sheet shows a balance of the account.
func (a *Account) Placed(balance Amount) (Category, Item) {
	if a.ifCredit.Key != "" && balance.Sign() < 0 {
		return a.ifCredit.category, a.ifCredit
	}
	return a.Category, a.Item
}
