package txn

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// FormatVersion is the layout of the data directory that this build reads and writes.
const FormatVersion = 1

// FormatFile holds a data directory's version, or Unfinished while it is being restored.
const (
	FormatFile = "FORMAT"
	Unfinished = "restoring"
)

const (
	databaseFile = "bourse.duckdb"
	scratchDir   = "tmp"
)

// claimDirectory makes dir if need be, locks it until the returned file is closed, and checks its format.
func claimDirectory(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot make the data directory: %w", err)
	}
	file, err := os.OpenFile(filepath.Join(dir, FormatFile), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot open the data directory: %w", err)
	}
	err = unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
	if errors.Is(err, unix.EWOULDBLOCK) {
		err = fmt.Errorf("the data directory %s is in use by another server", dir)
	}
	if err == nil {
		err = checkFormat(dir, file)
	}
	if err == nil {
		scratch := filepath.Join(dir, scratchDir)
		err = errors.Join(os.RemoveAll(scratch), os.Mkdir(scratch, 0o700))
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

func checkFormat(dir string, file *os.File) error {
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	if len(text) == 0 {
		// Scratch files are removed at every start, so somebody else's must not be taken for ours.
		if _, err := os.Stat(filepath.Join(dir, scratchDir)); err == nil {
			return fmt.Errorf("%s is not a Bourse data directory, and already has a %s in it", dir, scratchDir)
		}
		_, err := fmt.Fprintln(file, FormatVersion)
		return errors.Join(err, file.Sync())
	}
	version, err := strconv.Atoi(strings.TrimSpace(string(text)))
	switch {
	case strings.TrimSpace(string(text)) == Unfinished:
		return fmt.Errorf("a restore into %s has not finished: if none is running, empty the directory and restore again", dir)
	case err != nil || version < 1:
		return fmt.Errorf("%s is not a Bourse data directory: its %s file holds no version", dir, FormatFile)
	case version > FormatVersion:
		return fmt.Errorf("the data directory %s has format %d, newer than this server's %d: upgrade Bourse", dir, version, FormatVersion)
	}
	return nil
}
