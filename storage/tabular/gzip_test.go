package tabular

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"testing"
)

func TestGzipUnpacksOnlySoFar(t *testing.T) {
	const size = 100_000
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	if _, err := zipper.Write(make([]byte, size)); errors.Join(err, zipper.Close()) != nil {
		t.Fatal(err)
	}
	for room, want := range map[int64]error{size: nil, size - 1: errInflation} {
		in, err := inflate(bytes.NewReader(packed.Bytes()), 1<<30)
		if err != nil || in.room != 200<<30 {
			t.Fatalf("a file of 1 GiB has room for %d bytes: %v", in.room, err)
		}
		in.room = room
		if _, err := io.Copy(io.Discard, in); !errors.Is(err, want) {
			t.Errorf("with room for %d bytes: got %v, and want %v", room, err, want)
		}
	}
}
