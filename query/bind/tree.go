package bind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/cube"
	"bourse/plan"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// treeFunction gives each cell of a cube once for each node of a parent-child hierarchy that it counts towards.
const treeFunction = "cube_tree"

func treesOf(c *syntax.Cube) []syntax.Hierarchy {
	return slices.DeleteFunc(slices.Clone(c.Hierarchies), func(h syntax.Hierarchy) bool { return h.Tree == nil })
}

// ancestry binds a hierarchy's tree, on the binder of its cube's definition.
func (b *Binder) ancestry(table *catalog.Table, h syntax.Hierarchy) *cube.Ancestry {
	t, nodes := h.Tree, &syntax.Select{From: &syntax.TableName{ObjectName: h.Tree.Table}}
	for _, e := range []syntax.Expr{t.Key, t.Parent, cmp.Or[syntax.Expr](t.Operator, syntax.Text("+")), cmp.Or(t.Name, t.Key)} {
		nodes.Items = append(nodes.Items, syntax.Item{Expr: e})
	}
	read := func() plan.Node { return must(b.Query(&syntax.Query{Body: nodes})).Node }
	return must(cube.NewAncestry(b.Builtins, fmt.Sprintf("'%s' of '%s'", h.Name, table.Label()), read(), read()))
}

// Trees returns a plan for each parent-child hierarchy of a table, which fails if its rows are not a tree.
func (b *Binder) Trees(table *catalog.Table) (plans []plan.Node, err error) {
	defer catch(&err)
	if table.Kind == catalog.Cube {
		for _, h := range treesOf(definitionOfCube(table)) {
			plans = append(plans, &plan.Limit{Input: b.ForMaintained(table.Definition).ancestry(table, h).Scan, Count: 1})
		}
	}
	return plans, nil
}

func (b *Binder) cubeTree(written *syntax.TableFunction) *Relation {
	table, h := b.treeArguments(written)
	b.noteUnstable(treeFunction + "()")
	node, source := b.read(table)
	tree, stored := b.ForMaintained(table.Definition).ancestry(table, h), plan.Exprs(source.Scan.Columns[:len(table.Columns)])
	member := stored[h.Levels[0]]
	// A member that the tree lacks stands as a root, so that no amount is lost.
	rows := &plan.Project{Input: &plan.Join{Kind: plan.LeftJoin, Left: node, Right: tree.Scan, On: b.call(plan.OpEqual, member, tree.Member)}}
	signed := must(b.layoutOf(table).Signed(stored, func(e plan.Expr) plan.Expr {
		return must(b.Builtins.Convert(b.call("case", tree.Subtracted, b.call("neg", e), e), e.Type()))
	}))
	rows.Items = []plan.Named{
		plan.Name("node", b.call("coalesce", tree.Node, member)), plan.Name("node_name", tree.Name), plan.Name("node_parent", tree.Parent),
		plan.Name("node_depth", b.call("coalesce", tree.Depth, plan.Integer(1))),
	}
	added := len(rows.Items)
	shown := &plan.Project{Input: rows, Items: plan.Keep(rows.Output()...)}
	for i, column := range table.Columns {
		item := plan.Name(column.Name, signed[i])
		if rows.Items = append(rows.Items, item); !column.Hidden {
			shown.Items = append(shown.Items, plan.Name(column.Name, b.shown(item.Column)))
		}
	}
	b.noteCells(rows, &cells{table: table, columns: rows.Output()[added:], depth: rows.Items[added-1].Column})
	return relabelled(relationOf(shown), nil)
}

func (b *Binder) treeArguments(written *syntax.TableFunction) (*catalog.Table, syntax.Hierarchy) {
	given, wanted := arrange(written, treeSignature), ""
	cut := b.cubeArgument(treeFunction, given["cube"])
	if cut.cells.Where != nil {
		fail(sqlerr.WrongArguments, "%s() takes a whole cube; put the WHERE clause after it", treeFunction)
	}
	if argument, ok := given["hierarchy"]; ok {
		wanted = b.textArgument(treeFunction, argument)
	}
	table := cut.table
	trees := treesOf(definitionOfCube(table))
	var names []string
	for _, h := range trees {
		if strings.EqualFold(h.Name, wanted) || wanted == "" && len(trees) == 1 {
			return table, h
		}
		names = append(names, "'"+h.Name+"'")
	}
	if names == nil {
		fail(sqlerr.WrongArguments, "'%s' has no parent-child hierarchy; declare HIERARCHY name (dimension) FROM table KEY id PARENT parent_id", table.Label())
	}
	fail(sqlerr.WrongArguments, "%s() needs the name of a parent-child hierarchy of '%s': %s", treeFunction, table.Label(), strings.Join(names, " or "))
	return nil, syntax.Hierarchy{}
}
