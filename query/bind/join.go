package bind

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// maxJoinedTables is twice MySQL's. DuckDB's planning takes gigabytes for a few hundred.
const maxJoinedTables = 128

var joinKinds = map[syntax.JoinKind]plan.JoinKind{
	syntax.InnerJoin: plan.InnerJoin, syntax.LeftJoin: plan.LeftJoin, syntax.RightJoin: plan.LeftJoin, syntax.FullJoin: plan.FullJoin,
}

func (f fromClause) join(written *syntax.Join, before *Scope) (plan.Node, *Scope) {
	join := &plan.Join{Kind: joinKinds[written.Kind]}
	var left, right *Scope
	join.Left, left = f.table(written.Left, before)
	lateral := left.in("from clause")
	lateral.outer, lateral.used = before, false
	join.Right, right = f.table(written.Right, lateral)
	join.Lateral = lateral.used
	if join.Lateral && (written.AsOf || written.Kind > syntax.LeftJoin) {
		refuse("a lateral table on the right of a RIGHT, FULL or ASOF join")
	}
	if len(left.Sources)+len(right.Sources) > maxJoinedTables {
		fail(sqlerr.NestedTooDeep, "One FROM may join at most %d tables", maxJoinedTables)
	}
	s := f.scope(distinctSources(left.Sources, right.Sources)...)
	s.fields = slices.Concat(left.fields, right.fields)
	if written.Kind == syntax.RightJoin {
		join.Left, join.Right, left, right = join.Right, join.Left, right, left
	}
	var shared [][2]*Field
	if written.Natural || written.Using != nil {
		shared = sharedFields(written, left, right)
		join.On = f.equalFields(s, shared, written)
	} else {
		join.On = s.in("on clause").condition(written.On)
	}
	// Unless it needs the right side alone, DuckDB takes a subquery in an outer join only inside a lateral right side.
	if join.Kind == plan.LeftJoin && !written.AsOf && slices.ContainsFunc(plan.Conjuncts(join.On), func(e plan.Expr) bool {
		return len(plan.Subqueries(e)) > 0 && (reads(e, join.Left) || !reads(e, join.Right))
	}) {
		join.Lateral = true
	}
	if join.Kind != plan.InnerJoin {
		pad(join.Right)
	}
	if join.Kind == plan.FullJoin {
		pad(join.Left)
	}
	if written.AsOf {
		makeAsOf(join, written.Kind)
	}
	if written.Natural || written.Using != nil {
		return f.merge(join, s, shared, slices.Concat(left.fields, right.fields)), s
	}
	return join, s
}

func distinctSources(left, right []*Source) []*Source {
	for _, l := range left {
		for _, r := range right {
			elsewhere := l.Table != nil && r.Table != nil && !strings.EqualFold(l.Database, r.Database)
			if strings.EqualFold(l.Alias, r.Alias) && !elsewhere {
				fail(sqlerr.DuplicateAlias, "Not unique table/alias: '%s'", r.Alias)
			}
		}
	}
	return slices.Concat(left, right)
}

// pad lets a side's columns be NULL. What was already built on them ran before the join, and stays true.
func pad(side plan.Node) {
	for _, column := range side.Output() {
		column.NotNull = false
	}
}

// sharedFields pairs the columns of USING or NATURAL, in the order of the left side.
func sharedFields(written *syntax.Join, left, right *Scope) (pairs [][2]*Field) {
	left, right = left.in("from clause"), right.in("from clause")
	names := slices.Clone(written.Using)
	if written.Natural {
		for _, field := range left.fields {
			if right.find(&syntax.Name{Column: field.Name}) != nil {
				names = append(names, field.Name)
			}
		}
	}
	for _, name := range names {
		column := &syntax.Name{Column: name}
		pair := [2]*Field{left.find(column), right.find(column)}
		if pair[0] == nil || pair[1] == nil {
			left.unknown(column)
		}
		if !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
	}
	if !written.AsOf {
		slices.SortFunc(pairs, func(a, b [2]*Field) int { return slices.Index(left.fields, a[0]) - slices.Index(left.fields, b[0]) })
	}
	return pairs
}

// equalFields is the condition of USING. In an ASOF join its last column finds the latest row that is not later.
func (f fromClause) equalFields(s *Scope, pairs [][2]*Field, written *syntax.Join) plan.Expr {
	if len(pairs) == 0 {
		return nil
	}
	conditions := make([]plan.Expr, len(pairs))
	for i, pair := range pairs {
		op := plan.OpEqual
		if written.AsOf && i == len(pairs)-1 {
			op = plan.OpGreaterEqual
		}
		conditions[i] = f.call(op, s.read(pair[0]), s.read(pair[1]))
	}
	return f.combined(plan.OpAnd, conditions)
}

// merge shows each pair of shared columns once, and first.
func (f fromClause) merge(join *plan.Join, s *Scope, pairs [][2]*Field, others []*Field) plan.Node {
	s.fields = nil
	var coalesced []plan.Named
	for _, pair := range pairs {
		field := pair[0]
		if join.Kind == plan.FullJoin {
			either := plan.Name(field.Name, f.call("coalesce", pair[0].Value, pair[1].Value))
			coalesced, field = append(coalesced, either), &Field{Name: field.Name, Value: either.Column}
		}
		s.fields = append(s.fields, field)
		others = slices.DeleteFunc(others, func(other *Field) bool { return other == pair[0] || other == pair[1] })
	}
	s.fields = append(s.fields, others...)
	if len(coalesced) > 0 {
		return plan.Extend(join, coalesced...)
	}
	return join
}

// makeAsOf checks that the condition says which row is nearest.
func makeAsOf(join *plan.Join, kind syntax.JoinKind) {
	if join.Kind = plan.AsOfJoin; kind == syntax.LeftJoin {
		join.Kind = plan.AsOfLeftJoin
	}
	divided := func(l, r plan.Expr) bool {
		return reads(l, join.Left) && !reads(l, join.Right) && reads(r, join.Right) && !reads(r, join.Left)
	}
	inequalities, others := 0, 0
	for _, conjunct := range plan.Conjuncts(join.On) {
		call, ok := conjunct.(*plan.Call)
		switch {
		case !ok || !isComparison(call.Name) || call.Name == plan.OpNotEqual ||
			!divided(call.Args[0], call.Args[1]) && !divided(call.Args[1], call.Args[0]):
			others++
		case call.Name != plan.OpEqual && call.Name != plan.OpNullSafe:
			inequalities++
		}
	}
	if inequalities != 1 || others > 0 {
		fail(sqlerr.WrongUsage, "The condition of an ASOF JOIN compares its two sides: once by <, <=, > or >=, and otherwise by =")
	}
}

// reads reports whether e, or a subquery in it, uses a column of side.
func reads(e plan.Expr, side plan.Node) bool {
	used := columnsIn(e)
	for _, subquery := range plan.Subqueries(e) {
		plan.Walk(subquery, func(node plan.Node) {
			for _, inner := range plan.Expressions(node) {
				used = append(used, columnsIn(inner)...)
			}
		})
	}
	return slices.ContainsFunc(side.Output(), func(c *plan.Column) bool { return slices.Contains(used, c) })
}
