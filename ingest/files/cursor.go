package files

import (
	"errors"
	"hash/crc64"
	"io"
	"io/fs"
	"syscall"
	"time"

	"bourse/ingest/decode"
	"bourse/storage/tabular/delimited"
)

// cursor is how far one file has been read. A file is known by its content, since names and inodes are reused.
type cursor struct {
	// Path is the last name that the file had within the pattern, and Moved the one it has now if that is outside.
	Path  string `json:"path"`
	Moved string `json:"moved,omitempty"`
	Inode uint64 `json:"inode"`
	// Gone is when the file was missed.
	Gone time.Time `json:"gone,omitzero"`

	Offset int64 `json:"offset"`
	Lines  int64 `json:"lines"`
	// Head covers the file up to the end of its first row, or is zero before that. Tail covers the last bytes read.
	Head fingerprint `json:"head,omitzero"`
	Tail fingerprint `json:"tail"`

	// Layout is found with the first row, and then stays.
	Layout *delimited.Layout `json:"layout,omitempty"`
	// JSON is set for a file of objects, and InArray while they are in an array.
	JSON    bool `json:"json,omitempty"`
	InArray bool `json:"in_array,omitempty"`
	// Document is set for a file that can only be read whole. Offset is then its size.
	Document progress `json:"document,omitzero"`
	decode.Habits
	// Stored is whether any row has come from the file.
	Stored bool `json:"stored,omitempty"`
}

// isThrough reports whether nothing of a file is left to read.
func (c *cursor) isThrough(info fs.FileInfo) bool {
	if d := c.Document; d != (progress{}) {
		return d.Records == d.Of && d.Modified == info.ModTime().UnixNano() && c.Offset == info.Size()
	}
	return c.Offset == info.Size()
}

// unread returns about how many bytes of a file are left.
func (c *cursor) unread(size int64) int64 {
	read := c.Offset
	if d := c.Document; d.Records < d.Of {
		read = int64(float64(read) * float64(d.Records) / float64(d.Of))
	}
	return max(size-read, 0)
}

// fingerprint is a checksum of the bytes that end at End.
type fingerprint struct {
	End int64  `json:"end"`
	Sum uint64 `json:"sum"`
}

const fingerprintBytes = 1024

var checksumTable = crc64.MakeTable(crc64.ECMA)

// fingerprintOf takes the bytes of a file that end at end, from fingerprintBytes before it or earlier.
func fingerprintOf(bytes []byte, end int64) fingerprint {
	return fingerprint{end, crc64.Checksum(bytes[max(len(bytes)-fingerprintBytes, 0):], checksumTable)}
}

func (f fingerprint) matches(file io.ReaderAt) (bool, error) {
	bytes := make([]byte, min(f.End, fingerprintBytes))
	if _, err := file.ReadAt(bytes, f.End-int64(len(bytes))); errors.Is(err, io.EOF) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return fingerprintOf(bytes, f.End) == f, nil
}

// likeness is how a file compares with what a cursor has read.
type likeness uint8

const (
	unrelated likeness = iota
	// edited has the same first row, but differs or ends before the cursor.
	edited
	continued
)

func (c *cursor) compare(file io.ReaderAt) (likeness, error) {
	if same, err := c.Head.matches(file); !same {
		return unrelated, err
	}
	same, err := c.Tail.matches(file)
	switch {
	case same:
		return continued, nil
	case c.Head.End == 0:
		return unrelated, err
	default:
		return edited, err
	}
}

func inodeOf(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

// stamp changes whenever a file does, short of two changes within one tick of its clock.
type stamp struct {
	inode          uint64
	size, modified int64
}

func stampOf(info fs.FileInfo) stamp {
	return stamp{inodeOf(info), info.Size(), info.ModTime().UnixNano()}
}
