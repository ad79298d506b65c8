package udf

import (
	"context"
	"io/fs"
	"os"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
	"bourse/storage/tabular"
)

var readFileSignature = func() Signature {
	s := Signature{Function: "read_file", Positional: 1, Parameters: []Parameter{
		{Name: "path", Required: true, Summary: "the file, relative to --files"},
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
	source, err := r.open(ctx, arguments)
	if err != nil {
		return nil, readFileSignature.explain(err)
	}
	open := func(context.Context, []storage.Source) (storage.Source, error) { return source, nil }
	return &Bound{Fields: source.Fields, Open: open}, nil
}

func (r *fileReader) open(ctx context.Context, arguments Arguments) (storage.Source, error) {
	var options tabular.Options
	file := treeFile{tree: r.tree, path: arguments.Text("path")}
	key := file.path
	for _, option := range tabular.AllOptions {
		if !arguments.Has(option.Name) {
			continue
		}
		given := arguments.Constant(option.Name)
		text := value.Format(given.Value, given.Type)
		if err := options.Set(option.Name, text); err != nil {
			return storage.Source{}, err
		}
		key += "\x00" + option.Name + "=" + text
	}
	handle, err := r.tree.Open(file.path)
	if err != nil {
		return storage.Source{}, err
	}
	defer handle.Close()
	if file.info, err = handle.Stat(); err != nil {
		return storage.Source{}, err
	}
	if source, ok := r.opened.find(key, file.info); ok {
		return source, nil
	}
	source, err := tabular.Open(ctx, file, options)
	if err == nil {
		r.opened.keep(key, file.info, source)
	}
	return source, err
}

// treeFile opens its file for each read, as a bound call is never closed. Reads are large and few.
type treeFile struct {
	tree *filetree.Tree
	path string
	info fs.FileInfo
}

func (f treeFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (f treeFile) ReadAt(buffer []byte, offset int64) (int, error) {
	handle, err := f.tree.Open(f.path)
	if err != nil {
		return 0, err
	}
	defer handle.Close()
	if now, err := handle.Stat(); err != nil || !os.SameFile(now, f.info) || now.Size() < f.info.Size() ||
		now.Size() == f.info.Size() && !now.ModTime().Equal(f.info.ModTime()) {
		return 0, sqlerr.New(sqlerr.CannotReadFile, "the file changed while it was being read")
	}
	return handle.ReadAt(buffer, offset)
}
