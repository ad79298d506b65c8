package rdf

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

const maxDepth = 200

// parser follows the grammar of RDF/XML. It keeps its first error, after which it reads and adds nothing.
type parser struct {
	graph   *Graph
	text    string
	decoder *xml.Decoder
	// blanks are those that the file names. No other file shares them.
	blanks map[string]string
	err    error
}

// Read adds the triples of one file, whose text is already UTF-8. After an error the graph is of no use.
func (g *Graph) Read(path, text string) error {
	if g.statedBy == nil {
		g.statedBy = map[Triple]int{}
	}
	g.Files = append(g.Files, File{Path: path})
	p := parser{graph: g, text: text, decoder: xml.NewDecoder(strings.NewReader(text)), blanks: map[string]string{}}
	p.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	document := element{base: "file:///" + path}
	root, found := p.child(document)
	switch {
	case !found:
		p.fail(errors.New("it has no element"))
	case root.iri == RDF+"RDF":
		for e, more := p.child(root); more; e, more = p.child(root) {
			p.node(e)
		}
	case strings.HasPrefix(root.iri, OWL) && len(root.syntax) == 0:
		p.fail(errors.New("it is OWL/XML: save it as RDF/XML"))
	case !strings.Contains(text, RDF):
		p.fail(errors.New("it does not use RDF's namespace, so it is not RDF/XML"))
	default:
		p.node(root)
	}
	if _, more := p.child(document); more {
		p.fail(errors.New("there is a second root element: keep each document in a file of its own"))
	}
	return p.err
}

func (p *parser) fail(err error) {
	if p.err != nil || err == nil {
		return
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(syntax.Msg)
	}
	line, _ := p.decoder.InputPos()
	p.err = fmt.Errorf("line %d: %w", line, err)
}

func (p *parser) add(t Triple) {
	if p.err == nil {
		p.fail(p.graph.add(t))
	}
}

func (p *parser) link(subject, predicate, object string) {
	p.add(Triple{Subject: subject, Predicate: predicate, Object: object})
}

// next reads the text up to the parent's next child, or to its end.
func (p *parser) next(parent element) (text string, e element, found bool) {
	var chars strings.Builder
	for p.err == nil {
		token, err := p.decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		switch t := token.(type) {
		case xml.CharData:
			chars.Write(t)
		case xml.EndElement:
			return chars.String(), e, false
		case xml.StartElement:
			e, err = newElement(parent, t)
			p.fail(err)
			return chars.String(), e, err == nil
		case xml.Directive:
			if parent.depth > 0 || p.decoder.Entity != nil {
				err = errors.New("a file has one DOCTYPE, before its first element")
			} else {
				p.decoder.Entity, err = readEntities(string(t), p.text)
			}
		}
		p.fail(err)
	}
	return chars.String(), e, false
}

// child is next where there may be no text.
func (p *parser) child(parent element) (element, bool) {
	text, e, found := p.next(parent)
	p.refuseText(text)
	return e, found && p.err == nil
}

func (p *parser) refuseText(text string) {
	if text = strings.TrimSpace(text); text != "" {
		p.fail(fmt.Errorf("the text %.30q stands where RDF/XML has only elements", text))
	}
}

func (p *parser) resolve(e element, written string) string {
	iri, err := e.resolve(written)
	p.fail(err)
	return iri
}

func (p *parser) blank() string {
	p.graph.blanks++
	return fmt.Sprint("_:b", p.graph.blanks)
}

// named returns the node that an element names by an attribute, about or resource, or by nodeID. Else it is "".
func (p *parser) named(e element, attribute string) string {
	iri, hasIRI := e.syntax[attribute]
	label, hasLabel := e.syntax["nodeID"]
	switch {
	case hasIRI && hasLabel:
		p.fail(fmt.Errorf("an element has both rdf:%s and rdf:nodeID", attribute))
	case hasIRI:
		return p.resolve(e, iri)
	case hasLabel && p.blanks[label] == "":
		p.blanks[label] = p.blank()
		fallthrough
	case hasLabel:
		return p.blanks[label]
	}
	return ""
}

// node reads a node element, and returns its subject.
func (p *parser) node(e element) string {
	subject := p.named(e, "about")
	_, hasResource := e.syntax["resource"]
	switch id, hasID := e.syntax["ID"]; {
	case hasResource:
		p.fail(errors.New("rdf:resource belongs on a property: write rdf:about"))
	case hasID && subject != "":
		p.fail(errors.New("an element has rdf:ID and another name"))
	case hasID:
		subject = p.resolve(e, "#"+id)
	case subject == "":
		subject = p.blank()
	}
	if e.iri != RDF+"Description" {
		p.link(subject, Type, e.iri)
	}
	p.attributes(subject, e)
	p.properties(subject, e)
	return subject
}

func (p *parser) attributes(subject string, e element) {
	for _, a := range e.properties {
		if a.predicate == Type {
			p.link(subject, Type, p.resolve(e, a.value))
		} else {
			p.add(Triple{Subject: subject, Predicate: a.predicate, Object: a.value, Literal: true, Language: e.language})
		}
	}
}
