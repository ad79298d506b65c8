package txn

import (
	"context"

	"bourse/catalog"
)

// PutOntology adds or replaces an ontology when the statement commits. The database that holds the warehouse is locked.
func (s *Statement) PutOntology(ctx context.Context, o *catalog.Ontology) error {
	return s.edit(ctx, edit{object: object{Ontology: o}})
}

// RemoveOntology removes an ontology when the statement commits, under the same lock.
func (s *Statement) RemoveOntology(ctx context.Context, o *catalog.Ontology) error {
	return s.edit(ctx, edit{object: object{Ontology: o}, remove: true})
}
