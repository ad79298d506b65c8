package bind

import (
	"slices"
	"strings"

	"bourse/catalog/ontology"
	"bourse/changelog"
	"bourse/plan"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/storage"
	"bourse/udf"
)

var changesSignature = &udf.Signature{Function: "hfo_changes", Positional: 2, Parameters: []udf.Parameter{
	{Name: "prefix", Kind: udf.TextParameter, Synonyms: []string{"key", "hfo_key", "key_prefix", "dataset", "system"}, Summary: "the first parts of the keys"},
	{Name: "after", Kind: udf.IntegerParameter, Synonyms: []string{"after_seq", "since", "since_seq", "seq"}, Range: udf.Range{Max: 1 << 62}, Summary: "the last seq that was read"},
}}

func (b *Binder) hfoChanges(written *syntax.TableFunction) *Relation {
	given, _ := b.arguments(written.Name, written.Arguments)
	arguments, hfo := must(changesSignature.Match(udf.Call{Arguments: given})), b.Environment.HFO()
	prefix := must(changelog.ParsePrefix(arguments.Text("prefix"), hfo))
	if prefix.Dataset() != "" {
		_, dataset, err := hfo.Target(ontology.Warehouse + "-" + prefix.Dataset())
		check(err)
		check(b.Require(system.Select, ontology.Database, dataset.Table()))
		if prefix.Column != "" && dataset.Column(prefix.Column) == nil {
			check(changesSignature.Errorf("%s has no column %.64s. It has %s", dataset.Key(), prefix.Column, strings.Join(dataset.ColumnNames(), ", ")))
		}
	}
	var readable []string
	for _, dataset := range hfo.Datasets {
		if b.Require(system.Select, ontology.Database, dataset.Table()) == nil {
			readable = append(readable, dataset.Key())
		}
	}
	if readable == nil {
		check(b.Require(system.Select, ontology.Database, ""))
	}
	b.noteUnstable(written.Name + "()")
	reading := &changelog.Reading{Prefix: prefix, After: arguments.Integer("after")}
	reading.MayRead = func(dataset string) bool { return slices.Contains(readable, dataset) }
	scan := storage.NewScan(reading, changelog.Fields)
	shown := &plan.Project{Input: scan}
	for _, column := range scan.Columns {
		shown.Items = append(shown.Items, plan.Name(column.Name, b.shown(column)))
	}
	return relationOf(shown)
}
