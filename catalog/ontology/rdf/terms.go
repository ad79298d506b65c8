package rdf

import (
	"cmp"
	"slices"
	"strings"
)

const skos = "http://www.w3.org/2004/02/skos/core#"

// Kind is what a term is declared to be.
type Kind string

// The kinds of term.
const (
	Class              Kind = "class"
	Individual         Kind = "individual"
	ObjectProperty     Kind = "object"
	DataProperty       Kind = "data"
	AnnotationProperty Kind = "annotation"
	Property           Kind = "property"
)

var kinds = map[string]Kind{
	OWL + "Class": Class, RDFS + "Class": Class, OWL + "NamedIndividual": Individual, OWL + "ObjectProperty": ObjectProperty,
	OWL + "DatatypeProperty": DataProperty, OWL + "AnnotationProperty": AnnotationProperty, RDF + "Property": Property,
}

// Term is a declared IRI, with what all files say of it.
type Term struct {
	IRI               string
	Kind              Kind
	Label, Definition string
	// Domains and Ranges hold no blank node.
	Domains, Ranges []string
	Deprecated      bool
	// File is the one that its IRI is under, or else the first to declare it.
	File string
}

// Name returns the last part of the IRI.
func (t Term) Name() string { return t.IRI[strings.LastIndexAny(t.IRI, "/#")+1:] }

// Terms returns each IRI once for each kind that it is declared to be.
func (g *Graph) Terms() (terms []Term) {
	about := map[string][]Triple{}
	for _, t := range g.Triples {
		about[t.Subject] = append(about[t.Subject], t)
	}
	for i, t := range g.Triples {
		kind := kinds[t.Object]
		if t.Predicate != Type || kind == "" || IsBlank(t.Subject) {
			continue
		}
		facts := about[t.Subject]
		if t.Object == RDFS+"Class" && slices.Contains(nodes(facts, Type), OWL+"Class") {
			continue
		}
		term := Term{
			IRI: t.Subject, Kind: kind, Label: cmp.Or(english(facts, RDFS+"label"), english(facts, skos+"prefLabel")),
			Definition: cmp.Or(english(facts, skos+"definition"), english(facts, RDFS+"comment")),
			Domains:    nodes(facts, RDFS+"domain"), Ranges: nodes(facts, RDFS+"range"),
			Deprecated: slices.Contains([]string{"true", "1"}, english(facts, OWL+"deprecated")), File: g.Files[g.Origins[i]].Path,
		}
		for _, file := range g.Files {
			if file.IRI != "" && strings.TrimRight(file.IRI, "/#") == strings.TrimRight(strings.TrimSuffix(term.IRI, term.Name()), "/#") {
				term.File = file.Path
			}
		}
		terms = append(terms, term)
	}
	return terms
}

// Parents returns the triples that put one IRI under another: as a subclass, a subproperty or an individual of a class.
func (g *Graph) Parents() (parents []Triple) {
	for _, t := range g.Triples {
		isMember := t.Predicate == Type && !strings.HasPrefix(t.Object, "http://www.w3.org/")
		if (isMember || t.Predicate == RDFS+"subClassOf" || t.Predicate == RDFS+"subPropertyOf") && !t.Literal && !IsBlank(t.Subject) && !IsBlank(t.Object) {
			parents = append(parents, t)
		}
	}
	return parents
}

func nodes(facts []Triple, predicate string) (iris []string) {
	for _, t := range facts {
		if t.Predicate == predicate && !t.Literal && !IsBlank(t.Object) {
			iris = append(iris, t.Object)
		}
	}
	return iris
}

// english returns a predicate's first value in English or in no language, or else its first.
func english(facts []Triple, predicate string) (other string) {
	for _, t := range facts {
		if t.Predicate != predicate || !t.Literal {
			continue
		}
		if language, _, _ := strings.Cut(t.Language, "-"); language == "" || strings.EqualFold(language, "en") {
			return t.Object
		}
		other = cmp.Or(other, t.Object)
	}
	return other
}
