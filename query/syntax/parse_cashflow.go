package syntax

import (
	"regexp"
	"slices"
	"strings"

	"bourse/sqlerr"
)

// cashFlowParameters are those of the aggregates over cash flows, each with its other names. A guess may be left out.
var cashFlowParameters = map[string][]string{
	"npv":  {"rate", cashFlowAmount, cashFlowPeriod},
	"irr":  {cashFlowAmount, cashFlowPeriod, "guess"},
	"xnpv": {"rate", cashFlowAmount, cashFlowDate},
	"xirr": {cashFlowAmount, cashFlowDate, "guess"},
}

const (
	cashFlowAmount = "amount amounts value values cash_flow cash_flows cashflow cashflows flows"
	cashFlowPeriod = "period periods t"
	cashFlowDate   = "date dates day ts"
)

// cashFlows tells apart the forms of npv() and its kin, since only some are aggregates. The others get names of their own.
func (p *parser) cashFlows(name string) Expr {
	call := p.plainArguments(name)
	call.OrderBy = p.orderBy()
	parameters, periodic := cashFlowParameters[name], name[0] != 'x'
	amount := slices.Index(parameters, cashFlowAmount)
	named := p.placeNamed(call, parameters)
	flows := call.Args[min(amount, len(call.Args)):]
	switch {
	case call.Distinct:
		p.fail(sqlerr.New(sqlerr.Syntax, "%s does not take DISTINCT", strings.ToUpper(name)))
	case call.OrderBy != nil:
		if !periodic || len(call.OrderBy) > 1 || call.OrderBy[0].Descending || len(flows) != 1 {
			p.fail(sqlerr.New(sqlerr.WrongArguments, "%s: ORDER BY goes in npv(rate, amount ORDER BY t) and irr(amount ORDER BY t), with one rising key", name))
		}
		call.Name, call.Args, call.OrderBy = name+" in order", append(call.Args, call.OrderBy[0].Expr), nil
	case slices.Contains(named, cashFlowPeriod):
		call.Name += " by period"
	case len(flows) < 2 || len(call.Args) > len(parameters) || isFixed(flows[0]) && isFixed(flows[1]) || periodic && areNumbered(flows[0], flows[1]):
		p.cashFlowList(call, named)
	case !periodic || namesPeriod(flows[1]) && !namesPeriod(flows[0]):
	case len(flows) == 3 && !isFixed(flows[2]), name == "irr" && (isFixed(flows[0]) || isFixed(flows[1])):
		p.cashFlowList(call, named)
	default:
		rate := map[string]string{"npv": "rate, "}[name]
		p.fail(sqlerr.New(sqlerr.WrongArguments, "%[1]s: the value after the amount may be its period or a second amount; write "+
			"%[1]s(%[2]samount, period => t) over rows, x%[1]s() for dates, or %[1]s(%[2]sJSON_ARRAY(a, b)) for amounts of one row", name, rate))
	}
	return call
}

// cashFlowList makes a call a spreadsheet's form, which is not an aggregate.
func (p *parser) cashFlowList(call *Call, named []string) {
	switch {
	case p.sees(") OVER"):
		p.fail(sqlerr.New(sqlerr.WrongArguments, "%s: with OVER, each amount needs its period or date as an argument; bourse.functions lists them", call.Name))
	case call.Name == "irr" && slices.Contains(named, "guess") && len(call.Args) > 2:
		call.Args = []Expr{NewCall("json_array", call.Args[:2]...), call.Args[2]}
	}
	call.Name += " of list"
}

var (
	periodName = regexp.MustCompile(`(?i)^[ijkmnpqtxy]$|(period|year|month|quarter|week|day|date|time|step|diff)s?$|` +
		`(^|_)(t|n|ts|dt|per|yrs?|mo|qtr|no|nr|num|number|id|idx|index|seq|pos|position|rn|term|tenor|maturity|offset)$`)
	digitsInName = regexp.MustCompile(`\d+`)
)

// namesPeriod reports whether an expression's names say that it counts time. Its type cannot, since amounts may be integers too.
func namesPeriod(e Expr) bool {
	switch e := e.(type) {
	case *Name:
		return periodName.MatchString(e.Column)
	case *Cast:
		return namesPeriod(e.Expr)
	case *Call:
		return periodName.MatchString(e.Name) || slices.ContainsFunc(e.Args, namesPeriod)
	default:
		return false
	}
}

// areNumbered reports whether two expressions are columns whose names differ only by a number, as cf1 and cf2 do.
func areNumbered(a, b Expr) bool {
	first, _ := a.(*Name)
	second, _ := b.(*Name)
	return first != nil && second != nil && digitsInName.MatchString(first.Column) &&
		strings.EqualFold(digitsInName.ReplaceAllString(first.Column, "0"), digitsInName.ReplaceAllString(second.Column, "0"))
}

// placeNamed moves named arguments to their positions, and returns their parameters.
func (p *parser) placeNamed(call *Call, parameters []string) (named []string) {
	placed := make([]Expr, len(call.Args)+len(parameters))
	for position, arg := range call.Args {
		name, e := SplitNamed(arg)
		if name != "" {
			position = slices.IndexFunc(parameters, func(names string) bool { return slices.Contains(strings.Fields(names), name) })
		}
		if position < 0 || placed[position] != nil {
			p.fail(sqlerr.New(sqlerr.WrongArguments, "%s: an argument is unknown or given twice; bourse.functions lists them", call.Name))
			return nil
		}
		if placed[position] = e; name != "" {
			named = append(named, parameters[position])
		}
	}
	if slices.Contains(placed[:len(call.Args)], nil) {
		missing := strings.Fields(parameters[slices.Index(placed, nil)])[0]
		p.fail(sqlerr.New(sqlerr.WrongArguments, "%s: %s is missing", call.Name, missing))
		return nil
	}
	call.Args = placed[:len(call.Args)]
	return named
}

// isFixed reports whether an expression plainly reads no column.
func isFixed(e Expr) bool {
	switch e := e.(type) {
	case *Literal, *Parameter, *Variable, *Subquery:
		return true
	case *Cast:
		return isFixed(e.Expr)
	case *Call:
		return e.Over == nil && !slices.ContainsFunc(e.Args, func(arg Expr) bool { return !isFixed(arg) })
	default:
		return false
	}
}
