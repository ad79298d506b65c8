package describe

import (
	"slices"
	"strings"

	"bourse/catalog/ontology"
	"bourse/catalog/ontology/rdf"
	"bourse/plan/value"
	"bourse/query/system"
)

// localIRI begins the IRIs of the HFO's own datasets and columns.
const localIRI = "urn:bourse:hfo:"

func (r Reader) ontologies() ([]row, error) {
	rows := []row{append(texts(ontology.ShippedName, ""), count(0), count(0), value.NullValue)}
	for _, o := range r.Catalog.Ontologies() {
		rows = append(rows, append(texts(o.Name, system.OntologySource(o)),
			count(len(o.Files)+len(o.Extensions)), count(o.Triples), value.OfInt(o.Created.UnixMicro())))
	}
	return rows, nil
}

func (r Reader) files() (rows []row, _ error) {
	for _, o := range r.Catalog.Ontologies() {
		for _, f := range o.Files {
			rows = append(rows, append(texts(o.Name, f.Path, f.IRI), count(f.Triples), count(f.Imports), count(f.Restrictions)))
		}
		for _, e := range o.Extensions {
			rows = append(rows, append(texts(o.Name, e.Path, ""), count(0), count(0), count(0)))
		}
	}
	return rows, nil
}

func (r Reader) eachGraph(visit func(name string, g *rdf.Graph)) error {
	for _, o := range r.Catalog.Ontologies() {
		g, err := rdf.Unpack(o.Graph)
		if err != nil {
			return err
		}
		visit(o.Name, g)
	}
	return nil
}

func (r Reader) eachTerm(visit func(name string, t rdf.Term)) error {
	return r.eachGraph(func(name string, g *rdf.Graph) {
		for _, t := range g.Terms() {
			visit(name, t)
		}
	})
}

func (r Reader) triples() (rows []row, _ error) {
	err := r.eachGraph(func(name string, g *rdf.Graph) {
		for i, t := range g.Triples {
			kind := "iri"
			if t.Literal {
				kind = "literal"
			} else if rdf.IsBlank(t.Object) {
				kind = "blank"
			}
			rows = append(rows, slices.Concat(texts(name, t.Subject, t.Predicate), row{value.OfText(t.Object)},
				texts(kind, t.Language, t.Datatype, g.Files[g.Origins[i]].Path)))
		}
	})
	return rows, err
}

func termRow(name string, t rdf.Term) row {
	return slices.Concat(texts(name, t.IRI, t.Name(), t.Label, t.Definition), row{value.OfBool(t.Deprecated)}, texts(t.File))
}

func localRow(key, name string, t ontology.Term) row {
	return append(texts(t.Ontology, localIRI+key, name, t.Label, ""), value.OfBool(false), value.NullValue)
}

func (r Reader) termsOf(kind rdf.Kind, rows []row) ([]row, error) {
	err := r.eachTerm(func(name string, t rdf.Term) {
		if t.Kind == kind {
			rows = append(rows, termRow(name, t))
		}
	})
	return rows, err
}

func (r Reader) individuals() ([]row, error) { return r.termsOf(rdf.Individual, nil) }

func (r Reader) classes() (rows []row, _ error) {
	for _, d := range r.Catalog.HFO().Datasets {
		rows = append(rows, localRow(d.Key(), d.Key(), d.Term))
	}
	return r.termsOf(rdf.Class, rows)
}

func (r Reader) properties() (rows []row, _ error) {
	for _, d := range r.Catalog.HFO().Datasets {
		for _, c := range d.Columns {
			rows = append(rows, append(localRow(d.Key()+"-"+c.Name, c.Name, c.Term), texts(string(rdf.DataProperty), localIRI+d.Key(), "")...))
		}
	}
	err := r.eachTerm(func(name string, t rdf.Term) {
		if t.Kind != rdf.Class && t.Kind != rdf.Individual {
			rows = append(rows, append(termRow(name, t), texts(string(t.Kind), strings.Join(t.Domains, " "), strings.Join(t.Ranges, " "))...))
		}
	})
	return rows, err
}

// parents has those of undeclared terms too, since a file may extend a class of one that was not loaded.
func (r Reader) parents() (rows []row, _ error) {
	err := r.eachGraph(func(name string, g *rdf.Graph) {
		for _, t := range g.Parents() {
			rows = append(rows, texts(name, t.Subject, t.Object))
		}
	})
	return rows, err
}
