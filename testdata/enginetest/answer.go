package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// answer is an error, a result set or a count of changed rows.
type answer struct {
	Code    uint16
	Failure string
	Labels  []string
	Rows    [][]cell
	Changed int64
}

type cell struct {
	Text         string
	Null, Double bool
}

// String spells a DOUBLE to 13 digits, since the order of a sum is not fixed.
func (c cell) String() string {
	if c.Null {
		return "NULL"
	}
	if number, err := strconv.ParseFloat(c.Text, 64); c.Double && err == nil {
		return strconv.Quote(strconv.FormatFloat(number, 'g', 13, 64))
	}
	return strconv.Quote(c.Text)
}

func (a answer) failed() bool { return a.Failure != "" }

func (a answer) lines() []string {
	lines := make([]string, len(a.Rows))
	for i, row := range a.Rows {
		lines[i] = fmt.Sprint(row)
	}
	return lines
}

func (a answer) String() string {
	switch {
	case a.failed():
		return a.Failure
	case a.Labels == nil:
		return fmt.Sprintf("%d changed", a.Changed)
	default:
		return strings.Join(a.lines(), " ")
	}
}

// sameRows ignores the rows' order.
func sameRows(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}
