// Package explain describes a plan to people: what is done, and where it runs.
package explain

import (
	"fmt"
	"strings"

	"bourse/plan"
	"bourse/plan/compile"
	"bourse/query/bind"
)

// Lines returns a plan as an indented tree.
func Lines(node plan.Node) ([]string, error) {
	t := &tree{pushed: map[plan.Source][]*plan.Scan{}}
	t.line(0, "Runs in DuckDB, except where a line says Go or HBase:")
	err := t.statement(node, 0)
	return t.lines, err
}

type tree struct {
	lines []string
	// pushed holds the scans outside DuckDB as the compiler narrowed them.
	pushed map[plan.Source][]*plan.Scan
}

// Table implements compile.Linker.
func (t *tree) Table(scan *plan.Scan) (string, error) {
	t.pushed[scan.Source] = append(t.pushed[scan.Source], scan)
	return "source", nil
}

// Function implements compile.Linker.
func (t *tree) Function(*plan.Call, []string) string { return "kernel" }

func (t *tree) line(depth int, text string) {
	t.lines = append(t.lines, strings.Repeat("  ", depth)+text)
}

func (t *tree) statement(node plan.Node, depth int) error {
	if _, err := compile.Query(node, compile.Options{Linker: t}); err != nil {
		return err
	}
	return t.node(node, depth)
}

func (t *tree) node(node plan.Node, depth int) error {
	if text := t.describe(node); text != "" {
		t.line(depth, "-> "+text)
		depth++
	}
	if scan, ok := node.(*plan.Scan); ok {
		if function, ok := scan.Source.(*bind.FunctionCall); ok {
			for _, input := range function.Inputs {
				t.line(depth, "-> Table argument, computed first")
				if err := t.statement(input, depth+1); err != nil {
					return err
				}
			}
		}
	}
	for _, below := range append(plan.Inputs(node), plan.Subqueries(plan.Expressions(node)...)...) {
		if err := t.node(below, depth); err != nil {
			return err
		}
	}
	return nil
}

var joinNames = map[plan.JoinKind]string{
	plan.InnerJoin: "Join", plan.LeftJoin: "Left join", plan.FullJoin: "Full join", plan.SemiJoin: "Semi join",
	plan.AntiJoin: "Anti join", plan.AsOfJoin: "As-of join", plan.AsOfLeftJoin: "As-of left join",
}

// describe returns "" for a node that only renames or drops columns.
func (t *tree) describe(node plan.Node) string {
	switch n := node.(type) {
	case *plan.Scan:
		if narrowed := t.pushed[n.Source]; len(narrowed) > 0 {
			n, t.pushed[n.Source] = narrowed[0], narrowed[1:]
		}
		return "Scan " + n.Source.Describe(n)
	case *plan.Values:
		return fmt.Sprintf("Constant rows: %d", len(n.Rows))
	case *plan.Lines:
		return "Rows of " + expression(n.Text)
	case *plan.Filter:
		return "Filter: " + expression(n.Predicate)
	case *plan.Project:
		return prefixed("Compute: ", list(computed(n.Items)))
	case *plan.Join:
		return joinNames[n.Kind] + prefixed(" on ", expression(n.On))
	case *plan.Group:
		return "Aggregate" + prefixed(" by ", list(plan.ExprsOf(n.Keys))) + prefixed(": ", list(plan.ExprsOf(n.Aggregates)))
	case *plan.Window:
		functions := make([]plan.Expr, len(n.Calls))
		for i, call := range n.Calls {
			functions[i] = call.Function
		}
		return "Window: " + list(functions)
	case *plan.Distinct:
		return "Distinct"
	case *plan.Sort:
		terms := make([]string, len(n.Keys))
		for i, key := range n.Keys {
			if terms[i] = expression(key.Expr); key.Descending {
				terms[i] += " DESC"
			}
		}
		return "Sort: " + strings.Join(terms, ", ")
	case *plan.Limit:
		if n.Offset == 0 {
			return fmt.Sprint("Limit: ", n.Count)
		}
		return fmt.Sprintf("Limit: %d, after %d", n.Count, n.Offset)
	case *plan.Union:
		return "Union"
	case *plan.With:
		return "With common tables"
	case *plan.Reference:
		return "Read common table " + n.Target.Name
	default:
		return ""
	}
}

func computed(items []plan.Named) (exprs []plan.Expr) {
	for _, item := range items {
		if _, renames := item.Expr.(*plan.Column); !renames {
			exprs = append(exprs, item.Expr)
		}
	}
	return exprs
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}
