package tabular

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
)

// A gzipped file may unpack to maxInflation times its size, or to leastInflated if that is more. Real files shrink 3 to 50
// times, and one made to fill a disk 1,000 times.
const (
	maxInflation  = 200
	leastInflated = 1 << 30
)

var errInflation = fmt.Errorf("the gzip data unpacks to more than the limit of 1 GiB or %d times its size; unpack the file first", maxInflation)

// IsGzip reports whether a file that starts with head is compressed.
func IsGzip(head []byte) bool { return bytes.HasPrefix(head, []byte("\x1f\x8b")) }

// inflater fails once it has given more than room bytes.
type inflater struct {
	unpacked io.Reader
	room     int64
}

func inflate(packed io.Reader, size int64) (*inflater, error) {
	unpacked, err := gzip.NewReader(packed)
	return &inflater{unpacked: unpacked, room: max(leastInflated, maxInflation*size)}, err
}

func (i *inflater) Read(p []byte) (int, error) {
	n, err := i.unpacked.Read(p)
	if i.room -= int64(n); i.room < 0 {
		return 0, errInflation
	}
	return n, err
}
