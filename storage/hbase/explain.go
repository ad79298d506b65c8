package hbase

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"bourse/plan"
)

// describedBoxes is how many sets of conditions EXPLAIN lists.
const describedBoxes = 5

// Describe implements plan.Source.
func (t *Table) Describe(scan *plan.Scan) string {
	r := t.pushDown(scan)
	clauses := []string{"HBase table " + t.definition.Label, r.describeKeys()}
	for _, l := range r.space.lookUps(scan, r.selection) {
		if r.isEverything() && r.keyFilter == nil {
			clauses = clauses[:1]
		}
		clauses = append(clauses, fmt.Sprintf("batched look-ups by the join's %s (for up to %d rows)", t.namesOf(l.fields), maxJoinRows))
	}
	if r.period.since > 0 {
		clauses = append(clauses, r.period.describe())
	}
	if len(r.filteredColumns) > 0 && !r.isGets() {
		clauses = append(clauses, "server filter on "+strings.Join(r.filteredColumns, " and "))
	}
	if r.limit != nil {
		clauses = append(clauses, r.limit.describe())
	}
	if len(scan.Fields) == 0 {
		return strings.Join(append(clauses, "keys only"), ", ")
	}
	return strings.Join(append(clauses, "columns "+t.namesOf(scan.Fields)), ", ")
}

func (t *Table) namesOf(fields []int) string {
	var names []string
	for _, field := range t.fieldsAt(fields) {
		names = append(names, field.Name)
	}
	return strings.Join(names, ", ")
}

func (r *reading) describeKeys() string {
	how := counted(len(r.ranges), "key range")
	skips := r.canSkip() && r.limit == nil
	switch {
	case len(r.ranges) == 0:
		return "no rows"
	case r.isEverything() && skips:
		how = "skip scan"
	case r.isEverything() && r.keyFilter != nil:
		how = "server filter on the key"
	case r.isEverything():
		return "all rows"
	case skips:
		how = "skip scan of " + how
	case r.isGets():
		how += " by point get"
	}
	var listed []string
	for i, b := range r.boxes {
		if len(listed) == describedBoxes {
			listed = append(listed, fmt.Sprintf("%d more", len(r.boxes)-i))
			break
		}
		if r.keyFilter == nil && !skips {
			b = b.usable()
		}
		if text := strings.Join(b.conditions(), " AND "); !slices.Contains(listed, text) {
			listed = append(listed, text)
		}
	}
	return fmt.Sprintf("%s (%s)", how, strings.Join(listed, " OR "))
}

func (p period) describe() string {
	at := func(millis int64) string { return time.UnixMilli(millis).UTC().Format("2006-01-02 15:04:05.000") }
	if p.until == 0 {
		return "time range from " + at(p.since) + " UTC"
	}
	return "time range from " + at(p.since) + " until " + at(p.until) + " UTC"
}

func (l *limit) describe() string {
	rows := counted(int(l.rows), "row")
	switch {
	case l.runs == nil:
		return "limit " + rows
	case l.backward:
		return "limit " + rows + " in reverse key order"
	default:
		return "limit " + rows + " in key order"
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
