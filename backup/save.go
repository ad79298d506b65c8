package backup

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
	"github.com/klauspost/compress/zstd"

	"bourse/guard"
)

// Compress compresses the archive that produce writes, and checks it on the way.
func Compress(to io.Writer, produce func(io.Writer) error) error {
	// DuckDB has compressed the columns already, so more effort would gain little.
	compressor, err := zstd.NewWriter(to, zstd.WithEncoderLevel(zstd.SpeedFastest))
	if err != nil {
		return err
	}
	defer compressor.Reset(nil) // Waits for its writes, and leaves a failed archive with no end.
	reader, writer := io.Pipe()
	defer writer.Close() // Ends the check even if produce panics.
	checked := make(chan error, 1)
	go func() {
		err := guard.Run(func() error {
			_, err := read(reader, func(_ string, content io.Reader) error {
				_, err := io.Copy(io.Discard, content)
				return err
			})
			return err
		})
		reader.CloseWithError(err)
		checked <- err
	}()
	err = produce(io.MultiWriter(compressor, writer))
	writer.Close()
	if err := cmp.Or(err, <-checked); err != nil {
		return err
	}
	return compressor.Close()
}

// Save is Compress into a new file that only its owner can read. It gets its name once it is whole and on disk.
func Save(path string, produce func(io.Writer) error) error {
	if err := requireAbsent(path); err != nil {
		return err
	}
	dir := filepath.Dir(path)
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(dir), renameio.WithStaticPermissions(0o600))
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", dir, cmp.Or(errors.Unwrap(err), err))
	}
	defer func() { _ = file.Cleanup() }() // The error that led here says more.
	if err := Compress(file, produce); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := requireAbsent(path); err != nil {
		return err
	}
	if err := file.CloseAtomicallyReplace(); err != nil {
		return err
	}
	return syncPath(dir)
}

func requireAbsent(path string) error {
	_, err := os.Lstat(path)
	switch {
	case err == nil:
		return fmt.Errorf("%s exists already, and a backup overwrites nothing", path)
	case errors.Is(err, fs.ErrNotExist):
		return nil
	default:
		return err
	}
}

func syncPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}
