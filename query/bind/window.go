package bind

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

func (s *Scope) window(call *syntax.Call) plan.Expr {
	if !s.windowed {
		fail(sqlerr.InvalidWindowUse, "You cannot use the window function '%s' in this context.", call.Name)
	}
	if !builtin.IsAggregate(call.Name) && !builtin.IsWindowOnly(call.Name) {
		fail(sqlerr.Syntax, "You have an error in your SQL syntax: %s() takes no OVER", call.Name)
	}
	inner := *s
	inner.windowed = false
	function := inner.aggregateOver(call)
	inner.aliases = aliasesLast
	written := s.block.inherited(call.Over, 0)
	over := plan.WindowCall{Partition: inner.in("window partition by").exprs(written.Partition)}
	for _, term := range written.OrderBy {
		over.Order = append(over.Order, plan.SortKey{Expr: inner.in("window order by").expr(term.Expr), Descending: term.Descending})
	}
	if written.Frame != nil && (builtin.IsAggregate(call.Name) || strings.HasSuffix(call.Name, "_value")) {
		s.binder.frame(&over, written.Frame)
	}
	return plan.Rewrite(function, func(e plan.Expr) plan.Expr {
		aggregate, ok := e.(*plan.Aggregate)
		if !ok {
			return nil
		}
		over.Function, over.Column = aggregate, plan.Name(call.Name, aggregate).Column
		s.block.windows = append(s.block.windows, over)
		return over.Column
	})
}

// inherited returns a window with the clauses of the named windows that it builds on.
func (blk *block) inherited(w *syntax.Window, depth int) syntax.Window {
	if w.Base == "" {
		return *w
	}
	named := slices.DeleteFunc(slices.Clone(blk.syntax.Windows), func(n syntax.NamedWindow) bool { return !strings.EqualFold(n.Name, w.Base) })
	switch {
	case len(named) == 0:
		fail(sqlerr.UnknownWindow, "Window name '%s' is not defined.", w.Base)
	case len(named) > 1:
		fail(sqlerr.DuplicateWindow, "Window '%s' is defined twice.", w.Base)
	case depth > len(blk.syntax.Windows):
		fail(sqlerr.WindowCycle, "There is a circularity in the window dependency graph.")
	}
	base := blk.inherited(named[0].Window, depth+1)
	switch {
	case w.Partition != nil:
		fail(sqlerr.WindowPartitioned, "A window which depends on another cannot define partitioning.")
	case base.Frame != nil && (w.Frame != nil || w.OrderBy != nil):
		fail(sqlerr.WindowFramed, "Window '%s' has a frame definition, so cannot be referenced by another window.", w.Base)
	case base.OrderBy != nil && w.OrderBy != nil:
		fail(sqlerr.WindowOrdered, "A window cannot inherit '%s' since both contain an ORDER BY clause.", w.Base)
	}
	if w.OrderBy != nil {
		base.OrderBy = w.OrderBy
	}
	if w.Frame != nil {
		base.Frame = w.Frame
	}
	return base
}

func (b *Binder) frame(over *plan.WindowCall, written *syntax.Frame) {
	frame := &plan.Frame{Range: written.Range, Start: b.bound(written.Start, written.Range), End: b.bound(written.End, written.Range)}
	switch {
	case frame.Start.Kind == plan.UnboundedFollowing:
		fail(sqlerr.FrameStart, "A window's frame start cannot be UNBOUNDED FOLLOWING.")
	case frame.End.Kind == plan.UnboundedPreceding:
		fail(sqlerr.FrameEnd, "A window's frame end cannot be UNBOUNDED PRECEDING.")
	case frame.Start.Kind > frame.End.Kind:
		illegalFrame()
	}
	over.Frame = frame
	if frame.Range && (frame.Start.Offset != nil || frame.End.Offset != nil) {
		b.matchRange(over, written)
	}
}

func illegalFrame() {
	fail(sqlerr.FrameIllegal, "A window's frame start or end is negative, NULL or of non-integral type")
}

func (b *Binder) bound(written syntax.Bound, isRange bool) plan.Bound {
	if written.Offset == nil {
		return plan.Bound{Kind: plan.BoundKind(int(plan.CurrentRow) + 2*written.Direction)}
	}
	bound := plan.Bound{Kind: plan.BoundKind(int(plan.CurrentRow) + written.Direction), Offset: plan.Integer(0)}
	if _, isParameter := written.Offset.(*syntax.Parameter); isParameter && b.Parameters == nil {
		return bound
	}
	offset, isConstant := b.constant(written.Offset)
	if written.Unit != "" && isConstant && !offset.Value.Null {
		unit, _ := calendar.ParseUnit(written.Unit)
		interval, ok := unit.Parse(value.Format(offset.Value, offset.Type))
		isConstant, bound.Months = ok && isRange, interval.Months != 0
		offset = value.Typed{Value: value.OfInt(interval.Months + interval.Micros), Type: value.BigInt}
	}
	if !isConstant || offset.Value.Null || !offset.Type.IsNumber() || !isRange && offset.Type.Kind != value.Int ||
		strings.HasPrefix(value.Format(offset.Value, offset.Type), "-") {
		illegalFrame()
	}
	bound.Offset = plan.NewLiteral(offset.Value, offset.Type)
	return bound
}

func (b *Binder) constant(written syntax.Expr) (value.Typed, bool) {
	e := b.NewScope().expr(written)
	v, ok, err := builtin.Fold(e)
	check(err)
	return value.Typed{Value: v, Type: e.Type()}, ok
}

// matchRange gives a RANGE's order and offsets a type in which their sum neither rounds nor overflows.
func (b *Binder) matchRange(over *plan.WindowCall, written *syntax.Frame) {
	fits := len(over.Order) == 1 && (over.Order[0].Expr.Type().IsNumber() || over.Order[0].Expr.Type().IsTemporal())
	var offsets []*plan.Bound
	for bound, unit := range map[*plan.Bound]string{&over.Frame.Start: written.Start.Unit, &over.Frame.End: written.End.Unit} {
		if bound.Offset != nil {
			offsets = append(offsets, bound)
			fits = fits && over.Order[0].Expr.Type().IsTemporal() == (unit != "") && (!bound.Months || over.Order[0].Expr.Type().HasDate())
		}
	}
	if !fits {
		fail(sqlerr.FrameOrder, "A RANGE frame with an offset needs one ORDER BY expression: a number, or a date or time with an INTERVAL")
	}
	order := &over.Order[0].Expr
	if t := (*order).Type(); t.IsTemporal() {
		if t.Kind == value.Date {
			*order = must(b.Builtins.Convert(*order, value.DateTimeType(0)))
		}
		return
	}
	operands := []plan.Expr{*order, plan.Integer(0)}
	for _, bound := range offsets {
		operands = append(operands, bound.Offset)
	}
	common := must(b.Builtins.Common(operands...))
	switch {
	case common.IsFloat():
		common = value.DoubleType
	case common.Kind == value.Decimal || common.Unsigned:
		common = value.DecimalType(value.MaxPrecision, common.Scale)
	}
	*order = must(b.Builtins.Convert(*order, common))
	for _, bound := range offsets {
		converted, _ := value.Convert(bound.Offset.Value, bound.Offset.Result, common)
		bound.Offset = plan.NewLiteral(converted, common)
	}
}
