// Package backup writes a data directory as one file, and makes a directory of such a file.
//
// The file is a tar archive under zstd. It has BACKUP.json, the directory's files below data/, and last SHA256SUMS,
// which covers all before it. So an archive that stops short, wherever it does, fails its check.
package backup

import (
	"archive/tar"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"bourse/txn"
)

// archiveVersion is the layout of the archive that this build reads and writes.
const archiveVersion = 1

const (
	labelName  = "BACKUP.json"
	dataPrefix = "data/"
	sumsName   = "SHA256SUMS"

	maxLabelBytes = 1 << 16
)

var errNoBackup = errors.New("this is not a Bourse backup, or its start is damaged")

// Label says what an archive holds.
type Label struct {
	Archive int `json:"archive_format"`
	// Data is the newest format that the writer knew.
	Data    int       `json:"data_format"`
	Release string    `json:"release"`
	Taken   time.Time `json:"taken"`
}

// sums is the text of SHA256SUMS, as sha256sum reads it.
type sums struct{ bytes.Buffer }

// add notes the checksum of all that use reads from content.
func (s *sums) add(name string, content io.Reader, use func(io.Reader) error) error {
	hash := sha256.New()
	err := use(io.TeeReader(content, hash))
	fmt.Fprintf(s, "%x  %s\n", hash.Sum(nil), name)
	return err
}

// Write writes the files that from hands over as an archive, which is not yet compressed.
func Write(to io.Writer, release string, from func(txn.Copier) error) error {
	label := Label{Archive: archiveVersion, Data: txn.FormatVersion, Release: release, Taken: time.Now().UTC().Truncate(time.Second)}
	text, err := json.Marshal(label)
	if err != nil {
		return err
	}
	archive, listed := tar.NewWriter(to), new(sums)
	put := func(name string, size int64, content io.Reader) error {
		if err := archive.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o600, ModTime: label.Taken}); err != nil {
			return err
		}
		_, err := io.CopyN(archive, content, size)
		return err
	}
	putListed := func(name string, size int64, content io.Reader) error {
		return listed.add(name, content, func(content io.Reader) error { return put(name, size, content) })
	}
	if err := putListed(labelName, int64(len(text)), bytes.NewReader(text)); err != nil {
		return err
	}
	if err := from(func(name string, content *io.SectionReader) error {
		return putListed(dataPrefix+name, content.Size(), content)
	}); err != nil {
		return err
	}
	if err := put(sumsName, int64(listed.Len()), listed); err != nil {
		return err
	}
	return archive.Close()
}

// read hands over each file of an archive, to be read to its end. None can be trusted unless read succeeds.
func read(from io.Reader, take func(name string, content io.Reader) error) (label Label, err error) {
	archive, listed := tar.NewReader(markedReader{from}), new(sums)
	if header, err := archive.Next(); err != nil || header.Name != labelName || header.Size > maxLabelBytes {
		return label, errNoBackup
	}
	if err := listed.add(labelName, archive, label.read); err != nil {
		return label, err
	}
	for {
		header, err := archive.Next()
		if err != nil {
			return label, damaged(err)
		}
		if header.Name == sumsName {
			break
		}
		name, ok := strings.CutPrefix(header.Name, dataPrefix)
		if !ok || !filepath.IsLocal(name) || header.Typeflag != tar.TypeReg {
			return label, damaged(fmt.Errorf("%q does not belong in it", header.Name))
		}
		if err := listed.add(header.Name, markedReader{archive}, func(content io.Reader) error { return take(name, content) }); err != nil {
			return label, err
		}
	}
	stored, err := io.ReadAll(io.LimitReader(archive, int64(listed.Len())+1))
	if err != nil {
		return label, damaged(err)
	}
	if !bytes.Equal(stored, listed.Bytes()) {
		return label, damaged(errors.New("its checksums do not match"))
	}
	_, err = io.Copy(io.Discard, markedReader{from}) // The compression's own checksum comes last.
	return label, err
}

func (l *Label) read(from io.Reader) error {
	text, err := io.ReadAll(from)
	switch {
	case err != nil || json.Unmarshal(text, l) != nil || l.Archive < 1:
		return errNoBackup
	case l.Archive > archiveVersion || l.Data > txn.FormatVersion:
		return fmt.Errorf("the backup has archive format %d and data format %d, and this release reads up to %d and %d: upgrade Bourse",
			l.Archive, l.Data, archiveVersion, txn.FormatVersion)
	}
	return nil
}

var errDamaged = errors.New("the backup is damaged or incomplete")

func damaged(cause error) error {
	if errors.Is(cause, errDamaged) {
		return cause
	}
	return fmt.Errorf("%w: %w", errDamaged, cause)
}

// markedReader tells a failure to read the archive from a failure to write what it holds.
type markedReader struct{ io.Reader }

func (m markedReader) Read(into []byte) (int, error) {
	n, err := m.Reader.Read(into)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(err)
	}
	return n, err
}
