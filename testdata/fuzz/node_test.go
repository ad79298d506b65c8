//go:build services

package fuzz

import (
	"iter"
	"slices"
	"strings"
)

// node is a piece of a query, which knows how it may be made smaller. Nodes never change once built.
type node struct {
	text  string
	parts []*node
	// separator makes the parts a list, which may lose all of them but one.
	separator string
	// kind is set on an expression, for which one of that kind inside it may stand.
	kind     kind
	optional bool
}

func word(text string) *node { return &node{text: text} }

// phrase puts parts in the places of layout's @ signs.
func phrase(layout string, parts ...*node) *node {
	n := &node{}
	for i, text := range strings.Split(layout, "@") {
		if i > 0 {
			n.parts = append(n.parts, parts[i-1])
		}
		n.parts = append(n.parts, word(text))
	}
	return n
}

func list(separator string, items ...*node) *node { return &node{separator: separator, parts: items} }

func optional(n *node) *node { return &node{optional: true, parts: []*node{n}} }

func expression(k kind, n *node) *node { return &node{kind: k, parts: []*node{n}} }

func (n *node) String() string {
	texts := make([]string, len(n.parts))
	for i, part := range n.parts {
		texts[i] = part.String()
	}
	return n.text + strings.Join(texts, n.separator)
}

// inner returns the expressions inside n, outermost first.
func (n *node) inner() (found []*node) {
	for _, part := range n.parts {
		if part.kind != "" {
			found = append(found, part)
		}
		found = append(found, part.inner()...)
	}
	return found
}

// operands returns the expressions that n is directly made of.
func (n *node) operands() (found []*node) {
	for _, part := range n.parts {
		if part.kind == "" || part.String() == n.String() {
			found = append(found, part.operands()...)
		} else {
			found = append(found, part)
		}
	}
	return found
}

func (n *node) with(parts []*node) *node {
	changed := *n
	changed.parts = parts
	return &changed
}

// replaced returns n with another node for each that is spelled as old is.
func (n *node) replaced(old string, another *node) *node {
	if n.kind != "" && n.String() == old {
		return another
	}
	parts := make([]*node, len(n.parts))
	for i, part := range n.parts {
		parts[i] = part.replaced(old, another)
	}
	return n.with(parts)
}

// smaller yields each node that one cut makes of n.
func (n *node) smaller() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for _, cut := range n.cuts() {
			if !yield(cut) {
				return
			}
		}
		for i, part := range n.parts {
			for cut := range part.smaller() {
				if !yield(n.with(slices.Replace(slices.Clone(n.parts), i, i+1, cut))) {
					return
				}
			}
		}
	}
}

func (n *node) cuts() (cuts []*node) {
	switch {
	case n.optional:
		cuts = append(cuts, word(""))
	case n.separator != "" && len(n.parts) > 1:
		for i := range n.parts {
			cuts = append(cuts, n.with(slices.Delete(slices.Clone(n.parts), i, i+1)))
		}
	case n.kind != "":
		for _, e := range slices.Backward(n.inner()) {
			if n.kind == anything || n.kind == e.kind {
				cuts = append(cuts, n.with([]*node{e}))
			}
		}
		if plain, ok := plainest[n.kind]; ok {
			cuts = append(cuts, n.with([]*node{word(plain)}))
		}
	}
	return cuts
}

// shrink returns a node of which no shorter cut still fails.
func shrink(n *node, fails func(*node) bool) *node {
	tried := map[string]bool{}
	for shrunk := true; shrunk; {
		shrunk = false
		length := len(n.String())
		for cut := range n.smaller() {
			text := cut.String()
			if len(text) >= length || tried[text] {
				continue
			}
			if tried[text] = true; fails(cut) {
				n, shrunk = cut, true
				break
			}
		}
	}
	return n
}
