package bind

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// jsonRows is one COLUMNS clause of a JSON_TABLE.
type jsonRows struct {
	path    jsondoc.Path
	columns []jsonColumn
	nested  []*jsonRows
}

type jsonColumn struct {
	syntax.JSONColumn
	path     jsondoc.Path
	position int
}

// jsonTable binds JSON_TABLE as a kernel that spells a document's rows as lines of quoted cells, and a kernel for each
// column that reads its cell back.
func (b *Binder) jsonTable(written *syntax.JSONTable, before *Scope) *Relation {
	s := b.NewScope().in("a table function argument")
	s.outer = before
	document := must(b.Builtins.Cast(s.expr(written.Document), value.JSONType))
	var columns []jsonColumn
	rows := newJSONRows(written.Rows, &columns)
	spell := func(args []value.Value) (value.Value, error) {
		if args[0].Null {
			return value.NullValue, nil
		}
		lines, err := rows.lines(jsondoc.Doc(args[0].Text), make([]string, len(columns)))
		return value.Value{Text: strings.Join(lines, "\n"), Null: len(lines) == 0}, err
	}
	text := plan.Typing{Result: value.LongText}
	name := fmt.Sprintf("json_table_%p", rows)
	lines := &plan.Lines{Text: &plan.Call{Typing: text, Name: name, Args: []plan.Expr{document}, Kernel: spell}, Column: &plan.Column{Typing: text, Name: "row"}}
	project := &plan.Project{Input: lines}
	for _, column := range columns {
		args := []plan.Expr{lines.Column, plan.Integer(int64(column.position))}
		cell := &plan.Call{Typing: plan.Typing{Result: column.Type}, Name: "json_table_cell", Args: args, Kernel: column.read}
		project.Items = append(project.Items, plan.Name(column.Name, cell))
	}
	return relationOf(project)
}

func newJSONRows(written syntax.JSONRows, all *[]jsonColumn) *jsonRows {
	rows := &jsonRows{path: must(jsondoc.ParsePath(written.Path))}
	for _, c := range written.Columns {
		if c.Nested != nil {
			rows.nested = append(rows.nested, newJSONRows(*c.Nested, all))
			continue
		}
		column := jsonColumn{JSONColumn: c, position: len(*all)}
		if c.Ordinality {
			column.Type = value.BigUnsigned
		} else {
			column.path = must(jsondoc.ParsePath(c.Path))
		}
		rows.columns, *all = append(rows.columns, column), append(*all, column)
	}
	return rows
}

// lines spells a row for each match, with the cells of the clauses around it. An empty cell is NULL.
func (r *jsonRows) lines(doc jsondoc.Doc, outer []string) (all []string, err error) {
	for i, match := range doc.Find(r.path) {
		cells := slices.Clone(outer)
		for _, column := range r.columns {
			v, err := column.valueIn(match, i+1)
			if err != nil {
				return nil, err
			}
			if !v.Null {
				cells[column.position] = strconv.Quote(value.Format(v, column.Type))
			}
		}
		before := len(all)
		for _, nested := range r.nested {
			lines, err := nested.lines(match, cells)
			if err != nil {
				return nil, err
			}
			all = append(all, lines...)
		}
		if len(all) == before {
			all = append(all, strings.Join(cells, "\t"))
		}
	}
	return all, nil
}

func (c jsonColumn) read(args []value.Value) (value.Value, error) {
	if args[0].Null {
		return value.NullValue, nil
	}
	cell := strings.Split(args[0].Text, "\t")[c.position]
	if cell == "" {
		return value.NullValue, nil
	}
	text, err := strconv.Unquote(cell)
	v, _ := value.Convert(value.OfText(text), value.LongText, c.Type)
	return v, err
}

func (c jsonColumn) valueIn(row jsondoc.Doc, ordinal int) (value.Value, error) {
	if c.Ordinality {
		return value.OfInt(int64(ordinal)), nil
	}
	found := row.Find(c.path)
	switch {
	case c.Exists:
		return value.Store(value.OfBool(len(found) > 0), value.BigInt, c.Type, c.Name)
	case len(found) == 0:
		return c.instead(c.OnEmpty, sqlerr.New(sqlerr.JSONTableMissing, "Missing value for JSON_TABLE column '%s'", c.Name))
	case len(found) > 1:
		found[0] = jsondoc.NewArray(found)
	}
	v, err := c.stored(found[0])
	if err != nil {
		return c.instead(c.OnError, err)
	}
	return v, nil
}

func (c jsonColumn) stored(doc jsondoc.Doc) (value.Value, error) {
	switch kind := doc.Kind(); {
	case c.Type.Kind == value.JSON:
		return value.OfText(string(doc)), nil
	case kind == jsondoc.Null:
		return value.NullValue, nil
	case kind == jsondoc.Array || kind == jsondoc.Object:
		return value.NullValue, sqlerr.New(sqlerr.JSONTableNotScalar, "Can't store an array or an object in the scalar column '%s' of JSON_TABLE", c.Name)
	case kind == jsondoc.Boolean && c.Type.IsNumber():
		return value.Store(value.OfBool(doc == jsondoc.True), value.BigInt, c.Type, c.Name)
	default:
		return value.Store(value.OfText(doc.Text()), value.LongText, c.Type, c.Name)
	}
}

func (c jsonColumn) instead(fallback syntax.JSONFallback, fault error) (value.Value, error) {
	if fallback.Fail {
		return value.NullValue, fault
	}
	if fallback.Default == nil {
		return value.NullValue, nil
	}
	normalized, err := jsondoc.Normalize(*fallback.Default)
	if err != nil {
		return value.NullValue, err
	}
	return c.stored(jsondoc.Doc(normalized))
}
