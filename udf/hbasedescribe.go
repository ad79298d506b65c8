package udf

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"bourse/plan/collation"
	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase"
)

var (
	describeSignature = Signature{Function: "hbase_describe", Positional: 2, Parameters: []Parameter{
		{Name: "source", Required: true, Summary: "an HBase table's URL, or its SQL name"},
		{Name: "sample", Kind: IntegerParameter, Default: "1000", Range: Range{Min: 1, Max: 1_000_000}, Summary: "how many rows to read"},
	}}
	describeFields = []storage.Field{
		{Name: "create_table", Type: value.LongText, NotNull: true},
		{Name: "rows_sampled", Type: value.BigInt, NotNull: true},
		{Name: "notes", Type: value.LongText},
	}
)

// HBaseDescribe returns hbase_describe(), which proposes the CREATE TABLE of an HBase table.
func HBaseDescribe(clusters *hbase.Clusters) *Function {
	bind := func(_ context.Context, call Call) (*Bound, error) {
		arguments, err := describeSignature.Match(call)
		if err != nil {
			return nil, err
		}
		var table HBaseTable
		if arguments.Has("source") {
			if table, err = findDescribed(call, arguments.Text("source")); err != nil {
				return nil, err
			}
		}
		open := func(ctx context.Context, _ []storage.Source) (storage.Source, error) {
			if err := arguments.Ready(); err != nil {
				return storage.Source{}, err
			}
			p, err := clusters.Propose(ctx, table.Connection, int(arguments.Integer("sample")))
			if err != nil {
				return storage.Source{}, describeSignature.explain(err)
			}
			notes := value.Value{Text: strings.Join(p.Doubts, ". "), Null: p.Doubts == nil}
			row := []value.Value{value.OfText(createTable(table, p)), value.OfInt(int64(p.Sampled)), notes}
			return storage.FromRows(describeFields, [][]value.Value{row}), nil
		}
		return &Bound{Fields: describeFields, Open: open}, nil
	}
	return &Function{
		Name: describeSignature.Function, Signature: &describeSignature, Summary: "Samples an HBase table and proposes its CREATE TABLE.",
		Page: "hbase-namespaces.md", Results: describeFields, Bind: bind,
		Example: "SELECT create_table FROM hbase_describe('hbase://zk1:2181/market')", Needs: "an HBase cluster",
	}
}

// findDescribed asks for FILE unless the caller can already read every cell that the sample will.
func findDescribed(call Call, source string) (table HBaseTable, err error) {
	table.Connection = source
	if !strings.Contains(source, "://") {
		if table, err = call.FindHBaseTable(source); err != nil || hbase.ShowsCells(table.Connection) || !hbase.ReadsInPlace(table.Connection) {
			return table, err
		}
	}
	if !call.MayReadFiles {
		err = sqlerr.New(sqlerr.PrivilegeRequired, "Access denied; hbase_describe() needs the FILE privilege for a URL or a mapped table")
	}
	return table, err
}

func createTable(table HBaseTable, p *hbase.Proposal) string {
	name := texts.QuoteName(cmp.Or(table.Name, p.Name))
	if table.Database != "" {
		name = texts.QuoteName(table.Database) + "." + name
	}
	var lines, key []string
	for _, field := range p.Fields {
		line := texts.QuoteName(field.Name) + " " + field.Type.String()
		if own := cmp.Or(field.Type.Collation, collation.Default); field.Type.IsText() && (own != collation.Default || p.Sampled == 0) {
			line += " COLLATE " + string(own)
		}
		if field.NotNull {
			line += " NOT NULL"
		}
		lines = append(lines, line)
	}
	for _, part := range p.Key {
		if key = append(key, texts.QuoteName(p.Fields[part.Field].Name)); part.Descending {
			key[len(key)-1] += " DESC"
		}
	}
	return fmt.Sprintf("CREATE TABLE %s (\n  %s,\n  PRIMARY KEY (%s)\n) ENGINE=HBASE CONNECTION='%s'", name, strings.Join(lines, ",\n  "),
		strings.Join(key, ", "), strings.NewReplacer(`\`, `\\`, `'`, `''`).Replace(p.Connection))
}
