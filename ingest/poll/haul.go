package poll

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/plan/value"
	"bourse/storage"
)

// record is a row as it came, and either its values or why it has none.
type record struct {
	place, text string
	row         []value.Value
	fault       error
	// key is the primary key of a record with a fault, if that could be read.
	key []value.Value
}

// haul gathers the records of one step.
type haul struct {
	columns       []int
	fields        []storage.Field
	builder       *storage.Builder
	places, texts []string
	stored        []int
	faults        []ingest.Fault
	bytes         int64
}

func newHaul(table *catalog.Table, columns []int) *haul {
	fields := ingest.FieldsOf(table, columns)
	return &haul{columns: columns, fields: fields, builder: storage.NewBuilder(fields)}
}

func (h *haul) add(r record) {
	if r.fault != nil {
		h.faults = append(h.faults, ingest.Fault{Record: len(h.texts), Err: r.fault, Key: r.key})
	} else {
		h.builder.Append(r.row...)
		h.stored = append(h.stored, len(h.texts))
	}
	h.places, h.texts, h.bytes = append(h.places, r.place), append(h.texts, r.text), h.bytes+int64(len(r.text))
}

// stepOf returns a haul as a step that ends at a place.
func stepOf[Place any](h *haul, mirror bool, place Place) *ingest.Step {
	step := &ingest.Step{
		Records: len(h.texts), Faults: h.faults, Bytes: h.bytes, Whole: true,
		Describe:   func(i int) string { return h.places[i] },
		Text:       func(i int) string { return h.texts[i] },
		PlaceAfter: func(int) ([]byte, error) { return json.Marshal(place) },
	}
	change := ingest.Change{Columns: h.columns, Rows: ingest.RowsOf(h.fields, h.builder.Batch()), Records: h.stored}
	if mirror {
		change.Action = ingest.Mirror
	}
	if mirror || h.stored != nil {
		step.Changes = []ingest.Change{change}
	}
	return step
}

func readPlace[Place any](stored []byte, into *Place) error {
	if len(stored) == 0 {
		return nil
	}
	return json.Unmarshal(stored, into)
}

// digest stands for a record in a stored place, so how it is made must never change.
type digest uint64

func digestOf(text string) digest {
	sum := sha256.Sum256([]byte(text))
	return digest(binary.LittleEndian.Uint64(sum[:]))
}

// ledger is a list of digests, packed.
type ledger []byte

const digestBytes = 8

func (l ledger) with(d digest) ledger { return binary.LittleEndian.AppendUint64(l, uint64(d)) }

// tally counts the records that were given before, so that two equal ones stay two.
type tally map[digest]int

func (l ledger) tally() tally {
	counts := make(tally, len(l)/digestBytes)
	for ; len(l) >= digestBytes; l = l[digestBytes:] {
		counts[digest(binary.LittleEndian.Uint64(l))]++
	}
	return counts
}

// take reports whether a record was given before, and crosses it off.
func (t tally) take(d digest) bool {
	if t[d] == 0 {
		return false
	}
	t[d]--
	return true
}
