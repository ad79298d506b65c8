// Package pairs turns messages in the format hfo, each a key such as CHANGE-SAGE-AR-INV-14963-AMOUNT and its value, into changes of a table.
package pairs

import (
	"slices"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/changelog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/plan/value"
)

// OptionNames lists what Set takes, for a message.
const OptionNames = "prefix, decimal, date_format, null_text"

// Options say which keys to take, and how values are written.
type Options struct {
	prefix string
	given  decode.Options
}

// Set reads an option, if it is one of these.
func (o *Options) Set(name, text string) (known bool, err error) {
	switch name {
	case "prefix", "key", "key_prefix", "hfo_key", "dataset", "system":
		o.prefix = text
		return true, nil
	case "decimal", "date_format", "null_text":
		return true, o.given.Set(name, text)
	default:
		return false, nil
	}
}

// target is where a table keeps the parts of a key. A position is -1 if it has no such column.
type target struct {
	table       *catalog.Table
	row, system int
	// keyed says that the system is part of the primary key.
	keyed bool
	// required are the columns without which no row can be stored.
	required []int
	// key and value are set for a table that takes the pairs as they come.
	key, value int
}

func newTarget(table *catalog.Table) (target, error) {
	t := target{
		table: table, row: table.ColumnNamed(changelog.RowColumn), system: table.ColumnNamed(changelog.SystemColumn),
		key: table.ColumnNamed("hfo_key"), value: table.ColumnNamed("value"),
	}
	if t.isLog() {
		return t, nil
	}
	var others []int
	if key := table.PrimaryKey(); key != nil {
		for _, part := range key.Parts {
			others = append(others, part.Column)
		}
	}
	t.keyed = slices.Contains(others, t.system)
	others = slices.DeleteFunc(others, func(column int) bool { return column == t.system })
	if len(others) != 1 || t.row >= 0 && t.row != others[0] || table.Columns[others[0]].Type.Kind != value.Int {
		return t, ingest.BadOption("The format 'hfo' finds a row by its number, so '%s' needs a column row_id BIGINT, and PRIMARY KEY (row_id) or "+
			"(source_system, row_id). A table with the columns hfo_key and value takes the pairs as they are", table.Name)
	}
	t.row = others[0]
	for i, c := range table.Visible() {
		if c.NotNull && c.Default == "" && c.Generated == "" && !c.AutoIncrement {
			t.required = append(t.required, i)
		}
	}
	return t, nil
}

func (t target) isLog() bool { return t.key >= 0 && t.value >= 0 }

// NewDecoder checks the options against a table.
func NewDecoder(options Options, table *catalog.Table) (*Decoder, error) {
	prefix, err := changelog.ParsePrefix(options.prefix, ontology.Shipped())
	if err != nil {
		return nil, err
	}
	t, err := newTarget(table)
	style := options.given.Style
	style.PlainPoint = true
	return &Decoder{target: t, prefix: prefix, style: &style, fields: table.Fields()}, err
}
