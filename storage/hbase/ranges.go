package hbase

import (
	"slices"
	"sort"
	"strings"

	"bourse/storage/hbase/client"
)

// selection is the row keys that a scan reads: all that its hints may keep, and perhaps more.
type selection struct {
	boxes []box
	// ranges are sorted and disjoint.
	ranges []client.Range
}

func (k keySpace) selection(c condition) selection {
	s := selection{boxes: k.boxes(c)}
	for _, b := range s.boxes {
		if len(b) == 0 || b[0].isFree() {
			return selection{boxes: s.boxes, ranges: []client.Range{{}}}
		}
		if s.ranges = append(s.ranges, k.ranges(b)...); len(s.ranges) > maxRanges {
			return k.selection(always)
		}
	}
	s.ranges = merge(s.ranges)
	return s
}

func (k keySpace) ranges(b box) []client.Range {
	if points := b.points(); len(points) == len(b) {
		if key, ok := k.order.wholeKey(points); ok {
			return []client.Range{shortened(oneRow(key), client.MaxKeyBytes)}
		}
	}
	var ranges []client.Range
	for _, prefix := range k.order.prefixes(b[0].Start, b[0].point) {
		// HBase refuses a bound that is longer than a key can be.
		ranges = append(ranges, shortened(b.after(prefix), client.MaxKeyBytes))
	}
	return ranges
}

func oneRow(key string) client.Range { return client.Range{Start: key, Stop: key + "\x00"} }

// isOneRow reports whether a get reads the range. HBase has no empty key, and refuses to look for it.
func isOneRow(r client.Range) bool { return r.Start != "" && r == oneRow(r.Start) }

func startingWith(prefix string) client.Range {
	return client.Range{Start: prefix, Stop: successor(prefix)}
}

// shortened returns a range that holds r, and whose bounds take at most so many bytes.
func shortened(r client.Range, most int) client.Range {
	if r.Start = r.Start[:min(len(r.Start), most)]; len(r.Stop) > most {
		r.Stop = successor(r.Stop[:most])
	}
	return r
}

func merge(ranges []client.Range) []client.Range {
	slices.SortFunc(ranges, func(a, b client.Range) int { return strings.Compare(a.Start, b.Start) })
	var merged []client.Range
	for _, r := range ranges {
		last := len(merged) - 1
		if last < 0 || merged[last].Stop != "" && merged[last].Stop < r.Start {
			merged = append(merged, r)
		} else if r.Stop == "" || !merged[last].Contains(r.Stop) {
			merged[last].Stop = r.Stop
		}
	}
	return merged
}

// within returns the parts of sorted, disjoint ranges that lie in a region.
func within(ranges []client.Range, region client.Range) []client.Range {
	var parts []client.Range
	first := sort.Search(len(ranges), func(i int) bool { return ranges[i].Stop == "" || ranges[i].Stop > region.Start })
	for _, r := range ranges[first:] {
		part, ok := r.Intersect(region)
		if !ok {
			break
		}
		parts = append(parts, part)
	}
	return parts
}

func (s selection) isEverything() bool { return len(s.ranges) == 1 && s.ranges[0] == client.Range{} }

func (s selection) isGets() bool {
	return !slices.ContainsFunc(s.ranges, func(r client.Range) bool { return !isOneRow(r) })
}

// fixedParts returns how many leading key parts have one value in each box.
func (s selection) fixedParts() int {
	fixed := 0
	for i, b := range s.boxes {
		if count := len(b.points()); i == 0 || count < fixed {
			fixed = count
		}
	}
	return fixed
}
