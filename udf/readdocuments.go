package udf

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"time"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
	"bourse/storage/tabular/delimited"
	"bourse/udf/document"
)

const documentsPerSplit = 64

var readDocumentsSignature = Signature{Function: "read_documents", Positional: 2, Parameters: []Parameter{
	{Name: "path", Required: true, Synonyms: []string{"pattern", "glob", "directory", "dir"},
		Summary: "a file, a directory or a pattern such as 'news/*.txt', relative to --files"},
	{Name: "encoding", Default: "utf-8", Synonyms: []string{"charset"}, Summary: "of files that have no byte order mark"},
	{Name: "strict", Kind: BoolParameter, Default: "true", Summary: "FALSE gives a file that cannot be read a NULL text, in place of an error"},
}}

var documentFields = []storage.Field{
	{Name: "name", Type: value.VarChar(255), NotNull: true},
	{Name: "size", Type: value.BigInt, NotNull: true},
	{Name: "date", Type: value.DateTimeType(0), NotNull: true},
	{Name: "text", Type: value.LongText},
	{Name: "path", Type: value.VarChar(4096), NotNull: true},
	{Name: "problem", Type: value.LongText},
}

func init() {
	Register(&Function{
		Signature: &readDocumentsSignature, Page: "text.md", Results: documentFields, Bind: bindReadDocuments,
		Summary: "Reads text, HTML and Word files, one to a row.",
		Example: "SELECT name, size, date, text FROM read_documents('news/*.txt')", Needs: "files under --files",
	})
}

type documentReader struct {
	tree    *filetree.Tree
	charset delimited.Charset
	strict  bool
}

func bindReadDocuments(_ context.Context, call Call) (*Bound, error) {
	if !call.MayReadFiles {
		return nil, sqlerr.New(sqlerr.PrivilegeRequired, "Access denied; read_documents() needs the FILE privilege")
	}
	arguments, err := readDocumentsSignature.Match(call)
	if err != nil {
		return nil, err
	}
	r := documentReader{tree: call.Files, strict: arguments.Bool("strict")}
	if r.charset, err = delimited.CharsetNamed(arguments.Text("encoding")); err != nil {
		return nil, readDocumentsSignature.explain(err)
	}
	return &Bound{Fields: documentFields, Open: func(ctx context.Context, _ []storage.Source) (storage.Source, error) {
		if err := arguments.Ready(); err != nil {
			return storage.Source{}, err
		}
		files, err := r.list(ctx, arguments.Text("path"))
		source := storage.Source{Fields: documentFields, OrderedIfCopied: true, Rows: int64(len(files))}
		for start := 0; start < len(files); start += documentsPerSplit {
			source.Splits = append(source.Splits, func(ctx context.Context, emit storage.Emit) error {
				task := progress.Start(ctx, int64(len(files)), "files")
				defer task.End()
				task.Add(int64(start))
				return r.read(ctx, files[start:min(start+documentsPerSplit, len(files))], task, emit)
			})
		}
		return source, readDocumentsSignature.explain(err)
	}}, nil
}

func (r documentReader) list(ctx context.Context, pattern string) (files []filetree.Entry, err error) {
	if r.tree.IsDir(pattern) {
		files, err = r.tree.Below(ctx, pattern)
	} else if files, err = r.tree.List(pattern); err == nil && len(files) == 0 {
		err = sqlerr.New(sqlerr.FileNotFound, "no file in the --files directory matches '%s'", pattern)
	}
	// Word keeps such a lock beside a document that is open.
	return slices.DeleteFunc(files, func(f filetree.Entry) bool { return strings.HasPrefix(path.Base(f.Path), "~$") }), err
}

func (r documentReader) read(ctx context.Context, files []filetree.Entry, task *progress.Task, emit storage.Emit) error {
	rows, held := storage.NewBuilder(documentFields), 0
	for _, file := range files {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		name := strings.ToValidUTF8(file.Path, "\ufffd")
		content, err := r.text(file.Path)
		text, problem := value.OfText(content), value.NullValue
		if err != nil {
			fault, known := errors.AsType[*sqlerr.Error](err)
			if !known {
				fault = &sqlerr.Error{Code: sqlerr.CannotReadFile, Message: err.Error()}
			}
			if r.strict && !errors.Is(err, document.ErrNoText) {
				return sqlerr.New(fault.Code, "read_documents: '%s': %s; strict => FALSE reads the other files", name, fault.Message)
			}
			text, problem = value.NullValue, value.OfText(strings.ToValidUTF8(fault.Message, "\ufffd"))
		}
		modified := value.OfWallClock(file.Info.ModTime().UTC().Truncate(time.Second))
		rows.Append(value.OfText(path.Base(name)), value.OfInt(file.Info.Size()), modified, text, value.OfText(name), problem)
		task.Add(1)
		if held += len(content); held >= document.MaxBytes {
			if err := rows.Flush(emit); err != nil {
				return err
			}
			held = 0
		}
	}
	return rows.Flush(emit)
}

func (r documentReader) text(name string) (string, error) {
	file, err := r.tree.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return document.Text(name, file, r.charset)
}
