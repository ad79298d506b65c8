package rdf

import (
	"encoding/xml"
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

const (
	xmlNamespace = "http://www.w3.org/XML/1998/namespace"
	maxIRI       = 2000
)

// element is a start tag, with what it inherits from those around it.
type element struct {
	iri            string
	base, language string
	depth          int
	// syntax has the attributes that shape triples, such as about, by their local names. Each of properties states one.
	syntax     map[string]string
	properties []property
}

type property struct{ predicate, value string }

var (
	isAbsolute = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`).MatchString
	isSyntax   = map[string]bool{"about": true, "ID": true, "nodeID": true, "resource": true, "datatype": true, "parseType": true}
)

func newElement(parent element, tag xml.StartElement) (e element, err error) {
	e = element{base: parent.base, language: parent.language, depth: parent.depth + 1, syntax: map[string]string{}}
	if e.depth > maxDepth {
		return e, fmt.Errorf("elements nest more than %d deep", maxDepth)
	}
	for _, a := range tag.Attr {
		switch space, local := a.Name.Space, a.Name.Local; {
		case space == xmlNamespace && local == "base":
			e.base, err = parent.resolve(a.Value)
		case space == xmlNamespace && local == "lang":
			e.language = a.Value
		case space == xmlNamespace || space == "xmlns" || space == "" && local == "xmlns":
		case (space == RDF || space == "") && isSyntax[local]:
			e.syntax[local] = a.Value
		default:
			var predicate string
			predicate, err = iriOf(a.Name)
			e.properties = append(e.properties, property{predicate, a.Value})
		}
		if err != nil {
			return e, err
		}
	}
	e.iri, err = iriOf(tag.Name)
	return e, err
}

// iriOf relies on encoding/xml leaving an undeclared prefix in place of its namespace.
func iriOf(name xml.Name) (string, error) {
	switch {
	case !isAbsolute(name.Space):
		return "", fmt.Errorf("'%.60s' has no declared namespace, so this is not RDF/XML", strings.TrimPrefix(name.Space+":"+name.Local, ":"))
	case len(name.Space)+len(name.Local) > maxIRI:
		return "", errLongIRI
	}
	return name.Space + name.Local, nil
}

var errLongIRI = fmt.Errorf("an IRI is longer than %d bytes", maxIRI)

// resolve returns the IRI that a reference means under the element's base.
func (e element) resolve(written string) (string, error) {
	iri := written
	if !isAbsolute(written) {
		path, fragment, hasFragment := strings.Cut(written, "#")
		iri, _, _ = strings.Cut(e.base, "#")
		if path != "" {
			// An IRI keeps the characters that net/url escapes, and the escapes that it was written with.
			base, err := url.Parse(strings.ReplaceAll(iri, "%", "%25"))
			if err == nil {
				base, err = base.Parse(strings.ReplaceAll(path, "%", "%25"))
			}
			if err == nil {
				iri, err = url.PathUnescape(base.String())
			}
			if err != nil {
				return "", fmt.Errorf("'%.100s' is not an IRI", written)
			}
		}
		if hasFragment {
			iri += "#" + fragment
		}
	}
	if len(iri) > maxIRI {
		return "", errLongIRI
	}
	return iri, nil
}
