package demo

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// feed writes lines to a new CSV file each hour, and keeps only the last two files.
type feed struct {
	dir, name, header string
	// appendUntil adds the lines that are due by a time.
	appendUntil       func(csv []byte, until time.Time) []byte
	current, previous string
}

func (f *feed) write(now time.Time) error {
	var csv []byte
	if path := filepath.Join(f.dir, f.name+now.UTC().Format("-2006-01-02T15")+".csv"); path != f.current {
		if err := os.Remove(f.previous); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		f.previous, f.current = f.current, path
		csv = []byte(f.header + "\n")
	}
	file, err := os.OpenFile(f.current, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(f.appendUntil(csv, now))
	return errors.Join(err, file.Close())
}
