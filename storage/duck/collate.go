package duck

import (
	"context"
	"errors"
	"fmt"
	"unicode/utf8"

	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/plan/collation"
)

// The collation functions cannot fail on any text, so DuckDB is right to run them once for each dictionary entry.
func registerCollations(conn *Conn) error {
	text, number := layout{id: capi.TypeVarchar}, layout{id: capi.TypeInteger}
	truth, blob := layout{id: capi.TypeBoolean}, layout{id: capi.TypeBlob}
	return errors.Join(
		scalar{name: "collation_key", parameters: []layout{text, number}, result: blob, run: collated(writeKeys)}.register(conn),
		scalar{name: "collation_equal", parameters: []layout{text, text, number}, result: truth, run: collated(writeEqual)}.register(conn),
		scalar{name: "collation_like", parameters: []layout{text, text, text, number}, result: truth, run: collated(writeLike)}.register(conn),
	)
}

// collatedRows are a collation function's arguments. The result already has its NULLs.
type collatedRows struct {
	texts  [][]textSlot
	ids    []int32
	result *vector
	done   <-chan struct{}

	id        int32
	collation collation.Name
}

func collated(write func(*collatedRows)) func(*statement, capi.DataChunk, capi.Vector) error {
	return func(s *statement, input capi.DataChunk, output capi.Vector) error {
		rows := &collatedRows{result: openVector(output, int(capi.DataChunkGetSize(input))), done: s.ctx.Done(), id: -1}
		last := int(capi.DataChunkGetColumnCount(input)) - 1
		for i := range last + 1 {
			argument := columnOf(input, i)
			rows.result.takeNulls(argument)
			if i < last {
				rows.texts = append(rows.texts, slots[textSlot](argument))
			} else {
				rows.ids = slots[int32](argument)
			}
		}
		write(rows)
		return context.Cause(s.ctx) // A LIKE that was cancelled has left any result.
	}
}

func (r *collatedRows) collationAt(row int) collation.Name {
	if r.ids[row] != r.id {
		r.lookUp(r.ids[row])
	}
	return r.collation
}

func (r *collatedRows) lookUp(id int32) {
	name, ok := collation.ByID(uint16(id))
	if !ok {
		panic(fmt.Sprintf("no collation has the number %d", id))
	}
	r.id, r.collation = id, name
}

func writeKeys(r *collatedRows) {
	texts, keys := r.texts[0], newTextWriter(r.result)
	defer keys.close()
	for row := range texts {
		if !r.result.isNull(row) {
			keys.setAppended(row, r.collationAt(row).AppendKey(keys.gathered, texts[row].text()))
		}
	}
}

func writeEqual(r *collatedRows) {
	left, right, equal := r.texts[0], r.texts[1], slots[bool](r.result)
	for row := range equal {
		equal[row] = !r.result.isNull(row) && r.collationAt(row).Compare(left[row].text(), right[row].text()) == 0
	}
}

func writeLike(r *collatedRows) {
	texts, patterns, escapes, like := r.texts[0], r.texts[1], r.texts[2], slots[bool](r.result)
	var pattern *collation.Pattern
	from := 0 // The row that pattern was read from.
	for row := range like {
		if r.result.isNull(row) {
			like[row] = false
			continue
		}
		if pattern == nil || patterns[row] != patterns[from] || escapes[row] != escapes[from] || r.ids[row] != r.id {
			pattern, from = r.collationAt(row).Pattern(patterns[row].text(), escapeOf(escapes[row].text())), row
			pattern.Done = r.done
		}
		like[row] = pattern.Match(texts[row].text())
	}
}

func escapeOf(text string) rune {
	if text == "" {
		return collation.NoEscape
	}
	escape, _ := utf8.DecodeRuneInString(text)
	return escape
}
