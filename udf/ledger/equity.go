package ledger

import "slices"

// Components are the columns of the statement of changes in equity.
var Components = []string{"share_capital", "share_premium", "other_reserves", "retained_earnings", "non_controlling_interests"}

func (a *Account) component() int {
	key := a.Item.Key
	switch {
	case a.Category.isProfit() || a.Item.flow == "dividends_paid":
		key = "retained_earnings"
	case a.Item.flow == "share_issues" && key != "share_premium":
		key = "share_capital"
	case !slices.Contains(Components, key):
		key = "other_reserves"
	}
	return slices.Index(Components, key)
}

// ChangesInEquity leads from opening to closing equity. What adds to equity is positive.
func (r *Report) ChangesInEquity() []Line {
	lines := []Line{
		{Section: "opening", Key: "opening_equity", Label: "Equity at the start", Total: true},
		{Section: "changes", Key: "brought_forward", Label: forwardLabel},
		{Section: "changes", Key: "profit", Label: profitLabel},
		{Section: "changes", Key: "other_comprehensive_income", Label: otherIncomeLabel},
		{Section: "changes", Key: "share_issues", Label: flowLines["share_issues"].label},
		{Section: "changes", Key: "dividends", Label: flowLines["dividends_paid"].label},
		{Section: "changes", Key: "transfers", Label: "Transfers within equity"},
		{Section: "changes", Key: "other_changes", Label: "Other changes"},
		{Section: "closing", Key: "closing_equity", Label: "Equity at the end", Total: true},
	}
	byKey := map[string]*Line{}
	for i := range lines {
		lines[i].Parts, byKey[lines[i].Key] = make([]Amount, len(Components)), &lines[i]
	}
	s := r.sheet()
	var excess Amount
	for m := range r.movements {
		a := m.Account
		if a.Category == Unclassified {
			s.add(unclassifiedItem(problemSection, unclassified, "Unclassified accounts, not in equity"), m.net().Negate())
		}
		if a.Category != Statistical {
			excess = excess.Add(m.net())
		}
		if a.Category == Equity || a.Category.isIncome() {
			part := a.component()
			for _, line := range []*Line{byKey[r.causeOf(m)], byKey["closing_equity"]} {
				line.Amount, line.Parts[part] = line.Amount.Sub(m.net()), line.Parts[part].Sub(m.net())
			}
		}
	}
	s.lines = slices.DeleteFunc(lines, func(line Line) bool {
		return !line.Total && line.Key != "profit" && !slices.ContainsFunc(line.Parts, func(part Amount) bool { return part.Sign() != 0 })
	})
	return s.finish(excess)
}

func (r *Report) causeOf(m Movement) string {
	switch a := m.Account; {
	case r.precedes(m):
		return "opening_equity"
	case m.kind == broughtForward:
		return "brought_forward"
	case m.kind == closing || m.Roles == equityRole:
		return "transfers"
	case a.Category.isProfit():
		return "profit"
	case a.Category == OCI:
		return "other_comprehensive_income"
	case a.Item.flow == "share_issues":
		return "share_issues"
	case a.Item.Key == "dividends" || a.Item.flow == "dividends_paid" && m.kind == ordinary && m.net().Sign() > 0:
		return "dividends"
	default:
		return "other_changes"
	}
}
