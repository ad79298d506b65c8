package rewrite

import (
	"slices"

	"bourse/plan"
)

// mostParts bounds an expression once its names are replaced by what they stand for, which may double it at each level.
const mostParts = 2000

// block is the rows under a grouping, in a form that forgets aliases, views and the order of joins: the product of the
// inner leaves, left joined to each optional leaf in turn, and then filtered. Its expressions read only leaves.
type block struct {
	leaves     []*leaf
	predicates []plan.Expr
	// defined has the columns that projections compute, and owner those of the leaves.
	defined  map[*plan.Column]plan.Expr
	owner    map[*plan.Column]*leaf
	tooLarge bool
}

// leaf is a scan, or any plan that a block does not take apart.
type leaf struct {
	node     plan.Node
	optional bool
	on       []plan.Expr
}

func newBlock(node plan.Node) *block {
	b := &block{defined: map[*plan.Column]plan.Expr{}, owner: map[*plan.Column]*leaf{}}
	b.add(node)
	return b
}

func (b *block) add(node plan.Node) {
	switch n := node.(type) {
	case *plan.Filter:
		b.add(n.Input)
		b.predicates = append(b.predicates, b.conjuncts(n.Predicate)...)
	case *plan.Project:
		b.add(n.Input)
		for _, item := range n.Items {
			b.define(item)
		}
	case *plan.Join:
		b.addJoin(n)
	default:
		b.addLeaf(&leaf{node: node})
	}
}

func (b *block) define(item plan.Named) {
	if item.Expr == plan.Expr(item.Column) || b.tooLarge {
		return
	}
	e, parts := b.inlined(item.Expr), 0
	b.defined[item.Column] = e
	b.tooLarge = plan.Contains(e, func(plan.Expr) bool { parts++; return parts > mostParts })
}

func (b *block) addJoin(join *plan.Join) {
	switch {
	case join.Lateral || join.Kind != plan.InnerJoin && join.Kind != plan.LeftJoin:
		b.addLeaf(&leaf{node: join})
	case join.Kind == plan.InnerJoin:
		b.add(join.Left)
		b.add(join.Right)
		b.predicates = append(b.predicates, b.conjuncts(join.On)...)
	default:
		b.add(join.Left)
		optional := b.optionalLeaf(join.Right)
		b.addLeaf(optional)
		optional.on = append(optional.on, b.conjuncts(join.On)...)
	}
}

// optionalLeaf looks inside the right side of a left join only if that computes nothing: NULL padding comes afterwards.
func (b *block) optionalLeaf(node plan.Node) *leaf {
	inside := newBlock(node)
	computes := slices.ContainsFunc(node.Output(), func(c *plan.Column) bool { return inside.leafOf(inside.inlined(c)) == nil })
	if len(inside.leaves) > 1 || computes || inside.tooLarge || len(plan.Subqueries(inside.predicates...)) > 0 {
		return &leaf{node: node, optional: true}
	}
	for column, e := range inside.defined {
		b.defined[column] = e
	}
	for column := range inside.owner {
		column.NotNull = false
	}
	return &leaf{node: inside.leaves[0].node, optional: true, on: inside.predicates}
}

func (b *block) addLeaf(l *leaf) {
	b.leaves = append(b.leaves, l)
	for _, column := range l.node.Output() {
		b.owner[column] = l
	}
}

// inlined returns an expression over the block's outputs as one over its leaves.
func (b *block) inlined(e plan.Expr) plan.Expr {
	return plan.Rewrite(e, func(e plan.Expr) plan.Expr {
		column, _ := e.(*plan.Column)
		return b.defined[column]
	})
}

func (b *block) conjuncts(e plan.Expr) []plan.Expr {
	if e == nil {
		return nil
	}
	return plan.Conjuncts(b.inlined(e))
}

// leafOf returns nil unless e is just a column of a leaf.
func (b *block) leafOf(e plan.Expr) *leaf {
	column, _ := e.(*plan.Column)
	return b.owner[column]
}

// reads reports whether e has a column of a leaf that matches.
func (b *block) reads(e plan.Expr, matches func(*leaf) bool) bool {
	return plan.Contains(e, func(e plan.Expr) bool { l := b.leafOf(e); return l != nil && matches(l) })
}

// isReadBy reports whether a subquery refers to the block's rows.
func (b *block) isReadBy(subquery plan.Node) (reads bool) {
	own := func(e plan.Expr) bool {
		column, _ := e.(*plan.Column)
		return b.owner[column] != nil || b.defined[column] != nil
	}
	plan.Walk(subquery, func(node plan.Node) {
		reads = reads || slices.ContainsFunc(plan.Expressions(node), func(e plan.Expr) bool { return plan.Contains(e, own) })
	})
	return reads
}

// stored returns the table that a leaf scans, or nil.
func (l *leaf) stored() *plan.Stored {
	scan, ok := l.node.(*plan.Scan)
	if !ok {
		return nil
	}
	stored, _ := scan.Source.(*plan.Stored)
	return stored
}

// joined is the opposite of newBlock. Some leaf is not optional.
func (a *algebra) joined(leaves []*leaf, predicates []plan.Expr) (node plan.Node) {
	for _, l := range leaves {
		switch {
		case l.optional:
		case node == nil:
			node = l.node
		default:
			node = &plan.Join{Left: node, Right: l.node}
		}
	}
	for _, l := range leaves {
		if l.optional {
			node = &plan.Join{Kind: plan.LeftJoin, Left: node, Right: l.node, On: a.Call(plan.OpAnd, l.on...)}
		}
	}
	return a.filtered(node, predicates...)
}
