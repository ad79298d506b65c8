package ingest

import (
	"context"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"bourse/sqlerr"
	"bourse/storage/filetree"
	"bourse/storage/tabular"
	"bourse/storage/tabular/delimited"
)

// fileOptions are the WITH clause of a source FROM FILES.
type fileOptions struct {
	tabular.Options
	path string
	// columns, if it is set, names the table's column for each field. An empty name passes a field over.
	columns []string
	// lastLineWait is how long a file must rest before a last line with no line end is taken. Zero is for ever.
	lastLineWait time.Duration
}

var sharedOptions = []string{"encoding", "separator", "header", "skip", "totals", "decimal", "date_format", "null_text"}

// Files is the kind of source that follows files.
var Files = Kind{Prepare: prepareFiles}

func prepareFiles(setup Setup) (Opener, error) {
	tree, table := setup.Files, setup.Table
	var options fileOptions
	for _, name := range slices.Sorted(maps.Keys(setup.Options)) {
		if err := options.set(strings.ToLower(name), setup.Options[name]); err != nil {
			return nil, err
		}
	}
	if err := options.checkPath(tree); err != nil {
		return nil, err
	}
	if options.columns != nil {
		if _, err := mapListed(table, options.columns); err != nil {
			return nil, err
		}
	}
	return func(_ context.Context, place []byte) (Reader, error) {
		r := newFileReader(tree, table, options)
		if len(place) == 0 {
			return r, nil
		}
		return r, json.Unmarshal(place, &r.cursors)
	}, nil
}

func (o *fileOptions) set(name, text string) (err error) {
	switch {
	case slices.Contains(sharedOptions, name):
		return o.Set(name, text)
	case name == "path":
		o.path = text
	case name == "columns":
		for column := range strings.SplitSeq(text, ",") {
			o.columns = append(o.columns, strings.Trim(delimited.Trim(column), "`"))
		}
	case name == "last_line_wait":
		if o.lastLineWait, err = time.ParseDuration(text); err != nil || o.lastLineWait <= 0 {
			return BadOption("last_line_wait must be a duration such as '10s', not '%.40s'", text)
		}
	case name == "format" && !strings.EqualFold(text, "csv") && !strings.EqualFold(text, "tsv"):
		return sqlerr.Unsupported("format '%.40s' in a source; it has 'csv'", text)
	case name == "mode" && !strings.EqualFold(text, "append"):
		return sqlerr.Unsupported("mode '%.40s' in a source; it has 'append'", text)
	case name != "format" && name != "mode":
		return BadOption("A source FROM FILES has no option '%.40s'; it has path, columns, last_line_wait, format, mode, %s",
			name, strings.Join(sharedOptions, ", "))
	}
	return nil
}

func (o *fileOptions) checkPath(tree *filetree.Tree) error {
	if o.path == "" {
		return BadOption("A source FROM FILES needs a path, such as 'drop/*.csv'")
	}
	switch extension := strings.ToLower(path.Ext(o.path)); extension {
	case ".gz", ".zip", ".parquet", ".xlsx", ".xls", ".json", ".jsonl", ".ndjson":
		return sqlerr.Unsupported("%s files in a source; it follows CSV files, and read_file() reads others", extension)
	}
	if tree.IsDir(o.path) {
		return BadOption("'%s' is a directory: name its files, as in '%s'", o.path, path.Join(o.path, "*.csv"))
	}
	_, err := tree.List(o.path)
	return err
}
