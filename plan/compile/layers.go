package compile

import (
	"bourse/plan"
	"bourse/sqlerr"
)

// DuckDB plans an aggregate's input twice and cannot be interrupted meanwhile, so each layer of aggregates doubles the time.
const (
	maxLayers = 22
	// storedLayers is the depth at which a grouping or a common table is materialized, which starts the count again.
	storedLayers = 12
)

// layersOf returns the depth of the aggregates that work compiles. They count towards the node in hand too.
func (c *compiler) layersOf(work func()) int {
	beside := c.layers
	c.layers = 0
	work()
	own := c.layers
	c.layers = max(beside, own)
	return own
}

// addLayer notes an aggregate over all that the node in hand has compiled.
func (c *compiler) addLayer() {
	if c.layers++; c.layers > maxLayers {
		c.fail(sqlerr.New(sqlerr.NestedTooDeep,
			"The statement nests groupings and scalar subqueries more than %d levels deep; put the inner ones in a table", maxLayers))
	}
}

// hoistIfDeep moves a deep grouping to the head of the statement, if it needs nothing from around it.
func (c *compiler) hoistIfDeep(node plan.Node, b block) block {
	switch node.(type) {
	case *plan.Group, *plan.Distinct:
	default:
		return b
	}
	if c.layers < storedLayers || len(correlatedParts(node)) > 0 || readsCommonTable(node) {
		return b
	}
	name, columns := c.newName("w"), c.live.of(node.Output())
	c.hoisted, c.layers = append(c.hoisted, name+" AS MATERIALIZED ("+c.render(b, columns)+")"), 0
	return c.derived(name, columns)
}

func readsCommonTable(node plan.Node) (reads bool) {
	plan.Walk(node, func(n plan.Node) {
		_, isReference := n.(*plan.Reference)
		reads = reads || isReference
	})
	return reads
}
