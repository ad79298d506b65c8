// Package outlet turns the changes of views into alerts, cross-checks and deliveries to sinks. Each outlet owns a hidden
// materialized view, and records that view's net change in the transaction that made it, so none is lost or made up.
package outlet

import (
	"context"
	"time"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/txn"
)

// Keeper writes outlets' tables inside one statement, which has locked them.
type Keeper struct {
	Statement *txn.Statement
	// Maintain carries a change to an alert or a crosscheck on to what reads it.
	Maintain func(ctx context.Context, changes ...txn.Change) error
}

var momentType = value.Type{Kind: value.Timestamp, Scale: 6}

// FiredAt is the last column of an alert or a crosscheck.
var FiredAt = catalog.Column{Name: "fired_at", Type: momentType, NotNull: true}

// Watches implements view.Observer.
func (k Keeper) Watches(table *catalog.Table) bool {
	return table.IsHidden() && (table.Role == catalog.Alert || table.Role == catalog.Crosscheck || table.Role == catalog.Sink)
}

// Changed implements view.Observer.
func (k Keeper) Changed(ctx context.Context, change txn.Change) error {
	return k.record(ctx, change.Table, shown(change.Table, change.Added()), shown(change.Table, change.Removed()))
}

// Rebuilt implements view.Observer.
func (k Keeper) Rebuilt(ctx context.Context, old, fresh *catalog.Table) error {
	return k.record(ctx, fresh, shown(fresh, fresh.Scan()), shown(old, old.Scan()))
}

// Start records the rows that a new outlet's view has, unless its options say not to.
func (k Keeper) Start(ctx context.Context, view *catalog.Table) error {
	if !takesSnapshot(k.Statement.Catalog().TableByID(view.Owner).Outlet.Options) {
		return nil
	}
	return k.record(ctx, view, shown(view, view.Scan()), nil)
}

func (k Keeper) record(ctx context.Context, view *catalog.Table, added, removed plan.Node) error {
	net, err := NetChange(ctx, k.Statement, added, removed)
	if err != nil || net.Gained.Rows+net.Lost.Rows == 0 {
		return err
	}
	switch owner := k.Statement.Catalog().TableByID(view.Owner); owner.Role {
	case catalog.Sink:
		if SendsPairs(owner.Outlet.Options) {
			return k.enqueuePairs(ctx, owner, view, net)
		}
		return k.enqueue(ctx, owner, net)
	case catalog.Crosscheck:
		return k.compare(ctx, owner, net)
	default:
		return k.write(ctx, owner, extended(net.Gained, moment(time.Now())), storage.Source{})
	}
}

// write adds a plan of a table's Fields, if it is not nil, and removes some of the table's rows.
func (k Keeper) write(ctx context.Context, table *catalog.Table, added plan.Node, deleted storage.Source) (err error) {
	change := txn.Change{Table: table, Deleted: deleted}
	if added != nil {
		if change.Inserted, err = k.Statement.NewRows(ctx, table, added); err != nil {
			return err
		}
	}
	if err := k.Statement.Apply(ctx, change); err != nil || table.IsHidden() {
		return err
	}
	return k.Maintain(ctx, change)
}

// extended returns a plan of rows, in order, with constants after their fields. It is nil if there are no rows.
func extended(rows storage.Source, constants ...plan.Expr) plan.Node {
	if rows.Rows == 0 {
		return nil
	}
	rows.Ordered = true
	return plan.Extend(rows.Scan(), named(constants...)...)
}

func moment(t time.Time) plan.Expr { return plan.NewLiteral(value.OfInt(t.UnixMicro()), momentType) }
