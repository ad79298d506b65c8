package bind

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// commonTable is one definition of a WITH. It is bound when it is first read.
type commonTable struct {
	written   syntax.CommonTable
	recursive bool
	outer     *Scope
	// previous is the definition before it, in this WITH or one further out.
	previous *commonTable

	shared  *plan.Shared
	columns []Column
	// readers each rename a Reference to shared.
	readers []*plan.Project
	// recursion is set for a table that reads itself, and binding while its own text is bound.
	recursion *recursion
	binding   bool
}

// define makes tables visible to b, and returns them.
func (b *Binder) define(tables []syntax.CommonTable, recursive bool, outer *Scope) []*commonTable {
	var defined []*commonTable
	for _, table := range tables {
		if slices.ContainsFunc(defined, func(c *commonTable) bool { return strings.EqualFold(c.written.Name, table.Name) }) {
			fail(sqlerr.DuplicateAlias, "Not unique table/alias: '%s'", table.Name)
		}
		b.common = &commonTable{written: table, recursive: recursive, outer: outer.notOutermost(), previous: b.common}
		defined = append(defined, b.common)
	}
	return defined
}

func (b *Binder) commonNamed(name syntax.ObjectName) *commonTable {
	c := b.common
	for c != nil && (name.Database != "" || !strings.EqualFold(c.written.Name, name.Name)) {
		c = c.previous
	}
	return c
}

func (b *Binder) readCommon(c *commonTable) *Relation {
	if c.binding {
		return c.readItself()
	}
	if c.shared == nil {
		inner := *b
		inner.common, c.shared = c.previous, &plan.Shared{Name: c.written.Name}
		if c.recursive {
			inner.common = c
			inner.bindRecursive(c)
		} else {
			c.bindAs(inner.query(c.written.Query, c.outer))
			if node := c.shared.Query; b.passesCells(node) {
				c.shared = nil
				return &Relation{Node: node, Columns: c.columns}
			}
		}
	}
	if c.recursion != nil {
		return c.readResult()
	}
	columns, reference := fresh(c.columns), &plan.Reference{Target: c.shared, Columns: valuesOf(fresh(c.columns))}
	reader := renamed(reference, reference.Columns, columns)
	c.readers = append(c.readers, reader)
	return &Relation{Node: reader, Columns: columns}
}

func (c *commonTable) bindAs(relation *Relation) {
	c.shared.Query, c.columns = relation.Node, relabelled(relation, c.written.Columns).Columns
}

// withDefinitions wraps node in the tables that it reads. One with a single reader takes that reader's place, so that
// filters reach its scans.
func withDefinitions(defined []*commonTable, node plan.Node) plan.Node {
	with := &plan.With{Input: node}
	for _, c := range defined {
		switch {
		case len(c.readers) == 1:
			reader := c.readers[0]
			reader.Input = c.shared.Query
			for i, column := range c.shared.Query.Output() {
				reader.Items[i].Expr = column
			}
		case c.shared != nil:
			with.Definitions = append(with.Definitions, c.shared)
		}
	}
	if len(with.Definitions) == 0 {
		return node
	}
	return with
}

// standalone binds a query that will run by itself, with its own copies of the common tables around it.
func (b *Binder) standalone(q *syntax.Query) *Relation {
	inner, outer := *b, &Scope{binder: b}
	var visible, copies []*commonTable
	for c := b.common; c != nil; c = c.previous {
		if !c.binding {
			visible = append(visible, c)
		}
	}
	inner.common = nil
	for _, c := range slices.Backward(visible) {
		copies = append(copies, inner.define([]syntax.CommonTable{c.written}, c.recursive, outer)...)
	}
	relation := inner.query(q, outer)
	relation.Node = withDefinitions(copies, relation.Node)
	return relation
}
