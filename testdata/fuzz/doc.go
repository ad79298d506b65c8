// Package fuzz compares Bourse with a real MySQL 8.4 on generated queries: their labels, type families, scales, values
// and error numbers. A difference is shrunk to a small query.
//
//	BOURSE_MYSQLD=/path/to/mysqld go test -tags services ./testdata/fuzz -v -seed 1 -count 20000
//
// Query n of a run depends only on seed+n, so -seed with -count 1 repeats it. With -mysql HOST:PORT the test uses a
// running server, which must let root in without a password and have its time zone tables loaded.
//
// Only queries whose answer is determined are generated. The differences that docs/compatibility.md states are counted
// apart, by the rules in stated_test.go.
package fuzz
