package ledger

import "fmt"

// The activities of IAS 7.
const (
	operating = "operating"
	investing = "investing"
	financing = "financing"
)

// cashFlowLine is the flow of cash itself.
const cashFlowLine = "cash"

var flowLines = map[string]struct {
	order          int
	section, label string
}{
	"profit":                          {1, operating, profitLabel},
	"depreciation":                    {2, operating, "Depreciation and amortisation"},
	"other_non_cash":                  {3, operating, "Other items that moved no cash"},
	"non_operating_items":             {4, operating, "Items shown under investing or financing"},
	"change_in_inventories":           {5, operating, "Change in inventories"},
	"change_in_receivables":           {6, operating, "Change in trade and other receivables"},
	"change_in_payables":              {7, operating, "Change in trade and other payables"},
	"change_in_provisions":            {8, operating, "Change in provisions"},
	"change_in_other_working_capital": {9, operating, "Change in other working capital"},
	"capital_expenditure":             {1, investing, "Purchases and sales of tangible and intangible assets"},
	"investments":                     {2, investing, "Purchases and sales of investments"},
	"other_investing":                 {3, investing, "Other investing flows"},
	"share_issues":                    {1, financing, "Shares issued and bought back"},
	"borrowings":                      {2, financing, "Borrowings drawn and repaid"},
	"lease_payments":                  {3, financing, "Lease payments"},
	"dividends_paid":                  {4, financing, "Dividends and other distributions"},
	"other_financing":                 {5, financing, "Other financing flows"},
}

func (s *sheet) flow(key string, amount Amount) {
	line := flowLines[key]
	s.amounts.add(Item{Key: key, Section: line.section, Label: line.label, order: line.order}, amount)
}

// CashFlow is the statement of cash flows, by the indirect method. Money that comes in is positive.
func (r *Report) CashFlow() ([]Line, error) {
	s := r.sheet()
	s.flow("profit", Amount{})
	var opening, forward, closing, excess Amount
	for m := range r.movements {
		if a := m.Account; a.unknownActivity != "" {
			return nil, fmt.Errorf("account %s has the cash_flow '%s'; it must be 'cash', 'operating', 'investing' or 'financing'",
				a.Code, a.unknownActivity)
		}
		if m.Account.flow != cashFlowLine {
			continue
		}
		if closing = closing.Add(m.net()); r.precedes(m) {
			opening = opening.Add(m.net())
		} else if m.kind == broughtForward {
			forward = forward.Add(m.net())
		}
	}
	for m := range r.trading {
		if m.Account.Category.isProfit() {
			s.flow("profit", m.net().Negate())
		}
		if !m.Roles.within(incomeRole|equityRole|investingRole|financingRole|allowanceRole) || m.Roles == incomeRole {
			excess = excess.Add(m.net())
			s.explainCash(m)
		} else if m.Account.Category.isProfit() {
			// Nothing was paid, and nothing fell due.
			s.flow(addedBack(m.Account), m.net())
		}
	}
	change := s.total(operating, "operating_cash_flow", "Net cash from operating activities", s.section(operating)).
		Add(s.total(investing, "investing_cash_flow", "Net cash from investing activities", s.section(investing))).
		Add(s.total(financing, "financing_cash_flow", "Net cash from financing activities", s.section(financing)))
	s.total(cashFlowLine, "net_change_in_cash", "Net change in cash and cash equivalents", change)
	s.total(cashFlowLine, "opening_cash", "Cash and cash equivalents at the start", opening)
	if forward.Sign() != 0 {
		s.total(cashFlowLine, "brought_forward", forwardLabel, forward)
	}
	s.total(cashFlowLine, "closing_cash", "Cash and cash equivalents at the end", closing)
	return s.finish(excess), nil
}

func addedBack(a *Account) string {
	if a.Item.Key == "depreciation" {
		return "depreciation"
	}
	return "other_non_cash"
}

// explainCash shows a movement as the opposite flow of cash. One of profit is counted already.
func (s *sheet) explainCash(m Movement) {
	a, inflow := m.Account, m.net().Negate()
	switch amongAssets := m.Roles.has(investingRole) && !m.Roles.has(allowanceRole); {
	case a.flow == cashFlowLine:
	case a.Category == Unclassified:
		s.add(unclassifiedItem(operating, unclassified, "Unclassified accounts"), inflow)
	case a.Category.isProfit() && a.flow != "":
		s.flow("non_operating_items", m.net())
		s.flow(a.flow, inflow)
	case a.Category.isProfit() && a.Item.Key == "depreciation" && amongAssets:
		s.flow("depreciation", m.net())
		s.flow("capital_expenditure", inflow)
	case a.Category.isProfit():
	case a.Category == OCI && amongAssets:
		s.flow("capital_expenditure", inflow)
	case a.Category == Equity && m.kind == reported:
		s.flow("other_financing", inflow)
	default:
		s.flow(a.flow, inflow)
	}
}
