package builtin

import (
	"encoding/json"
	"strings"

	"bourse/plan"
	"bourse/plan/cashflow"
	"bourse/plan/value"
)

func isList(e plan.Expr) bool { return e.Type().IsString() || e.Type().Kind == value.JSON }

// overList is a spreadsheet's form, whose amounts are several arguments or one JSON array.
func (v valuation) overList(b *builder) plan.Expr {
	flows, rate := b.args, plan.Expr(plan.NewLiteral(value.OfFloat(usualGuess), value.DoubleType))
	lists := 1
	if v.dated {
		lists = 2
	}
	switch {
	case v.discounts && len(flows) > 0:
		rate, flows = flows[0], flows[1:]
	case len(flows) == lists+1 && (v.dated || isArray(flows[0])):
		rate, flows = flows[lists], flows[:lists]
	}
	if len(flows) == 0 || v.dated && (len(flows) != lists || !isConstant(flows[1]) && !isList(flows[1])) ||
		len(flows) == lists && !isList(flows[0]) && !isConstant(flows[0]) {
		return b.fail(v.usage())
	}
	args, listed := []plan.Expr{v.strictly(b, rate, value.DoubleType, v.rateName())}, len(flows) == lists
	for _, e := range flows {
		if listed {
			args = append(args, asText(b, e))
		} else {
			args = append(args, v.strictly(b, e, value.DoubleType, "amount"))
		}
	}
	return b.scalar(spec{result: value.DoubleType, nulls: mayBeNull, kernel: func(args []value.Value) (_ value.Value, err error) {
		amounts := args[1:]
		if listed {
			if amounts, err = v.items(args[1].Text, "amounts", value.DoubleType); err != nil || len(amounts) == 0 {
				return value.NullValue, err
			}
		}
		flows := make([]cashflow.Flow, len(amounts))
		for i, amount := range amounts {
			flows[i] = cashflow.Flow{Time: float64(i + 1), Amount: amount.Float, Rate: args[0].Float}
		}
		if v.dated {
			if err := v.date(flows, args[2].Text); err != nil {
				return value.NullValue, err
			}
		}
		return v.compute(b.Context, flows)
	}}, args...)
}

// isArray tells a list that a guess follows from the first of two amounts, which a driver may send as text.
func isArray(e plan.Expr) bool {
	given, ok := constant(e)
	return isList(e) && (!ok || strings.ContainsAny(given.Text, "[,"))
}

func (v valuation) date(flows []cashflow.Flow, list string) error {
	dates, err := v.items(list, "dates", value.DateTimeType(value.MaxTimeScale))
	if err != nil {
		return err
	} else if len(dates) != len(flows) {
		return v.errorf("there are %d amounts and %d dates", len(flows), len(dates))
	}
	for i, date := range dates {
		day, _ := value.SplitDay(date.Int)
		if flows[i].Time = float64(day); v.discounts && flows[i].Time < flows[0].Time {
			return v.errorf("the first date is the one to discount to, so no other may be before it")
		}
	}
	cashflow.Sort(flows)
	return nil
}

// items reads a JSON array, whose brackets may be left out, and then the quotes of its dates too.
func (v valuation) items(list, name string, as value.Type) (items []value.Value, _ error) {
	if list = strings.TrimSpace(list); !strings.HasPrefix(list, "[") {
		if as.HasDate() && !strings.Contains(list, `"`) {
			list = `"` + strings.ReplaceAll(list, ",", `","`) + `"`
		}
		list = "[" + list + "]"
	}
	var written []json.RawMessage
	if json.Unmarshal([]byte(list), &written) != nil {
		return nil, v.errorf("%s must be a JSON array, not '%s'", name, value.Excerpt(value.OfText(list), value.LongText))
	}
	for _, raw := range written {
		text := strings.Trim(string(raw), `" `)
		item, loss := value.Convert(value.OfText(text), value.LongText, as)
		if as.HasDate() && !yearFirstPattern.MatchString(text) {
			return nil, unclearDate(v.name+": "+name, text)
		} else if loss > value.Rounded || text == "" {
			return nil, v.errorf("%s cannot hold '%s'", name, value.Excerpt(value.OfText(text), value.LongText))
		}
		items = append(items, item)
	}
	return items, nil
}
