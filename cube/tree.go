package cube

import (
	"context"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// maxDepth bounds a tree's ancestry, which has a row for each node under each of its ancestors.
const maxDepth = 100

// The columns of a tree's rows, as Ancestry takes them.
const (
	treeKey = iota
	treeParent
	treeOperator
	treeName
	// These two are the keys of the node and of the row of its parent, in a form that can be compared by bytes.
	treeIdentity
	treeParentIdentity
)

// Ancestry is a scan that pairs each node of a tree with itself, and with each ancestor that it counts towards.
type Ancestry struct {
	*plan.Scan
	// Member is the key of the first. Node, Name, Parent and Depth are the second's.
	Member, Node, Name, Parent, Depth *plan.Column
	// Subtracted is true if an odd number of the operators between them are minus.
	Subtracted *plan.Column
}

// NewAncestry takes two plans of a tree's key, parent, operator and name. The tree is read when the scan runs.
func NewAncestry(builtins *builtin.Context, label string, children, parents plan.Node) (*Ancestry, error) {
	child, parentKey := plan.Exprs(children.Output()), parents.Output()[treeKey]
	parentKey.NotNull = false
	on, err := builtins.Call(plan.OpEqual, child[treeParent], parentKey)
	if err != nil {
		return nil, err
	}
	rows := &plan.Project{Input: &plan.Join{Kind: plan.LeftJoin, Left: children, Right: parents, On: on}}
	for _, e := range append(child, builtin.Key(child[treeKey]), builtin.Key(parentKey)) {
		rows.Items = append(rows.Items, plan.Name("value", e))
	}
	fields := []storage.Field{
		{Name: "member", Type: child[treeKey].Type()}, {Name: "node", Type: child[treeKey].Type()}, {Name: "name", Type: child[treeName].Type()},
		{Name: "parent", Type: child[treeParent].Type()}, {Name: "depth", Type: value.BigInt}, {Name: "subtracted", Type: value.BoolType},
	}
	t := tree{label: label, key: child[treeKey].Type(), operator: child[treeOperator].Type()}
	scan := storage.NewScan(&storage.Deferred{
		Description: "hierarchy " + label + ", in Go",
		Make: func(ctx context.Context, evaluator storage.Evaluator) (storage.Source, error) {
			source, err := evaluator.Evaluate(ctx, rows)
			if err != nil {
				return storage.Source{}, err
			}
			nodes, err := storage.ReadRows(ctx, source)
			if err != nil {
				return storage.Source{}, err
			}
			pairs, err := t.pairs(nodes)
			return storage.FromRows(fields, pairs), err
		},
	}, fields)
	c := scan.Columns
	return &Ancestry{scan, c[0], c[1], c[2], c[3], c[4], c[5]}, nil
}

type tree struct {
	label         string
	key, operator value.Type
}

type treeNode []value.Value

func (t tree) pairs(rows [][]value.Value) (pairs [][]value.Value, _ error) {
	rows = slices.DeleteFunc(rows, func(row []value.Value) bool { return row[treeKey].Null })
	nodes := make(map[value.Value]treeNode, len(rows))
	for _, row := range rows {
		if nodes[row[treeIdentity]] != nil {
			return nil, t.fault("has a key twice, at or above the node %s", t.spell(row))
		}
		nodes[row[treeIdentity]] = row
	}
	for _, member := range rows {
		path, err := t.pathUp(member, nodes)
		if err != nil {
			return nil, err
		}
		subtracted := false
		for i, node := range path {
			pairs = append(pairs, []value.Value{
				member[treeKey], node[treeKey], node[treeName], node[treeParent], value.OfInt(int64(len(path) - i)), value.OfBool(subtracted),
			})
			sign := t.sign(node)
			if sign == 0 {
				break
			}
			subtracted = subtracted != (sign < 0)
		}
	}
	return pairs, nil
}

// pathUp returns a node and its ancestors. A root has no parent in the tree, or is its own.
func (t tree) pathUp(node treeNode, nodes map[value.Value]treeNode) (path []treeNode, _ error) {
	for len(path) < maxDepth {
		path = append(path, node)
		parent := node[treeParentIdentity]
		if parent.Null || parent == node[treeIdentity] {
			return path, nil
		}
		if start := slices.IndexFunc(path, func(n treeNode) bool { return n[treeIdentity] == parent }); start >= 0 {
			var keys []string
			for _, n := range append(path[start:], path[start]) {
				keys = append(keys, t.spell(n))
			}
			return nil, t.fault("has a cycle: %s. Change the parent of one of them", strings.Join(keys, " is under "))
		}
		node = nodes[parent]
	}
	return nil, t.fault("has a cycle or more than %d levels, above the node %s", maxDepth, t.spell(path[0]))
}

// sign says how a node counts towards its parent: 1, -1, or 0 for not at all.
func (t tree) sign(node treeNode) int {
	if node[treeOperator].Null {
		return 1
	}
	operator := strings.TrimSpace(value.Format(node[treeOperator], t.operator))
	if t.operator.IsNumber() && strings.Contains(operator, ".") {
		operator = strings.TrimSuffix(strings.TrimRight(operator, "0"), ".")
	}
	return map[string]int{"": 1, "+": 1, "1": 1, "+1": 1, "-": -1, "-1": -1, "−": -1}[operator]
}

func (t tree) spell(node treeNode) string { return "'" + value.Excerpt(node[treeKey], t.key) + "'" }

func (t tree) fault(format string, args ...any) error {
	return sqlerr.New(sqlerr.InvalidView, "The hierarchy %s "+format, append([]any{t.label}, args...)...)
}
