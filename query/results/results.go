// Package results keeps the answers of recent queries for as long as the rows that they came from stand still.
package results

import (
	"context"
	"crypto/sha256"
	"math"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"bourse/cube/rewrite"
	"bourse/txn"
)

const (
	mostBytes = 32 << 20
	// The cache takes at most one part in memoryParts of the memory limit, and an answer one in answerParts of the cache.
	memoryParts, answerParts = 32, 8
)

// Key stands for all that an answer depends on, but for the rows of its tables.
type Key [sha256.Size]byte

// Answer is a query's whole result. It never changes once it is kept.
type Answer struct {
	Batches []arrow.RecordBatch
	// Wishes are the roll-ups that would have helped, so that a repeated query still counts towards their advice.
	Wishes []*rewrite.Wish

	basis txn.Basis
	bytes int64
}

// Stats counts what the cache has done and what it holds.
type Stats struct{ Hits, Misses, Answers, Bytes int64 }

// Cache is safe for concurrent use.
type Cache struct {
	capacity int64

	lock    sync.Mutex
	answers *simplelru.LRU[Key, *Answer]
	drafts  map[Key]*Draft
	stats   Stats
}

// New returns an empty cache for a server with a memory limit in bytes, or 0 for the default.
func New(memoryLimit int64) *Cache {
	c := &Cache{capacity: mostBytes, drafts: map[Key]*Draft{}}
	if memoryLimit > 0 {
		c.capacity = min(mostBytes, memoryLimit/memoryParts)
	}
	c.answers, _ = simplelru.NewLRU(math.MaxInt, func(_ Key, gone *Answer) { c.stats.Bytes -= gone.bytes }) // Only a size under 1 fails.
	return c
}

// Stats returns the counts since the start.
func (c *Cache) Stats() Stats {
	c.lock.Lock()
	defer c.lock.Unlock()
	stats := c.stats
	stats.Answers = int64(c.answers.Len())
	return stats
}

// Find returns either an answer that is right for the basis, or a draft for the caller to fill and Close. If another
// statement is computing that answer, it waits for it.
func (c *Cache) Find(ctx context.Context, key Key, basis txn.Basis) (*Answer, *Draft, error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	answer, found := c.answers.Get(key)
	found = found && answer.basis.Serves(basis)
	if other := c.drafts[key]; !found && other != nil && other.answer.basis.Serves(basis) {
		if err := c.await(ctx, other); err != nil {
			return nil, nil, err
		}
		// The rows may have changed meanwhile, and the answer may hold that change, which an older snapshot must not see.
		answer, found = other.answer, other.whole && (!basis.IsFixed() || other.answer.basis.Serves(basis))
	}
	if found {
		c.stats.Hits++
		return answer, nil, nil
	}
	c.stats.Misses++
	c.answers.Remove(key)
	c.drafts[key] = &Draft{cache: c, key: key, answer: &Answer{basis: basis, bytes: answerOverhead}, closed: make(chan struct{})}
	return nil, c.drafts[key], nil
}

// await gives up the lock while it waits.
func (c *Cache) await(ctx context.Context, draft *Draft) error {
	c.lock.Unlock()
	defer c.lock.Lock()
	select {
	case <-draft.closed:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// settle ends a draft. Outdated answers leave from the cold end too, so that live tables do not fill the cache with them.
func (c *Cache) settle(d *Draft) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.drafts[d.key] == d {
		delete(c.drafts, d.key)
	}
	if !d.whole || !d.answer.basis.IsCurrent() {
		return
	}
	c.answers.Remove(d.key)
	c.answers.Add(d.key, d.answer)
	c.stats.Bytes += d.answer.bytes
	for {
		_, coldest, found := c.answers.GetOldest()
		if !found || c.stats.Bytes <= c.capacity && coldest.basis.IsCurrent() {
			return
		}
		c.answers.RemoveOldest()
	}
}
