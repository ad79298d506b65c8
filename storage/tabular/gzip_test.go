package tabular

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"testing"
)

func TestGzipUnpacksOnlySoFar(t *testing.T) {
	const size = 1 << 20
	for _, test := range []struct {
		level int
		free  int64
		want  error
	}{
		{gzip.BestCompression, size, nil},
		{gzip.BestCompression, size - 1, errInflation},
		{gzip.HuffmanOnly, 0, nil}, // It shrinks zeros 8 times.
	} {
		var packed bytes.Buffer
		zipper, _ := gzip.NewWriterLevel(&packed, test.level)
		_, err := zipper.Write(make([]byte, size))
		if err = errors.Join(err, zipper.Close()); err != nil {
			t.Fatal(err)
		}
		in, err := inflate(&packed)
		if in.free = test.free; err == nil {
			_, err = io.Copy(io.Discard, in)
		}
		if !errors.Is(err, test.want) {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}
