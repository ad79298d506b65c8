package bind

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// opposites has each comparison but <=>, with the one that is true where it is false.
var opposites = map[string]string{
	plan.OpEqual: plan.OpNotEqual, plan.OpNotEqual: plan.OpEqual,
	plan.OpLess: plan.OpGreaterEqual, plan.OpGreaterEqual: plan.OpLess,
	plan.OpGreater: plan.OpLessEqual, plan.OpLessEqual: plan.OpGreater,
}

func isComparison(name string) bool { return opposites[name] != "" || name == plan.OpNullSafe }

// row binds an operand that may have several columns.
func (s *Scope) row(e syntax.Expr) []plan.Expr {
	var columns []plan.Expr
	switch e := e.(type) {
	case *syntax.Row:
		for _, item := range e.Items {
			columns = append(columns, s.row(item)...)
		}
	case *syntax.Subquery:
		if s.grouped {
			if key := s.block.group.keyLike(s, e); key != nil {
				return []plan.Expr{key.column}
			}
		}
		relation := s.binder.query(e.Query, s)
		for _, column := range relation.Columns {
			one := &plan.Project{Input: relation.Node, Items: plan.Keep(column.Value)}
			columns = append(columns, &plan.Subquery{Typing: plan.Typing{Result: column.Value.Result}, Query: one})
		}
	default:
		columns = append(columns, s.expr(e))
	}
	return columns
}

func (s *Scope) rowOf(e syntax.Expr, width int) []plan.Expr {
	row := s.row(e)
	requireWidth(len(row), width)
	return row
}

func requireWidth(actual, wanted int) {
	if actual != wanted {
		fail(sqlerr.OperandColumns, "Operand should contain %d column(s)", wanted)
	}
}

// comparison binds a comparison, or IN with a list.
func (s *Scope) comparison(call *syntax.Call) plan.Expr {
	b := s.binder
	if len(call.Args) < 2 {
		return b.call(call.Name)
	}
	left := s.row(call.Args[0])
	var rights [][]plan.Expr
	for _, arg := range call.Args[1:] {
		rights = append(rights, s.rowOf(arg, len(left)))
	}
	switch {
	case len(left) == 1:
		return b.call(call.Name, append(left, slices.Concat(rights...)...)...)
	case call.Name == plan.OpNullSafe:
		return b.combined(plan.OpAnd, append(s.rowsExist(call.Args), b.compareRows(call.Name, left, rights[0])))
	case call.Name != plan.OpIn:
		return b.compareRows(call.Name, left, rights[0])
	}
	matches := make([]plan.Expr, len(rights))
	for i, right := range rights {
		matches[i] = b.compareRows(plan.OpEqual, left, right)
	}
	return b.combined(plan.OpOr, matches)
}

// rowsExist tests that each subquery among operands has a row: to <=>, no row is not a row of NULLs.
func (s *Scope) rowsExist(operands []syntax.Expr) (tests []plan.Expr) {
	for _, operand := range operands {
		if subquery, ok := operand.(*syntax.Subquery); ok {
			tests = append(tests, s.expr(&syntax.Exists{Query: subquery.Query}))
		}
	}
	return tests
}

func (b *Binder) compareRows(op string, left, right []plan.Expr) plan.Expr {
	if len(left) > 1 && op[0] != '=' && op != plan.OpNotEqual && op != plan.OpNullSafe {
		tied := b.call(plan.OpAnd, b.call(plan.OpEqual, left[0], right[0]), b.compareRows(op, left[1:], right[1:]))
		return b.call(plan.OpOr, b.call(op[:1], left[0], right[0]), tied)
	}
	pairs := make([]plan.Expr, len(left))
	for i := range left {
		pairs[i] = b.call(op, left[i], right[i])
	}
	if op == plan.OpNotEqual {
		return b.combined(plan.OpOr, pairs)
	}
	return b.combined(plan.OpAnd, pairs)
}

func exists(node plan.Node) plan.Expr {
	return &plan.Subquery{Typing: plan.Typing{Result: value.BoolType, NotNull: true}, Kind: plan.Exists, Query: node}
}

// quantified binds IN, ANY or ALL with a subquery. With nullIsFalse it may answer false for NULL.
func (s *Scope) quantified(q *syntax.Quantified, nullIsFalse bool) plan.Expr {
	b, left := s.binder, s.row(q.Left)
	relation := b.query(q.Query, s)
	requireWidth(len(relation.Columns), len(left))
	// ALL holds unless the opposite holds for some row.
	if q.All {
		return b.call(plan.OpNot, b.some(opposites[q.Op], left, relation, false))
	}
	return b.some(q.Op, left, relation, nullIsFalse)
}

func (b *Binder) some(op string, left []plan.Expr, relation *Relation, nullIsFalse bool) plan.Expr {
	right := recomputed(relation)
	if len(left) == 1 {
		leftKey, rightKey, err := b.Builtins.Keys(left[0], right[0])
		check(err)
		return &plan.Subquery{
			Typing: plan.Typing{Result: value.BoolType, NotNull: !leftKey.Nullable() && !rightKey.Nullable()},
			Kind:   plan.Any, Op: op, Left: []plan.Expr{leftKey},
			Query: &plan.Project{Input: relation.Node, Items: []plan.Named{plan.Name("key", rightKey)}},
		}
	}
	if op != plan.OpEqual {
		requireWidth(len(left), 1)
	}
	match := b.compareRows(op, left, right)
	found := exists(&plan.Filter{Input: relation.Node, Predicate: match})
	if nullIsFalse || !match.Nullable() {
		return found
	}
	doubtful := exists(&plan.Filter{Input: relation.Node, Predicate: b.call(plan.OpIsNull, match)})
	return b.call(plan.OpOr, found, b.call(plan.OpAnd, doubtful, null()))
}

// recomputed returns a relation's columns, or the constants that they are: a constant yields to a column's collation.
func recomputed(relation *Relation) []plan.Expr {
	exprs := make([]plan.Expr, len(relation.Columns))
	for i, column := range relation.Columns {
		exprs[i] = column.Value
		if literal, ok := column.computed.(*plan.Literal); ok {
			exprs[i] = literal
		}
	}
	return exprs
}
