package query

import (
	"context"
	"fmt"
	"slices"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
)

// feedTarget stores what sources read.
type feedTarget struct{ engine *Engine }

func positionState(feedID int64) string { return fmt.Sprint("position/", feedID) }

func (t feedTarget) Position(ctx context.Context, feedID int64) (position []byte, err error) {
	err = t.engine.store.Do(ctx, txn.Options{}, func(statement *txn.Statement) error {
		position, err = statement.State(ctx, positionState(feedID))
		return err
	})
	return position, err
}

// Commit writes as the source's definer.
func (t feedTarget) Commit(ctx context.Context, feed *catalog.Feed, batch ingest.Batch) error {
	return t.engine.runAlone(ctx, "source "+feed.Label(), feed.Definer, feed.Database, func(x *execution) error {
		return x.storeBatch(feed, batch)
	})
}

func (x *execution) storeBatch(feed *catalog.Feed, batch ingest.Batch) error {
	if err := x.statement.Lock(x.ctx, feed.Into); err != nil {
		return err
	}
	table := x.statement.Catalog().TableByID(feed.Into)
	if table == nil || x.statement.Catalog().FeedByID(feed.ID) != feed {
		return sqlerr.New(sqlerr.Interrupted, "Source %s or its table has changed", feed.Label())
	}
	if err := x.engine.system.Require(feed.Definer, system.Insert, table.Database, table.Name); err != nil {
		return err
	}
	if err := x.engine.system.Require(feed.Definer, system.File, "", ""); err != nil {
		return err
	}
	var taken int64
	for _, c := range batch.Changes {
		if c.Action != ingest.Upsert || !fits(c, table) {
			return sqlerr.Unsupported("this change")
		}
		if _, err := x.writer(x.binder()).Add(x.ctx, table, c.Columns, c.Rows.Scan(), write.Upsert); err != nil {
			return err
		}
		taken += c.Rows.Rows
	}
	rejects, position, err := batch.Settle(taken, nil)
	if err != nil {
		return err
	}
	if err := x.storeRejects(feed, rejects); err != nil {
		return err
	}
	return x.statement.SetState(x.ctx, positionState(feed.ID), position)
}

// fits reports whether a batch was decoded for the table as it is now.
func fits(batch ingest.Change, table *catalog.Table) bool {
	return slices.EqualFunc(batch.Columns, batch.Rows.Fields, func(column int, field storage.Field) bool {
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
