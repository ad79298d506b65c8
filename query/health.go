package query

import (
	"context"
	"errors"
	"log/slog"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/query/results"
	"bourse/txn"
	"bourse/view"
)

// Ready says why the engine cannot take writes, in words that anyone may read, or returns nil.
func (e *Engine) Ready(ctx context.Context) error {
	if e.store.RequireRoom(0) != nil {
		return errors.New("the data directory has no room")
	}
	if e.metering.flushFailure.Load() != nil {
		return errors.New("the data directory cannot be written")
	}
	// After a fault in writing its file, DuckDB refuses even to read.
	err := e.store.Do(ctx, txn.Options{}, func(statement *txn.Statement) error {
		_, err := statement.State(ctx, accountsState)
		return err
	})
	if err != nil {
		slog.Debug("not ready", "error", err)
		return errors.New("the database does not answer")
	}
	return nil
}

// Health is the engine's state, for monitoring.
type Health struct {
	// Sessions counts those that are open, and Running those in a statement.
	Sessions, Running int
	DataBytes         int64
	Commits           uint64
	Results           results.Stats
	Sources           []SourceHealth
	Views             []ViewHealth
}

// SourceHealth is one source's progress.
type SourceHealth struct {
	Database, Name string
	ingest.Status
}

// ViewHealth is the last batch of a materialized view or a cube. It is zero if there has been none since the start.
type ViewHealth struct {
	Database, Name string
	view.Batch
	// Failing is set if its last timed refresh failed.
	Failing bool
}

// Health runs no query, so it answers however busy the engine is.
func (e *Engine) Health() Health {
	processes, snapshot := e.processes(), e.store.Catalog()
	health := Health{Sessions: len(processes), DataBytes: e.store.Size(), Commits: e.store.Commits(), Results: e.results.Stats()}
	for _, process := range processes {
		if process.Command == "Query" {
			health.Running++
		}
	}
	for _, feed := range snapshot.Feeds() {
		health.Sources = append(health.Sources, SourceHealth{feed.Database, feed.Name, e.feeds.Status(feed.ID)})
	}
	for _, table := range snapshot.Tables() {
		if table.Kind == catalog.Materialized || table.Kind == catalog.Cube {
			last, _ := e.views.Last(table.ID)
			health.Views = append(health.Views, ViewHealth{table.Database, table.Name, last, e.timed.last(table.ID).failure != nil})
		}
	}
	return health
}
