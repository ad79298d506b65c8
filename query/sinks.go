package query

import (
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/catalog"
	"bourse/outlet"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/query/write"
	"bourse/secret"
	"bourse/sqlerr"
	"bourse/storage"
)

func (x *execution) createSink(s *syntax.CreateSink) error {
	sink, err := x.definer().NewSink(x.ctx, s.Name)
	if err != nil {
		return x.excuseTaken(err, s.IfNotExists)
	}
	sink.Outlet = &catalog.Outlet{Target: s.Target, Options: s.Options, Identity: outlet.NewIdentity()}
	if s.Target == outlet.IntoTable {
		into, err := x.definer().LockedTarget(x.ctx, s.Table)
		if err != nil {
			return err
		}
		sink.Outlet.Into = into.ID
	}
	database, err := x.binder().Qualified(s.From)
	if err != nil {
		return err
	}
	watched, err := x.watch(sink, "SELECT * FROM "+system.QuoteName(database)+"."+system.QuoteName(s.From.Name))
	if err != nil {
		return err
	}
	snapshot := x.statement.Catalog()
	sink.Outlet.From, sink.Columns = snapshot.Table(database, s.From.Name).ID, outlet.OutboxColumns(watched.Columns)
	if outlet.SendsPairs(s.Options) {
		sink.Columns = outlet.PairColumns()
	}
	for _, read := range watched.Definition.Reads {
		if s.Target == outlet.IntoTable && snapshot.Reaches(sink.Outlet.Into, read) {
			return sqlerr.New(sqlerr.WrongArguments, "The sink would feed itself: '%s' depends on '%s'", s.From.Name, s.Table.Name)
		}
	}
	if err := x.checkSink(sink); err != nil {
		return err
	}
	return x.openOutlet(watched, sink)
}

// checkSink says what is wrong with a sink whose definer is the session's account.
func (x *execution) checkSink(sink *catalog.Table) error {
	if outlet.SendsPairs(sink.Outlet.Options) {
		if err := outlet.CheckPairs(x.statement.Catalog(), sink); err != nil {
			return err
		}
	}
	if sink.Outlet.Target != outlet.IntoTable {
		return cmp.Or(x.requireToReachOut(sink), secret.ScrubError(x.engine.outlets.Check(sink), sink.Outlet.Options))
	}
	table := x.statement.Catalog().TableByID(sink.Outlet.Into)
	mapping, err := outlet.NewMapping(sink, table)
	if err != nil {
		return err
	}
	for _, name := range mapping.Unmatched {
		x.warned.warn(sqlerr.New(sqlerr.WrongArguments, "The sink leaves out the column '%s', which '%s' does not take", name, table.Label()))
	}
	return x.requireSinkWrite(table, mapping)
}

func (x *execution) requireSinkWrite(table *catalog.Table, mapping *outlet.Mapping) error {
	needed := system.Insert | system.Update | system.Delete
	if mapping.Logs && table.PrimaryKey() == nil {
		needed = system.Insert
	}
	return x.binder().Require(needed, table.Database, table.Name)
}

func (x *execution) alterSink(s *syntax.AlterSink) error {
	old, err := x.definer().LockedSink(x.ctx, s.Name)
	if err != nil {
		return err
	}
	sink, settings := new(*old), new(*old.Outlet)
	if sink.Outlet = settings; s.Pause || s.Resume {
		settings.Paused = s.Pause
		return x.statement.PutTable(x.ctx, sink)
	}
	if err := secret.RequireAgain(old.Outlet.Options, s.Options); err != nil && old.Outlet.Query.Definer != x.login.Account {
		return err
	}
	settings.Options = map[string]string{}
	maps.Copy(settings.Options, old.Outlet.Options)
	maps.Copy(settings.Options, s.Options)
	maps.DeleteFunc(settings.Options, func(_, text string) bool { return text == "" })
	if outlet.SendsPairs(settings.Options) != outlet.SendsPairs(old.Outlet.Options) {
		return sqlerr.New(sqlerr.WrongArguments, "A sink cannot change to or from the format 'hfo'. Drop it and create it again")
	}
	// Whoever says where the rows go must be able to read them.
	settings.Query = new(*settings.Query)
	settings.Query.Definer = x.login.Account
	if err := cmp.Or(x.authorizeSink(sink), x.checkSink(sink)); err != nil {
		return err
	}
	return x.statement.PutTable(x.ctx, sink)
}

// authorizeSink fails if a sink's definer may not read what it follows.
func (x *execution) authorizeSink(sink *catalog.Table) error {
	binder := x.binder().ForMaintained(sink.Outlet.Query)
	binder.Unchecked = false
	_, err := binder.Maintained(&catalog.Table{Definition: sink.Outlet.Query})
	return cmp.Or(err, x.requireToReachOut(sink))
}

// requireToReachOut fails if a sink leaves the server, and the account that runs it may not.
func (x *execution) requireToReachOut(sink *catalog.Table) error {
	if sink.Role != catalog.Sink || sink.Outlet.Target == outlet.IntoTable {
		return nil
	}
	return x.binder().Require(system.File, "", "")
}

func (e *Engine) runOutlet(ctx context.Context, table *catalog.Table, work func(outlet.Turn) error) error {
	return e.runAlone(ctx, table.Role+" "+table.Label(), table.Outlet.Query.Definer, table.Database, func(x *execution) error {
		return work(outlet.Turn{Keeper: keeperOf(x.maintainer()), Authorize: func() error { return x.authorizeSink(table) }, Store: x.storeDelivery})
	})
}

func (x *execution) storeDelivery(table *catalog.Table, delivery outlet.Delivery) error {
	if err := x.requireSinkWrite(table, delivery.Mapping); err != nil {
		return err
	}
	binder := x.binder()
	binder.Builtins = new(*binder.Builtins)
	binder.Builtins.Zone = time.UTC // as the rows are
	follower, err := x.writer(binder).Follow(x.ctx, table)
	if err != nil {
		return err
	}
	var refused error
	feed := func(rows storage.Source) write.Feed {
		return write.Feed{Columns: delivery.Columns, Rows: rows, Refuse: func(_ int, fault error) { refused = cmp.Or(refused, fault) }}
	}
	if err := follower.Remove(x.ctx, feed(delivery.Deleted)); err != nil {
		return err
	}
	if err := follower.Load(x.ctx, feed(delivery.Added)); err != nil {
		return err
	}
	err = follower.Flush(x.ctx)
	return cmp.Or(err, refused)
}

var sinkColumns = []catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "kind", Type: nameType},
	{Name: "source", Type: labelType}, {Name: "state", Type: nameType}, {Name: "delivered", Type: value.BigInt},
	{Name: "pending", Type: value.BigInt}, {Name: "lag_seconds", Type: value.DecimalType(14, 3)},
	{Name: "last_error", Type: value.LongText}, {Name: "last_error_at", Type: momentType},
}

func (x *execution) sinkRows() (rows [][]value.Value) {
	snapshot := x.statement.Catalog()
	for _, sink := range snapshot.Outlets(catalog.Sink) {
		from := snapshot.TableByID(sink.Outlet.From)
		if from == nil || !x.may(system.Select, from.Database, from.Name) {
			continue
		}
		failure, state := x.engine.outlets.LastFailure(sink.ID), "running"
		if sink.Outlet.Paused {
			state = "paused"
		} else if failure.Current {
			state = "error"
		}
		progress, err := outlet.ProgressOf(x.ctx, x.statement, sink)
		unknown := err != nil // It was dropped just now, or made after the transaction began.
		rows = append(rows, []value.Value{
			value.OfText(sink.Database), value.OfText(sink.Name), value.OfText(sink.Outlet.Target), value.OfText(from.Label()),
			value.OfText(state), {Int: progress.Delivered, Null: unknown}, {Int: progress.Pending, Null: unknown},
			{Decimal: decimal128.FromI64(progress.Lag.Milliseconds()), Null: unknown}, textOrNull(failure.Text), momentOrNull(failure.At),
		})
	}
	return rows
}
