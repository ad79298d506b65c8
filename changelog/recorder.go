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
	spool.UseMemory()
	columns, now, seq := strings.Join(layout.Names, ","), time.Now(), last
	store := func(c chunk) error {
		builder := storage.NewBuilder(log.Fields())
		builder.Append(
			value.OfText(ontology.Database), value.OfText(change.Table.Dataset), value.OfText(c.system), value.OfText(c.action), value.OfInt(seq+1),
			value.OfInt(seq+c.pairs), value.OfInt(now.UnixMicro()), value.OfText(columns), value.OfText(c.body),
		)
		seq += c.pairs
		return spool.Append(number(builder.Batch()))
	}
	for _, sides := range [][2]storage.Source{{change.Deleted, {}}, {change.Before, change.After}, {{}, change.Inserted}} {
		if err := layout.chunks(ctx, s, sides[0], sides[1], store); err != nil {
			return err
		}
	}
	if seq == last {
		return nil
	}
	logged := txn.Change{Table: log, Inserted: spool.Source()}
	if err := s.Apply(ctx, logged); err != nil {
		return err
	}
	if err := s.SetState(ctx, lastSeqState, strconv.AppendInt(nil, seq, 10)); err != nil {
		return err
	}
	return r.Maintain(ctx, logged)
}
