package syntax

import (
	"strings"

	"bourse/sqlerr"
)

// CreateOntology is CREATE ONTOLOGY. From has paths, patterns and folders.
type CreateOntology struct {
	definition
	Name                   string
	OrReplace, IfNotExists bool
	From                   []string
}

// DropOntology is DROP ONTOLOGY.
type DropOntology struct {
	definition
	Name     string
	IfExists bool
}

// ontologyStatement returns nil, having passed nothing, unless the statement is about an ontology.
func (p *parser) ontologyStatement() Statement {
	verb := p.choose("CREATE ONTOLOGY", "CREATE OR REPLACE ONTOLOGY", "DROP ONTOLOGY", "ALTER ONTOLOGY")
	switch verb {
	case "":
		return nil
	case "DROP ONTOLOGY":
		return &DropOntology{IfExists: p.accept("IF EXISTS"), Name: p.ontologyName()}
	case "ALTER ONTOLOGY":
		p.refuse("ALTER ONTOLOGY; edit its files, and run CREATE OR REPLACE ONTOLOGY")
	}
	s := &CreateOntology{OrReplace: verb != "CREATE ONTOLOGY"}
	s.IfNotExists = !s.OrReplace && p.accept("IF NOT EXISTS")
	s.Name = p.ontologyName()
	p.expect("FROM")
	if p.sees("(") {
		s.From = enclosed(p, p.validText)
	} else {
		s.From = list(p, p.validText)
	}
	return s
}

func (p *parser) ontologyName() string {
	name := p.objectName()
	if name.Database != "" && !strings.EqualFold(name.Database, "hfo") {
		p.fail(sqlerr.New(sqlerr.WrongArguments, "An ontology belongs to the whole server: write its name without '%s.'", name.Database))
	}
	return name.Name
}
