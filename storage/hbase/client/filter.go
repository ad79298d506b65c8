package client

import (
	"slices"

	"github.com/tsuna/gohbase/filter"
)

// A nil filter passes every row.

// AllOf passes what each of filters does. They see a cell in turn, until one leaves it out.
func AllOf(filters ...filter.Filter) filter.Filter {
	return listOf(filter.MustPassAll, slices.DeleteFunc(slices.Clone(filters), isNil))
}

// AnyOf passes what one of filters does. There must be one.
func AnyOf(filters ...filter.Filter) filter.Filter {
	if slices.ContainsFunc(filters, isNil) {
		return nil
	}
	return listOf(filter.MustPassOne, filters)
}

func isNil(f filter.Filter) bool { return f == nil }

func listOf(operator filter.ListOperator, filters []filter.Filter) filter.Filter {
	switch len(filters) {
	case 0:
		return nil
	case 1:
		return filters[0]
	default:
		return filter.NewList(operator, filters...)
	}
}

// InRanges passes the rows in sorted, disjoint ranges. The server seeks from each to the next.
func InRanges(ranges []Range) filter.Filter {
	list := make([]*filter.RowRange, len(ranges))
	for i, r := range ranges {
		list[i] = filter.NewRowRange([]byte(r.Start), []byte(r.Stop), true, false)
	}
	return filter.NewMultiRowRangeFilter(list)
}

// KeyMatches passes the rows in whose key a regular expression of Java's finds a match. Each byte is one character.
func KeyMatches(pattern string) filter.Filter {
	return filter.NewRowFilter(filter.NewCompareFilter(filter.Equal, matching(pattern)))
}

// CellMatches is KeyMatches for the newest version of a cell, which the query must read. A row without it passes too
// if orMissing is set.
func CellMatches(column Column, pattern string, orMissing bool) filter.Filter {
	return filter.NewSingleColumnValueFilter([]byte(column.Family), []byte(column.Qualifier), filter.Equal, matching(pattern), !orMissing, true)
}

func matching(pattern string) filter.Comparator {
	const dotAll = 32
	return filter.NewRegexStringComparator(pattern, dotAll, "ISO-8859-1", "JAVA")
}
