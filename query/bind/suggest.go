package bind

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/catalog/ontology/suggest"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
)

const (
	suggestName = "hfo_suggest"
	// A suggestion's sample has so many rows, but fewer of a wide table.
	sampleRows, sampleCells = 2000, 100_000
)

var suggestFields = []storage.Field{
	{Name: "source_column", Type: value.VarChar(255), NotNull: true},
	{Name: "hfo_key", Type: value.VarChar(255)},
	{Name: "hfo_column", Type: value.VarChar(64)},
	{Name: "score", Type: value.DecimalType(3, 2), NotNull: true},
	{Name: "reason", Type: value.LongText, NotNull: true},
	{Name: "expression", Type: value.LongText},
	{Name: "statement", Type: value.LongText},
}

// suggestion is a call of hfo_suggest().
type suggestion struct {
	*Binder
	rows    *Relation
	hfo     *ontology.HFO
	system  string
	dataset *ontology.Dataset
	// name is the table's or the file's. Table is set for a table or view, and load makes one from a file.
	name, load string
	table      *catalog.Table
}

func (b *Binder) hfoSuggest(written *syntax.TableFunction) *Relation {
	b.noteUnstable(suggestName + "()")
	given := arrange(written, suggestSignature)
	source := b.rowsOf(suggestName, given["table"])
	s := &suggestion{Binder: b, rows: b.standalone(&syntax.Query{Body: &source}), hfo: b.Environment.HFO()}
	for _, name := range []string{"dataset", "system"} {
		if argument, ok := given[name]; ok {
			s.aimAt(b.textArgument(suggestName, argument), argument.Name == "" || name == "system")
		}
	}
	if source.Where == nil {
		s.findOrigin(source.From)
	}
	sample := &plan.Limit{Input: s.rows.Node, Count: int64(min(sampleRows, sampleCells/len(s.rows.Columns)))}
	call := &FunctionCall{Inputs: []plan.Node{sample}, Deferred: storage.Deferred{Description: "table function hfo_suggest(), in Go"}}
	call.Make = func(ctx context.Context, evaluator storage.Evaluator) (_ storage.Source, err error) {
		defer catch(&err)
		run := func(node plan.Node) [][]value.Value {
			return must(storage.ReadRows(ctx, must(evaluator.Evaluate(ctx, node))))
		}
		return storage.FromRows(suggestFields, s.propose(run(sample), run)), nil
	}
	return relationOf(storage.NewScan(call, suggestFields))
}

// aimAt takes SYSTEM-LEDGER-DATASET, a dataset or a system.
func (s *suggestion) aimAt(text string, mayBeSystem bool) {
	var err error
	switch d := s.hfo.Dataset(strings.TrimPrefix(folded(text), ontology.Database+".")); {
	case d != nil:
		s.dataset = d
	case mayBeSystem && !strings.Contains(text, "-"):
		s.system, _, err = s.hfo.Target(text + "-" + s.hfo.Datasets[0].Key())
	case strings.Count(text, "-") == 1:
		_, _, err = s.hfo.Target(ontology.Warehouse + "-" + text)
	default:
		s.system, s.dataset, err = s.hfo.Target(text)
	}
	check(err)
}

func (s *suggestion) findOrigin(from syntax.Table) {
	switch from := from.(type) {
	case *syntax.TableName:
		if s.commonNamed(from.ObjectName) == nil {
			s.table = must(s.Find(from.ObjectName, system.Select))
			s.name = s.table.Name
		}
	case *syntax.TableFunction:
		if from.Name != "read_file" {
			return
		}
		given, _ := s.arguments(from.Name, from.Arguments)
		var spelled []string
		for _, argument := range given {
			text := value.Format(argument.Constant.Value, argument.Constant.Type)
			if argument.Name == "" || argument.Name == "path" {
				s.name, _, _ = strings.Cut(path.Base(text), ".")
			}
			if !argument.Constant.Value.Null {
				spelled = append(spelled, strings.TrimPrefix(argument.Name+" => "+syntax.QuoteText(text), " => "))
			}
		}
		s.name = cmp.Or(s.name, "file")
		s.load = fmt.Sprintf("CREATE TABLE %s AS SELECT * FROM read_file(%s); ", quoteIfNeeded(s.name), strings.Join(spelled, ", "))
	}
}

func quoteIfNeeded(name string) string {
	if e, err := syntax.ParseExpr(name, syntax.Mode{}); err == nil && isName(e) && *e.(*syntax.Name) == *columnNamed(name) {
		return name
	}
	return system.QuoteName(name)
}

func (s *suggestion) propose(sample [][]value.Value, run func(plan.Node) [][]value.Value) (rows [][]value.Value) {
	table := suggest.Table{Name: s.name, System: s.system, Quote: quoteIfNeeded}
	for i, c := range s.rows.Columns {
		column := suggest.Column{Name: c.Label, Type: c.Value.Type(), Values: make([]string, len(sample))}
		for r, row := range sample {
			if !row[i].Null {
				column.Values[r] = strings.TrimSpace(value.Format(row[i], column.Type))
			}
		}
		table.Columns = append(table.Columns, column)
	}
	mapping := suggest.Propose(s.hfo, table, s.dataset)
	statement := s.statement(mapping, run)
	orNull := func(text string) value.Value { return value.Value{Text: text, Null: text == ""} }
	for _, p := range mapping.Columns {
		var key string
		if p.Target != "" {
			if key = mapping.System + "-" + mapping.Dataset.Key() + "-" + p.Target; mapping.Rival != nil {
				p.Reason += "; the table fits " + mapping.Rival.Key() + " as well"
			}
		}
		rows = append(rows, []value.Value{
			value.OfText(p.Source), orNull(key), orNull(p.Target), value.OfDecimal(decimal128.FromI64(int64(p.Score))),
			value.OfText(p.Reason), orNull(p.Expression), orNull(statement),
		})
	}
	return rows
}

func (s *suggestion) statement(mapping suggest.Mapping, run func(plan.Node) [][]value.Value) string {
	var assignments, keys []string
	for _, p := range mapping.Columns {
		if p.Target != "" {
			assignments = append(assignments, quoteIfNeeded(p.Target)+" = "+p.Expression)
		}
	}
	if assignments == nil {
		return ""
	}
	if mapping.Currency != "" {
		assignments = append(assignments, "CURRENCY = "+syntax.QuoteText(mapping.Currency))
	}
	if s.name == "" || s.table != nil && s.table.Temporary {
		s.Builtins.Warn(sqlerr.New(sqlerr.WrongArguments, "hfo_suggest: to get a statement too, pass a stored table or a view"))
		return ""
	}
	var database, key string
	if s.table != nil && !strings.EqualFold(s.table.Database, s.Database) {
		database = quoteIfNeeded(s.table.Database) + "."
	}
	if (s.table == nil || s.table.PrimaryKey() == nil) && mapping.Identity != nil && len(run(s.breachesOfKey(mapping.Identity))) == 0 {
		for _, position := range mapping.Identity {
			keys = append(keys, quoteIfNeeded(s.rows.Columns[position].Label))
		}
		key = " KEY (" + strings.Join(keys, ", ") + ")"
	}
	const longestStem = 48
	stem := []rune(s.name)
	name := quoteIfNeeded(string(stem[:min(len(stem), longestStem)]) + "_" + mapping.Dataset.Table())
	return fmt.Sprintf("%sCREATE MAPPING %s FROM %s TO '%s-%s'%s (%s)", s.load, database+name, database+quoteIfNeeded(s.name),
		mapping.System, mapping.Dataset.Key(), key, strings.Join(assignments, ", "))
}

// breachesOfKey has a row if, anywhere in the table, some columns repeat or are NULL.
func (s *suggestion) breachesOfKey(positions []int) plan.Node {
	count := plan.Name("count", must(s.Builtins.Aggregate("count", builtin.AggregateOptions{})))
	group := &plan.Group{Input: s.rows.Node, Aggregates: []plan.Named{count}}
	faults := []plan.Expr{s.call(plan.OpGreater, count.Column, plan.Integer(1))}
	for _, position := range positions {
		key := plan.Name("key", s.rows.Columns[position].Value)
		group.Keys, faults = append(group.Keys, key), append(faults, s.call(plan.OpIsNull, key.Column))
	}
	return &plan.Limit{Input: filter(group, s.call(plan.OpOr, faults...)), Count: 1}
}
