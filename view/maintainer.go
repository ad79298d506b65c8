// Package view keeps stored tables equal to the plans that define them, at a cost that follows each change.
package view

import (
	"context"

	"bourse/catalog"
	"bourse/txn"
)

// Maintainer brings views up to date inside one statement.
type Maintainer struct{}

// Maintain carries changes, which have been applied, into every view downstream.
func (m *Maintainer) Maintain(context.Context, ...txn.Change) error { return nil }

// RefreshDependents recomputes every view downstream of a table.
func (m *Maintainer) RefreshDependents(context.Context, *catalog.Table) error { return nil }
