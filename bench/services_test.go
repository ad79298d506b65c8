//go:build services

package main

import (
	"fmt"
	"testing"
)

// The data comes from a Python package, so this test needs more than Go.
func TestTPCHAnswers(t *testing.T) {
	l := &lab{ctx: t.Context(), options: options{scale: 0.02}}
	t.Cleanup(l.close)
	var err error
	if l.bourse, err = l.build(); err != nil {
		t.Fatal(err)
	}
	d, err := l.load(tpch)
	if err != nil {
		t.Fatal(err)
	}
	own, bare := d.own, d.bare
	if len(tpchQueries) != 22 {
		t.Fatalf("%d queries", len(tpchQueries))
	}
	// Rows in another order would be right too, but slower to scan.
	if _, err := checkAnswer(own, bare, "SELECT l_orderkey, l_linenumber FROM lineitem"); err != nil {
		t.Error("the table is not in its file's order:", err)
	}
	for i, query := range tpchQueries {
		t.Run(fmt.Sprint("Q", i+1), func(t *testing.T) {
			if rows, err := checkAnswer(own, bare, query); err != nil || rows == 0 {
				t.Errorf("%d rows, error %v", rows, err)
			}
		})
	}
}
