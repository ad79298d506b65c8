package write

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// revising starts the program that updates a row in conflict. Its inputs are that row, the offered one and the extras.
func (a *addition) revising() (d *draft, offered, extras []plan.Expr) {
	fields := a.table.Fields()
	inputs := newColumns(slices.Concat(fields, fields, a.extras))
	all, width := plan.Exprs(inputs), len(fields)
	return a.draft(inputs, all[:width:width]), all[width : 2*width], all[2*width:]
}

// revised ends that program. Its outputs are the new row and the verdicts of its checks.
func (a *addition) revised(d *draft) {
	d.touch(plan.Exprs(d.inputs))
	d.generate()
	d.outputs, a.revision = slices.Concat(d.cells, d.verdicts()), d.program
}

// reviseListed makes a row in conflict take the listed columns of the offered one.
func (a *addition) reviseListed(columns []int) {
	d, offered, _ := a.revising()
	for _, position := range columns {
		d.store(position, offered[position])
	}
	a.revised(d)
}

// reviseBy binds ON DUPLICATE KEY UPDATE. Borrowed has a field for each of the extras.
func (a *addition) reviseBy(s *syntax.Insert, listed []int, borrowed []*bind.Field) error {
	d, offered, extras := a.revising()
	d.own.Unchecked = !a.table.Temporary
	sources := append([]*bind.Source{d.own}, lenders(borrowed, extras)...)
	if s.RowAlias != "" {
		alias, err := a.rowAlias(s, listed, offered)
		if err != nil {
			return err
		}
		sources = append(sources, alias)
	}
	scope := a.binder.NewScope(sources...)
	scope.Inserted = func(field *bind.Field) plan.Expr {
		if field.Source != d.own {
			return a.Keep(nil, unknownColumn(field.Name))
		}
		return a.shown(offered[field.Position])
	}
	for _, assignment := range s.OnDuplicate {
		field, err := a.binder.NewScope(d.own).Field(assignment.Column)
		if err != nil {
			return err
		}
		d.assign(field.Position, assignment.Value, scope)
	}
	a.revised(d)
	return a.Err
}

// rowAlias shows the listed columns of the offered row under the names that AS gave.
func (a *addition) rowAlias(s *syntax.Insert, listed []int, offered []plan.Expr) (*bind.Source, error) {
	if strings.EqualFold(s.RowAlias, a.table.Name) {
		return nil, sqlerr.New(sqlerr.DuplicateAlias, "Not unique table/alias: '%s'", s.RowAlias)
	}
	if s.RowColumns != nil && len(s.RowColumns) != len(listed) {
		return nil, sqlerr.New(sqlerr.ViewColumnCount, "The row's alias names %d columns, and the row has %d", len(s.RowColumns), len(listed))
	}
	source := &bind.Source{Alias: s.RowAlias}
	for i, position := range listed {
		name := a.table.Columns[position].Name
		if s.RowColumns != nil {
			name = s.RowColumns[i]
		}
		source.Fields = append(source.Fields, &bind.Field{Name: name, Value: a.shown(offered[position]), Source: source, Position: i})
	}
	return source, nil
}

// lenders shows the borrowed fields, with other values, under the names of the tables that they came from.
func lenders(borrowed []*bind.Field, values []plan.Expr) []*bind.Source {
	sources := make([]*bind.Source, len(borrowed))
	for i, field := range borrowed {
		sources[i] = &bind.Source{Database: field.Source.Database, Alias: field.Source.Alias}
		sources[i].Fields = []*bind.Field{{Name: field.Name, Value: values[i], Source: sources[i]}}
	}
	return sources
}
