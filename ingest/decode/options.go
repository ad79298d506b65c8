package decode

import (
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage/tabular"
	"bourse/storage/tabular/delimited"
)

// Options are those of a source that say how its records are written.
type Options struct {
	tabular.Options
	// Columns, if it is set, names the table's column for each field. An empty name passes a field over.
	Columns []string
}

// OptionNames lists what Set takes.
var OptionNames = []string{
	"format", "columns", "encoding", "separator", "header", "skip", "footer", "totals", "decimal", "date_format", "null_text", "sheet",
	"json_path",
}

// Set reads an option as a user wrote it.
func (o *Options) Set(name, text string) error {
	if name != "columns" {
		return o.Options.Set(name, text)
	}
	for column := range strings.SplitSeq(text, ",") {
		o.Columns = append(o.Columns, strings.Trim(delimited.Trim(column), "`"))
	}
	return nil
}

// Check returns what is wrong with the options for a table.
func (o *Options) Check(table *catalog.Table) error {
	if o.Columns == nil {
		return nil
	}
	_, err := Listed(table, o.Columns)
	return err
}

// Expects returns what to look for at the top of a file.
func (o *Options) Expects(table *catalog.Table) *delimited.Expected {
	if o.Columns != nil {
		return &delimited.Expected{Names: o.Columns, Widths: []int{len(o.Columns)}}
	}
	names := Writable(table, true)
	return &delimited.Expected{Names: names, Widths: []int{len(names), len(Writable(table, false))}}
}

// Map returns the mapping for rows of a width, whose header may be nil.
func (o *Options) Map(table *catalog.Table, header []string, width int) (*Mapping, error) {
	names := o.Columns
	switch all := Writable(table, true); {
	case names != nil:
	case header != nil:
		return ByHeader(table, header)
	case width == len(Writable(table, false)):
		names = Writable(table, false)
	default:
		names = all[:min(len(all), width)] // The table may have gained columns since.
	}
	if len(names) != width {
		return nil, sqlerr.New(sqlerr.ValueCount, "its rows have %d fields, for %d columns: correct it, or set the option columns",
			width, len(names))
	}
	return Listed(table, names)
}
