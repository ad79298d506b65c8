package basket

import (
	"cmp"
	"context"
	"math/bits"
	"slices"
)

// Rule says that baskets which hold Antecedent tend to hold Consequent.
type Rule struct {
	Antecedent, Consequent Itemset
	// Count is how many of Baskets hold both.
	Count, Baskets int
}

// Support is the share of baskets that hold both sides.
func (r Rule) Support() float64 { return float64(r.Count) / float64(r.Baskets) }

// Confidence is the share of the antecedent's baskets that hold the consequent.
func (r Rule) Confidence() float64 { return float64(r.Count) / float64(r.Antecedent.Count) }

// Lift is the support, over what it would be if the sides were independent.
func (r Rule) Lift() float64 {
	return float64(r.Count*r.Baskets) / float64(r.Antecedent.Count*r.Consequent.Count)
}

// Leverage is the support, less what it would be if the sides were independent.
func (r Rule) Leverage() float64 {
	return float64(r.Count*r.Baskets-r.Antecedent.Count*r.Consequent.Count) / float64(r.Baskets*r.Baskets)
}

// Conviction is how much more often the rule would fail if its sides were independent. A rule that never fails has none.
func (r Rule) Conviction() (float64, bool) {
	failures := r.Antecedent.Count - r.Count
	return float64(r.Antecedent.Count*(r.Baskets-r.Consequent.Count)) / float64(r.Baskets*failures), failures > 0
}

// stronger orders rules by confidence, lift and count, and then by their items.
func stronger(a, b Rule) int {
	if order := cmp.Compare(b.Confidence(), a.Confidence()); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(b.Lift(), a.Lift()), b.Count-a.Count, slices.Compare(a.Consequent.Items, b.Consequent.Items),
		len(a.Antecedent.Items)-len(b.Antecedent.Items), slices.Compare(a.Antecedent.Items, b.Antecedent.Items))
}

// RuleSearch says which rules are wanted.
type RuleSearch struct {
	MinConfidence, MinLift float64
	// OneConsequent leaves out rules that conclude several items.
	OneConsequent bool
}

// Rules returns the rules among all the frequent itemsets of some baskets, strongest first.
func (s RuleSearch) Rules(ctx context.Context, itemsets []Itemset, baskets int) ([]Rule, error) {
	positions := make(map[string]int, len(itemsets))
	for i, itemset := range itemsets {
		positions[string(itemset.Items.appendKey(nil))] = i
	}
	var key []byte
	subset := func(items Set, mask uint) Itemset {
		for key = key[:0]; mask != 0; mask &= mask - 1 {
			i := bits.TrailingZeros(mask)
			key = items[i : i+1].appendKey(key)
		}
		return itemsets[positions[string(key)]]
	}
	var rules []Rule
	// Moving an item to the consequent never raises the confidence, so a rule that fails ends its branch.
	var widen func(whole Itemset, consequent uint)
	widen = func(whole Itemset, consequent uint) {
		all := uint(1)<<len(whole.Items) - 1
		for i := bits.Len(consequent); i < len(whole.Items) && consequent|1<<i != all; i++ {
			wider := consequent | 1<<i
			rule := Rule{Antecedent: subset(whole.Items, all&^wider), Count: whole.Count, Baskets: baskets}
			if rule.Confidence() < s.MinConfidence {
				continue
			}
			if rule.Consequent = subset(whole.Items, wider); rule.Lift() >= s.MinLift {
				rules = append(rules, rule)
			}
			if !s.OneConsequent {
				widen(whole, wider)
			}
		}
	}
	for _, itemset := range itemsets {
		if widen(itemset, 0); len(rules) > MaxResults {
			return nil, ErrTooMany
		}
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
	}
	slices.SortFunc(rules, stronger)
	return rules, nil
}
