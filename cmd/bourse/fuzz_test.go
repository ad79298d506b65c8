package main

import (
	"testing"

	"bourse/testdata/fuzztest"
)

func FuzzByteSize(f *testing.F) {
	fuzztest.Text(f, []string{"4GB", "0.5 TiB", "9223372.036854775807TB"}, func(t *testing.T, text string) {
		var size byteSize
		if size.Set(text) == nil && size < 64e6 {
			t.Errorf("%q is %d bytes", text, size)
		}
	})
}
