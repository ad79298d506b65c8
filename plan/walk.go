package plan

import "slices"

// Inputs returns the nodes that n reads directly. Subqueries are found through Expressions.
func Inputs(n Node) []Node {
	switch n := n.(type) {
	case *Filter:
		return []Node{n.Input}
	case *Project:
		return []Node{n.Input}
	case *Join:
		return []Node{n.Left, n.Right}
	case *Group:
		return []Node{n.Input}
	case *Window:
		return []Node{n.Input}
	case *Distinct:
		return []Node{n.Input}
	case *Sort:
		return []Node{n.Input}
	case *Limit:
		return []Node{n.Input}
	case *Union:
		return n.Inputs
	case *With:
		var inputs []Node
		for _, shared := range n.Definitions {
			inputs = append(inputs, shared.Query)
			if shared.Step != nil {
				inputs = append(inputs, shared.Step)
			}
		}
		return append(inputs, n.Input)
	default:
		return nil
	}
}

// Expressions returns what n itself computes.
func Expressions(n Node) []Expr {
	switch n := n.(type) {
	case *Values:
		return slices.Concat(n.Rows...)
	case *Lines:
		return []Expr{n.Text}
	case *Filter:
		return []Expr{n.Predicate}
	case *Project:
		return ExprsOf(n.Items)
	case *Join:
		if n.On != nil {
			return []Expr{n.On}
		}
	case *Group:
		return append(ExprsOf(n.Keys), ExprsOf(n.Aggregates)...)
	case *Window:
		var all []Expr
		for _, call := range n.Calls {
			all = slices.Concat(all, []Expr{call.Function}, call.Partition, sortExprs(call.Order))
		}
		return all
	case *Sort:
		return sortExprs(n.Keys)
	}
	return nil
}

// ExprsOf returns the expressions that items compute.
func ExprsOf(items []Named) []Expr {
	exprs := make([]Expr, len(items))
	for i, item := range items {
		exprs[i] = item.Expr
	}
	return exprs
}

// Exprs returns columns as expressions.
func Exprs(columns []*Column) []Expr { return ExprsOf(Keep(columns...)) }

func sortExprs(keys []SortKey) []Expr {
	exprs := make([]Expr, len(keys))
	for i, key := range keys {
		exprs[i] = key.Expr
	}
	return exprs
}

// Operands returns the expressions directly inside e, but not those of a subquery's own query.
func Operands(e Expr) []Expr {
	switch e := e.(type) {
	case *Call:
		return e.Args
	case *Aggregate:
		return e.Args
	case *Subquery:
		return e.Left
	default:
		return nil
	}
}

// Contains reports whether e, or any operand at any depth, matches.
func Contains(e Expr, matches func(Expr) bool) bool {
	return matches(e) || slices.ContainsFunc(Operands(e), func(operand Expr) bool { return Contains(operand, matches) })
}

// Subqueries returns the queries inside exprs.
func Subqueries(exprs ...Expr) []Node {
	var queries []Node
	for _, e := range exprs {
		if subquery, ok := e.(*Subquery); ok {
			queries = append(queries, subquery.Query)
		}
		queries = append(queries, Subqueries(Operands(e)...)...)
	}
	return queries
}

// Walk visits n and every node below it, subqueries included.
func Walk(n Node, visit func(Node)) {
	visit(n)
	for _, below := range slices.Concat(Subqueries(Expressions(n)...), Inputs(n)) {
		Walk(below, visit)
	}
}

// IsVolatile reports whether evaluating e twice may give two values.
func IsVolatile(e Expr) bool {
	return Contains(e, func(e Expr) bool {
		call, ok := e.(*Call)
		return ok && call.Varies == ByRow
	})
}

// Conjuncts returns the predicates that must all hold for e to hold.
func Conjuncts(e Expr) []Expr {
	call, ok := e.(*Call)
	switch {
	case e == nil:
		return nil
	case !ok || call.Name != OpAnd:
		return []Expr{e}
	}
	var all []Expr
	for _, arg := range call.Args {
		all = append(all, Conjuncts(arg)...)
	}
	return all
}

// Rewrite returns e with each outermost part for which replace gives an expression replaced by it.
func Rewrite(e Expr, replace func(Expr) Expr) Expr {
	if replaced := replace(e); replaced != nil {
		return replaced
	}
	operands := slices.Clone(Operands(e))
	for i, operand := range operands {
		operands[i] = Rewrite(operand, replace)
	}
	switch e := e.(type) {
	case *Call:
		copied := *e
		copied.Args = operands
		return &copied
	case *Aggregate:
		copied := *e
		copied.Args = operands
		return &copied
	case *Subquery:
		copied := *e
		copied.Left = operands
		return &copied
	default:
		return e
	}
}
