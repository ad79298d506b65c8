package query

import (
	"context"
	"errors"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
)

// heldBytes bounds the rows that a stream has in memory at once: a snapshot, one commit, or a view that is compared.
const heldBytes = 64 << 20

var (
	errRebuilt  = errors.New("it was altered, emptied or rebuilt")
	errTooLarge = sqlerr.New(sqlerr.PacketTooLarge, "The rows take more than %d MB. Follow a materialized view of them, with no snapshot", heldBytes>>20)
)

// RowReader takes the changes of FollowRows. An error ends them.
type RowReader interface {
	// Ready is called when no later commit can be missed: at the start, and after Resync.
	Ready(columns []Column) error
	// Snapshot follows Ready, if it was asked for, with the rows that the changes apply to.
	Snapshot(rows [][]value.Value) error
	// Changed takes a net change. While there is none it is still called each second, with no rows.
	Changed(inserted, deleted [][]value.Value) error
	// Resync says that changes were left out.
	Resync(reason string) error
}

// FollowRows tells a reader how the rows that the session can read from a table or view change, until ctx ends.
func (s *Session) FollowRows(ctx context.Context, name syntax.ObjectName, snapshot bool, reader RowReader) error {
	ctx, done := s.beginStream(ctx, "Following "+name.Database+"."+name.Name)
	defer done()
	for {
		f := &follower{Session: s, query: syntax.SelectAll(&syntax.TableName{ObjectName: name}), reader: reader, snapshot: snapshot}
		err := f.run(ctx)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !errors.Is(err, errRebuilt) && !errors.Is(err, f.lost) {
			return err
		}
		if err := reader.Resync(err.Error()); err != nil {
			return err
		}
	}
}

// follower follows one definition of a relation. If that takes each row of one table by itself, as a masking view
// does, the table's deltas are run through it. Any other is computed again, and compared.
type follower struct {
	*Session
	query    *syntax.Query
	reader   RowReader
	snapshot bool

	watch   *txn.Watch
	watched Watched
	byRow   bool
	// rows is the last result, if it is compared.
	rows [][]value.Value
	// lost is why some changes could not be sent.
	lost error
}

func (f *follower) run(ctx context.Context) error {
	defer f.stopWatching()
	seen := f.engine.definitions()
	if err := f.start(ctx); err != nil {
		return err
	}
	for {
		err := awaitCommit(ctx, f.watch)
		news, latest := f.watch.Take(), f.engine.definitions()
		switch {
		case err != nil:
		case news.Lost != nil:
			f.lost, err = news.Lost, news.Lost
		case !f.byRow && f.watched.isTouchedBy(news):
			err = f.sendDifference(ctx)
		case latest != seen:
			err = f.rebind(ctx, func(*execution, *bind.Relation) error { return nil })
		}
		for i := 0; err == nil && i < len(news.Deltas); i++ {
			err = f.sendDelta(ctx, news.Deltas[i])
		}
		if seen = latest; err == nil {
			err = f.reader.Changed(nil, nil)
		}
		if err != nil {
			return err
		}
	}
}

func (f *follower) stopWatching() {
	if f.watch != nil {
		f.watch.Close()
	}
}

func (f *follower) start(ctx context.Context) error {
	var columns []Column
	err := f.withBound(ctx, f.query, func(x *execution, relation *bind.Relation, watched Watched) (err error) {
		if !watched.Live {
			return sqlerr.Unsupported("following HBase, files or system tables, which announce no changes; follow a materialized view")
		}
		f.stopWatching()
		scan := onlyScan(relation.Node)
		if f.byRow = scan != nil; f.byRow {
			f.watch, err = x.statement.WatchRows(ctx, x.statement.Catalog().TableByID(scan.Source.(*plan.Stored).TableID))
		} else {
			f.watch = f.engine.store.Watch()
			x.statement.ReleaseSnapshot()
		}
		if f.watched, columns = watched, resultColumns(relation); err == nil && (f.snapshot || !f.byRow) {
			f.rows, err = x.heldRows(relation.Node)
		}
		return err
	})
	if err == nil {
		err = f.reader.Ready(columns)
	}
	if err == nil && f.snapshot {
		err = f.reader.Snapshot(f.rows)
	}
	if f.byRow {
		f.rows = nil
	}
	return err
}

// onlyScan returns the scan of a stored table, if each row of node depends on one of its rows and nothing else.
func onlyScan(node plan.Node) *plan.Scan {
	varies := func(e plan.Expr) bool {
		call, isCall := e.(*plan.Call)
		_, isSubquery := e.(*plan.Subquery)
		return isSubquery || isCall && call.Varies != plan.Pure
	}
	switch n := node.(type) {
	case *plan.Scan:
		if _, stored := n.Source.(*plan.Stored); stored {
			return n
		}
	case *plan.Filter, *plan.Project, *plan.Sort:
		if !slices.ContainsFunc(plan.Expressions(n), func(e plan.Expr) bool { return plan.Contains(e, varies) }) {
			return onlyScan(plan.Inputs(n)[0])
		}
	}
	return nil
}

// rebind checks privileges again. Nothing is sent from inside use, since a slow reader would keep its snapshot open.
func (f *follower) rebind(ctx context.Context, use func(*execution, *bind.Relation) error) error {
	return f.withBound(ctx, f.query, func(x *execution, relation *bind.Relation, watched Watched) error {
		if !watched.isLike(f.watched) {
			return errRebuilt
		}
		return use(x, relation)
	})
}

func (f *follower) sendDifference(ctx context.Context) error {
	before := f.rows
	err := f.rebind(ctx, func(x *execution, relation *bind.Relation) (err error) {
		f.rows, err = x.heldRows(relation.Node)
		return err
	})
	if err != nil {
		return err
	}
	defer pause(ctx)
	return f.reader.Changed(netOf(f.rows, before))
}

func (f *follower) sendDelta(ctx context.Context, delta *txn.Delta) error {
	var sides [2][][]value.Value
	for i, batches := range [][]arrow.RecordBatch{delta.Added, delta.Removed} {
		if len(batches) == 0 {
			continue
		}
		err := f.rebind(ctx, func(x *execution, relation *bind.Relation) (err error) {
			scan := onlyScan(relation.Node)
			if scan == nil {
				return errRebuilt
			}
			scan.Source = sourceOfBatches(storage.FieldsOf(scan.Columns), batches).Scan().Source
			sides[i], err = x.heldRows(relation.Node)
			return err
		})
		if err != nil {
			if errors.Is(err, errTooLarge) {
				f.lost = errors.New("one transaction changed too many rows to send")
				return f.lost
			}
			return err
		}
	}
	return f.reader.Changed(netOf(sides[0], sides[1]))
}

func sourceOfBatches(fields []storage.Field, batches []arrow.RecordBatch) storage.Source {
	return storage.Source{Fields: fields, Ordered: true, Splits: []storage.Split{func(_ context.Context, emit storage.Emit) (err error) {
		for i := 0; err == nil && i < len(batches); i++ {
			err = emit(batches[i])
		}
		return err
	}}}
}

func (x *execution) heldRows(node plan.Node) (rows [][]value.Value, err error) {
	const valueBytes = 56
	size := 0
	err = x.statement.Each(x.ctx, node, func(batch arrow.RecordBatch) error {
		for _, column := range batch.Columns() {
			size += int(column.Data().SizeInBytes()) + valueBytes*column.Len()
		}
		if size > heldBytes {
			return errTooLarge
		}
		rows = storage.CopyRows(rows, batch)
		return nil
	})
	return rows, err
}
