package outlet

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/txn"
)

const identityLength = 16

// NewIdentity returns a start for the IDs of a sink's changes that no other sink anywhere has.
func NewIdentity() string { return strings.ToLower(rand.Text()[:identityLength]) }

// changeID names a sink's change of that number.
func changeID(sink *catalog.Outlet, number int64) string {
	identity := sink.Identity
	for _, renewal := range sink.Renewals {
		if number > renewal.After {
			identity = renewal.Identity
		}
	}
	return fmt.Sprint(identity, "-", number)
}

// RenewSinks gives a new identity to the changes that sinks record from now on. The server that was backed up may have
// sent other changes under the same numbers, and a receiver that drops the IDs that it has seen would lose these.
func RenewSinks(ctx context.Context, statement *txn.Statement) error {
	for _, sink := range statement.Catalog().Outlets(catalog.Sink) {
		progress, err := ProgressOf(ctx, statement, sink)
		if err != nil {
			return err
		}
		renewed, outlet := *sink, *sink.Outlet
		renewal := catalog.Renewal{After: progress.Delivered + progress.Pending, Identity: NewIdentity()}
		outlet.Renewals, renewed.Outlet = append(slices.Clone(outlet.Renewals), renewal), &outlet
		if err := statement.PutTable(ctx, &renewed); err != nil {
			return err
		}
	}
	return nil
}
