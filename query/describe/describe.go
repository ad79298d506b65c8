// Package describe computes the tables of the database hfo that describe the ontology, the mappings and lineage.
package describe

import (
	"strings"

	"bourse/catalog"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/query/bind"
)

// Reader is what one statement may see.
type Reader struct {
	Catalog *catalog.Snapshot
	Binder  *bind.Binder
	// SeesTable and SeesMapping say whether the account may read a table, and all that a mapping reads.
	SeesTable, SeesMapping func(*catalog.Table) bool
}

type row = []value.Value

// Table is made when it is read.
type Table struct {
	Name, Comment string
	Columns       []catalog.Column
	Rows          func(Reader) ([]row, error)
}

// Tables returns them all.
func Tables() []Table {
	const term = "ontology iri:exact name label definition:long deprecated:bool file"
	const shares = "mappings:count hfo_columns:count mapped_columns:count mapped_share:share fibo_columns:count fibo_share:share " +
		"source_columns:count used_columns:count used_share:share"
	return []Table{
		{"ontologies", "The shipped HFO, and what CREATE ONTOLOGY has loaded",
			columns("name source:long files:count triples:count created_at:moment"), Reader.ontologies},
		{"files", "What each file of an ontology states by itself",
			columns("ontology file iri:exact triples:count imports:count restrictions:count"), Reader.files},
		{"triples", "The distinct statements of each ontology",
			columns("ontology subject:exact predicate:exact object:exact object_kind language datatype:exact file"), Reader.triples},
		{"classes", "Named classes, and the HFO's datasets", columns(term), Reader.classes},
		{"properties", "Named properties, and the HFO's columns", columns(term + " kind domain_iri:exact range_iri:exact"), Reader.properties},
		{"individuals", "Named individuals", columns(term), Reader.individuals},
		{"parents", "Each term's direct superclasses, superproperties or classes", columns("ontology iri:exact parent:exact"), Reader.parents},
		{"systems", "The systems that are declared or mapped", columns("name label ontology mappings:count"), Reader.systems},
		{"ledgers", "The sub-ledgers", columns("name label ontology"), Reader.ledgers},
		{"datasets", "The datasets and their warehouse tables", columns("dataset ledger table_name label fibo_iri:exact ontology"), Reader.datasets},
		{"keys", "Each SYSTEM-LEDGER-DATASET-COLUMN",
			columns("hfo_key source_system ledger dataset column_name hfo_type sql_type label fibo_iri:exact ontology mapped:bool"), Reader.keys},
		{"synonyms", "Other names for datasets and columns", columns("dataset column_name synonym language source_system ontology"), Reader.synonyms},
		{"mappings", "The mappings", columns("database_name name hfo_key source_system dataset source:long row_filter:long row_key:long " +
			"expressions:long"), Reader.mappings},
		{"mapping_columns", "The expression behind each mapped column",
			columns("database_name mapping hfo_key source_system dataset column_name expression:long"), Reader.mappingColumns},
		{"coverage", "How much of each system is mapped, and tied to FIBO", columns("source_system datasets:count " + shares), Reader.coverage},
		{"dataset_coverage", "Coverage for each dataset of a system", columns("source_system dataset " + shares), Reader.datasetCoverage},
		{"lineage", "The source columns behind each column of a cube, view or dataset",
			columns("database_name table_name column_name source_database source_table source_column source_system hfo_key mapping " +
				"expression:long via:long"), Reader.lineage},
	}
}

// columnTypes go by the word after a column's name.
var columnTypes = map[string]value.Type{
	"": value.VarChar(255), "long": value.LongText, "count": value.BigInt, "share": value.DecimalType(5, 4),
	"bool": {Kind: value.Int, Size: 1, Length: 1}, "moment": {Kind: value.Timestamp, Scale: 6},
	// In RDF, letter case tells one IRI or literal from another.
	"exact": {Kind: value.Text, Layout: value.Large, Length: value.LongText.Length, Collation: collation.Bytes},
}

func columns(list string) (all []catalog.Column) {
	for column := range strings.FieldsSeq(list) {
		name, kind, _ := strings.Cut(column, ":")
		all = append(all, catalog.Column{Name: name, Type: columnTypes[kind]})
	}
	return all
}

// texts makes an empty text NULL.
func texts(all ...string) (r row) {
	for _, s := range all {
		r = append(r, value.Value{Text: strings.ToValidUTF8(s, "\uFFFD"), Null: s == ""})
	}
	return r
}

func count(n int) value.Value { return value.OfInt(int64(n)) }
