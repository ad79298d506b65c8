package txn

import (
	"context"

	"bourse/catalog"
	"bourse/sqlerr"
)

// PutEvent adds an event, or replaces the locked one with its ID, when the statement commits.
func (s *Statement) PutEvent(ctx context.Context, e *catalog.Event) error {
	return s.edit(ctx, edit{object: object{Event: e}})
}

// RemoveEvent removes a locked event when the statement commits.
func (s *Statement) RemoveEvent(ctx context.Context, e *catalog.Event) error {
	return s.edit(ctx, edit{object: object{Event: e}, remove: true})
}

func (e edit) applyEvent(to *catalog.Snapshot) error {
	if e.remove {
		to.RemoveEvent(e.Event.ID)
		return nil
	}
	if other := to.Event(e.Event.Database, e.Event.Name); other != nil && other.ID != e.Event.ID {
		return sqlerr.New(sqlerr.EventExists, "Event '%s' already exists", e.Event.Name)
	}
	to.PutEvent(e.Event)
	return to.RequireDatabase(e.Event.Database)
}
