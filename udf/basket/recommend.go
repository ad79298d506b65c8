package basket

import (
	"maps"
	"slices"
)

// Recommender finds the rules that apply to a basket.
type Recommender struct {
	rules []Rule
	root  antecedent
}

// antecedent is a node in the tree of the rules' antecedents.
type antecedent struct {
	// rules are positions, ascending.
	rules []int
	next  map[Item]*antecedent
}

// NewRecommender takes rules that each conclude one item, strongest first.
func NewRecommender(rules []Rule) *Recommender {
	r := &Recommender{rules: rules}
	for i, rule := range rules {
		node := &r.root
		for _, item := range rule.Antecedent.Items {
			if node.next == nil {
				node.next = map[Item]*antecedent{}
			}
			if node.next[item] == nil {
				node.next[item] = &antecedent{}
			}
			node = node.next[item]
		}
		node.rules = append(node.rules, i)
	}
	return r
}

// Recommend returns the strongest rule for each of the best few items that the basket lacks.
func (r *Recommender) Recommend(basket Set, top int) []Rule {
	strongest := map[Item]int{}
	var visit func(node *antecedent, rest Set)
	visit = func(node *antecedent, rest Set) {
		offered := 0
		for _, position := range node.rules {
			item := r.rules[position].Consequent.Items[0]
			if _, held := slices.BinarySearch(basket, item); held {
				continue
			}
			if old, ok := strongest[item]; !ok || position < old {
				strongest[item] = position
			}
			if offered++; offered == top {
				break
			}
		}
		for i := 0; i < len(rest) && node.next != nil; i++ {
			if next := node.next[rest[i]]; next != nil {
				visit(next, rest[i+1:])
			}
		}
	}
	visit(&r.root, basket)
	best := make([]Rule, min(top, len(strongest)))
	for i, position := range slices.Sorted(maps.Values(strongest))[:len(best)] {
		best[i] = r.rules[position]
	}
	return best
}
