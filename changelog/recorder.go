package changelog

import (
	"context"
	"strconv"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// lastSeqState names the number of the last pair. It commits with the log, under the log's lock, which the writer of any
// dataset holds. So numbers have no gaps, and become visible in their order.
const lastSeqState = "hfo_changes/last"

// chunkBytes is where a chunk ends. A reader decodes whole chunks.
const chunkBytes = 128 << 10

// Recorder is the view.Observer that logs the changes of the warehouse's tables.
type Recorder struct {
	Statement *txn.Statement
	// Maintain carries the log's new rows on to what reads it.
	Maintain func(ctx context.Context, changes ...txn.Change) error
}

// Watches implements view.Observer.
func (Recorder) Watches(table *catalog.Table) bool { return table.Dataset != "" }

// Rebuilt implements view.Observer. A dataset is no view, and so is never rebuilt.
func (Recorder) Rebuilt(context.Context, *catalog.Table, *catalog.Table) error { return nil }

func lastSeq(ctx context.Context, statement *txn.Statement) (int64, error) {
	state, err := statement.State(ctx, lastSeqState)
	if state == nil {
		return 0, err
	}
	return strconv.ParseInt(string(state), 10, 64)
}

// Changed implements view.Observer.
func (r Recorder) Changed(ctx context.Context, change txn.Change) error {
	s, log := r.Statement, r.Statement.Catalog().ChangeLog()
	last, err := lastSeq(ctx, s)
	if err != nil {
		return err
	}
	number, err := s.Numberer(ctx, log)
	if err != nil {
		return err
	}
	layout, spool := NewLayout(s.Catalog(), change.Table, change.Table.ColumnNamed(RowColumn)), s.NewSpool(log.RowFields())
	w := &chunker{dataset: change.Table.Dataset, columns: strings.Join(layout.Names, ","), now: time.Now(), written: last, seq: last}
	w.emit = func(chunk []value.Value) error {
		builder := storage.NewBuilder(log.Fields())
		builder.Append(chunk...)
		return spool.Append(number(builder.Batch()))
	}
	for _, sides := range [][2]storage.Source{{change.Deleted, {}}, {change.Before, change.After}, {{}, change.Inserted}} {
		if sides[0].Rows+sides[1].Rows == 0 {
			continue
		}
		if err := layout.Compare(ctx, s, sides[0], sides[1], w.add); err != nil {
			return err
		}
	}
	if err := w.flush(); err != nil || w.seq == last {
		return err
	}
	logged := txn.Change{Table: log, Inserted: spool.Source()}
	if err := s.Apply(ctx, logged); err != nil {
		return err
	}
	if err := s.SetState(ctx, lastSeqState, strconv.AppendInt(nil, w.seq, 10)); err != nil {
		return err
	}
	return r.Maintain(ctx, logged)
}

// chunker cuts the changes of one dataset into rows of the log.
type chunker struct {
	dataset, columns string
	now              time.Time
	emit             func(chunk []value.Value) error

	action, system string
	body           body
	// written is the last pair of the chunks before this one, and seq the last of all.
	written, seq int64
}

func (w *chunker) add(r *Row) error {
	if r.Action != w.action || r.System != w.system || len(w.body.bytes) >= chunkBytes {
		if err := w.flush(); err != nil {
			return err
		}
		w.action, w.system = r.Action, strings.Clone(r.System)
	}
	w.seq += w.body.add(r)
	return nil
}

func (w *chunker) flush() error {
	if w.seq == w.written {
		return nil
	}
	chunk := []value.Value{
		value.OfText(ontology.Database), value.OfText(w.dataset), value.OfText(w.system), value.OfText(w.action), value.OfInt(w.written + 1),
		value.OfInt(w.seq), value.OfInt(w.now.UnixMicro()), value.OfText(w.columns), value.OfText(string(w.body.bytes)),
	}
	w.written, w.body.bytes = w.seq, w.body.bytes[:0]
	return w.emit(chunk)
}
