package mining

import (
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
)

const eulerGamma = 0.5772156649015329

// Forest is the isolation forest of Liu, Ting and Zhou: a row that few random cuts set apart is an outlier.
type Forest struct {
	Trees, SampleSize int
	Seed              uint64
}

// node is a leaf if left is 0, and then its cut is the length of the path to it. The right child follows the left.
type node struct {
	cut          float64
	column, left int32
}

type tree struct {
	nodes  []node
	rows   Matrix
	random *rand.Rand
}

// Score fills scores with a number from 0 to 1 for each row, which is higher for an outlier. advance counts the values done.
func (f Forest) Score(ctx context.Context, rows Matrix, scores []float64, advance func(int64)) error {
	size := min(f.SampleSize, rows.Rows())
	if size == 1 {
		scores[0] = 0.5
		return nil
	}
	trees := make([]tree, f.Trees)
	err := Each(ctx, f.Trees, func(i int) error {
		trees[i] = tree{nodes: make([]node, 1), rows: rows, random: newRandom(f.Seed, i)}
		trees[i].grow(0, sample(trees[i].random, rows.Rows(), size), 0, bits.Len(uint(size-1)))
		return nil
	})
	if err != nil {
		return err
	}
	usual := float64(f.Trees) * averagePath(size)
	return inParts(ctx, rows.Rows(), func(_, from, to int) {
		for _, t := range trees {
			for i := from; i < to; i++ {
				scores[i] += t.path(rows.Row(i))
			}
		}
		for i := from; i < to; i++ {
			scores[i] = math.Exp2(-scores[i] / usual)
		}
		advance(int64((to - from) * rows.Width))
	})
}

// sample draws different numbers below n, by Floyd's method.
func sample(random *rand.Rand, n, size int) []int {
	drawn, seen := make([]int, 0, size), make(map[int]bool, size)
	for last := n - size; last < n; last++ {
		i := random.IntN(last + 1)
		if seen[i] {
			i = last
		}
		drawn, seen[i] = append(drawn, i), true
	}
	return drawn
}

// averagePath is the mean depth at which a search fails in a random binary tree of n keys.
func averagePath(n int) float64 {
	if n <= 2 {
		return float64(max(n-1, 0))
	}
	return 2*(math.Log(float64(n-1))+eulerGamma) - 2*float64(n-1)/float64(n)
}

func (t *tree) grow(at int, members []int, depth, maxDepth int) {
	t.nodes[at].cut = float64(depth) + averagePath(len(members))
	if len(members) < 2 || depth == maxDepth {
		return
	}
	for _, column := range t.random.Perm(t.rows.Width) {
		low, high := math.Inf(1), math.Inf(-1)
		for _, i := range members {
			low, high = min(low, t.rows.Row(i)[column]), max(high, t.rows.Row(i)[column])
		}
		if low == high {
			continue
		}
		cut, below := min(low+t.random.Float64()*(high-low), math.Nextafter(high, low)), 0
		for position, i := range members {
			if t.rows.Row(i)[column] <= cut {
				members[position], members[below] = members[below], i
				below++
			}
		}
		left := len(t.nodes)
		t.nodes[at] = node{cut: cut, column: int32(column), left: int32(left)}
		t.nodes = append(t.nodes, node{}, node{})
		t.grow(left, members[:below], depth+1, maxDepth)
		t.grow(left+1, members[below:], depth+1, maxDepth)
		return
	}
}

func (t *tree) path(row []float64) float64 {
	n := t.nodes[0]
	for n.left != 0 {
		next := n.left
		if row[n.column] > n.cut {
			next++
		}
		n = t.nodes[next]
	}
	return n.cut
}
