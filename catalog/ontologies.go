package catalog

import "bourse/catalog/ontology"

// HFO returns the shipped ontology with the extensions that users have loaded.
func (s *Snapshot) HFO() *ontology.HFO { return ontology.Shipped() }
