// Package fuzztest runs fuzz targets, and fails an input that makes one allocate out of proportion. Go's fuzzer itself
// fails one that panics or hangs.
package fuzztest

import (
	"runtime/metrics"
	"testing"
)

// An input may cost fixedBytes, for buffers and tables, and bytesPerByte for each of its own.
const (
	fixedBytes   = 48 << 20
	bytesPerByte = 16 << 10
)

// Text fuzzes check with one text.
func Text(f *testing.F, seeds []string, check func(t *testing.T, text string)) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { bounded(t, len(text), func() { check(t, text) }) })
}

// Pair fuzzes check with two texts, such as a pattern and what it is tried on.
func Pair(f *testing.F, seeds [][2]string, check func(t *testing.T, first, second string)) {
	for _, seed := range seeds {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		bounded(t, len(first)+len(second), func() { check(t, first, second) })
	})
}

// Among fuzzes check with one of some choices and a text. Each seed is tried with each choice.
func Among[Choice any](f *testing.F, choices []Choice, seeds []string, check func(t *testing.T, choice Choice, text string)) {
	for _, seed := range seeds {
		for i := range choices {
			f.Add(uint8(i), seed)
		}
	}
	f.Fuzz(func(t *testing.T, i uint8, text string) {
		bounded(t, len(text), func() { check(t, choices[int(i)%len(choices)], text) })
	})
}

// Must returns v, and panics on an error in what sets a target up.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func bounded(t *testing.T, inputBytes int, run func()) {
	before := allocated()
	run()
	if spent := allocated() - before; spent > fixedBytes+bytesPerByte*uint64(inputBytes) {
		t.Errorf("%d bytes of input took %d MB", inputBytes, spent>>20)
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
