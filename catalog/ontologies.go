package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"bourse/catalog/ontology"
	"bourse/sqlerr"
)

// Ontology is what CREATE ONTOLOGY makes. It belongs to the server, and to no database.
type Ontology struct {
	ID   int64  `json:"id"`
	Name string `json:"name"`
	// From has the paths as they were written.
	From    []string  `json:"from"`
	Created time.Time `json:"created"`
	ontology.Content
}

// ontologies is a list, oldest first, and the HFO that it makes. It never changes, so snapshots share it.
type ontologies struct {
	all []*Ontology
	hfo func() (*ontology.HFO, error)
}

func newOntologies(all []*Ontology) ontologies {
	slices.SortFunc(all, func(a, b *Ontology) int { return cmp.Compare(a.ID, b.ID) })
	return ontologies{all, sync.OnceValues(func() (h *ontology.HFO, fault error) {
		h = ontology.Shipped()
		for _, o := range all {
			for _, e := range o.Extensions {
				if extended, err := h.Extend(o.Name, e.Text); err == nil {
					h = extended
				} else if fault == nil {
					fault = sqlerr.New(sqlerr.WrongArguments, "'%s' of the ontology '%s' does not fit the HFO: %v", e.Path, o.Name, err)
				}
			}
		}
		return h, fault
	})}
}

// HFO returns the shipped ontology with the extensions that users have loaded.
func (s *Snapshot) HFO() *ontology.HFO {
	if s.ontologies.hfo == nil {
		return ontology.Shipped()
	}
	h, _ := s.ontologies.hfo()
	return h
}

// CheckHFO names the first extension that HFO has to leave out.
func (s *Snapshot) CheckHFO() (err error) {
	if s.ontologies.hfo != nil {
		_, err = s.ontologies.hfo()
	}
	return err
}

// Ontologies returns those that users have loaded, oldest first.
func (s *Snapshot) Ontologies() []*Ontology { return slices.Clone(s.ontologies.all) }

// Ontology returns the ontology of that name, or nil.
func (s *Snapshot) Ontology(name string) *Ontology {
	return s.ontologyWhere(func(o *Ontology) bool { return strings.EqualFold(o.Name, name) })
}

// OntologyByID returns the ontology with that ID, or nil.
func (s *Snapshot) OntologyByID(id int64) *Ontology {
	return s.ontologyWhere(func(o *Ontology) bool { return o.ID == id })
}

func (s *Snapshot) ontologyWhere(wanted func(*Ontology) bool) *Ontology {
	if i := slices.IndexFunc(s.ontologies.all, wanted); i >= 0 {
		return s.ontologies.all[i]
	}
	return nil
}

// PutOntology adds an ontology, or replaces the one with its ID.
func (s *Snapshot) PutOntology(o *Ontology) {
	s.RemoveOntology(o.ID)
	s.ontologies = newOntologies(append(s.Ontologies(), o))
}

// RemoveOntology removes an ontology, if it is there.
func (s *Snapshot) RemoveOntology(id int64) {
	s.ontologies = newOntologies(slices.DeleteFunc(s.Ontologies(), func(o *Ontology) bool { return o.ID == id }))
}
