package system

import (
	"slices"
	"strconv"
	"strings"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
)

type row = []value.Value

// systemCollation is that of every text in the system databases. Tools name utf8mb3 collations when they query them.
const systemCollation collation.Name = "utf8mb3_general_ci"

var (
	null = value.NullValue
	// catalogName fills the TABLE_CATALOG columns, for which MySQL has one value.
	catalogName = text("def")
)

func text(s string) value.Value { return value.OfText(s) }

func textOrNull(s string) value.Value { return pick(s != "", text(s), null) }

func number[N ~int | ~int64 | ~uint16 | ~uint32 | ~uint64](n N) value.Value {
	return value.OfInt(int64(n))
}

func yesNo(b bool) value.Value { return text(pick(b, "YES", "NO")) }

func texts(list ...string) row {
	return mapped(list, text)
}

func pick[T any](condition bool, ifTrue, ifFalse T) T {
	if condition {
		return ifTrue
	}
	return ifFalse
}

func mapped[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

var fieldTypes = map[string]value.Type{
	"int": value.IntType, "uint": {Kind: value.Int, Size: 4, Unsigned: true}, "bigint": value.BigInt,
	"ubigint": value.BigUnsigned, "double": value.DoubleType, "datetime": value.DateTimeType(0), "json": value.JSONType,
	"text": {Kind: value.Text, Layout: value.Large, Length: value.LongText.Length, Collation: systemCollation},
}

// field reads the notation of tables.txt: name:type, where no type means VARCHAR(255).
func field(spec string) storage.Field {
	spec, notNull := strings.CutSuffix(spec, "!")
	name, typeName, _ := strings.Cut(spec, ":")
	typ, named := fieldTypes[typeName]
	if !named {
		length, err := strconv.ParseInt(typeName, 10, 64)
		typ = value.Type{Kind: value.Text, Length: pick(err == nil, length, 255), Collation: systemCollation}
	}
	return storage.Field{Name: name, Type: typ, NotNull: notNull}
}

// newResult takes the fields as one list, with commas between them.
func newResult(fields string, rows ...row) *Result {
	return &Result{Fields: mapped(strings.Split(fields, ","), field), Rows: rows}
}

// project shows rows of an information_schema table under the labels of a SHOW statement. Each of the columns,
// which have commas between them, is Label=COLUMN, or a label that is also the column's name.
func project(table string, rows []row, columns string) *Result {
	source := systemTables().Table(informationSchema, table)
	result := &Result{}
	var positions []int
	for column := range strings.SplitSeq(columns, ",") {
		label, name, renamed := strings.Cut(column, "=")
		i := source.ColumnNamed(pick(renamed, name, label))
		positions = append(positions, i)
		result.Fields = append(result.Fields, storage.Field{Name: label, Type: source.Columns[i].Type})
	}
	result.Rows = mapped(rows, func(r row) row { return mapped(positions, func(i int) value.Value { return r[i] }) })
	return result
}

// keepLike keeps the rows whose first column is like a pattern, in any letter case.
func (r *Result) keepLike(like string) {
	names := wildcards(like)
	r.Rows = slices.DeleteFunc(r.Rows, func(of row) bool { return !names.matches(of[0].Text) })
}
