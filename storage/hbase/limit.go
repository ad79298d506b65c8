package hbase

import (
	"errors"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage/hbase/client"
)

// errSatisfied ends a scan that has given what is needed of it.
var errSatisfied = errors.New("enough rows")

// limit says how many rows are needed from the start of each run of keys. A run is in the order that the query wants.
type limit struct {
	rows int64
	// filters are what a row must pass to count.
	filters []plan.Expr
	// runs is nil if any rows will do.
	runs     []client.Range
	backward bool
	// ties are the scan's columns that the key sorts by, if the query sorts by more. Then the rows that are equal in
	// them to the last are needed too.
	ties []int
}

// limitOf returns nil if every row is needed.
func (k keySpace) limitOf(scan *plan.Scan, s selection) *limit {
	if scan.Limit == 0 {
		return nil
	}
	l := &limit{rows: scan.Limit}
	for _, hint := range scan.Hints {
		folded, ok := builtin.Recheckable(hint)
		if !ok {
			return nil
		}
		l.filters = append(l.filters, folded)
	}
	if len(scan.Order) == 0 {
		return l
	}
	fixed := s.fixedParts()
	if fixed == len(k.order.parts()) || !l.follow(k, scan, fixed) {
		return nil
	}
	var starts []string
	for _, b := range s.boxes {
		points := strings.Join(b.points()[:fixed], "")
		for _, prefix := range k.order.prefixes(b[0].Start, b[0].point) {
			starts = append(starts, prefix+points)
		}
	}
	slices.Sort(starts)
	l.runs = []client.Range{}
	for _, start := range starts {
		// A constant that holds the separator starts within another's run, whose rows must not be read twice.
		if last := len(l.runs) - 1; last < 0 || !l.runs[last].Contains(start) {
			l.runs = append(l.runs, startingWith(start))
		}
	}
	return l
}

// follow reports whether keys that share their first fixed parts are in the scan's order, at least by its first term.
func (l *limit) follow(k keySpace, scan *plan.Scan, fixed int) bool {
	var followed []int
	for _, term := range scan.Order {
		part, next := -1, fixed+len(followed)
		if field, ok := (hintReader{scan}).fieldOf(term.Expr); ok {
			part = k.partOf(field)
		}
		if 0 <= part && part < next {
			continue
		}
		backward := part == next && term.Descending != k.order.parts()[part].Descending
		if part != next || !k.order.sorted(part) || len(followed) > 0 && backward != l.backward {
			l.ties = followed
			return len(followed) > 0
		}
		l.backward, followed = backward, append(followed, slices.Index(scan.Fields, k.order.parts()[part].Field))
	}
	return true
}

// counter returns a function that takes each row of one run, and returns errSatisfied at the last that is needed.
func (l *limit) counter(scan *plan.Scan) func(row []value.Value) error {
	var last []value.Value
	left := l.rows
	return func(row []value.Value) error {
		if left == 0 {
			if slices.ContainsFunc(l.ties, func(i int) bool { return value.Compare(row[i], last[i], scan.Columns[i].Result) != 0 }) {
				return errSatisfied
			}
			return nil
		}
		for _, filter := range l.filters {
			v, ok, err := builtin.Evaluate(filter, func(c *plan.Column) value.Value { return row[slices.Index(scan.Columns, c)] })
			if !ok || err != nil || v.Null || v.Int == 0 {
				return nil //nolint:nilerr // The row does not count, and the filter above meets the same error.
			}
		}
		if left--; left > 0 {
			return nil
		}
		if len(l.ties) == 0 {
			return errSatisfied
		}
		last = slices.Clone(row)
		for _, i := range l.ties {
			last[i].Text = strings.Clone(last[i].Text)
		}
		return nil
	}
}
