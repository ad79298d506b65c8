// Package partition proposes ways to cut a profiled table into even parts, predicts each on the sample, and writes the
// statement that makes it.
package partition

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"bourse/udf/profile"
)

// The places that a table can be written to.
const (
	Parquet = "parquet"
	HBase   = "hbase"
)

// even is the most imbalance that counts as balanced. It leaves room under 1.2 for the sample's error.
const even = 1.12

// Request says what to advise on.
type Request struct {
	// From is the table, as it may follow FROM, and Name starts the names of what the statements create.
	From, Name string
	Parts      int
	// Target is Parquet, HBase, or empty for both.
	Target string
	// ZooKeeper is the quorum for HBase's CONNECTION.
	ZooKeeper string
	// Only, unless it is empty, has the columns that layouts may be by.
	Only []*profile.Column
}

// Advice is one layout in one target.
type Advice struct {
	Strategy, Target string
	Columns          []*profile.Column
	// Parts counts directories or regions. Imbalance is the rows of the largest over those of the mean.
	Parts                   int
	Imbalance, LargestShare float64
	Reason, Statement       string
	// RowKey, Salt and Splits are set for HBase.
	RowKey, Splits []string
	Salt           int
}

// layout is a way to cut a table.
type layout struct {
	strategy, reason string
	columns          []*profile.Column
	levels           []level
	// only is the one target that it suits, if it does not suit both.
	only string
}

type advisor struct {
	Request
	table *profile.Table
	// keys are the columns that layouts may be by, and spread those whose hash tells the rows of a hot key apart.
	keys, spread []*profile.Column
	salt         checksum
	// named counts the uses of each destination.
	named map[string]int
}

// Advise returns layouts, the best first. Those that are even in the parts asked for come in the order of how many kinds of
// query they narrow. The others follow by the size of their largest part.
func Advise(ctx context.Context, table *profile.Table, request Request) ([]Advice, error) {
	a := newAdvisor(table, request)
	var advice []Advice
	for _, strategy := range []func() []layout{a.places, a.multiLevel, a.clusters, a.saltedHashes, a.timeRanges, a.sequences, a.hashes, a.byValue} {
		for _, l := range strategy() {
			if l.only != HBase && a.Target != HBase {
				advice = append(advice, a.inParquet(l))
			}
			if l.only != Parquet && a.Target != Parquet {
				advice = append(advice, a.inHBase(l))
			}
		}
		if err := context.Cause(ctx); err != nil {
			return nil, err
		}
	}
	advice = slices.DeleteFunc(advice, func(one Advice) bool { return one.Parts < 2 })
	slices.SortStableFunc(advice, func(x, y Advice) int { return cmp.Compare(a.cost(x), a.cost(y)) })
	return advice, nil
}

func (a *advisor) cost(one Advice) float64 {
	load := max(one.Imbalance, one.LargestShare*float64(a.Parts))
	switch {
	case one.Parts != a.Parts:
		return max(load, even) + 0.1
	case load > even:
		return load
	case one.Target == HBase:
		return 1
	default:
		return 0
	}
}

// sizes returns the sampled rows in each part that has any.
func sizes(levels []level) []int {
	counts := map[int]int{}
	for row := range levels[0].partOf {
		part := 0
		for _, l := range levels {
			part = part*l.parts + l.partOf[row]
		}
		counts[part]++
	}
	return slices.Collect(maps.Values(counts))
}

// predict fills in the sizes. HBase has a region for an empty part too, and Parquet no directory.
func (a *advisor) predict(l layout, target string) Advice {
	counts := sizes(l.levels)
	advice := Advice{Strategy: l.strategy, Target: target, Columns: l.columns, Reason: l.reason, Parts: len(counts)}
	if target == HBase {
		advice.Parts = 1
		for _, level := range l.levels {
			advice.Parts *= level.parts
		}
	}
	advice.LargestShare = float64(slices.Max(counts)) / float64(a.table.Sampled)
	advice.Imbalance = advice.LargestShare * float64(advice.Parts)
	if advice.Imbalance > 1.2 {
		advice.Reason += " Uneven: the largest part holds " + percent(advice.LargestShare) + " of the rows."
	}
	return advice
}
