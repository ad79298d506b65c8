package write

import (
	"fmt"
	"slices"

	"bourse/plan/builtin"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// borrow finds the columns that ON DUPLICATE KEY UPDATE reads from the tables of an INSERT's SELECT. It returns the
// query with those columns added at its end.
func (w *Writer) borrow(s *syntax.Insert) (*syntax.Query, []*bind.Field, error) {
	query := s.Query
	for inner, ok := query.Body.(*syntax.Query); ok && query.With == nil && query.OrderBy == nil && query.Limit == nil; {
		query = inner
		inner, ok = query.Body.(*syntax.Query)
	}
	var names []*syntax.Name
	for _, assignment := range s.OnDuplicate {
		names = appendNames(names, assignment.Value)
	}
	block, ok := query.Body.(*syntax.Select)
	if !ok || len(names) == 0 || block.From == nil || isGrouped(block) {
		return query, nil, nil
	}
	_, scope, _, err := w.rehearse().binder.Selection(syntax.Selection{With: query.With, Recursive: query.Recursive, From: block.From},
		func(*syntax.TableName) system.Privilege { return system.Select })
	if err != nil {
		return nil, nil, err
	}
	widened, wider := *query, *block
	widened.Body, wider.Items = &wider, slices.Clone(block.Items)
	var borrowed []*bind.Field
	for _, name := range names {
		field, err := scope.Field(name)
		switch {
		case sqlerr.CodeOf(err) == sqlerr.UnknownColumn:
		case err != nil:
			return nil, nil, err
		case field.Source == nil || block.Distinct && !selects(block, scope, field):
			return nil, nil, sqlerr.Unsupported("reading '%s' in ON DUPLICATE KEY UPDATE unless a derived table selects it", name)
		case !slices.Contains(borrowed, field):
			borrowed = append(borrowed, field)
			wider.Items = append(wider.Items, syntax.Item{Expr: name, Label: fmt.Sprint("borrowed ", len(borrowed), " "), Aliased: true})
		}
	}
	return &widened, borrowed, nil
}

// appendNames adds the columns that e names outside VALUES() and subqueries.
func appendNames(names []*syntax.Name, e syntax.Expr) []*syntax.Name {
	if name, ok := e.(*syntax.Name); ok {
		return append(names, name)
	}
	if call, ok := e.(*syntax.Call); !ok || call.Name != "values" {
		for _, operand := range syntax.Operands(e) {
			names = appendNames(names, operand)
		}
	}
	return names
}

func isGrouped(block *syntax.Select) bool {
	isAggregate := func(e syntax.Expr) bool {
		call, ok := e.(*syntax.Call)
		return ok && call.Over == nil && builtin.IsAggregate(call.Name)
	}
	return block.GroupBy != nil || block.Sets != nil || syntax.Contains(block.Having, isAggregate) ||
		slices.ContainsFunc(block.Items, func(item syntax.Item) bool { return syntax.Contains(item.Expr, isAggregate) })
}

// selects reports whether a field is in the select list already, so that adding it changes nothing for DISTINCT.
func selects(block *syntax.Select, scope *bind.Scope, field *bind.Field) bool {
	return slices.ContainsFunc(block.Items, func(item syntax.Item) bool {
		name, ok := item.Expr.(*syntax.Name)
		if item.Expr == nil {
			name, ok = &syntax.Name{Database: item.Star.Database, Table: item.Star.Table, Column: field.Name}, true
		}
		if !ok {
			return false
		}
		found, _ := scope.Field(name)
		return found == field
	})
}
