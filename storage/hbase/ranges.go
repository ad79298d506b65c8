package hbase

import (
	"fmt"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/storage/hbase/client"
)

// maxRanges bounds the work of pushdown. Past it, more rows are read.
const maxRanges = 10_000

// interval is the bytes that one key part may have.
type interval struct {
	client.Range
	// point says that Start is the only value.
	point bool
	// conditions are what it came from, for EXPLAIN.
	conditions []string
}

// box has an interval for each key part. The rows that a predicate may keep are a union of boxes.
type box []interval

func (b box) intersect(other box) (box, bool) {
	both := make(box, len(b))
	for i := range b {
		keys, ok := b[i].Intersect(other[i].Range)
		if !ok {
			return nil, false
		}
		switch {
		case b[i].point:
			both[i] = b[i]
		case other[i].point:
			both[i] = other[i]
		default:
			both[i] = interval{Range: keys, conditions: slices.Concat(b[i].conditions, other[i].conditions)}
		}
	}
	return both, true
}

// usable returns the intervals that narrow a range of row keys: the leading points, and one more.
func (b box) usable() box {
	if i := slices.IndexFunc(b, func(part interval) bool { return !part.point }); i >= 0 {
		return b[:i+1]
	}
	return b
}

func (b box) conditions() []string {
	var conditions []string
	for _, part := range b.usable() {
		conditions = append(conditions, part.conditions...)
	}
	return conditions
}

// intersectAll returns boxes that hold at least the rows that are in both unions.
func intersectAll(left, right []box) []box {
	if len(left)*len(right) > maxRanges {
		if len(left[0].conditions()) == 0 {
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

// ranges returns the row keys of a box that has conditions.
func (b box) ranges(order keyOrder) []client.Range {
	var ranges []client.Range
	parts := b.usable()
	last := parts[len(parts)-1]
	for _, prefix := range order.prefixes(b[0].Start, b[0].point) {
		for _, part := range parts[:len(parts)-1] {
			prefix += part.Start
		}
		keys := client.Range{Start: prefix + last.Start, Stop: prefix + last.Stop}
		if last.Stop == "" {
			keys.Stop = successor(prefix)
		}
		// HBase refuses a bound that is longer than a key can be.
		if keys.Start = keys.Start[:min(len(keys.Start), client.MaxKeyBytes)]; len(keys.Stop) > client.MaxKeyBytes {
			keys.Stop = successor(keys.Stop[:client.MaxKeyBytes])
		}
		ranges = append(ranges, keys)
	}
	return ranges
}

// selection is the row keys that a scan reads: all that its hints may keep, and perhaps more.
type selection struct {
	boxes []box
	// ranges are sorted and disjoint.
	ranges []client.Range
}

func (t *Table) pushDown(scan *plan.Scan) selection {
	order := t.layout.order()
	everything := selection{ranges: []client.Range{{}}}
	s := selection{boxes: hintReader{scan: scan, order: order, fields: t.definition.Fields}.allOf(scan.Hints)}
	for _, b := range s.boxes {
		if len(b.conditions()) == 0 {
			return everything
		}
		if s.ranges = append(s.ranges, b.ranges(order)...); len(s.ranges) > maxRanges {
			return everything
		}
	}
	s.ranges = merge(s.ranges)
	return s
}

func merge(ranges []client.Range) []client.Range {
	slices.SortFunc(ranges, func(a, b client.Range) int { return strings.Compare(a.Start, b.Start) })
	var merged []client.Range
	for _, r := range ranges {
		last := len(merged) - 1
		if last < 0 || merged[last].Stop != "" && merged[last].Stop < r.Start {
			merged = append(merged, r)
		} else if r.Stop == "" || !merged[last].Contains(r.Stop) {
			merged[last].Stop = r.Stop
		}
	}
	return merged
}

func (s selection) isEverything() bool { return len(s.ranges) == 1 && s.ranges[0] == client.Range{} }

func (s selection) describe() string {
	switch {
	case s.isEverything():
		return "all rows"
	case len(s.ranges) == 0:
		return "no rows"
	}
	var listed []string
	for _, b := range s.boxes[:min(len(s.boxes), describedBoxes)] {
		listed = append(listed, strings.Join(b.conditions(), " AND "))
	}
	if more := len(s.boxes) - len(listed); more > 0 {
		listed = append(listed, fmt.Sprintf("%d more", more))
	}
	count := fmt.Sprintf("%d key ranges", len(s.ranges))
	if len(s.ranges) == 1 {
		count = "1 key range"
	}
	return fmt.Sprintf("%s (%s)", count, strings.Join(listed, " OR "))
}
