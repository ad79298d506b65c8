package hbase

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/storage/hbase/client"
	"bourse/storage/hbase/foreign"
)

// maxSpellings bounds the keys that are listed for one value.
const maxSpellings = 1000

func (k *mappedKey) parts() []KeyPart { return k.searchable }

func (k *mappedKey) sorted(part int) bool {
	p := &k.all[part]
	return p.codec.Order() == foreign.Sorted && p.field.NotNull && (!k.isSeparated(p) || p.end == ascendingEnd)
}

// isSeparated reports whether only a separator ends a part. Keys then do not sort part by part: "ab|" is before "a|".
func (k *mappedKey) isSeparated(p *mappedPart) bool {
	return !k.phoenix && p.codec.Width() == 0 && p.end != ""
}

func (k *mappedKey) partLength(part int, rest []byte) (int, bool) {
	p := &k.all[part]
	data, taken, ok := k.cut(p, rest)
	// A key of Phoenix's that stops early has no next part to go on to.
	return taken, ok && taken > 0 && (p.end == "" || taken > len(data))
}

func (k *mappedKey) prefixes(string, bool) []string {
	if k.buckets == 0 {
		return []string{""}
	}
	prefixes := make([]string, k.buckets)
	for bucket := range prefixes {
		prefixes[bucket] = string([]byte{byte(bucket)})
	}
	return prefixes
}

func (k *mappedKey) wholeKey(points []string) (string, bool) {
	key := strings.Join(points, "")
	return k.salted(key), len(points) == len(k.all) && key != "" && len(key) < client.MaxKeyBytes
}

func (k *mappedKey) spans(part int, op string, v value.Value) (spans []keySpan, ok bool) {
	p := &k.all[part]
	extents, ok := p.codec.Match(op, v)
	if !ok || k.phoenix && p.end != "" && strings.ContainsRune(v.Text, 0) {
		return nil, false
	}
	for _, extent := range extents {
		switch {
		case k.isSeparated(p) && !extent.IsPoint():
			if len(extent.High.Bytes) > maxSpellings {
				return nil, false
			}
			spans = appendSeparated(spans, extent, p.end)
		case p.end == "" && p.codec.Width() == 0:
			spans = appendSpan(spans, extent, nextAfter)
		default:
			spans = p.appendEnded(spans, extent)
		}
	}
	return spans, true
}

func nextAfter(bytes string) string { return bytes + "\x00" }

// appendSpan adds the span of an extent, unless it is empty. Past returns the first bytes after those that start with a bound.
func appendSpan(spans []keySpan, e foreign.Extent, past func(string) string) []keySpan {
	span := keySpan{Range: client.Range{Start: e.Low.Bytes, Stop: e.High.Bytes}, point: e.IsPoint()}
	if e.Low.Open {
		span.Start = past(span.Start)
	}
	if e.High.Limits && !e.High.Open {
		span.Stop = past(span.Stop)
	}
	if e.Low.Open && span.Start == "" || (e.High.Open || span.Stop != "") && span.Stop <= span.Start {
		return spans
	}
	return append(spans, span)
}

// appendEnded adds the spans of a part that no other value's bytes start with, once it has its end.
func (p *mappedPart) appendEnded(spans []keySpan, e foreign.Extent) []keySpan {
	bare := e
	if p.Descending {
		e.Low, e.High = e.High, e.Low
	}
	for _, bound := range []*foreign.Bound{&e.Low, &e.High} {
		if data := []byte(bound.Bytes); bound.Limits {
			if p.Descending {
				invert(data)
			}
			bound.Bytes = string(data) + p.end
		}
	}
	switch {
	case p.mayBeLast && e.IsPoint():
		spans = append(spans, keySpan{Range: client.Range{Start: bare.Low.Bytes, Stop: e.Low.Bytes}})
	case p.mayBeLast:
		// The key that stops after a value is before those that go on.
		if !e.Low.Open {
			e.Low = bare.Low
		}
		if e.High.Open {
			e.High = bare.High
		}
	}
	return appendSpan(spans, e, successor)
}

// appendSeparated adds the keys that start within an extent, and those of the starts of its end that a separator puts after it.
func appendSeparated(spans []keySpan, e foreign.Extent, separator string) []keySpan {
	high := e.High
	e.Low.Open, e.High.Open = false, high.Limits
	spans = appendSpan(spans, e, successor)
	for size := 0; high.Limits && (size < len(high.Bytes) || size == len(high.Bytes) && !high.Open); size++ {
		at := high.Bytes[:size] + separator
		if after := successor(at); after == "" || after > high.Bytes {
			spans = append(spans, keySpan{Range: client.Range{Start: at, Stop: after}})
		}
	}
	return spans
}

// others returns the keys, besides its own, that spell the values of a row's key.
func (k *mappedKey) others(row []value.Value) []string {
	own, err := k.encode(row)
	if err != nil || !slices.ContainsFunc(k.all, func(p mappedPart) bool { return p.codec.Order() == foreign.Searchable }) {
		return nil
	}
	keys := []string{""}
	for i := range k.all {
		var longer []string
		for _, spelling := range k.spellings(i, row[k.all[i].Field]) {
			for _, key := range keys[:min(len(keys), maxSpellings-len(longer))] {
				longer = append(longer, key+spelling)
			}
		}
		keys = longer
	}
	for i := range keys {
		keys[i] = k.salted(keys[i])
	}
	return slices.DeleteFunc(keys, func(key string) bool { return key == own })
}

func (k *mappedKey) spellings(part int, v value.Value) (spellings []string) {
	if v.Null {
		return nil
	}
	spans, _ := k.spans(part, plan.OpEqual, v)
	for _, span := range spans {
		if span.point {
			spellings = append(spellings, span.Start)
		}
	}
	if own, err := k.appendPart(nil, &k.all[part], v); err == nil && len(spellings) == 0 {
		return []string{string(own)}
	}
	return spellings
}
