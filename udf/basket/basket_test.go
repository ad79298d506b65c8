package basket

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

func maskOf(set Set) (mask uint) {
	for _, item := range set {
		mask |= 1 << item
	}
	return mask
}

func TestAgreesWithCountingEverySubset(t *testing.T) {
	const items, minCount, minConfidence = 7, 3, 0.6
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		baskets, counts := make([]Set, 25), map[uint]int{}
		for i := range baskets {
			for item := range Item(items) {
				if random.IntN(2) == 0 {
					baskets[i] = append(baskets[i], item)
				}
			}
			for whole, part := maskOf(baskets[i]), maskOf(baskets[i]); part > 0; part = (part - 1) & whole {
				counts[part]++
			}
		}
		wantItemsets, wantRules := 0, 0
		for whole, count := range counts {
			if count < minCount {
				continue
			}
			wantItemsets++
			for part := (whole - 1) & whole; part > 0; part = (part - 1) & whole {
				if float64(count)/float64(counts[part]) >= minConfidence {
					wantRules++
				}
			}
		}
		itemsets, err := Search{MinCount: minCount}.Frequent(t.Context(), baskets, items)
		if err != nil || len(itemsets) != wantItemsets {
			t.Fatalf("seed %d: %d itemsets, %v; want %d", seed, len(itemsets), err, wantItemsets)
		}
		rules, err := RuleSearch{MinConfidence: minConfidence}.Rules(t.Context(), itemsets, len(baskets))
		if err != nil || len(rules) != wantRules {
			t.Fatalf("seed %d: %d rules, %v; want %d", seed, len(rules), err, wantRules)
		}
		for _, r := range rules {
			a, c := maskOf(r.Antecedent.Items), maskOf(r.Consequent.Items)
			if a&c != 0 || r.Count != counts[a|c] || r.Antecedent.Count != counts[a] || r.Consequent.Count != counts[c] {
				t.Fatalf("seed %d: wrong counts in %+v", seed, r)
			}
		}
	}
}

func TestCancelledSearchStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Search{MinCount: 1}).Frequent(ctx, []Set{{0, 1}}, 2); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSupportThatIsMetExactly(t *testing.T) {
	for percent := 1; percent <= 100; percent++ {
		if got := CountFor(float64(percent)/100, 100); got != percent {
			t.Errorf("%d%% of 100 baskets is %d", percent, got)
		}
	}
}

func TestRangesKeepEqualValuesTogether(t *testing.T) {
	if got, want := Ranges([]int{10, 1, 1, 1, 1, 2}, 4), []int{1, 3, 6}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
