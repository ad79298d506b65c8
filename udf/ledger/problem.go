package ledger

import (
	"fmt"
	"slices"
	"strings"

	"bourse/plan/value"
)

// The kinds of problem.
const (
	unbalanced       = "unbalanced"
	unclassified     = "unclassified"
	undated          = "undated"
	openingDiffers   = "opening_differs"
	misplacedOpening = "misplaced_opening"
)

// Problem is something in a ledger that keeps its statements from being whole.
type Problem struct {
	Kind, System, Entity, Currency, Journal, Entry, Account string
	Day                                                     Day
	// Amount is debits less credits.
	Amount Amount
	Detail string
}

// UnbalancedEntry is the problem of an entry whose debits exceed its credits by p.Amount.
func UnbalancedEntry(p Problem) Problem {
	name := strings.TrimSpace(p.Journal + " " + p.Entry)
	if p.Entry == "" && p.Day != Undated {
		name = strings.TrimSpace(name + " of " + p.Day.String())
	}
	p.Kind, p.Detail = unbalanced, fmt.Sprintf("entry %s has debits less credits of %s", name, value.AppendDecimal(nil, p.Amount, Scale))
	if p.Entry == "" {
		p.Detail += " (if the ledger holds reported balances, give balances => TRUE)"
	}
	return p
}

func problemIn(m Movement, kind, detail string) Problem {
	a := m.Account
	return Problem{
		Kind: kind, System: a.System, Entity: a.Entity, Currency: m.Currency, Journal: m.Journal, Account: a.Code,
		Day: m.Day, Amount: m.net(), Detail: detail,
	}
}

// unclassifiedIn reports each unclassified account once, with its first day and its balance.
func unclassifiedIn(movements []Movement) (problems []Problem) {
	positions := map[*Account]int{}
	for _, m := range movements {
		if m.Account.Category != Unclassified {
			continue
		}
		if i, seen := positions[m.Account]; seen {
			problems[i].Amount = problems[i].Amount.Add(m.net())
			continue
		}
		positions[m.Account], m.Journal = len(problems), ""
		problems = append(problems, problemIn(m, unclassified, fmt.Sprintf("account '%s': %s", m.Account.Code, m.Account.fault)))
	}
	return problems
}

// noChart is the fault of every account while there is nothing to classify it by.
const noChart = "there is no chart of accounts"

// MissingChart says what to do if accounts are unclassified for want of any chart, and is otherwise empty.
func (r *Report) MissingChart() string {
	i := slices.IndexFunc(r.Problems, func(p Problem) bool { return p.Kind == unclassified && strings.HasSuffix(p.Detail, noChart) })
	if i < 0 {
		return ""
	}
	advice := noChart + ". Add chart => 'pcg' (French) or chart => 'generic' (1 assets, 2 liabilities, 3 equity, 4 revenue, 5 to 8 expenses). " +
		"Or list codes or prefixes in a table t (account, category), as asset, liability, equity, revenue or expense, and add accounts => TABLE t"
	if system := r.Problems[i].System; system != "" {
		advice += ", or run CREATE MAPPING chart FROM t TO '" + system + "-GL-ACCOUNT' (ACCOUNT = account, CATEGORY = category)"
	}
	return advice
}

// note describes the first few problems of a kind, and is empty if there are none.
func (r *Report) note(kind string) string {
	const shown = 3
	if kind == unclassified && r.MissingChart() != "" {
		return r.MissingChart()
	}
	var details []string
	count := 0
	for _, p := range r.Problems {
		if p.Kind == kind {
			if count++; count <= shown {
				details = append(details, p.Detail)
			}
		}
	}
	if count > shown {
		details = append(details, fmt.Sprintf("and %d more", count-shown))
	}
	return strings.Join(details, "; ")
}

// Warnings sums up the problems, a sentence for each kind.
func (r *Report) Warnings() (warnings []string) {
	for _, kind := range []string{unbalanced, unclassified, undated, openingDiffers} {
		if note := r.note(kind); note != "" {
			warnings = append(warnings, kind+": "+note)
		}
	}
	return warnings
}

// Refusal says why no statement can be drawn up, and is empty if one can.
func (r *Report) Refusal() string { return r.note(misplacedOpening) }
