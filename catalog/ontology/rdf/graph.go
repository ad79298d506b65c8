// Package rdf reads RDF/XML into triples. It opens nothing: no import is followed and no external entity is read.
package rdf

import (
	"bytes"
	"compress/flate"
	"encoding/gob"
	"errors"
	"fmt"
	"strings"
)

// The namespaces that give a graph its structure.
const (
	RDF  = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	RDFS = "http://www.w3.org/2000/01/rdf-schema#"
	OWL  = "http://www.w3.org/2002/07/owl#"
	Type = RDF + "type"
)

// The limits of one graph, which is held in memory.
const (
	MaxTriples   = 500_000
	maxGraphText = 128 << 20
)

// Triple is one statement. A blank node is _: and a label.
type Triple struct {
	Subject, Predicate, Object string
	// Literal says that Object is a value, which may have a Language or a Datatype.
	Literal            bool
	Language, Datatype string
}

// IsBlank reports whether a subject, or an object that is no literal, has no IRI.
func IsBlank(node string) bool { return strings.HasPrefix(node, "_:") }

// Graph is a set of triples, in the order that they were first read.
type Graph struct {
	Triples []Triple
	// Origins has, for each triple, the position in Files of the first one to state it.
	Origins []int
	Files   []File

	// statedBy has the last file to state each triple, counting from 1.
	statedBy map[Triple]int
	text     int
	blanks   int
}

// File is what one file states by itself.
type File struct {
	Path string `json:"path"`
	// IRI is that of the owl:Ontology that it declares, if any.
	IRI          string `json:"iri,omitempty"`
	Triples      int    `json:"triples"`
	Imports      int    `json:"imports"`
	Restrictions int    `json:"restrictions"`
}

// add takes a triple of the last file.
func (g *Graph) add(t Triple) error {
	if g.text += len(t.Subject) + len(t.Predicate) + len(t.Object) + len(t.Language) + len(t.Datatype); g.text > maxGraphText {
		return fmt.Errorf("an ontology holds at most %d MB of text", maxGraphText>>20)
	}
	switch last := g.statedBy[t]; {
	case last == len(g.Files):
		return nil
	case last == 0 && len(g.Triples) == MaxTriples:
		return fmt.Errorf("an ontology holds at most %d triples", MaxTriples)
	case last == 0:
		g.Triples, g.Origins = append(g.Triples, t), append(g.Origins, len(g.Files)-1)
	}
	g.statedBy[t] = len(g.Files)
	file := &g.Files[len(g.Files)-1]
	file.Triples++
	switch {
	case t.Predicate == OWL+"imports":
		file.Imports++
	case t.Predicate == Type && t.Object == OWL+"Restriction":
		file.Restrictions++
	case t.Predicate == Type && t.Object == OWL+"Ontology" && file.IRI == "":
		file.IRI = t.Subject
	}
	return nil
}

// Pack returns the graph as the catalog stores it, so the field names of Graph and Triple are part of that format.
func (g *Graph) Pack() ([]byte, error) {
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.DefaultCompression)
	if err != nil {
		return nil, err
	}
	err = errors.Join(gob.NewEncoder(w).Encode(g), w.Close())
	return packed.Bytes(), err
}

// Unpack returns the graph that Pack was given, to read only.
func Unpack(packed []byte) (*Graph, error) {
	g := new(Graph)
	return g, gob.NewDecoder(flate.NewReader(bytes.NewReader(packed))).Decode(g)
}
