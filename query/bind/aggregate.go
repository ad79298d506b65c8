package bind

import (
	"reflect"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// isAggregateCall reports whether e makes its query one that aggregates. ANY_VALUE alone does not.
func isAggregateCall(e syntax.Expr) bool {
	call, ok := e.(*syntax.Call)
	return ok && call.Over == nil && call.Name != "any_value" && (builtin.IsAggregate(call.Name) || call.Name == measureName)
}

func isWindowCall(e syntax.Expr) bool {
	call, ok := e.(*syntax.Call)
	return ok && call.Over != nil
}

// aggregates reports whether any clause has an aggregate of the block's own rows.
func (blk *block) aggregates(rows *Scope, order []syntax.Order) bool {
	exprs := []syntax.Expr{blk.syntax.Having, blk.syntax.Qualify, &syntax.Call{OrderBy: order}}
	for _, it := range blk.items {
		exprs = append(exprs, it.written)
	}
	for _, named := range blk.syntax.Windows {
		exprs = append(exprs, &syntax.Call{Over: named.Window})
	}
	return syntax.Contains(&syntax.Row{Items: exprs}, func(e syntax.Expr) bool {
		return isAggregateCall(e) && rows.aggregator(e.(*syntax.Call)) == rows
	})
}

// aggregator returns the scope whose rows a call aggregates: an outer one if only its columns are used.
func (s *Scope) aggregator(call *syntax.Call) *Scope {
	for owner := s; owner != nil; owner = owner.outer {
		uses := syntax.Contains(call, func(e syntax.Expr) bool {
			switch e := e.(type) {
			case *syntax.Name:
				return owner.find(e) != nil || owner == s && s.block != nil && s.block.isAlias(e)
			case *syntax.Subquery, *syntax.Exists, *syntax.Quantified:
				return true
			default:
				return false
			}
		})
		switch {
		case !uses:
		case owner == s || owner.grouped:
			return owner
		case owner.windowed:
			refuse("an aggregate of an outer query's columns, unless that query has a GROUP BY or an aggregate of its own")
		default:
			return s
		}
	}
	return s
}

func (blk *block) isAlias(name *syntax.Name) bool {
	return name.Table == "" && slices.ContainsFunc(blk.items, func(it *item) bool { return strings.EqualFold(it.label, name.Column) })
}

func (s *Scope) aggregate(call *syntax.Call) plan.Expr {
	owner := s.aggregator(call)
	if !owner.grouped {
		if call.Name == "any_value" && len(call.Args) == 1 {
			return s.expr(call.Args[0])
		}
		fail(sqlerr.InvalidGroupFunction, "Invalid use of group function")
	}
	rows := *owner
	rows.grouped, rows.windowed, rows.aliases = false, false, min(owner.aliases, aliasesLast)
	return owner.block.group.place(rows.aggregateOver(call), call.Name)
}

func (s *Scope) aggregateOver(call *syntax.Call) plan.Expr {
	args := s.exprs(call.Args)
	options := builtin.AggregateOptions{Distinct: call.Distinct, Window: call.Over != nil, Separator: call.Separator}
	options.Ungrouped = call.Over == nil && len(s.block.syntax.GroupBy) == 0 && s.block.syntax.Sets == nil
	for _, term := range call.OrderBy {
		key := plan.SortKey{Descending: term.Descending}
		if position, ok := s.position(term.Expr, len(args)); ok {
			key.Expr = args[position]
		} else {
			key.Expr = s.expr(term.Expr)
		}
		options.OrderBy = append(options.OrderBy, key)
	}
	return s.finished(call, args, must(s.binder.Builtins.Aggregate(call.Name, options, args...)))
}

// same reports whether two expressions are spelled alike, but for how their columns are qualified.
func (s *Scope) same(a, b syntax.Expr) bool {
	if a == b {
		return true
	}
	var alike bool
	switch a := a.(type) {
	case *syntax.Name:
		b, ok := b.(*syntax.Name)
		return ok && strings.EqualFold(a.Column, b.Column) && (strings.EqualFold(a.String(), b.String()) || s.sameField(a, b))
	case *syntax.Parameter:
		b, ok := b.(*syntax.Parameter)
		given := s.binder.Parameters
		return ok && (given == nil || reflect.DeepEqual(given[a.Index], given[b.Index]))
	case *syntax.Call:
		b, ok := b.(*syntax.Call)
		alike = ok && a.Name == b.Name && !builtin.IsAggregate(a.Name) && a.Over == nil && b.Over == nil
	case *syntax.Cast:
		b, ok := b.(*syntax.Cast)
		alike = ok && a.To.Equal(b.To)
	case *syntax.Collate:
		b, ok := b.(*syntax.Collate)
		alike = ok && a.Name == b.Name
	}
	if alike {
		return slices.EqualFunc(syntax.Operands(a), syntax.Operands(b), s.same)
	}
	return reflect.DeepEqual(a, b)
}

func (s *Scope) sameField(a, b *syntax.Name) bool {
	field := s.find(a)
	return field != nil && field == s.find(b)
}

func folded(name string) string { return strings.ToLower(name) }
