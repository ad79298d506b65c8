package pairs

import (
	"cmp"
	"maps"
	"slices"

	"bourse/changelog"
	"bourse/ingest"
	"bourse/plan/value"
)

// cells are values by their positions in a table.
type cells map[int]value.Value

func (c cells) inOrder() (columns []int, row []value.Value) {
	columns = slices.Sorted(maps.Keys(c))
	for _, column := range columns {
		row = append(row, c[column])
	}
	return columns, row
}

// draft is the pairs that one action on one row has had so far.
type draft struct {
	// key names no column.
	key   changelog.Key
	cells cells
	// record is the last that added to it.
	record int
	// waited is set once it has been kept from one step for the next.
	waited bool
}

func (r *draft) action() ingest.Action {
	if r.key.Action == changelog.Delete {
		return ingest.Delete
	}
	return ingest.Upsert
}

func (r *draft) lacks(required []int) bool {
	return r.key.Action == changelog.Insert && slices.ContainsFunc(required, func(column int) bool {
		_, given := r.cells[column]
		return !given
	})
}

// assembly puts the pairs of each row together, also where those of other rows come between them.
type assembly struct {
	list []*draft
	// latest has each row's last draft, by a key with no action.
	latest map[changelog.Key]*draft
	// hasRecords says that the step has a message to blame for a row that is refused.
	hasRecords bool
}

func (a *assembly) noteRecord() { a.hasRecords = true }

func rowOf(k changelog.Key) changelog.Key {
	return changelog.Key{System: k.System, Dataset: k.Dataset, Row: k.Row}
}

func (a *assembly) add(record int, k changelog.Key, found cells) *draft {
	r := a.latest[rowOf(k)]
	if r == nil || (r.key.Action == changelog.Delete) != (k.Action == changelog.Delete) {
		k.Column = ""
		r = &draft{key: k, cells: cells{}}
		a.keep(r)
	}
	maps.Copy(r.cells, found)
	r.record, r.waited = record, false
	return r
}

func (a *assembly) keep(r *draft) {
	if a.latest == nil {
		a.latest = map[changelog.Key]*draft{}
	}
	a.list, a.latest[rowOf(r.key)] = append(a.list, r), r
}

// take returns a step's rows in order. A new row that lacks a required column waits, for as long as each step adds to it.
func (a *assembly) take(required []int) (ready []*draft) {
	if !a.hasRecords {
		return nil
	}
	all, latest := a.list, a.latest
	*a = assembly{}
	for _, r := range all {
		if r.lacks(required) && !r.waited && latest[rowOf(r.key)] == r {
			r.record, r.waited = 0, true
			a.keep(r)
		} else {
			ready = append(ready, r)
		}
	}
	slices.SortStableFunc(ready, func(x, y *draft) int { return cmp.Compare(x.record, y.record) })
	return ready
}
