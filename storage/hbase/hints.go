package hbase

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// mirrored gives the comparison that holds when its sides change places, or when the order of values is reversed.
var mirrored = map[string]string{
	plan.OpEqual: plan.OpEqual, plan.OpNullSafe: plan.OpNullSafe,
	plan.OpLess: plan.OpGreater, plan.OpLessEqual: plan.OpGreaterEqual,
	plan.OpGreater: plan.OpLess, plan.OpGreaterEqual: plan.OpLessEqual,
}

// inclusive gives the comparison with a rounded constant that keeps all that the exact one does.
var inclusive = map[string]string{plan.OpLess: plan.OpLessEqual, plan.OpGreater: plan.OpGreaterEqual}

// hintReader turns predicates into boxes that hold every row for which they are true. What it does not understand
// is the whole table.
type hintReader struct {
	scan   *plan.Scan
	order  keyOrder
	fields []storage.Field
}

func (h hintReader) everything() []box { return []box{make(box, len(h.order.parts()))} }

func (h hintReader) allOf(predicates []plan.Expr) []box {
	boxes := h.everything()
	for _, predicate := range predicates {
		boxes = intersectAll(boxes, h.read(predicate))
	}
	return boxes
}

func (h hintReader) anyOf(choices []plan.Expr, read func(plan.Expr) []box) []box {
	var boxes []box
	for _, choice := range choices {
		if boxes = append(boxes, read(choice)...); len(boxes) > maxRanges {
			return h.everything()
		}
	}
	return boxes
}

func (h hintReader) read(predicate plan.Expr) []box {
	call, ok := predicate.(*plan.Call)
	switch {
	case !ok:
		return h.everything()
	case call.Name == plan.OpAnd:
		return h.allOf(call.Args)
	case call.Name == plan.OpOr:
		return h.anyOf(call.Args, h.read)
	case call.Name == plan.OpIn && len(call.Args) > 1:
		return h.anyOf(call.Args[1:], func(item plan.Expr) []box { return h.compare(call, call.Args[0], plan.OpEqual, item) })
	case mirrored[call.Name] == "" || len(call.Args) != 2:
		return h.everything()
	}
	if _, constantFirst := call.Args[0].(*plan.Literal); constantFirst {
		return h.compare(call, call.Args[1], mirrored[call.Name], call.Args[0])
	}
	return h.compare(call, call.Args[0], call.Name, call.Args[1])
}

// compare reads "subject op other", which is part of call.
func (h hintReader) compare(call *plan.Call, subject plan.Expr, op string, other plan.Expr) []box {
	constant, isConstant := other.(*plan.Literal)
	if !isConstant {
		return h.everything()
	}
	part := h.partOf(withoutWidening(subject, constant))
	if part < 0 {
		return h.everything()
	}
	if constant.Value.Null {
		return nil // No key is NULL.
	}
	field := h.fields[h.order.parts()[part].Field]
	bound, exact, ok := boundFor(field.Type, constant, call.Collation, op)
	if !ok {
		return h.everything()
	}
	if !exact && inclusive[op] != "" {
		op = inclusive[op]
	}
	allowed, ok := h.interval(part, op, bound)
	if !ok {
		return nil
	}
	allowed.conditions = []string{field.Name + " " + op + " " + spell(bound, field.Type)}
	boxes := h.everything()
	boxes[0][part] = allowed
	return boxes
}

// partOf returns the position in the key of the column e, or -1.
func (h hintReader) partOf(e plan.Expr) int {
	column, _ := e.(*plan.Column)
	i := slices.Index(h.scan.Columns, column)
	return slices.IndexFunc(h.order.parts(), func(part KeyPart) bool { return i >= 0 && part.Field == h.scan.Fields[i] })
}

// interval returns the bytes of the values that compare with bound by op, or false if there are none.
func (h hintReader) interval(part int, op string, bound value.Value) (interval, bool) {
	at, after := h.order.span(part, bound)
	if h.order.parts()[part].Descending {
		op = mirrored[op]
	}
	switch op {
	case plan.OpLess:
		return interval{Range: client.Range{Stop: at}}, at != ""
	case plan.OpLessEqual:
		return interval{Range: client.Range{Stop: after}}, true
	case plan.OpGreater:
		return interval{Range: client.Range{Start: after}}, after != ""
	case plan.OpGreaterEqual:
		return interval{Range: client.Range{Start: at}}, true
	default:
		return interval{Range: client.Range{Start: at, Stop: after}, point: true}, true
	}
}

func spell(v value.Value, t value.Type) string {
	if t.IsNumber() {
		return value.Excerpt(v, t)
	}
	return "'" + value.Excerpt(v, t) + "'"
}
