// Package parsers fuzzes the parsers and decoders that their packages export, each against a peer or its own inverse.
// Those that are private have a fuzz_test.go beside them.
//
//	make fuzz FUZZTIME=1m FUZZ=Regex
//
// Go saves an input that fails under testdata/fuzz. Once the fault is mended, move the input among the target's seeds.
package parsers
