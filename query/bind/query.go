package bind

import (
	"cmp"
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// These bound what one statement expands into, through views and common tables that read others.
const (
	maxQueries    = 20000
	maxQueryDepth = 1000
)

func (b *Binder) query(q *syntax.Query, outer *Scope) *Relation {
	b = b.begun()
	if b.shared.queries++; b.shared.queries > maxQueries {
		fail(sqlerr.NestedTooDeep, "The statement expands into more than %d queries", maxQueries)
	}
	if b.queryDepth++; b.queryDepth > maxQueryDepth {
		fail(sqlerr.NestedTooDeep, "The statement's queries read one another more than %d levels deep", maxQueryDepth)
	}
	b.locking = b.locking || q.Locking && b.definition == nil
	defined := b.define(q.With, q.Recursive, outer)
	var relation *Relation
	s, isSelect := q.Body.(*syntax.Select)
	if isSelect {
		relation = b.selectBlock(s, q.OrderBy, outer)
	} else {
		relation = b.sorted(b.body(q.Body, outer), q.OrderBy, outer)
	}
	unlimited := relation.Node
	relation.Node = withDefinitions(defined, b.limited(unlimited, q.Limit))
	if isSelect && s.CountsFoundRows {
		relation.Unlimited = withDefinitions(defined, unlimited)
	}
	return relation
}

func (b *Binder) body(body syntax.Body, outer *Scope) *Relation {
	switch body := body.(type) {
	case *syntax.Query:
		return b.query(body, outer)
	case *syntax.Select:
		return b.selectBlock(body, nil, outer)
	case *syntax.Values:
		return b.values(body, outer)
	default:
		return b.setOperation(body.(*syntax.SetOperation), outer.notOutermost())
	}
}

func (s *Scope) notOutermost() *Scope {
	if s.outermost {
		return &Scope{binder: s.binder}
	}
	return s
}

// sorted orders a relation by its own columns.
func (b *Binder) sorted(relation *Relation, order []syntax.Order, outer *Scope) *Relation {
	if len(order) == 0 {
		return relation
	}
	s := b.NewScope(sourceOf(relation, "")).in("order clause")
	s.outer = outer
	sort := &plan.Sort{Input: relation.Node}
	for _, term := range order {
		key := plan.SortKey{Descending: term.Descending}
		if position, ok := s.position(term.Expr, len(relation.Columns)); ok {
			key.Expr = relation.Columns[position].Value
		} else {
			key.Expr = s.expr(term.Expr)
		}
		sort.Keys = append(sort.Keys, key)
	}
	return &Relation{Node: sort, Columns: relation.Columns}
}

// position reads a term such as ORDER BY 2.
func (s *Scope) position(e syntax.Expr, columns int) (int, bool) {
	literal, ok := e.(*syntax.Literal)
	if !ok || literal.Type.Kind != value.Int {
		return 0, false
	}
	if literal.Value.Int < 1 || literal.Value.Int > int64(columns) {
		s.unknown(&syntax.Name{Column: value.Format(literal.Value, literal.Type)})
	}
	return int(literal.Value.Int - 1), true
}

func (b *Binder) limited(node plan.Node, limit *syntax.Limit) plan.Node {
	if limit == nil {
		return node
	}
	return &plan.Limit{Input: node, Count: b.rowCount(limit.Count), Offset: b.rowCount(limit.Offset)}
}

func (b *Binder) rowCount(e syntax.Expr) int64 {
	b.noteParameterType(e, func() value.Type { return value.BigInt })
	if _, isParameter := e.(*syntax.Parameter); e == nil || isParameter && b.Parameters == nil {
		return 0
	}
	literal := b.NewScope().expr(e).(*plan.Literal)
	count, loss := value.Convert(literal.Value, literal.Result, value.BigInt)
	if count.Null || count.Int < 0 || loss != value.None && loss != value.OutOfRange {
		fail(sqlerr.WrongArguments, "LIMIT takes whole numbers of 0 or more")
	}
	return count.Int
}

// sourceOf returns a relation as a table in FROM.
func sourceOf(relation *Relation, alias string) *Source {
	source := &Source{Alias: alias}
	for _, column := range relation.Columns {
		source.add(column.Label, column.Value, column.Origin)
	}
	return source
}

// relabelled gives a relation's columns the names of a list, if there is one, and requires that they differ.
func relabelled(relation *Relation, labels []string) *Relation {
	if labels != nil && len(labels) != len(relation.Columns) {
		fail(sqlerr.ViewColumnCount, "The SELECT list and the list of column names have different column counts")
	}
	columns, seen := slices.Clone(relation.Columns), map[string]bool{}
	for i := range columns {
		if labels != nil {
			columns[i].Label = labels[i]
		}
		if seen[folded(columns[i].Label)] {
			fail(sqlerr.DuplicateColumn, "Duplicate column name '%s'", columns[i].Label)
		}
		seen[folded(columns[i].Label)] = true
	}
	return &Relation{Node: relation.Node, Columns: columns}
}

func (c Column) typed() plan.Expr { return cmp.Or[plan.Expr](c.computed, c.Value) }
