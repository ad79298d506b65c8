package bind

import (
	"fmt"
	"slices"
	"sync/atomic"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// recursion is what a common table that reads itself needs besides. Under UNION ALL each row carries the number of
// its round in a last, hidden column. Under UNION that would make every row distinct, so rounds are counted instead.
type recursion struct {
	// previous are the references to the round before, from the operand that is being bound.
	previous []*plan.Reference
	limit    *plan.Limit
}

func (b *Binder) bindRecursive(c *commonTable) {
	q := c.written.Query
	operands, distinct := unionOperands(q.Body)
	inner := *b
	defined := inner.define(q.With, q.Recursive, c.outer)
	c.binding, c.shared.Distinct = true, distinct > 0
	defer func() { c.binding = false }()

	var anchors []*Relation
	var steps []plan.Node
	for _, operand := range operands {
		if c.recursion != nil {
			c.recursion.previous = nil
		}
		relation := inner.body(operand, c.outer)
		switch {
		case c.recursion != nil && len(c.recursion.previous) > 0:
			steps = append(steps, inner.step(c, relation, operand))
		case len(steps) > 0:
			c.lacksAnchor()
		default:
			anchors = append(anchors, relation)
			inner.anchor(c, anchors)
		}
	}
	if len(steps) == 0 {
		c.recursion = nil
		c.bindAs(b.query(q, c.outer))
		return
	}
	if q.OrderBy != nil || q.Limit != nil && c.shared.Distinct {
		refuse("ORDER BY in a recursive common table, or LIMIT in one with UNION DISTINCT")
	}
	c.shared.Step = &plan.Union{Columns: c.reference().Columns, Inputs: steps}
	if q.Limit != nil {
		c.recursion.limit = b.limited(nil, q.Limit).(*plan.Limit)
	}
	c.shared.Query = withDefinitions(defined, c.shared.Query)
	c.shared.Step = withDefinitions(defined, b.bounded(c, c.shared.Step))
}

func (c *commonTable) lacksAnchor() {
	fail(sqlerr.RecursiveNeedsAnchor, "Recursive Common Table Expression '%s' should have one or more non-recursive query "+
		"blocks followed by one or more recursive ones", c.written.Name)
}

// anchor takes the table's types from the operands that do not read it.
func (b *Binder) anchor(c *commonTable, anchors []*Relation) {
	c.recursion = &recursion{}
	c.bindAs(b.union(anchors, 0))
	for _, column := range c.columns {
		column.Value.NotNull = false
	}
	if !c.shared.Distinct {
		c.shared.Query = plan.Extend(c.shared.Query, plan.Name("round", plan.Integer(0)))
	}
}

func (c *commonTable) reference() *plan.Reference {
	reference := &plan.Reference{Target: c.shared}
	for _, column := range c.shared.Query.Output() {
		reference.Columns = append(reference.Columns, new(*column))
	}
	return reference
}

func (c *commonTable) relationOver(node plan.Node) *Relation {
	columns := fresh(c.columns)
	for i := range columns {
		columns[i].Value = node.Output()[i]
	}
	return &Relation{Node: node, Columns: columns}
}

func (c *commonTable) readItself() *Relation {
	if c.recursion == nil {
		if operands, _ := unionOperands(c.written.Query.Body); len(operands) == 1 {
			fail(sqlerr.RecursiveNeedsUnion, "Recursive Common Table Expression '%s' should contain a UNION", c.written.Name)
		}
		c.lacksAnchor()
	}
	reference := c.reference()
	c.recursion.previous = append(c.recursion.previous, reference)
	return c.relationOver(reference)
}

func (c *commonTable) readResult() *Relation {
	reference := c.reference()
	var node plan.Node = reference
	if limit := c.recursion.limit; limit != nil {
		byRound := sort(node, []plan.SortKey{{Expr: reference.Columns[len(c.columns)]}})
		node = &plan.Limit{Input: byRound, Count: limit.Count, Offset: limit.Offset}
	}
	if c.shared.Distinct {
		node = &plan.Distinct{Input: node} // the rounds compare bytes, and this compares by collation
	}
	return c.relationOver(node)
}

// step converts one recursive operand to the table's types.
func (b *Binder) step(c *commonTable, relation *Relation, operand syntax.Body) plan.Node {
	requireSameWidth(c.columns, relation.Columns)
	if q, ok := operand.(*syntax.Query); ok && (q.Limit != nil || q.OrderBy != nil) {
		refuse("ORDER BY or LIMIT in a recursive query block")
	}
	project, ok := relation.Node.(*plan.Project)
	if !ok {
		refuse("DISTINCT, INTERSECT or EXCEPT in a recursive query block")
	}
	switch project.Input.(type) {
	case *plan.Group, *plan.Window:
		fail(sqlerr.RecursiveAggregate, "Recursive Common Table Expression '%s' can contain neither aggregation nor window "+
			"functions in recursive query block", c.written.Name)
	}
	previous := c.recursion.previous[0].Columns
	round := previous[len(previous)-1]
	if len(c.recursion.previous) > 1 || !slices.Contains(project.Input.Output(), round) {
		fail(sqlerr.RecursiveReference, "In recursive query block of Recursive Common Table Expression '%s', the recursive "+
			"table must be referenced only once, and not in any subquery", c.written.Name)
	}
	step := &plan.Project{Input: project.Input}
	for i, column := range c.columns {
		stored := must(b.Builtins.Assign(project.Items[i].Expr, column.Value.Result, column.Label, false))
		step.Items = append(step.Items, plan.Name(column.Label, stored))
	}
	if !c.shared.Distinct {
		step.Items = append(step.Items, plan.Name("round", b.call("+", round, plan.Integer(1))))
	}
	return step
}

// bounded makes step fail past cte_max_recursion_depth, and stop once a LIMIT is met.
func (b *Binder) bounded(c *commonTable, step plan.Node) plan.Node {
	most := b.MaxRecursion
	within := func(round int64) (value.Value, error) {
		if round >= most {
			return value.NullValue, sqlerr.New(sqlerr.RecursionLimit,
				"Recursive query aborted after %d iterations. Try increasing @@cte_max_recursion_depth to a larger value.", most+1)
		}
		return value.OfBool(true), nil
	}
	guard := &plan.Call{Typing: plan.Typing{Result: value.BoolType}, Name: fmt.Sprintf("within_depth_%p", c), Varies: plan.ByRow}
	if c.shared.Distinct {
		var rounds atomic.Int64
		guard.Kernel = func([]value.Value) (value.Value, error) { return within(rounds.Add(1) - 1) }
		once := &plan.Limit{Input: c.reference(), Count: 1}
		guard.Args = plan.Exprs(once.Output()[:1])
		counted := &plan.Project{Input: once, Items: []plan.Named{plan.Name("within", guard)}}
		return filter(step, &plan.Subquery{Typing: guard.Typing, Query: counted})
	}
	limit := c.recursion.limit
	guard.Args = plan.Exprs(step.Output()[len(c.columns):])
	guard.Kernel = func(args []value.Value) (value.Value, error) {
		if limit != nil && args[0].Int-limit.Offset >= limit.Count {
			return value.OfBool(false), nil
		}
		return within(args[0].Int)
	}
	return filter(step, guard)
}
