// Package compile turns a plan into DuckDB's SQL. Every name in that SQL is generated, and users' text appears only
// as constants.
package compile

import (
	"fmt"
	"strings"

	"bourse/plan"
)

// Linker puts what runs in Go inside DuckDB's plan.
type Linker interface {
	// Table returns a FROM item for a source that is not *plan.Stored, with columns named c0, c1 and so on. The scan
	// has only the columns that are used, and its hints.
	Table(scan *plan.Scan) (string, error)
	// Function returns an expression that runs call's Kernel on args.
	Function(call *plan.Call, args []string) string
}

// Options says how to compile.
type Options struct {
	Linker Linker
	// Narrow allows each call's NarrowForm, where an overflow would come before the first row.
	Narrow bool
}

// Result is a compiled query.
type Result struct {
	SQL string
	// Narrowed says that an overflow may go away without Options.Narrow.
	Narrowed bool
	// ReadsStored says that the SQL names a stored table, besides any in what the Linker gave.
	ReadsStored bool
}

type compiler struct {
	terms       int
	textBytes   int
	readsStored bool
	Options
	// spelled says how to write each column in the block that now has it.
	spelled      map[*plan.Column]string
	shared       map[*plan.Shared]string
	sharedLayers map[*plan.Shared]int
	veiled       map[*plan.Call]bool
	needs        map[*plan.Scan]need
	equals       equalColumns
	live         liveSet
	names        int
	layers       int
	hoisted      []string
	inAggregate  bool
	narrowed     bool
	matchesTexts bool
	err          error
}

// Query returns a SELECT whose columns are those of node, in order.
func Query(node plan.Node, options Options) (Result, error) {
	c := &compiler{
		Options:      options,
		spelled:      map[*plan.Column]string{},
		shared:       map[*plan.Shared]string{},
		sharedLayers: map[*plan.Shared]int{},
		veiled:       map[*plan.Call]bool{},
		needs:        map[*plan.Scan]need{},
		equals:       equalColumns{},
		live:         liveSet{},
		matchesTexts: matchesTexts(node),
	}
	c.live.markAll(node)
	sql := c.query(node)
	if len(c.hoisted) > 0 {
		sql = "WITH " + strings.Join(c.hoisted, ", ") + " " + sql
	}
	return Result{SQL: sql, Narrowed: c.narrowed, ReadsStored: c.readsStored}, c.err
}

func (c *compiler) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *compiler) newName(prefix string) string {
	c.names++
	return fmt.Sprint(prefix, c.names)
}

// block is a SELECT that clauses are still being added to. Few blocks keep DuckDB's planning short.
type block struct {
	from, where, groupBy, orderBy, limit string
	joined                               bool
	// computed is set once some column is more than a name in from.
	computed bool
}

func (c *compiler) query(node plan.Node) string {
	return c.render(c.node(node, nil), node.Output())
}

func (c *compiler) render(b block, columns []*plan.Column) string {
	var sql strings.Builder
	sql.WriteString("SELECT ")
	for i, column := range columns {
		if i > 0 {
			sql.WriteString(", ")
		}
		fmt.Fprintf(&sql, "%s AS v%d", c.expr(column), i)
	}
	if len(columns) == 0 {
		sql.WriteString("1")
	}
	for _, clause := range [][2]string{
		{" FROM ", b.from}, {" WHERE ", b.where}, {" GROUP BY ", b.groupBy}, {" ORDER BY ", b.orderBy}, {" ", b.limit},
	} {
		if clause[1] != "" {
			sql.WriteString(clause[0])
			sql.WriteString(clause[1])
		}
	}
	return sql.String()
}

// nest starts a block that reads b.
func (c *compiler) nest(b block, columns []*plan.Column) block {
	columns = c.live.of(columns)
	return c.derived("("+c.render(b, columns)+")", columns)
}

// derived starts a block that reads a FROM item whose columns are v0, v1 and so on.
func (c *compiler) derived(item string, columns []*plan.Column) block {
	alias := c.newName("q")
	for i, column := range columns {
		c.spelled[column] = fmt.Sprintf("%s.v%d", alias, i)
	}
	return block{from: item + " AS " + alias}
}

// open returns a block for node in which every column is a name and no clause follows WHERE.
func (c *compiler) open(node plan.Node, hints []plan.Expr) block {
	b := c.node(node, hints)
	if b.computed || b.orderBy != "" || b.limit != "" {
		return c.nest(b, node.Output())
	}
	return b
}
