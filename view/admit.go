package view

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/sqlerr"
)

// maxScans bounds the tables of one definition. The plan of a change grows with their square.
const maxScans = 128

// Refuse returns the error for a part of a definition that cannot be kept up to date.
func Refuse(part string) error {
	return sqlerr.Unsupported("%s in a materialized view or cube: it cannot be maintained incrementally", part)
}

var refusedJoins = map[plan.JoinKind]string{
	plan.FullJoin: "FULL JOIN", plan.SemiJoin: "INTERSECT", plan.AntiJoin: "EXCEPT",
	plan.AsOfJoin: "ASOF JOIN", plan.AsOfLeftJoin: "ASOF JOIN",
}

// admit refuses the first part of a plan that no view may hold, wherever it stands.
func admit(root plan.Node) (err error) {
	plan.Walk(root, func(node plan.Node) {
		if part := refusedPart(node); part != "" && err == nil {
			err = Refuse(part)
		}
	})
	return err
}

func refusedPart(node plan.Node) string {
	for _, e := range plan.Expressions(node) {
		if part := refusedOperand(e); part != "" {
			return part
		}
	}
	switch n := node.(type) {
	case *plan.Scan:
		if _, stored := n.Source.(*plan.Stored); !stored {
			return "a table that is not columnar"
		}
	case *plan.Join:
		if n.Lateral {
			return "a lateral table"
		}
		return refusedJoins[n.Kind]
	case *plan.Group:
		if n.Sets != nil {
			return "ROLLUP, CUBE or GROUPING SETS"
		}
	case *plan.With:
		if slices.ContainsFunc(n.Definitions, func(shared *plan.Shared) bool { return shared.Step != nil }) {
			return "WITH RECURSIVE"
		}
	case *plan.Window:
		return "a window function"
	case *plan.Limit:
		return "LIMIT"
	}
	return ""
}

func refusedOperand(e plan.Expr) string {
	for _, operand := range plan.Operands(e) {
		if part := refusedOperand(operand); part != "" {
			return part
		}
	}
	switch e := e.(type) {
	case *plan.Subquery:
		return "a subquery in an expression"
	case *plan.Call:
		if e.Varies != plan.Pure {
			return strings.ToUpper(e.Name) + "()"
		}
	case *plan.Aggregate:
		// Without an order these have no one right value, so nothing could check them.
		if e.Name == "group_concat" && !e.Distinct && !strings.Contains(e.Form, "ORDER BY") {
			return "GROUP_CONCAT() without ORDER BY"
		} else if strings.HasPrefix(e.Name, "json_") {
			return strings.ToUpper(e.Name) + "()"
		}
	}
	return ""
}

// flattener makes a tree of scans, values, filters, projections, joins and unions, in which no column appears twice.
type flattener struct {
	scans int
	err   error
}

func flatten(node plan.Node) (plan.Node, error) {
	var f flattener
	flat := f.node(node)
	return flat, f.err
}

func (f *flattener) node(node plan.Node) plan.Node {
	if f.err != nil {
		return nil
	}
	switch n := node.(type) {
	case *plan.Sort:
		return f.node(n.Input)
	case *plan.With:
		return f.node(n.Input)
	case *plan.Reference:
		return f.node(n.Target.Query)
	case *plan.Group, *plan.Distinct:
		f.err = sqlerr.Unsupported("a GROUP BY, DISTINCT or UNION below a join, a union or another grouping in a materialized " +
			"view or cube: make it a materialized view of its own")
		return nil
	case *plan.Scan, *plan.Values:
		if f.scans++; f.scans > maxScans {
			f.err = sqlerr.Unsupported("more than %d tables in a materialized view or cube", maxScans)
		}
	}
	return overEach(node, f.node)
}
