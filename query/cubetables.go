package query

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// cubeTables describe the cubes that a reader may select from.
func cubeTables() []computedOwn {
	return []computedOwn{
		cubeTable("cube_dimensions", "The dimensions of each cube", dimensionRows,
			catalog.Column{Name: "position", Type: value.BigInt}, catalog.Column{Name: "type", Type: value.LongText}),
		cubeTable("cube_measures", "The measures of each cube", measureRows,
			catalog.Column{Name: "position", Type: value.BigInt}, catalog.Column{Name: "type", Type: value.LongText},
			catalog.Column{Name: "kind", Type: nameType}),
		cubeTable("cube_hierarchies", "The levels of each cube's hierarchies, coarsest first", hierarchyRows,
			catalog.Column{Name: "kind", Type: nameType}, catalog.Column{Name: "level", Type: value.BigInt}, catalog.Column{Name: "dimension", Type: nameType}),
		cubeTable("cube_rollups", "The stored roll-ups of each cube", rollupRows,
			catalog.Column{Name: "dimensions", Type: value.LongText}, catalog.Column{Name: "cells", Type: value.BigInt}),
	}
}

// cubeRows returns the rows about one cube, less its own name.
type cubeRows func(x *execution, table *catalog.Table, written *syntax.Cube) [][]value.Value

func cubeTable(name, comment string, rowsOf cubeRows, columns ...catalog.Column) computedOwn {
	names := []catalog.Column{{Name: "database_name", Type: nameType}, {Name: "cube_name", Type: nameType}, {Name: "name", Type: labelType}}
	return computedOwn{name, comment, append(names, columns...), func(x *execution) (rows [][]value.Value) {
		for _, table := range x.statement.Catalog().Tables() {
			if table.Kind != catalog.Cube || !x.may(system.Select, table.Database, table.Name) {
				continue
			}
			written, err := parseCube(table.Definition)
			if err != nil {
				x.warned.warn(err)
				continue
			}
			for _, row := range rowsOf(x, table, written) {
				rows = append(rows, append([]value.Value{value.OfText(table.Database), value.OfText(table.Name)}, row...))
			}
		}
		return rows
	}}
}

func columnRows(columns []catalog.Column) (rows [][]value.Value) {
	for i, column := range columns {
		rows = append(rows, []value.Value{value.OfText(column.Name), value.OfInt(int64(i + 1)), value.OfText(column.Type.String())})
	}
	return rows
}

func dimensionRows(_ *execution, table *catalog.Table, written *syntax.Cube) [][]value.Value {
	return columnRows(table.Columns[:len(written.Dimensions)])
}

func measureRows(_ *execution, table *catalog.Table, written *syntax.Cube) [][]value.Value {
	rows := columnRows(table.Visible()[len(written.Dimensions):])
	for i, measure := range written.Measures {
		rows[i] = append(rows[i], value.OfText(measureKind(measure.Expr)))
	}
	return rows
}

func measureKind(e syntax.Expr) string {
	has := func(matches func(*syntax.Call) bool) bool {
		return syntax.Contains(e, func(e syntax.Expr) bool {
			call, ok := e.(*syntax.Call)
			return ok && matches(call)
		})
	}
	call, _ := e.(*syntax.Call)
	switch {
	case has(func(c *syntax.Call) bool { return builtin.IsBalance(c.Name) }):
		return "balance"
	case has(func(c *syntax.Call) bool { return c.Distinct }):
		return "distinct"
	case call != nil && slices.Contains([]string{"sum", "count"}, call.Name):
		return "additive"
	default:
		return "computed"
	}
}

func hierarchyRows(_ *execution, table *catalog.Table, written *syntax.Cube) (rows [][]value.Value) {
	for _, hierarchy := range written.Hierarchies {
		kind := "levels"
		if hierarchy.Tree != nil {
			kind = "parent-child"
		}
		for i, level := range hierarchy.Levels {
			rows = append(rows, []value.Value{
				value.OfText(hierarchy.Name), value.OfText(kind), value.OfInt(int64(i + 1)), value.OfText(table.Columns[level].Name),
			})
		}
	}
	return rows
}

func rollupRows(x *execution, table *catalog.Table, _ *syntax.Cube) (rows [][]value.Value) {
	for _, part := range x.statement.Catalog().Parts(table.ID) {
		cells, err := x.countRows(part)
		if err != nil {
			x.warned.warn(err)
		}
		rows = append(rows, []value.Value{value.OfText(part.Rollup.Name), value.OfText(strings.Join(part.Rollup.Dimensions, ", ")), cells})
	}
	return rows
}

func (x *execution) countRows(table *catalog.Table) (value.Value, error) {
	count, err := builtin.Defaults().Aggregate("count", builtin.AggregateOptions{})
	if err != nil {
		return value.NullValue, err
	}
	rows, err := x.statement.Rows(x.ctx, &plan.Group{Input: table.Scan(), Aggregates: []plan.Named{plan.Name("cells", count)}})
	if err != nil {
		return value.NullValue, err
	}
	return rows[0][0], nil
}

// treeFaults reports a parent-child hierarchy whose rows are not a tree.
func (x *execution) treeFaults(table *catalog.Table) (findings []finding, _ error) {
	trees, err := x.binder().Trees(table)
	for _, tree := range trees {
		if _, err := x.statement.Rows(x.ctx, tree); sqlerr.CodeOf(err) == sqlerr.InvalidView {
			findings = append(findings, finding{"Error", err.Error()})
		} else if err != nil {
			return nil, err
		}
	}
	return findings, err
}
