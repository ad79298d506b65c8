package hbase

import (
	"slices"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// maxRanges bounds the work of pushdown. Past it, more rows are read.
const maxRanges = 100_000

// interval is the bytes that a key may have from one of its parts on.
type interval struct {
	keySpan
	// conditions are what it came from, for EXPLAIN.
	conditions []string
}

func (i interval) isFree() bool { return len(i.conditions) == 0 }

// box has an interval for each key part. The rows that a predicate may keep are a union of boxes.
type box []interval

func (b box) intersect(other box) (box, bool) {
	both := make(box, len(b))
	for i := range b {
		keys, ok := b[i].Intersect(other[i].Range)
		switch {
		case !ok:
			return nil, false
		case b[i].point:
			both[i] = b[i]
		case other[i].point:
			both[i] = other[i]
		default:
			both[i] = interval{keySpan{Range: keys}, slices.Concat(b[i].conditions, other[i].conditions)}
		}
	}
	return both, true
}

// points returns the bytes of the leading parts that have one value.
func (b box) points() []string {
	var points []string
	for _, part := range b {
		if !part.point {
			break
		}
		points = append(points, part.Start)
	}
	return points
}

// usable returns the intervals that narrow a range of row keys: the leading points, and one more.
func (b box) usable() box { return b[:min(len(b.points())+1, len(b))] }

func (b box) conditions() []string {
	var conditions []string
	for _, part := range b {
		conditions = append(conditions, part.conditions...)
	}
	return conditions
}

// after returns the row keys of a box whose first part follows prefix.
func (b box) after(prefix string) client.Range {
	parts := b.usable()
	last := parts[len(parts)-1]
	for _, part := range parts[:len(parts)-1] {
		prefix += part.Start
	}
	if last.Stop == "" {
		return client.Range{Start: prefix + last.Start, Stop: successor(prefix)}
	}
	return client.Range{Start: prefix + last.Start, Stop: prefix + last.Stop}
}

// intersectAll returns boxes that hold at least the rows that are in both unions.
func intersectAll(left, right []box) []box {
	if len(left)*len(right) > maxRanges {
		if len(left[0].usable().conditions()) < len(right[0].usable().conditions()) {
			return right
		}
		return left
	}
	var boxes []box
	for _, a := range left {
		for _, b := range right {
			if both, ok := a.intersect(b); ok {
				boxes = append(boxes, both)
			}
		}
	}
	return boxes
}

// keySpace turns conditions into boxes that hold every row for which they are true.
type keySpace struct {
	order  keyOrder
	fields []storage.Field
}

func (k keySpace) everything() []box { return []box{make(box, len(k.order.parts()))} }

// partOf returns the position of a field in the key, or -1.
func (k keySpace) partOf(field int) int {
	return slices.IndexFunc(k.order.parts(), func(part KeyPart) bool { return part.Field == field })
}

func (k keySpace) boxes(c condition) []box {
	var boxes []box
	switch c.op {
	case plan.OpAnd:
		boxes = k.everything()
		for _, term := range c.terms {
			boxes = intersectAll(boxes, k.boxes(term))
		}
	case plan.OpOr:
		for _, term := range c.terms {
			more := k.boxes(term)
			if boxes = append(boxes, more...); len(boxes) > maxRanges || len(more) == 1 && len(more[0].conditions()) == 0 {
				return k.everything()
			}
		}
	default:
		return k.tested(c)
	}
	return boxes
}

func (k keySpace) tested(c condition) []box {
	part, field := k.partOf(c.field), k.fields[c.field]
	if part >= 0 && c.op == plan.OpIsNull && k.order.sorted(part) {
		return nil
	}
	op, bound, ok := c.in(field.Type)
	if part < 0 || !ok || op == plan.OpNotEqual {
		return k.everything()
	}
	spans, ok := k.spans(part, op, bound)
	if !ok {
		return k.everything()
	}
	boxes, conditions := make([]box, len(spans)), []string{spell(field, op, bound)}
	for i, span := range spans {
		boxes[i] = k.everything()[0]
		boxes[i][part] = interval{span, conditions}
	}
	return boxes
}

func (k keySpace) spans(part int, op string, v value.Value) ([]keySpan, bool) {
	if op != plan.OpLike {
		return k.order.spans(part, op, v)
	}
	if own, ok := k.order.(*rowKey); ok {
		return own.prefixSpans(part, v.Text), true
	}
	if t := k.fields[k.order.parts()[part].Field].Type; t.Kind != value.Binary && !t.Collation.EqualIsBytes() {
		return nil, false
	}
	from, ok := k.order.spans(part, plan.OpGreaterEqual, v)
	if !ok || successor(v.Text) == "" {
		return from, ok
	}
	until, ok := k.order.spans(part, plan.OpLess, value.OfText(successor(v.Text)))
	var spans []keySpan
	for _, a := range from {
		for _, b := range until {
			if both, meet := a.Intersect(b.Range); meet {
				spans = append(spans, keySpan{Range: both})
			}
		}
	}
	return spans, ok
}

// prefixSpans returns where the keys lie whose text is LIKE prefix and then %.
func (k *rowKey) prefixSpans(part int, prefix string) []keySpan {
	start := []byte(prefix)
	if t := k.fields[k.key[part].Field].Type; t.Kind != value.Binary {
		start = t.Collation.KeyPrefix(prefix)
	}
	start = appendTerminated(nil, start)
	if start = start[:len(start)-len(textEnd)]; k.key[part].Descending {
		for i := range start {
			start[i] = ^start[i]
		}
	}
	return []keySpan{{Range: client.Range{Start: string(start), Stop: successor(string(start))}}}
}
