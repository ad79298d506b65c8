package bind

import (
	"cmp"
	"slices"

	"bourse/catalog"
	"bourse/plan"
)

// dependency says that rows which agree in from agree in to. ONLY_FULL_GROUP_BY lets a query select what its keys
// determine.
type dependency struct{ from, to []*plan.Column }

func (g *group) determines(b *Binder, e plan.Expr) bool {
	if g.node.Sets != nil {
		return false
	}
	if g.determined == nil {
		g.determined = map[*plan.Column]bool{}
		for _, key := range g.node.Keys {
			if column, ok := cmp.Or(instant(key.Expr), key.Expr).(*plan.Column); ok {
				g.determined[column] = true
			}
		}
		dependencies := b.dependencies(g.node.Input)
		for known := -1; known < len(g.determined); {
			known = len(g.determined)
			for _, d := range dependencies {
				if g.determinesAll(d.from) {
					for _, column := range d.to {
						g.determined[column] = true
					}
				}
			}
		}
	}
	return g.determinesAll(columnsIn(e))
}

func (g *group) determinesAll(columns []*plan.Column) bool {
	return !slices.ContainsFunc(columns, func(c *plan.Column) bool { return !g.determined[c] })
}

func columnsIn(e plan.Expr) []*plan.Column {
	if column, ok := e.(*plan.Column); ok {
		return []*plan.Column{column}
	}
	var columns []*plan.Column
	for _, operand := range plan.Operands(e) {
		columns = append(columns, columnsIn(operand)...)
	}
	return columns
}

func isDeterministic(e plan.Expr) bool { return !plan.IsVolatile(e) && len(plan.Subqueries(e)) == 0 }

func (b *Binder) dependencies(node plan.Node) []dependency {
	var all []dependency
	switch n := node.(type) {
	case *plan.Scan:
		return keyDependencies(b.shared.scanned[n], n.Columns)
	case *plan.Filter:
		return append(b.dependencies(n.Input), equalities(n.Predicate)...)
	case *plan.Project:
		return slices.Concat(b.dependencies(n.Input), computations(n.Items), b.windowDependencies(n))
	case *plan.Group:
		if n.Sets == nil {
			all = append(b.dependencies(n.Input), computations(n.Keys)...)
			all = append(all, dependency{plan.ColumnsOf(n.Keys), n.Output()})
		}
	case *plan.Join:
		return b.joinDependencies(n)
	case *plan.Reference:
		if n.Target.Step == nil {
			all = b.dependencies(n.Target.Query)
			return renamedDependencies(all, n.Target.Query.Output(), n.Columns)
		}
	case *plan.Window, *plan.Distinct, *plan.Sort, *plan.Limit, *plan.With:
		inputs := plan.Inputs(n)
		return b.dependencies(inputs[len(inputs)-1])
	}
	return all
}

// renamedDependencies restates dependencies for one reference to a common table, so that two references share no column.
func renamedDependencies(dependencies []dependency, inside, outside []*plan.Column) []dependency {
	renamed := map[*plan.Column]*plan.Column{}
	for i, column := range inside {
		renamed[column] = outside[i]
	}
	rename := func(columns []*plan.Column) []*plan.Column {
		columns = slices.Clone(columns)
		for i, column := range columns {
			if renamed[column] == nil {
				renamed[column] = &plan.Column{}
			}
			columns[i] = renamed[column]
		}
		return columns
	}
	for i, d := range dependencies {
		dependencies[i] = dependency{rename(d.from), rename(d.to)}
	}
	return dependencies
}

func keyDependencies(table *catalog.Table, columns []*plan.Column) (all []dependency) {
	if table == nil {
		return nil
	}
	for _, key := range table.Keys {
		d, identifies := dependency{to: columns}, key.Unique
		for _, part := range key.Parts {
			d.from, identifies = append(d.from, columns[part.Column]), identifies && table.Columns[part.Column].NotNull
		}
		if identifies {
			all = append(all, d)
		}
	}
	return all
}

func computations(items []plan.Named) (all []dependency) {
	for _, item := range items {
		if isDeterministic(item.Expr) {
			all = append(all, dependency{columnsIn(item.Expr), []*plan.Column{item.Column}})
		}
		if column, ok := item.Expr.(*plan.Column); ok {
			all = append(all, dependency{[]*plan.Column{item.Column}, []*plan.Column{column}})
		}
	}
	return all
}

func equalities(predicate plan.Expr) (all []dependency) {
	for _, conjunct := range plan.Conjuncts(predicate) {
		call, ok := conjunct.(*plan.Call)
		if !ok || call.Name != plan.OpEqual || !isDeterministic(call) {
			continue
		}
		for i, side := range call.Args {
			if cast, ok := side.(*plan.Call); ok && cast.Name == plan.OpCast && cast.Args[0].Type().IsNumber() {
				side = cast.Args[0]
			}
			if column, ok := side.(*plan.Column); ok {
				all = append(all, dependency{columnsIn(call.Args[1-i]), []*plan.Column{column}})
			}
		}
	}
	return all
}

func (b *Binder) joinDependencies(n *plan.Join) []dependency {
	switch n.Kind {
	case plan.InnerJoin:
		return slices.Concat(b.dependencies(n.Left), b.dependencies(n.Right), equalities(n.On))
	case plan.FullJoin:
		return nil
	case plan.LeftJoin:
	default:
		return b.dependencies(n.Left)
	}
	// Whether a row is padded follows from the left columns in the condition, so they join each dependency on the right.
	right := n.Right.Output()
	isRight := func(c *plan.Column) bool { return slices.Contains(right, c) }
	deciding := slices.DeleteFunc(columnsIn(n.On), isRight)
	all := b.dependencies(n.Left)
	for _, d := range b.dependencies(n.Right) {
		if len(d.from) == 0 {
			d.from = deciding
		}
		all = append(all, d)
	}
	for _, d := range equalities(n.On) {
		if isRight(d.to[0]) {
			all = append(all, dependency{slices.Concat(d.from, deciding), d.to})
		}
	}
	return all
}
