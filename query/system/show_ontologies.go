package system

import (
	"strings"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/sqlerr"
)

// OntologySource returns what follows FROM in an ontology's definition.
func OntologySource(o *catalog.Ontology) string { return strings.Join(mapped(o.From, quoteText), ", ") }

func (s show) ontologies() (*Result, error) {
	if err := s.session.require(Select, ontology.Database, "ontologies"); err != nil {
		return nil, err
	}
	result := newResult("Name:64!,Triples:bigint!")
	for _, o := range s.world.Catalog.Ontologies() {
		result.Rows = append(result.Rows, row{text(o.Name), number(o.Triples)})
	}
	return s.filter(result)
}

func (s show) createOntology() (*Result, error) {
	_, name := s.qualifiedName()
	if err := s.session.require(Select, ontology.Database, "ontologies"); err != nil {
		return nil, err
	}
	o := s.world.Catalog.Ontology(name)
	if o == nil {
		return nil, sqlerr.New(sqlerr.DoesNotExist, "ONTOLOGY %s does not exist", name)
	}
	definition := "CREATE ONTOLOGY " + s.session.quoter().name(o.Name) + " FROM " + OntologySource(o)
	return newResult("Ontology:64!,Create Ontology:text!", texts(o.Name, definition)), s.finish()
}
