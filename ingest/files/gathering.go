package files

import (
	"encoding/json"
	"fmt"
	"sort"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/plan/value"
)

// gathering is a step in the making.
type gathering struct {
	table     *catalog.Table
	changes   ingest.Changes
	records   []written
	faults    []ingest.Fault
	stretches []stretch
	size      int64
	// full is set when no later file may join, lest its rows overtake those of an earlier one.
	full bool
}

// written is a record as its file has it.
type written struct {
	line int64
	text string
}

// stretch is the records from first up to end, which come from one file.
type stretch struct {
	path       string
	first, end int
	cursor     *cursor
	// cursorAfter returns the cursor once some of them are stored.
	cursorAfter func(records int) cursor
}

func (g *gathering) hasRoom() bool { return !g.full && g.size < stepBytes }

func (g *gathering) add(r decode.Record, m *decode.Mapping, row []value.Value) {
	if r.Fault == nil {
		g.changes.Add(len(g.records), g.table, ingest.Upsert, m.Columns, row)
	} else {
		g.faults = append(g.faults, ingest.Fault{Record: len(g.records), Err: r.Fault, Key: r.Key})
	}
	g.records = append(g.records, written{r.Line, r.Text})
}

// step lacks PlaceAfter.
func (g *gathering) step() *ingest.Step {
	return &ingest.Step{
		Records: len(g.records), Changes: g.changes.List(), Faults: g.faults, Bytes: g.size,
		Text: func(record int) string { return g.records[record].text },
		Describe: func(record int) string {
			s := g.stretches[sort.Search(len(g.stretches), func(i int) bool { return g.stretches[i].end > record })]
			return fmt.Sprintf("%s:%d", s.path, g.records[record].line)
		},
	}
}

func (r *follower) stepOf(g *gathering) *ingest.Step {
	step := g.step()
	step.PlaceAfter = func(records int) ([]byte, error) {
		partly := map[*cursor]cursor{}
		for _, s := range g.stretches {
			if records < s.end {
				partly[s.cursor] = s.cursorAfter(max(records-s.first, 0))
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
	return step
}
