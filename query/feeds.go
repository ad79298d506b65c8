package query

import (
	"context"
	"maps"
	"slices"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/pace"
	"bourse/plan/value"
	"bourse/query/define"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
)

// feedTarget stores what sources read.
type feedTarget struct{ engine *Engine }

func (t feedTarget) Position(ctx context.Context, feedID int64) (position []byte, err error) {
	err = t.engine.store.Do(ctx, txn.Options{}, func(statement *txn.Statement) error {
		position, err = statement.State(ctx, txn.PositionState(feedID))
		return err
	})
	return position, err
}

// Commit writes as the source's definer. It tries in bulk first, and row by row if a row is refused.
func (t feedTarget) Commit(ctx context.Context, feed *catalog.Feed, batch ingest.Batch) error {
	if err := t.engine.store.RequireRoom(batch.Bytes); err != nil {
		return err
	}
	defer pace.Hurry()()
	store := func(upsert upserter) error {
		return t.engine.runAlone(ctx, "source "+feed.Label(), feed.Definer, feed.Database, func(x *execution) error {
			return x.storeBatch(feed, batch, upsert)
		})
	}
	err := store((*write.Follower).Load)
	if sqlerr.BlamesRow(err) {
		return store((*write.Follower).Upsert)
	}
	return err
}

type upserter func(*write.Follower, context.Context, write.Feed) error

func (x *execution) storeBatch(feed *catalog.Feed, batch ingest.Batch, upsert upserter) error {
	followers, err := x.followers(feed, batch)
	if err != nil {
		return err
	}
	var refused []ingest.Fault
	for _, change := range batch.Changes {
		follower := followers[change.Table.ID]
		rows := write.Feed{Columns: change.Columns, Rows: change.Rows, Refuse: func(row int, fault error) {
			refused = append(refused, ingest.Fault{Record: change.RecordOf(row), Err: fault})
		}}
		switch change.Action {
		case ingest.Upsert:
			err = upsert(follower, x.ctx, rows)
		case ingest.Update:
			err = follower.Update(x.ctx, rows)
		case ingest.Delete:
			err = follower.Remove(x.ctx, rows)
		case ingest.Truncate:
			err = follower.Truncate(x.ctx)
		case ingest.Mirror:
			err = follower.Mirror(x.ctx, rows, batch.Kept)
		}
		if err != nil {
			return err
		}
	}
	var taken int64
	for _, id := range slices.Sorted(maps.Keys(followers)) {
		if err := followers[id].Flush(x.ctx); err != nil {
			return err
		}
		taken += followers[id].Taken
	}
	if err := x.settleMappings(); err != nil { // Rows that are only tried must reach the cubes on datasets too.
		return err
	}
	rejects, position, err := batch.Settle(taken, refused)
	if err != nil {
		return err
	}
	if err := x.storeRejects(feed, rejects); err != nil {
		return err
	}
	return x.statement.SetState(x.ctx, txn.PositionState(feed.ID), position)
}

// followers locks a feed's tables, checks that it may still write them, and returns a follower for each that changes.
func (x *execution) followers(feed *catalog.Feed, batch ingest.Batch) (map[int64]*write.Follower, error) {
	if err := x.statement.LockToFeed(x.ctx, feed.Targets()...); err != nil {
		return nil, err
	}
	snapshot, binder := x.statement.Catalog(), x.binder()
	stale := sqlerr.New(sqlerr.Interrupted, "Source %s or its table has changed", feed.Label())
	if snapshot.FeedByID(feed.ID) != feed || slices.Contains(snapshot.FedBy(feed), nil) {
		return nil, stale
	}
	require := func(privilege system.Privilege, database, table string) error {
		return x.engine.system.Require(feed.Definer, privilege, database, table)
	}
	removes := slices.ContainsFunc(batch.Changes, func(c ingest.Change) bool { return c.Action != ingest.Upsert })
	if err := define.RequireToFeed(require, feed, snapshot.FedBy(feed), removes); err != nil {
		return nil, err
	}
	followers := map[int64]*write.Follower{}
	for _, change := range batch.Changes {
		table := snapshot.TableByID(change.Table.ID)
		if !slices.Contains(feed.Targets(), change.Table.ID) || !fits(change, table) {
			return nil, stale
		}
		if followers[table.ID] != nil {
			continue
		}
		follower, err := x.writer(binder).Follow(x.ctx, table)
		if err != nil {
			return nil, err
		}
		followers[table.ID] = follower
	}
	return followers, nil
}

// fits reports whether a change was decoded for the table as it is now.
func fits(change ingest.Change, table *catalog.Table) bool {
	return slices.EqualFunc(change.Columns, change.Rows.Fields, func(column int, field storage.Field) bool {
		return column < len(table.Columns) && table.Columns[column].Name == field.Name && table.Columns[column].Type.Equal(field.Type)
	})
}

// storeRejects takes no lock: it only appends, and no view may read the table.
func (x *execution) storeRejects(feed *catalog.Feed, rejects []ingest.Reject) error {
	if len(rejects) == 0 {
		return nil
	}
	table := x.statement.Catalog().Table(ownDatabase, rejectsTable.Name)
	rows := make([][]value.Value, len(rejects))
	for i, reject := range rejects {
		rows[i] = []value.Value{
			value.OfText(feed.Database), value.OfText(feed.Name), momentOrNull(x.started), textOrNull(reject.Place),
			value.OfText(reject.Record), textOrNull(reject.Reason), value.OfInt(feed.Into),
		}
	}
	inserted, err := x.statement.NewRows(x.ctx, table, storage.FromRows(table.Fields(), rows).Scan())
	if err != nil {
		return err
	}
	return x.statement.Apply(x.ctx, txn.Change{Table: table, Inserted: inserted})
}
