package ledger

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
)

// Movement is the sum of one account's lines on one day, in entries of one kind.
type Movement struct {
	Account           *Account
	Currency, Journal string
	Day               Day
	// Roles are those of all the lines of its entries.
	Roles         Roles
	Debit, Credit Amount

	kind kind
}

type kind uint8

const (
	ordinary kind = iota
	// broughtForward gives accounts their opening balances.
	broughtForward
	// closing carries a result to equity.
	closing
	// reported is a difference between two reported balances, whose causes are not known.
	reported
)

func (m Movement) net() Amount { return m.Debit.Sub(m.Credit) }

func (m Movement) of(account *Account, net Amount) Movement {
	m.Account, m.Debit, m.Credit = account, net, Amount{}
	if net.Sign() < 0 {
		m.Debit, m.Credit = Amount{}, net.Negate()
	}
	return m
}

// sums are amounts by some key.
type sums[K comparable] map[K]Amount

func (s sums[K]) add(key K, amount Amount) { s[key] = s[key].Add(amount) }

// book is the movements of one system, entity and currency, in the order of their days.
type book struct {
	movements []Movement
	problems  []Problem
}

// days yields the movements of each day.
func days(movements []Movement) iter.Seq[[]Movement] {
	return func(yield func([]Movement) bool) {
		for len(movements) > 0 {
			end := slices.IndexFunc(movements, func(m Movement) bool { return m.Day != movements[0].Day })
			if end < 0 {
				end = len(movements)
			}
			if !yield(movements[:end]) {
				return
			}
			movements = movements[end:]
		}
	}
}

func byCode(balances sums[*Account]) []*Account {
	return slices.SortedFunc(maps.Keys(balances), func(a, b *Account) int { return cmp.Compare(a.Code, b.Code) })
}

// journalBook tells opening and closing entries from ordinary ones.
func journalBook(movements []Movement, o Options) book {
	var b book
	balances, traded := sums[*Account]{}, false
	opens, closes := among(o.OpeningJournals), among(o.ClosingJournals)
	for day := range days(movements) {
		var opening, others []Movement
		for _, m := range day {
			switch {
			case opens(m.Journal):
				m.kind = broughtForward
				opening = append(opening, m)
				continue
			case closes(m.Journal) && m.Roles.has(equityRole|unclassifiedRole) && m.Roles.within(incomeRole|equityRole|unclassifiedRole):
				m.kind = closing
			}
			others = append(others, m)
		}
		if len(opening) > 0 && len(balances) > 0 {
			if first := opening[0]; o.YearEnd.startOfYearWith(first.Day) == first.Day {
				opening = b.restate(opening, balances)
			} else if traded {
				b.report(first, misplacedOpening, "journal "+first.Journal+" brings balances forward on "+first.Day.String()+
					", which follows other lines and does not start a fiscal year: give year_end, or opening_journals => '' if it holds ordinary entries")
			}
		}
		for _, m := range slices.Concat(opening, others) {
			balances.add(m.Account, m.net())
		}
		markClosing(others, balances)
		b.movements, traded = append(append(b.movements, opening...), others...), traded || len(others) > 0
	}
	return b
}

func among(journals []string) func(string) bool {
	known := map[string]bool{}
	return func(journal string) bool {
		is, ok := known[journal]
		if !ok {
			is = journal != "" && slices.ContainsFunc(journals, func(j string) bool { return fold(j) == fold(journal) })
			known[journal] = is
		}
		return is
	}
}

// markClosing knows a closing entry in any journal: it moves income to equity, and leaves none behind.
func markClosing(day []Movement, balances sums[*Account]) {
	const shape = incomeRole | equityRole
	if slices.ContainsFunc(day, func(m Movement) bool {
		return m.Roles == shape && m.Account.Category.isIncome() && balances[m.Account].Sign() != 0
	}) {
		return
	}
	for i := range day {
		if day[i].Roles == shape {
			day[i].kind = closing
		}
	}
}

// restate keeps only what a new year's opening entry changes, since it repeats the balances of the year before.
func (b *book) restate(opening []Movement, balances sums[*Account]) (changes []Movement) {
	differences := sums[*Account]{}
	for _, m := range opening {
		differences.add(m.Account, m.net())
	}
	for account, balance := range balances {
		differences.add(account, balance.Negate())
	}
	for _, account := range byCode(differences) {
		if differences[account].Sign() == 0 {
			continue
		}
		change := opening[0].of(account, differences[account])
		if changes = append(changes, change); account.Category == Asset || account.Category == Liability {
			b.report(change, openingDiffers, fmt.Sprintf("account %s opens on %s with another balance than it closed with", account.Code, change.Day))
		}
	}
	return changes
}

func (b *book) report(m Movement, kind, detail string) {
	b.problems = append(b.problems, problemIn(m, kind, detail))
}

// balanceBook turns reported balances into movements. Each report lists the whole balance sheet, whose equity holds
// the income of its day already.
func balanceBook(movements []Movement) book {
	var b book
	first := movements[0].Account
	result := &Account{
		System: first.System, Entity: first.Entity, Name: "Result included in reported equity",
		Category: Equity, Item: items["retained_earnings"], flow: "other_financing",
	}
	previous := sums[*Account]{}
	for day := range days(movements) {
		current := sums[*Account]{}
		for _, m := range day {
			switch m.kind, m.Roles = reported, cashRole|investingRole; {
			case m.Account.Category.isIncome():
				b.movements = append(b.movements, m, m.of(result, m.net().Negate()))
			case m.Account.Category != Statistical:
				current.add(m.Account, m.net())
			}
		}
		if len(current) == 0 {
			continue
		}
		change := Movement{Currency: day[0].Currency, Day: day[0].Day, Roles: cashRole | investingRole, kind: reported}
		if len(previous) == 0 {
			change.kind = broughtForward
		}
		for account := range previous {
			current.add(account, Amount{})
		}
		var total Amount
		for _, account := range byCode(current) {
			total = total.Add(current[account])
			b.movements = append(b.movements, change.of(account, current[account].Sub(previous[account])))
		}
		if previous = current; total.Sign() != 0 {
			b.report(change.of(result, total), unbalanced, "the balances of "+change.Day.String()+" do not balance")
		}
	}
	return b
}
