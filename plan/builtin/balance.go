package builtin

import (
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// A balance is a stock, not a flow: it adds up across accounts, but over time only the last or the first one counts.

const (
	closingBalance = "closing_balance"
	openingBalance = "opening_balance"
	// ofEach ends the name of a balance that has keys. Its form is right only in a group where they are constant.
	ofEach = "_of_each"
)

var balances = map[string]string{
	closingBalance: closingBalance, "closing": closingBalance, openingBalance: openingBalance, "opening": openingBalance,
}

func init() {
	for spelling, name := range balances {
		aggregates.add(spelling, 1, many, func(b *builder) plan.Expr {
			if len(b.args) < 2 {
				return b.fail(sqlerr.New(sqlerr.ArgumentCount, "%s() needs a time: write %[1]s(amount, day) or %[1]s(amount, day, account)", spelling))
			}
			a := balanceOf(name, asNumber(b, b.args[0]), SortKey(b.args[1]))
			if keys := b.args[2:]; len(keys) > 0 {
				a.Name, a.Args = name+ofEach, append(a.Args, keys...)
			}
			return a
		})
	}
}

// IsBalance reports whether name is that of a closing or an opening balance, in SQL or in a plan.
func IsBalance(name string) bool { return balances[strings.TrimSuffix(name, ofEach)] != "" }

// balanceOf adds up the amounts at the last or the first time that has one.
func balanceOf(name string, amount, time plan.Expr) *plan.Aggregate {
	sorted := "list_sort($1)"
	if name == openingBalance {
		sorted = "list_reverse_sort($1)"
	}
	total := form("list_sum(list_transform(list_slice(%[1]s, list_position(list_transform(%[1]s, lambda entry: entry.t), %[1]s[-1].t), -1), "+
		"lambda entry: entry.v))", sorted)
	sum := sumOf(amount)
	if sum.Finish != "" {
		total = strings.ReplaceAll(sum.Finish, "$1", total)
	}
	return primitive(name, sum.Result, form("list(struct_pack(t := $2, v := $1)) FILTER (WHERE %s)", allPresent(2)), total, amount, time)
}

// BalanceTime returns the aggregate that gives the time at which a balance stands.
func BalanceTime(balance *plan.Aggregate) *plan.Aggregate {
	if strings.HasPrefix(balance.Name, openingBalance) {
		return orderOfExtreme("min", balance.Args[0], balance.Args[1])
	}
	return orderOfExtreme("max", balance.Args[0], balance.Args[1])
}

// Unless is e, or else the error that message spells where a condition holds.
func Unless(condition plan.Expr, code sqlerr.Code, message string, e plan.Expr) plan.Expr {
	text := plan.NewLiteral(value.OfText(message), value.LongText)
	return &plan.Call{
		Typing: plan.TypingOf(e), Name: form("unless_%d", code), Args: []plan.Expr{e, condition, text},
		Kernel: func(args []value.Value) (value.Value, error) {
			if !args[1].Null && args[1].Int != 0 {
				return value.NullValue, sqlerr.New(code, "%s", message)
			}
			return args[0], nil
		},
	}
}
