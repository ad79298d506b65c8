package bind

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// Source is one table of a scope.
type Source struct {
	// Database is empty if Alias is not a table's own name.
	Database, Alias string
	// Table is nil for a derived table or a function.
	Table *catalog.Table
	// Scan is set for a table that is not a view. Its TIMESTAMPs are in UTC, and it has the RowID if the table does.
	Scan   *plan.Scan
	Fields []*Field
	// QualifiedOnly keeps the fields from answering to a bare name.
	QualifiedOnly bool
	// Unchecked says that SELECT on Table has yet to be required, by the first expression that reads a field.
	Unchecked bool
}

// Field is what a name stands for.
type Field struct {
	Name string
	// Value may be replaced between two calls of Scope.Expr, as an UPDATE's assignments need.
	Value plan.Expr
	// Source is nil for the merged column of a FULL JOIN … USING. Position is the field's place in it.
	Source   *Source
	Position int
	origin   Origin
}

// keepsItsSpelling reports whether MySQL labels the field by its own name, in whatever letter case a query wrote it.
func (f *Field) keepsItsSpelling() bool {
	if f.Source == nil {
		return false
	}
	table := f.Source.Table
	return table == nil || table.Kind == catalog.View || system.IsView(table.Database, table.Name)
}

// NewSource returns a source whose fields are a table's visible columns, with the given values.
func NewSource(table *catalog.Table, values []plan.Expr) *Source {
	source := &Source{Database: table.Database, Alias: table.Name, Table: table}
	for i, column := range table.Visible() {
		source.add(column.Name, values[i], Origin{Table: table, Position: i})
	}
	return source
}

func (s *Source) add(name string, value plan.Expr, origin Origin) {
	s.Fields = append(s.Fields, &Field{Name: name, Value: value, Source: s, Position: len(s.Fields), origin: origin})
}

// keepOnly leaves the source those of the named fields that it has, in that order.
func (s *Source) keepOnly(names []string) {
	var kept []*Field
	for _, name := range names {
		if position := s.Table.ColumnNamed(name); position >= 0 {
			kept = append(kept, s.Fields[position])
		}
	}
	s.Fields = kept
}

func (s *Source) answersTo(name *syntax.Name) bool {
	return strings.EqualFold(s.Alias, name.Table) && (name.Database == "" || strings.EqualFold(s.Database, name.Database))
}

// Scope is the names that an expression can see, and what it may contain.
type Scope struct {
	Sources []*Source
	// Inserted, if set, gives VALUES(column).
	Inserted func(field *Field) plan.Expr

	binder *Binder
	outer  *Scope
	// fields are what * stands for, and what bare names find.
	fields []*Field
	// clause is for messages.
	clause string
	// block is the SELECT that the scope is part of, if any.
	block *block
	// grouped is set in the clauses that see groups rather than rows, and windowed where windows may stand.
	grouped, windowed bool
	aliases           aliasRule
	// used is set once a name has been found here.
	used bool
	// outermost marks the empty scope around a statement's own query.
	outermost bool
}

// aliasRule says whether a bare name may be an alias from the select list.
type aliasRule uint8

const (
	noAliases    aliasRule = iota
	aliasesLast            // if no table has the column
	aliasesFirst           // unless the column is one that the query groups by; and unselected columns are unknown
)

// NewScope returns a scope for expressions over one row of each source.
func (b *Binder) NewScope(sources ...*Source) *Scope {
	s := &Scope{binder: b, Sources: sources, clause: "field list"}
	for _, source := range sources {
		if !source.QualifiedOnly {
			s.fields = append(s.fields, source.Fields...)
		}
	}
	return s
}

// Expr binds an expression.
func (s *Scope) Expr(e syntax.Expr) (bound plan.Expr, err error) {
	defer catch(&err)
	return s.expr(e), nil
}

// Predicate binds a WHERE clause.
func (s *Scope) Predicate(e syntax.Expr) (bound plan.Expr, err error) {
	defer catch(&err)
	return s.in("where clause").predicate(e), nil
}

// Field finds the target of an assignment, which needs no right to read it.
func (s *Scope) Field(name *syntax.Name) (field *Field, err error) {
	defer catch(&err)
	if field = s.find(name); field == nil {
		s.unknown(name)
	}
	return field, nil
}

// in returns a copy of s for another clause.
func (s *Scope) in(clause string) *Scope {
	copied := *s
	copied.clause = clause
	return &copied
}

// find looks in this scope's own tables.
func (s *Scope) find(name *syntax.Name) (found *Field) {
	search := func(fields []*Field) {
		for _, field := range fields {
			if strings.EqualFold(field.Name, name.Column) {
				if found != nil {
					fail(sqlerr.AmbiguousColumn, "Column '%s' in %s is ambiguous", name, s.clause)
				}
				found = field
				s.trace(field)
			}
		}
	}
	if name.Table == "" {
		search(s.fields)
		return found
	}
	for _, source := range s.Sources {
		if source.answersTo(name) {
			search(source.Fields)
		}
	}
	return found
}

func (s *Scope) unknown(name *syntax.Name) {
	fail(sqlerr.UnknownColumn, "Unknown column '%s' in '%s'", name, s.clause)
}

// resolve finds a name in this scope or the nearest one around it: as a field, or else as a select list's item.
func (s *Scope) resolve(name *syntax.Name) (owner *Scope, field *Field, aliased *item) {
	for owner = s; owner != nil; owner = owner.outer {
		if field, aliased = owner.resolveHere(name, owner != s); field != nil || aliased != nil {
			return owner, field, aliased
		}
	}
	s.unknown(name)
	return nil, nil, nil
}

func (s *Scope) resolveHere(name *syntax.Name, fromSubquery bool) (*Field, *item) {
	if s.aliases == aliasesFirst {
		return s.block.selected(s, name)
	}
	if field := s.find(name); field != nil {
		return field, nil
	}
	// A subquery in a select list sees the aliases before it.
	if s.aliases == aliasesLast || fromSubquery && s.windowed {
		return nil, s.block.labelled(s, name)
	}
	return nil, nil
}

func (s *Scope) name(name *syntax.Name) plan.Expr {
	owner, field, aliased := s.resolve(name)
	owner.used = true
	if aliased != nil {
		return owner.aliased(aliased)
	}
	return owner.read(field)
}

func (s *Scope) trace(field *Field) {
	if t := s.binder.Trace; t != nil && t.Columns != nil && field.Source != nil && field.Source.Table != nil {
		t.Columns[Origin{Table: field.Source.Table, Position: field.Position}] = true
	}
}

func (s *Scope) read(field *Field) plan.Expr {
	s.trace(field)
	if source := field.Source; source != nil && source.Unchecked {
		check(s.binder.Require(system.Select, source.Table.Database, source.Table.Name))
		source.Unchecked = false
	}
	if s.grouped {
		return s.block.group.read(s, field)
	}
	return field.Value
}

// star returns the fields that * or table.* stands for.
func (s *Scope) star(name *syntax.Name) []*Field {
	if name.Table == "" {
		if len(s.Sources) == 0 {
			fail(sqlerr.NoTablesUsed, "No tables used")
		}
		return s.fields
	}
	position := slices.IndexFunc(s.Sources, func(source *Source) bool { return source.answersTo(name) })
	if position < 0 {
		fail(sqlerr.UnknownTable, "Unknown table '%s'", name.Table)
	}
	return s.Sources[position].Fields
}
