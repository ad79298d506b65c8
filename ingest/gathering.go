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

func (g *gathering) hasRoom() bool { return !g.full && g.size < stepBytes }

// admits reports whether rows of m can join.
func (g *gathering) admits(m *mapping) bool {
	if g.mapping == nil || g.builder.Len() == 0 {
		g.mapping, g.builder = m, storage.NewBuilder(m.fields)
	}
	g.full = !slices.Equal(g.mapping.columns, m.columns)
	return !g.full
}

func (r *fileReader) stepOf(g *gathering) *step {
	s := &step{records: g.records}
	for _, p := range g.pieces {
		s.bytes += p.after.Offset - p.before.Offset
	}
	if g.mapping != nil {
		s.columns, s.fields, s.rows = g.mapping.columns, g.mapping.fields, g.builder.Batch()
	}
	s.describe = func(record int) string {
		p := g.pieces[sort.Search(len(g.pieces), func(i int) bool { return g.pieces[i].first > record })-1]
		return fmt.Sprintf("%s:%d", cmp.Or(p.after.Moved, p.after.Path), p.marks[record-p.first].line)
	}
	s.placeAfter = func(records int) ([]byte, error) {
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
