package backup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/klauspost/compress/zstd"

	"bourse/outlet"
	"bourse/txn"
)

// stageName is inside the new directory and not beside it, since that may be a mount point.
const stageName = ".restoring"

// Restore makes a data directory, which must be absent or empty, from a backup. If it fails, the directory is as it
// was. Until it ends, the directory's format is one that no server opens.
func Restore(ctx context.Context, from io.Reader, dir string, memoryLimit int64) (label Label, err error) {
	undo, err := claim(dir)
	if err != nil {
		return label, err
	}
	defer func() {
		if err != nil {
			undo()
		}
	}()
	stage := filepath.Join(dir, stageName)
	if label, err = unpack(ctx, from, stage); err != nil {
		return label, err
	}
	if err := prepare(ctx, txn.Config{Dir: stage, MemoryLimit: memoryLimit}); err != nil {
		return label, err
	}
	return label, moveUp(stage, dir)
}

func contents(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == "lost+found" }), err
}

// claim returns a function that removes all that is made from now on.
func claim(dir string) (undo func(), _ error) {
	entries, err := contents(dir)
	absent := errors.Is(err, fs.ErrNotExist)
	switch {
	case absent:
		err = os.MkdirAll(dir, 0o700)
	case len(entries) > 0:
		err = fmt.Errorf("%s is not empty: restore into a new or empty directory", dir)
	}
	if err != nil {
		return nil, err
	}
	// Of two that want the directory, whether to restore or to serve, one makes this file.
	format, err := os.OpenFile(filepath.Join(dir, txn.FormatFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	undo = func() {
		made, _ := contents(dir)
		for _, entry := range made {
			os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
		if absent {
			os.Remove(dir)
		}
	}
	_, err = fmt.Fprintln(format, txn.Unfinished)
	if err = errors.Join(err, format.Sync(), format.Close()); err != nil {
		undo()
	}
	return undo, err
}

func unpack(ctx context.Context, from io.Reader, stage string) (Label, error) {
	archive, err := zstd.NewReader(from, zstd.WithDecoderMaxWindow(128<<20), zstd.WithDecoderConcurrency(1))
	if err != nil {
		return Label{}, err
	}
	defer archive.Close()
	label, err := read(archive, func(name string, content io.Reader) error {
		path := filepath.Join(stage, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		defer file.Close()
		defer context.AfterFunc(ctx, func() { file.Close() })()
		if _, err := io.Copy(file, content); err != nil {
			return err
		}
		if err := file.Sync(); err != nil {
			return err
		}
		return syncPath(filepath.Dir(path))
	})
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return label, err
}

// prepare proves that the directory opens. It starts no source, sink or event.
func prepare(ctx context.Context, config txn.Config) error {
	// Opening would make an empty database where there is none.
	if err := txn.CopyStopped(config.Dir, func(string, *io.SectionReader) error { return nil }); err != nil {
		return fmt.Errorf("the backup holds no data directory that this release opens: %w", err)
	}
	store, err := txn.Open(ctx, config)
	if err != nil {
		return err
	}
	err = store.Do(ctx, txn.Options{}, func(statement *txn.Statement) error { return outlet.RenewSinks(ctx, statement) })
	return errors.Join(err, store.Close())
}

// moveUp moves the format last, once all else is on disk.
func moveUp(stage, dir string) error {
	move := func(name string) error { return os.Rename(filepath.Join(stage, name), filepath.Join(dir, name)) }
	entries, err := os.ReadDir(stage)
	for _, entry := range entries {
		if err == nil && entry.Name() != txn.FormatFile {
			err = move(entry.Name())
		}
	}
	if err != nil {
		return err
	}
	if err := syncPath(dir); err != nil {
		return err
	}
	if err := move(txn.FormatFile); err != nil {
		return err
	}
	return errors.Join(os.Remove(stage), syncPath(dir), syncPath(filepath.Dir(filepath.Clean(dir))))
}
