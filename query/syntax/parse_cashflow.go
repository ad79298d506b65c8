package syntax

import (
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
	namesPeriod := p.placeNamed(call, parameters)
	flows := call.Args[min(amount, len(call.Args)):]
	switch {
	case call.Distinct:
		p.fail(sqlerr.New(sqlerr.Syntax, "%s does not take DISTINCT", strings.ToUpper(name)))
	case call.OrderBy != nil:
		if !periodic || len(call.OrderBy) > 1 || call.OrderBy[0].Descending || len(flows) != 1 {
			p.fail(sqlerr.New(sqlerr.WrongArguments, "%s: ORDER BY goes in npv(rate, amount ORDER BY t) and irr(amount ORDER BY t), with one rising key", name))
		}
		call.Name, call.Args, call.OrderBy = name+" in order", append(call.Args, call.OrderBy[0].Expr), nil
	case namesPeriod:
		call.Name += " by period"
	case len(flows) < 2 || len(call.Args) > len(parameters) || isFixed(flows[0]) && isFixed(flows[1]),
		name == "irr" && (isFixed(flows[1]) || len(flows) == 3 && !isFixed(flows[2])):
		call.Name += " of list"
	}
	return call
}

// placeNamed moves named arguments to their positions, and reports whether the period was one of them.
func (p *parser) placeNamed(call *Call, parameters []string) (namesPeriod bool) {
	placed := make([]Expr, len(call.Args)+len(parameters))
	for position, arg := range call.Args {
		name, e := SplitNamed(arg)
		if name != "" {
			position = slices.IndexFunc(parameters, func(names string) bool { return slices.Contains(strings.Fields(names), name) })
		}
		if position < 0 || placed[position] != nil {
			p.fail(sqlerr.New(sqlerr.WrongArguments, "%s: an argument is unknown or given twice; bourse.functions lists them", call.Name))
			return false
		}
		placed[position], namesPeriod = e, namesPeriod || name != "" && parameters[position] == cashFlowPeriod
	}
	if slices.Contains(placed[:len(call.Args)], nil) {
		missing := strings.Fields(parameters[slices.Index(placed, nil)])[0]
		p.fail(sqlerr.New(sqlerr.WrongArguments, "%s: %s is missing", call.Name, missing))
		return false
	}
	call.Args = placed[:len(call.Args)]
	return namesPeriod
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
