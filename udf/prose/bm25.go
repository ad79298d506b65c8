package prose

import (
	"maps"
	"math"
	"slices"
)

// Query is the terms to look for. Chinese has no spaces, so its terms are pairs of neighbouring characters, or a
// character that stands alone.
type Query struct {
	positions map[string]int
	// repeats is how often the query has each term.
	repeats []int
}

// NewQuery finds the terms of a text.
func NewQuery(text string) *Query {
	folded := fold(text)
	all, repeats := slices.Collect(words(folded)), map[string]int{}
	endsPair := false
	for i, w := range all {
		pair, startsPair := "", false
		if i+1 < len(all) {
			pair, startsPair = all[i+1].pairWith(w, folded)
		}
		if startsPair {
			repeats[pair]++
		} else if !endsPair {
			repeats[w.text]++
		}
		endsPair = startsPair
	}
	q := &Query{positions: map[string]int{}}
	for i, term := range slices.Sorted(maps.Keys(repeats)) {
		q.positions[term], q.repeats = i, append(q.repeats, repeats[term])
	}
	return q
}

// Terms returns how many different terms the query has.
func (q *Query) Terms() int { return len(q.repeats) }

// Counts is what BM25 needs to know of one document.
type Counts struct {
	length int
	// terms is nil if the document has none of them.
	terms []int32
}

// Matches reports whether the document has any of the query's terms.
func (c Counts) Matches() bool { return c.terms != nil }

// Count reads a document.
func (q *Query) Count(document string) Counts {
	var c Counts
	count := func(term string) {
		if i, wanted := q.positions[term]; wanted {
			if c.terms == nil {
				c.terms = make([]int32, q.Terms())
			}
			c.terms[i]++
		}
	}
	folded, previous := fold(document), word{}
	for w := range words(folded) {
		c.length++
		count(w.text)
		if pair, ok := w.pairWith(previous, folded); ok {
			count(pair)
		}
		previous = w
	}
	return c
}

// Ranking scores documents once all of them have been added. It keeps only whole numbers, so their order is of no account.
type Ranking struct {
	query            *Query
	k1, b            float64
	documents, words int64
	// holders is how many documents have each term.
	holders []int64
}

// NewRanking takes BM25's two constants: k1 is how slowly a repeated term saturates, and b how much length counts.
func NewRanking(query *Query, k1, b float64) *Ranking {
	return &Ranking{query: query, k1: k1, b: b, holders: make([]int64, query.Terms())}
}

// Add counts a document of the collection, matching or not.
func (r *Ranking) Add(c Counts) {
	r.documents++
	r.words += int64(c.length)
	for i, n := range c.terms {
		if n > 0 {
			r.holders[i]++
		}
	}
}

// Score returns Okapi BM25, with the inverse document frequency that is never negative.
func (r *Ranking) Score(c Counts) float64 {
	documents, score := float64(r.documents), 0.0
	damping := r.k1 * (1 - r.b + r.b*float64(c.length)*documents/float64(r.words))
	for i, n := range c.terms {
		if n > 0 {
			holders := float64(r.holders[i])
			rarity := math.Log1p((documents - holders + 0.5) / (holders + 0.5))
			score += float64(r.query.repeats[i]) * rarity * float64(n) * (r.k1 + 1) / (float64(n) + damping)
		}
	}
	return score
}
