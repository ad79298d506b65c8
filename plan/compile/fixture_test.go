package compile_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/collation"
	"bourse/plan/compile"
	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/syntax"
	"bourse/storage"
	"bourse/storage/duck"
	"bourse/udf"
)

// samples are the columns of the table t after its id, each with the values that it draws from besides NULL.
var samples = []struct {
	name   string
	t      value.Type
	values string
}{
	{"tiny", value.Type{Kind: value.Int, Size: 1}, "0|1|-1|2|3|127|-128"},
	{"i", value.IntType, "0|1|-1|7|-15|25|100|2147483647|-2147483648"},
	{"u", value.Type{Kind: value.Int, Size: 4, Unsigned: true}, "0|1|5|64|4294967295"},
	{"big", value.BigInt, "0|3|-7|9007199254740993|9223372036854775807|-9223372036854775808"},
	{"ubig", value.BigUnsigned, "0|2|10|9223372036854775808|18446744073709551615"},
	{"price", value.DecimalType(10, 2), "0|1|-0.5|2.5|19.99|-1234.55|0.01|99999999.99"},
	{"rate", value.DecimalType(6, 6), "0|0.5|-0.000001|0.333333|0.999999"},
	{"mid", value.DecimalType(18, 4), "0|7|-2.5005|99999999999999.9999|12345678901234.5678"},
	{"wide", value.DecimalType(28, 8), "0|1.5|-0.00000001|12345678901234567890.12345678|-3"},
	{"x", value.DoubleType, "0|0.5|-1.5|2.5|0.1|3|1e15|-1e-7|1e300"},
	{"f", value.Type{Kind: value.Float}, "0|1.1|-2.5|1000"},
	{"s", value.VarChar(20), "|a|A|á|a |abc|B_c|10|-3.7|2.5x|1e2| 7|ß|ss"},
	{"sb", value.Type{Kind: value.Text, Length: 20, Collation: collation.Bin}, "|a|A|a |b|10"},
	{"raw", value.Type{Kind: value.Binary, Length: 20}, "|a|A|abc|10"},
	{"e", value.Type{Kind: value.Enum, Members: []string{"low", "high", "a"}, Collation: collation.Default}, "low|high|a"},
	{"day", value.DateType, "2024-02-29|1999-12-31|1969-07-20|2024-03-01"},
	{"moment", value.DateTimeType(3), "2024-02-29 00:00:00|2024-02-29 23:59:59.999|1969-07-20 20:17:40.5"},
	{"clock", value.Type{Kind: value.Time}, "00:00:00|09:30:00|-01:02:03|100:00:00"},
	{"yr", value.Type{Kind: value.Year}, "1999|2024"},
}

const sampleRows = 24

// fixture is a database of the one table t.
type fixture struct {
	bind.Environment
	db    *duck.DB
	conn  *duck.Conn
	table *catalog.Table
	rows  [][]value.Value
	scan  *plan.Scan
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	f := &fixture{table: &catalog.Table{Database: "test", Name: "t", Columns: []catalog.Column{{Name: "id", Type: value.IntType}}}}
	for _, sample := range samples {
		f.table.Columns = append(f.table.Columns, catalog.Column{Name: sample.name, Type: sample.t})
	}
	random := rand.New(rand.NewPCG(1, 1))
	var tuples, names []string
	for id := range sampleRows {
		row := []value.Value{value.OfInt(int64(id))}
		for _, sample := range samples {
			v, choices := value.NullValue, strings.Split(sample.values, "|")
			if i := random.IntN(len(choices) + 1); i < len(choices) {
				v, _ = value.Convert(value.OfText(choices[i]), value.LongText, sample.t)
			}
			row = append(row, v)
		}
		f.rows, tuples = append(f.rows, row), append(tuples, f.tuple(row, ducksql.Literal))
	}
	for _, column := range f.table.Columns {
		names = append(names, "c_"+column.Name)
	}
	var err error
	f.db, err = duck.Open(duck.Config{Threads: 1})
	check(t, err)
	t.Cleanup(f.db.Close)
	f.conn, err = f.db.Connect()
	check(t, err)
	_, err = f.conn.Exec(t.Context(), fmt.Sprintf("CREATE TABLE t AS FROM (VALUES %s) v(%s)", strings.Join(tuples, ", "), strings.Join(names, ", ")))
	check(t, err)
	return f
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) tuple(row []value.Value, spell func(value.Value, value.Type) string) string {
	cells := make([]string, len(row))
	for i, v := range row {
		cells[i] = spell(v, f.table.Columns[i].Type)
	}
	return "(" + strings.Join(cells, ", ") + ")"
}

func (f *fixture) Temporary(string, string) *catalog.Table { return f.table }

func (f *fixture) Rows(plan.Node) ([][]value.Value, error) { return nil, nil }

func (f *fixture) SessionCall(string, []plan.Expr) (plan.Expr, error) { return nil, nil }

func (f *fixture) TableFunction(string) *udf.Function { return nil }

func (f *fixture) Scan(table *catalog.Table) (*plan.Scan, error) {
	stored := &plan.Stored{Table: table.Name}
	f.scan = &plan.Scan{Source: stored}
	for i, column := range table.Columns {
		stored.Columns, f.scan.Fields = append(stored.Columns, "c_"+column.Name), append(f.scan.Fields, i)
		f.scan.Columns = append(f.scan.Columns, &plan.Column{Typing: plan.Typing{Result: column.Type}, Name: column.Name})
	}
	return f.scan, nil
}

func (f *fixture) binder() *bind.Binder {
	return &bind.Binder{Context: context.Background(), Environment: f, Builtins: builtin.Defaults(), Database: "test", Unchecked: true}
}

func (f *fixture) plan(query string) (plan.Node, error) {
	parsed, err := syntax.ParseQuery(query, syntax.ModeOf(""))
	if err != nil {
		return nil, err
	}
	relation, err := f.binder().Query(parsed)
	if err != nil {
		return nil, err
	}
	return relation.Node, nil
}

type linker struct{ *duck.Links }

func (linker) Table(*plan.Scan) (string, error) { panic("the fixture has only a stored table") }

// run returns each row of a plan as its cells' texts, parted by bars.
func (f *fixture) run(node plan.Node, narrow bool) (rows []string, err error) {
	links := f.db.NewLinks()
	defer links.Close()
	compiled, err := compile.Query(node, compile.Options{Linker: linker{links}, Narrow: narrow})
	if err != nil {
		return nil, err
	}
	var fields []storage.Field
	for _, column := range node.Output() {
		fields = append(fields, storage.Field{Name: column.Name, Type: column.Type()})
	}
	err = f.conn.Query(context.Background(), compiled.SQL, fields, func(batch arrow.RecordBatch) error {
		for _, row := range storage.CopyRows(nil, batch) {
			cells := make([]string, len(row))
			for i, v := range row {
				cells[i] = value.Format(v, fields[i].Type)
			}
			rows = append(rows, strings.Join(cells, "|"))
		}
		return nil
	})
	return rows, err
}
