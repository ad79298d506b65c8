package txn

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"bourse/storage/duck"
)

const logFile = databaseFile + ".wal"

// notCopied are the entries of a data directory that mean nothing after a restart, or that the file system made.
var notCopied = []string{scratchDir, "cursors", "lost+found"}

// ErrServed says that a server has the data directory.
var ErrServed = errors.New("is in use by a server")

// Copier takes one file of a data directory, by its path there.
type Copier func(name string, content *io.SectionReader) error

// Copy hands over the directory as a crash at one moment would have left it: the log up to a commit, and the database
// with no checkpoint since. Writers go on meanwhile.
func (s *Store) Copy(ctx context.Context, take Copier) error {
	return s.Do(ctx, Options{}, func(statement *Statement) error {
		// An old snapshot spares writers the lulls that could not end in a checkpoint.
		if err := statement.TakeSnapshot(ctx); err != nil {
			return err
		}
		return s.db.WithoutCheckpoints(ctx, func() error {
			if err := s.copyDatabase(take); err != nil {
				return err
			}
			// Not sooner, since a checkpoint has files of its own while it runs.
			return copyTree(s.config.Dir, "", append([]string{databaseFile, logFile}, notCopied...), take)
		})
	})
}

func (s *Store) copyDatabase(take Copier) error {
	database, err := s.copied.open(filepath.Join(s.config.Dir, databaseFile))
	if err != nil {
		return err
	}
	header := func() ([]byte, error) { return io.ReadAll(io.NewSectionReader(database, 0, duck.HeaderBytes)) }
	before, err := header()
	if err != nil {
		return err
	}
	log, logged, err := s.openLog()
	switch {
	case errors.Is(err, fs.ErrNotExist): // Nothing has been committed since the last checkpoint.
	case err != nil:
		return err
	default:
		defer log.Close()
		if err := take(logFile, io.NewSectionReader(log, 0, logged)); err != nil {
			return err
		}
	}
	if err := takeWhole(databaseFile, database, take); err != nil {
		return err
	}
	after, err := header()
	if err == nil && !bytes.Equal(before, after) {
		return errors.New("the database was rewritten while it was being copied; try again")
	}
	return err
}

// openLog returns the log, and its size between two commits.
func (s *Store) openLog() (*os.File, int64, error) {
	s.watchers.boundary.Lock()
	defer s.watchers.boundary.Unlock()
	name := filepath.Join(s.config.Dir, logFile)
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, err
	}
	log, err := os.Open(name)
	return log, info.Size(), err
}

// keptFile stays open for as long as the store does. Closing any descriptor of the database would give up DuckDB's
// lock on it, which belongs to the whole process.
type keptFile struct {
	mu   sync.Mutex
	file *os.File
	info fs.FileInfo
}

func (k *keptFile) open(name string) (*os.File, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	info, err := os.Stat(name)
	if err != nil || os.SameFile(info, k.info) {
		return k.file, err
	}
	file, err := os.Open(name)
	if err == nil {
		k.close()
		k.file, k.info = file, info
	}
	return file, err
}

func (k *keptFile) close() {
	if k.file != nil {
		k.file.Close()
	}
}

// CopyStopped hands over a directory that no server has, and changes nothing in it.
func CopyStopped(dir string, take Copier) error {
	if _, err := os.Stat(filepath.Join(dir, databaseFile)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not a Bourse data directory", dir)
	}
	file, err := os.Open(filepath.Join(dir, FormatFile))
	if err != nil {
		return err
	}
	defer file.Close()
	if err := unix.Flock(int(file.Fd()), unix.LOCK_SH|unix.LOCK_NB); errors.Is(err, unix.EWOULDBLOCK) {
		return fmt.Errorf("the data directory %s %w", dir, ErrServed)
	} else if err != nil {
		return err
	}
	if err := checkFormat(dir, file); err != nil {
		return err
	}
	return copyTree(dir, "", notCopied, take)
}

// copyTree passes over hidden files, which are those still being written, to be renamed when they are whole.
func copyTree(root, name string, except []string, take Copier) error {
	full := filepath.Join(root, name)
	info, err := os.Stat(full)
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		file, err := os.Open(full)
		if err != nil {
			return err
		}
		defer file.Close()
		return takeWhole(name, file, take)
	}
	if !info.IsDir() {
		return nil
	}
	entries, err := os.ReadDir(full)
	for _, entry := range entries {
		inner := path.Join(name, entry.Name())
		if err == nil && !strings.HasPrefix(entry.Name(), ".") && !slices.Contains(except, inner) {
			err = copyTree(root, inner, except, take)
		}
	}
	return err
}

func takeWhole(name string, file *os.File, take Copier) error {
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return take(name, io.NewSectionReader(file, 0, info.Size()))
}
