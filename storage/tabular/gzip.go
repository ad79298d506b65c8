package tabular

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math"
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

// inflater fails as soon as it has unpacked too much for what it has read.
type inflater struct {
	packed   io.LimitedReader
	unpacked io.Reader
	// given counts the bytes unpacked, and free is how many may be at any ratio.
	given, free int64
}

func inflate(packed io.Reader) (i *inflater, err error) {
	i = &inflater{packed: io.LimitedReader{R: packed, N: math.MaxInt64}, free: leastInflated}
	i.unpacked, err = gzip.NewReader(&i.packed)
	return i, err
}

func (i *inflater) Read(p []byte) (int, error) {
	n, err := i.unpacked.Read(p)
	if i.given += int64(n); i.given > max(i.free, maxInflation*(math.MaxInt64-i.packed.N)) {
		return 0, errInflation
	}
	return n, err
}
