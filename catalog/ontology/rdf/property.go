package rdf

import (
	"errors"
	"fmt"
	"strings"
)

// properties reads the property elements inside an element.
func (p *parser) properties(subject string, parent element) {
	members := 0
	for e, more := p.child(parent); more; e, more = p.child(parent) {
		t := p.object(e)
		if t.Subject, t.Predicate = subject, e.iri; e.iri == RDF+"li" {
			members++
			t.Predicate = fmt.Sprint(RDF, "_", members)
		}
		p.add(t)
		if id, reified := e.syntax["ID"]; reified {
			statement := p.resolve(e, "#"+id)
			p.link(statement, Type, RDF+"Statement")
			p.link(statement, RDF+"subject", t.Subject)
			p.link(statement, RDF+"predicate", t.Predicate)
			t.Subject, t.Predicate = statement, RDF+"object"
			p.add(t)
		}
	}
}

// object reads one property element, and returns a triple that has only its object.
func (p *parser) object(e element) Triple {
	if _, misplaced := e.syntax["about"]; misplaced {
		p.fail(errors.New("rdf:about belongs on a node: write rdf:resource"))
	}
	switch e.syntax["parseType"] {
	case "":
	case "Collection":
		return Triple{Object: p.collection(e)}
	case "Resource":
		object := p.blank()
		p.properties(object, e)
		return Triple{Object: object}
	default:
		return p.markup()
	}
	object := p.named(e, "resource")
	if object == "" && len(e.properties) > 0 {
		object = p.blank()
	}
	p.attributes(object, e)
	text, inner, nested := p.next(e)
	if nested && object == "" {
		object = p.node(inner)
		_, nested = p.child(e)
	}
	if nested {
		p.fail(fmt.Errorf("the property %s has more than one value: repeat it for each", e.iri))
	}
	if object != "" {
		p.refuseText(text)
		return Triple{Object: object}
	}
	if datatype, typed := e.syntax["datatype"]; typed {
		return Triple{Object: text, Literal: true, Datatype: p.resolve(e, datatype)}
	}
	return Triple{Object: text, Literal: true, Language: e.language}
}

// collection returns the head of a list.
func (p *parser) collection(parent element) string {
	var members []string
	for e, more := p.child(parent); more; e, more = p.child(parent) {
		members = append(members, p.node(e))
	}
	rest := RDF + "nil"
	for i := len(members) - 1; i >= 0; i-- {
		cell := p.blank()
		p.link(cell, RDF+"first", members[i])
		p.link(cell, RDF+"rest", rest)
		rest = cell
	}
	return rest
}

// markup returns an element's content as it is written.
func (p *parser) markup() Triple {
	start := p.decoder.InputOffset()
	p.fail(p.decoder.Skip())
	written := p.text[start:p.decoder.InputOffset()]
	return Triple{Object: written[:max(0, strings.LastIndex(written, "</"))], Literal: true, Datatype: RDF + "XMLLiteral"}
}
