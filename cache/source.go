package cache

import (
	"context"
	"fmt"

	"bourse/catalog"
	"bourse/plan"
	"bourse/sqlerr"
	"bourse/storage/hbase"
	"bourse/txn"
)

const (
	// A query reads HBase alone once more rows have changed than both leastTail and one in tailShare.
	leastTail = 50_000
	tailShare = 10
	// lookUpRows is the most rows of a look-up by key for which HBase is quicker than the copy.
	lookUpRows = 10_000
)

// source is a cached table as queries read it. It writes nothing and takes no lock.
type source struct {
	*progress
	table  *catalog.Table
	remote *hbase.Table
	warn   func(error)
}

// Source returns what a query scans of a table with cache=columnar: its copy, and the rows that have changed since.
func (c *Copies) Source(table *catalog.Table, remote *hbase.Table, warn func(error)) plan.Source {
	return &source{c.progressOf(table.ID), table, remote, warn}
}

// Describe implements plan.Source.
func (s *source) Describe(scan *plan.Scan) string {
	copied := "columnar copy of " + s.table.Label() + ", and the rows written to HBase since"
	if s.remote.LooksUp(scan) {
		return fmt.Sprintf("%s; past %d rows, the %s", s.remote.Describe(scan), lookUpRows, copied)
	}
	return copied
}

// Expand implements txn.Expander. Wherever the copy is of no use, HBase itself gives the answer.
func (s *source) Expand(ctx context.Context, scan *plan.Scan, statement *txn.Statement) (plan.Node, error) {
	live := *scan
	if live.Source = s.remote; s.remote.LooksUp(scan) {
		few := &plan.Scan{Source: s.remote, Columns: scan.Columns, Fields: scan.Fields, Hints: scan.Hints}
		found, err := statement.Evaluate(ctx, &plan.Limit{Input: few, Count: lookUpRows + 1})
		if err != nil || found.Rows <= lookUpRows {
			return found.Scan(), err
		}
	}
	copied, err := s.stateOf(ctx, statement, s.table)
	if err != nil || !copied.exists() {
		return &live, err
	}
	tail, replaced, err := fetchBeyond(ctx, statement, s.table, s.remote, copied.reach, max(leastTail, copied.Rows/tailShare))
	switch code := sqlerr.CodeOf(err); {
	case ctx.Err() != nil || code == sqlerr.ForeignSource || code == sqlerr.ForeignQuery:
		return nil, err
	case err != nil || replaced:
		// A new cell that does not decode fails only the queries that read it.
		return &live, nil //nolint:nilerr // The live scan reports whatever concerns this query.
	}
	for _, field := range scan.Fields {
		if bad, found := copied.Undecoded.with(tail.undecoded)[field]; found {
			s.warn(sqlerr.New(bad.Code, "%s", bad.Message))
		}
	}
	rows := s.table.Copy().Scan()
	if tail.touched.Rows == 0 {
		return fieldsOf(rows, scan.Fields), nil
	}
	kept, err := matching(plan.AntiJoin, rows, len(s.table.Columns), tail.touched.Scan(), 0, keyDigests)
	if err != nil {
		return nil, err
	}
	inputs := []plan.Node{fieldsOf(kept, scan.Fields), fieldsOf(tail.rows.Scan(), scan.Fields)}
	return &plan.Union{Columns: scan.Columns, Inputs: inputs}, nil
}

func fieldsOf(node plan.Node, fields []int) plan.Node {
	columns := make([]*plan.Column, len(fields))
	for i, field := range fields {
		columns[i] = node.Output()[field]
	}
	return &plan.Project{Input: node, Items: plan.Keep(columns...)}
}
