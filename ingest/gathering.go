package ingest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"sort"

	"bourse/storage"
)

// gathering is a step in the making, from the pieces of files that fill the same columns.
type gathering struct {
	mapping *mapping
	builder *storage.Builder
	records []record
	pieces  []*piece
	size    int
	// full is set when no later file may join, lest its rows overtake those of an earlier one.
	full bool
}

type record struct {
	text  string
	fault error
}

func (g *gathering) hasRoom() bool { return !g.full && g.size < stepBytes }

// admits reports whether rows of m can join.
func (g *gathering) admits(m *mapping) bool {
	if g.mapping == nil || g.builder.Len() == 0 {
		g.mapping, g.builder = m, storage.NewBuilder(m.fields)
	}
	g.full = !slices.Equal(g.mapping.columns, m.columns)
	return !g.full
}

func (r *fileReader) stepOf(g *gathering) *Step {
	s := &Step{Records: len(g.records), Text: func(record int) string { return g.records[record].text }}
	var sound []int
	for i, record := range g.records {
		if record.fault != nil {
			s.Faults = append(s.Faults, Fault{Record: i, Err: record.fault})
		} else {
			sound = append(sound, i)
		}
	}
	for _, p := range g.pieces {
		s.Bytes += p.after.Offset - p.before.Offset
	}
	if sound != nil {
		s.Changes = []Change{{Columns: g.mapping.columns, Rows: RowsOf(g.mapping.fields, g.builder.Batch()), Records: sound}}
	}
	s.Describe = func(record int) string {
		p := g.pieces[sort.Search(len(g.pieces), func(i int) bool { return g.pieces[i].first > record })-1]
		return fmt.Sprintf("%s:%d", cmp.Or(p.after.Moved, p.after.Path), p.marks[record-p.first].line)
	}
	s.PlaceAfter = func(records int) ([]byte, error) {
		partly := map[*cursor]cursor{}
		for _, p := range g.pieces {
			if records < p.first+len(p.marks) {
				partly[p.cursor] = p.cursorAfter(records - p.first)
			}
		}
		cursors := make([]*cursor, 0, len(r.cursors))
		for _, c := range r.cursors {
			if earlier, ok := partly[c]; ok {
				c = &earlier
			}
			if c.Offset > 0 {
				cursors = append(cursors, c)
			}
		}
		return json.Marshal(cursors)
	}
	return s
}
