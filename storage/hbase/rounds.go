package hbase

import (
	"cmp"
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/guard"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// A round is sent when this many rows, or this many bytes of them, have gathered. Gets take fewer, as nothing tells
// how large their answers are.
const (
	writeRoundRows = 65_536
	getRoundRows   = 16_384
	roundBytes     = 16 << 20
)

// rounds gathers encoded rows, and sends each round while the next one gathers. One is under way at a time, so a later
// row always lands after an earlier one with its key.
type rounds struct {
	limit int
	send  func(encoded []client.Cells) error
	// buffer holds the gathered rows end to end. Spare is that of the round under way.
	buffer, spare []byte
	ends          []int
	underWay      chan error
}

// add takes the buffer back, with one more row or key at its end.
func (r *rounds) add(buffer []byte, err error) error {
	if err != nil {
		return err
	}
	if r.buffer, r.ends = buffer, append(r.ends, len(buffer)); len(r.ends) < r.limit && len(buffer) < roundBytes {
		return nil
	}
	if err := r.wait(); err != nil {
		return err
	}
	round, underWay := r.cut(), make(chan error, 1)
	r.buffer, r.spare, r.ends, r.underWay = r.spare[:0], r.buffer, r.ends[:0], underWay
	go func() { underWay <- guard.Run(func() error { return r.send(round) }) }()
	return nil
}

func (r *rounds) cut() []client.Cells {
	round, start := make([]client.Cells, len(r.ends)), 0
	for i, end := range r.ends {
		round[i], start = r.buffer[start:end:end], end
	}
	return round
}

func (r *rounds) wait() error {
	if r.underWay == nil {
		return nil
	}
	defer func() { r.underWay = nil }()
	return <-r.underWay
}

// finish sends the last round, unless gathering ended in a failure. No call is under way when it returns.
func (r *rounds) finish(failure error) error {
	if err := cmp.Or(r.wait(), failure); err != nil || len(r.ends) == 0 {
		return err
	}
	return r.send(r.cut())
}

// eachRow visits rows that have all the table's fields. A row is valid until visit returns.
func (t *Table) eachRow(ctx context.Context, rows storage.Source, visit func(row []value.Value) error) error {
	schema, row := storage.Schema(t.definition.Fields), make([]value.Value, len(t.definition.Fields))
	return rows.Each(ctx, func(batch arrow.RecordBatch) error {
		if err := storage.CheckBatch(batch, schema); err != nil {
			return err
		}
		columns := batch.Columns()
		for r := range int(batch.NumRows()) {
			for c, column := range columns {
				row[c] = storage.ValueAt(column, r)
			}
			if err := visit(row); err != nil {
				return err
			}
		}
		return nil
	})
}

// asKeys views a round of row keys as texts, which last as long as the round.
func asKeys(round []client.Cells) []string {
	keys := make([]string, len(round))
	for i, key := range round {
		keys[i] = viewAsText(key)
	}
	return keys
}
