package udf

import (
	"encoding/csv"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// grid is a table of texts under a header, in which an empty cell is NULL.
type grid [][]string

// gridOf reads lines whose cells are separated by commas.
func gridOf(lines ...string) (g grid) {
	for _, line := range lines {
		g = append(g, strings.Split(line, ","))
	}
	return g
}

func sharedGrid(t *testing.T, path string) grid {
	t.Helper()
	text, err := os.ReadFile("../../shared/" + path)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skipf("../shared/%s is absent", path)
	} else if err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(text), "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// only returns the named columns.
func (g grid) only(columns ...string) grid {
	narrowed := make(grid, len(g))
	for i, row := range g {
		for _, name := range columns {
			narrowed[i] = append(narrowed[i], row[slices.Index(g[0], name)])
		}
	}
	return narrowed
}

func (g grid) String() string {
	lines := make([]string, len(g))
	for i, row := range g {
		lines[i] = strings.Join(row, ",")
	}
	return strings.Join(lines, "\n")
}

// argument is an Argument with the rows of its table.
type argument struct {
	Argument
	rows grid
}

// table gives its first columns the types, and the others LONGTEXT.
func table(name string, g grid, types ...value.Type) argument {
	a := argument{Argument: Argument{Name: name}, rows: g[1:]}
	for i, column := range g[0] {
		if a.Table = append(a.Table, storage.Field{Name: column, Type: value.LongText}); i < len(types) {
			a.Table[i].Type = types[i]
		}
	}
	return a
}

// constants reads arguments such as "100 option_type='put' seed=NULL".
func constants(written string) (arguments []argument) {
	for word := range strings.FieldsSeq(written) {
		name, literal, named := strings.Cut(word, "=")
		if !named {
			name, literal = "", word
		}
		constant := value.Typed{Value: value.OfText(strings.Trim(literal, "'")), Type: value.LongText}
		if literal == "NULL" {
			constant = value.Typed{Value: value.NullValue}
		} else if literal[0] != '\'' {
			constant, _ = value.ParseNumber(literal)
		}
		arguments = append(arguments, argument{Argument: Argument{Name: name, Constant: constant}})
	}
	return arguments
}

// evaluate does what the executor does for an Input.
func (a argument) evaluate(t *testing.T, input Input) storage.Source {
	t.Helper()
	fields, rows := make([]storage.Field, len(input.Columns)), make([][]value.Value, len(a.rows))
	for i, column := range input.Columns {
		field := a.Table[column.Field]
		fields[i].Type = column.Type
		for r, row := range a.rows {
			written := value.Value{Text: row[column.Field], Null: row[column.Field] == ""}
			stored, storeErr := value.Store(written, value.LongText, field.Type, field.Name)
			wanted, err := value.Store(stored, field.Type, column.Type, field.Name)
			if err := errors.Join(storeErr, err); err != nil {
				t.Fatal(err)
			}
			rows[r] = append(rows[r], wanted)
		}
	}
	slices.SortFunc(rows, func(a, b []value.Value) int {
		for _, i := range input.OrderBy {
			if order := value.Compare(a[i], b[i], fields[i].Type); order != 0 {
				return order
			}
		}
		return 0
	})
	return storage.FromRows(fields, rows)
}

func bind(t *testing.T, name string, arguments []argument) (*Bound, error) {
	var call Call
	for _, a := range arguments {
		call.Arguments = append(call.Arguments, a.Argument)
	}
	return Find(name).Bind(t.Context(), call)
}

func try(t *testing.T, name string, arguments []argument) (grid, error) {
	t.Helper()
	bound, err := bind(t, name, arguments)
	if err != nil {
		return nil, err
	}
	var inputs []storage.Source
	for _, input := range bound.Inputs {
		inputs = append(inputs, arguments[input.Argument].evaluate(t, input))
	}
	source, err := bound.Open(t.Context(), inputs)
	if err != nil {
		return nil, err
	}
	rows, err := storage.ReadRows(t.Context(), source)
	result := make(grid, 1+len(rows))
	for i, field := range bound.Fields {
		result[0] = append(result[0], field.Name)
		for r, row := range rows {
			if result[1+r] = append(result[1+r], ""); !row[i].Null {
				result[1+r][i] = value.Format(row[i], field.Type)
			}
		}
	}
	return result, err
}

func call(t *testing.T, name, written string, tables ...argument) grid {
	t.Helper()
	result, err := try(t, name, append(tables, constants(written)...))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantRefusal(t *testing.T, code sqlerr.Code, message, name, written string, tables ...argument) {
	t.Helper()
	_, err := try(t, name, append(tables, constants(written)...))
	if sqlerr.CodeOf(err) != code || !strings.HasPrefix(err.Error(), name+": ") || !strings.Contains(err.Error(), message) {
		t.Errorf("%s: got %v, want error %d with %q", written, err, code, message)
	}
}

func number(t *testing.T, text string) float64 {
	t.Helper()
	parsed, loss := value.ParseDouble(text)
	if loss != value.None || text == "" {
		t.Fatalf("%q is no number", text)
	}
	return parsed
}
