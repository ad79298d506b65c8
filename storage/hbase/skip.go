package hbase

import (
	"context"
	"errors"
	"slices"

	"bourse/storage/hbase/client"
)

// maxSkips is how many values of the first key part a skip scan seeks in one region. If there are more, each has few
// rows, and the server gets through the rest faster by its filter.
const maxSkips = 100

// canSkip reports whether each box narrows the second key part, without fixing the first.
func (s selection) canSkip() bool {
	return len(s.boxes) > 0 && len(s.boxes)*maxSkips <= maxRanges &&
		!slices.ContainsFunc(s.boxes, func(b box) bool { return len(b) < 2 || b[0].point || b[1].isFree() })
}

// skip finds the values of the first key part at the start of ranges, and returns the ranges that the other parts
// then allow, and the rest, which it has not looked at.
func (r *reading) skip(ctx context.Context, ranges []client.Range) (narrowed, rest []client.Range, err error) {
	salt := r.space.saltBytes()
	rest = slices.Clone(ranges)
	for skips := 0; skips < maxSkips && len(rest) > 0; skips++ {
		key, err := r.firstKey(ctx, rest[0])
		if err != nil {
			return nil, nil, err
		}
		if key == "" {
			rest = rest[1:]
			continue
		}
		length, ok := r.space.order.partLength(0, []byte(key[salt:]))
		if !ok || salt+length >= len(key) {
			break
		}
		prefix := key[:salt+length]
		for _, b := range r.boxes {
			_, allowed := b[0].Intersect(startingWith(prefix[salt:]))
			if keys, ok := shortened(b[1:].after(prefix), client.MaxKeyBytes).Intersect(rest[0]); ok && allowed {
				narrowed = append(narrowed, keys)
			}
		}
		if rest[0].Start = successor(prefix); rest[0].Start == "" || !rest[0].Contains(rest[0].Start) {
			rest = rest[1:]
		}
	}
	return merge(narrowed), rest, nil
}

// firstKey returns "" if the range has no row.
func (r *reading) firstKey(ctx context.Context, keys client.Range) (key string, err error) {
	query, _ := r.table.layout.reader(nil)
	query.RowsPerCall, query.Cache = 1, true
	r.count.reach(keys.Start)
	err = r.table.remote.Scan(ctx, keys, query, func(row client.Cells) error {
		key = string(row.Row())
		return errSatisfied
	})
	if errors.Is(err, errSatisfied) {
		err = nil
	}
	return key, err
}
