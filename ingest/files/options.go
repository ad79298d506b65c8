// Package files is the kind of source FROM FILES. It follows files as they arrive and grow, or mirrors them.
package files

import (
	"context"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/sqlerr"
	"bourse/storage/filetree"
)

// Kind is FROM FILES.
var Kind = ingest.Kind{Prepare: prepare}

// options are the WITH clause.
type options struct {
	decode.Options
	path string
	// lastLineWait is how long a file must rest before a last line with no line end is taken. Zero is for ever.
	lastLineWait time.Duration

	mirror, allowEmpty bool
	// shrinkWait, if it is set, is how long a mirrored file that has lost its end must rest.
	shrinkWait time.Duration
}

func prepare(setup ingest.Setup) (ingest.Opener, error) {
	var o options
	for _, name := range slices.Sorted(maps.Keys(setup.Options)) {
		if err := o.set(strings.ToLower(name), setup.Options[name]); err != nil {
			return nil, err
		}
	}
	if !o.mirror && (o.allowEmpty || o.shrinkWait > 0) {
		return nil, ingest.BadOption("allow_empty and shrink_wait are options of mode = 'mirror'")
	}
	if err := o.checkPath(setup.Files); err != nil {
		return nil, err
	}
	return func(_ context.Context, place []byte) (ingest.Reader, error) {
		if o.mirror {
			return newMirror(setup, o, place), nil
		}
		return newFollower(setup, o, place)
	}, o.Check(setup.Table)
}

func (o *options) set(name, text string) (err error) {
	switch name {
	case "path":
		o.path = text
	case "last_line_wait":
		o.lastLineWait, err = durationOf(name, text)
	case "shrink_wait":
		o.shrinkWait, err = durationOf(name, text)
	case "allow_empty":
		if o.allowEmpty, err = strconv.ParseBool(text); err != nil {
			return ingest.BadOption("allow_empty must be 'true' or 'false', not '%.40s'", text)
		}
	case "mode":
		if o.mirror = strings.EqualFold(text, "mirror"); !o.mirror && !strings.EqualFold(text, "append") {
			return ingest.BadOption("mode must be 'append' or 'mirror', not '%.40s'", text)
		}
	default:
		if !slices.Contains(decode.OptionNames, name) {
			return ingest.BadOption("A source FROM FILES has no option '%.40s'; it has path, mode, active, last_line_wait, "+
				"shrink_wait, allow_empty, %s", name, strings.Join(decode.OptionNames, ", "))
		}
		return o.Set(name, text)
	}
	return err
}

func durationOf(name, text string) (time.Duration, error) {
	duration, _ := catalog.ParseLength(text)
	if duration <= 0 {
		return 0, ingest.BadOption("%s must be a duration such as '10s', not '%.40s'", name, text)
	}
	return duration, nil
}

func (o *options) checkPath(tree *filetree.Tree) error {
	if o.path == "" {
		return ingest.BadOption("A source FROM FILES needs a path, such as 'drop/*.csv'")
	}
	if extension := strings.ToLower(path.Ext(o.path)); extension == ".zip" || extension == ".xls" {
		return sqlerr.Unsupported("%s files; a source reads CSV, JSON, Parquet, xlsx and gzip", extension)
	}
	if tree.IsDir(o.path) {
		return ingest.BadOption("'%s' is a directory: name its files, as in '%s'", o.path, path.Join(o.path, "*.csv"))
	}
	_, err := tree.List(o.path)
	return err
}

// list returns the files that match, without the lock that Excel keeps beside an open workbook.
func (o *options) list(tree *filetree.Tree) ([]filetree.Entry, error) {
	entries, err := tree.List(o.path)
	if len(entries) > maxFiles {
		return nil, sqlerr.New(sqlerr.CannotReadFile, "More than %d files match '%s': move away those that are loaded",
			maxFiles, o.path)
	}
	return slices.DeleteFunc(entries, func(e filetree.Entry) bool { return strings.HasPrefix(path.Base(e.Path), "~$") }), err
}
