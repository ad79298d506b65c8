// Package basket finds the items that occur together, the rules among them, and what those rules recommend.
package basket

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"sync/atomic"

	"bourse/guard"
	"bourse/pace"
	"bourse/progress"
)

const (
	// MaxResults bounds the itemsets of a search, and the rules made from them.
	MaxResults = 1_000_000
	// MaxSize is the largest itemset: a larger one has more than MaxResults subsets.
	MaxSize = 19
)

// ErrTooMany says that there are more than MaxResults.
var ErrTooMany = errors.New("too many results")

// Item is an item's number, from 0.
type Item int32

// Set is different items, in ascending order.
type Set []Item

func (s Set) appendKey(key []byte) []byte {
	for _, item := range s {
		key = binary.BigEndian.AppendUint32(key, uint32(item))
	}
	return key
}

// Itemset is some items, and how many baskets hold them all.
type Itemset struct {
	Items Set
	Count int
}

// Search says which itemsets are wanted.
type Search struct {
	// MinCount is at least 1. MaxSize is 0 for any size.
	MinCount, MaxSize int
}

// Frequent returns the itemsets of baskets whose items are below the given number, smallest first and then in the
// order of their items.
func (s Search) Frequent(ctx context.Context, baskets []Set, items int) ([]Itemset, error) {
	var total atomic.Int64
	first := (&miner{Search: s, counts: make([]int32, items)}).extensions(baskets)
	found := make([][]Itemset, len(first))
	task := progress.Start(ctx, int64(len(first)), "items")
	defer task.End()
	group, ctx := guard.WithContext(ctx)
	var next atomic.Int64
	for range pace.Cores() {
		group.Go(func() error {
			m := &miner{Search: s, counts: make([]int32, items), total: &total}
			for i := next.Add(1) - 1; i < int64(len(first)); i = next.Add(1) - 1 {
				if err := m.grow(ctx, nil, first[i]); err != nil {
					return err
				}
				found[i], m.found, first[i] = m.found, nil, extension{}
				task.Add(1)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all := slices.Concat(found...)
	slices.SortStableFunc(all, func(a, b Itemset) int { return len(a.Items) - len(b.Items) })
	return all, nil
}

// miner grows itemsets depth first. Each step reads only the baskets that hold the itemset so far.
type miner struct {
	Search
	// counts is scratch space by item, all zero between steps.
	counts []int32
	total  *atomic.Int64
	found  []Itemset
}

// extension is a frequent item, and what follows it in each basket that holds it.
type extension struct {
	item  Item
	tails []Set
}

func (m *miner) grow(ctx context.Context, prefix Set, e extension) error {
	items := append(slices.Clip(prefix), e.item)
	if m.total.Add(1) > MaxResults || len(items) > MaxSize {
		return ErrTooMany
	}
	m.found = append(m.found, Itemset{Items: items, Count: len(e.tails)})
	if len(items) == m.MaxSize || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	pace.Yield(ctx)
	for _, next := range m.extensions(e.tails) {
		if err := m.grow(ctx, items, next); err != nil {
			return err
		}
	}
	return nil
}

func (m *miner) extensions(baskets []Set) []extension {
	var seen Set
	for _, basket := range baskets {
		for _, item := range basket {
			if m.counts[item]++; m.counts[item] == 1 {
				seen = append(seen, item)
			}
		}
	}
	slices.Sort(seen)
	var frequent []extension
	// From here on, counts holds a frequent item's place in frequent, from 1.
	for _, item := range seen {
		count := int(m.counts[item])
		if m.counts[item] = 0; count >= m.MinCount {
			frequent = append(frequent, extension{item: item, tails: make([]Set, 0, count)})
			m.counts[item] = int32(len(frequent))
		}
	}
	for _, basket := range baskets {
		for i, item := range basket {
			if place := m.counts[item]; place > 0 {
				frequent[place-1].tails = append(frequent[place-1].tails, basket[i+1:])
			}
		}
	}
	for _, e := range frequent {
		m.counts[e.item] = 0
	}
	return frequent
}

// CountFor returns the fewest of some baskets whose share is at least support.
func CountFor(support float64, baskets int) int {
	// The product may be rounded either way: 0.07 × 100 is above 7.
	count := max(1, int(support*float64(baskets))-1)
	for float64(count)/float64(baskets) < support {
		count++
	}
	return count
}
