package udf

import (
	"context"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
	"bourse/storage/hive"
	"bourse/storage/tabular"
)

var readFileSignature = func() Signature {
	s := Signature{Function: "read_file", Positional: 1, Parameters: []Parameter{
		{Name: "path", Required: true, Summary: "a file, a directory or a pattern such as 'ticks/*.csv', relative to --files"},
	}}
	kinds := map[string]ParameterKind{"header": BoolParameter, "skip": IntegerParameter, "footer": IntegerParameter}
	for _, option := range tabular.AllOptions {
		s.Parameters = append(s.Parameters, Parameter{Name: option.Name, Kind: kinds[option.Name], Summary: option.Summary})
	}
	return s
}()

// ReadFile returns read_file(), which reads the files of tree.
func ReadFile(tree *filetree.Tree) *Function {
	reader := &fileReader{tree: tree}
	return &Function{
		Name:    readFileSignature.Function,
		Summary: "Reads a CSV, JSON, Parquet or xlsx file as a table.",
		Bind:    reader.bind,

		Signature: &readFileSignature, Page: "files.md", Returns: "the file's columns",
		Example: "SELECT * FROM read_file('prices.csv')", Needs: "the file, under --files",
	}
}

type fileReader struct {
	tree   *filetree.Tree
	opened openedFiles
}

// bind reads the whole file, since exact types depend on all of it.
func (r *fileReader) bind(ctx context.Context, call Call) (*Bound, error) {
	if !call.MayReadFiles {
		return nil, sqlerr.New(sqlerr.PrivilegeRequired, "Access denied; read_file() needs the FILE privilege")
	}
	arguments, err := readFileSignature.Match(call)
	if err != nil {
		return nil, err
	}
	if !arguments.Has("path") {
		return nil, readFileSignature.Errorf("path must be a text, and not NULL or a ? parameter: the columns depend on it")
	}
	bound, err := r.open(ctx, arguments)
	if err != nil {
		return nil, readFileSignature.explain(err)
	}
	return bound, nil
}

func (r *fileReader) open(ctx context.Context, arguments Arguments) (*Bound, error) {
	var options tabular.Options
	path, describesLayout := arguments.Text("path"), false
	key := path
	for _, option := range tabular.AllOptions {
		if !arguments.Has(option.Name) {
			continue
		}
		given := arguments.Constant(option.Name)
		text := value.Format(given.Value, given.Type)
		if err := options.Set(option.Name, text); err != nil {
			return nil, err
		}
		key += "\x00" + option.Name + "=" + text
		describesLayout = describesLayout || option.Name != "format"
	}
	source, err := r.openOne(ctx, path, key, options)
	if sqlerr.CodeOf(err) == sqlerr.FileNotFound && (r.tree.IsDir(path) || strings.ContainsAny(path, "*?[")) {
		table, err := hive.Open(ctx, r.tree, path, options, describesLayout)
		if err != nil {
			return nil, err
		}
		return &Bound{Fields: table.Fields, Scanner: table}, nil
	}
	open := func(context.Context, []storage.Source) (storage.Source, error) { return source, nil }
	return &Bound{Fields: source.Fields, Open: open}, err
}

func (r *fileReader) openOne(ctx context.Context, path, key string, options tabular.Options) (storage.Source, error) {
	handle, err := r.tree.Open(path)
	if err != nil {
		return storage.Source{}, err
	}
	defer handle.Close()
	info, err := handle.Stat()
	if err != nil {
		return storage.Source{}, err
	}
	if source, ok := r.opened.find(key, info); ok {
		return source, nil
	}
	source, err := tabular.Open(ctx, r.tree.Pin(filetree.Entry{Path: path, Info: info}), options)
	if err == nil {
		r.opened.keep(key, info, source)
	}
	return source, err
}
