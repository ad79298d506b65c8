package query

import (
	"fmt"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/value"
	"bourse/query/bind"
	"bourse/query/explain"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase"
)

func (x *execution) explain(statement *syntax.Explain) error {
	return x.inStore(func() error {
		node, err := x.explainedPlan(statement)
		if err != nil {
			return err
		}
		lines, err := explain.Lines(node)
		if err != nil {
			return err
		}
		lines = append(lines, x.rewriting.lines()...)
		if statement.Analyze {
			var count int64
			var tally *hbase.Tally
			x.ctx, tally = hbase.WithTally(x.ctx)
			started := time.Now()
			if err := x.stream(node, func(batch arrow.RecordBatch) error { count += batch.NumRows(); return nil }); err != nil {
				return err
			}
			lines = append(lines, tally.Lines()...)
			lines = append(lines, fmt.Sprintf("Rows: %d, from %d read, in %.3f s", count, x.statement.RowsRead(), time.Since(started).Seconds()))
		}
		rows := make([][]value.Value, len(lines))
		for i, line := range lines {
			rows[i] = []value.Value{value.OfText(line)}
		}
		return x.sendRows([]storage.Field{{Name: "EXPLAIN", Type: value.VarChar(4096), NotNull: true}}, rows)
	})
}

func (x *execution) explainedPlan(statement *syntax.Explain) (node plan.Node, err error) {
	binder := x.binder()
	if q, ok := statement.Statement.(*syntax.Query); ok {
		var relation *bind.Relation
		if relation, err = binder.Query(q); err == nil {
			if node = relation.Node; !q.Locking {
				err = x.useRollups(binder, node)
			}
		}
	} else if statement.Analyze {
		err = sqlerr.Unsupported("EXPLAIN ANALYZE of a write")
	} else {
		node, err = x.writer(binder).Plan(statement.Statement)
	}
	if err != nil {
		return nil, err
	}
	return node, mayExplain(binder)
}

// mayExplain keeps a plan from showing the inside of a view to someone who may only read its rows.
func mayExplain(binder *bind.Binder) error {
	insideView := false
	for _, table := range binder.Trace.Tables {
		needed := system.Select
		if table.Kind == catalog.View {
			needed, insideView = system.Select|system.ShowView, true
		}
		if insideView && !table.Temporary && binder.Require(needed, table.Database, table.Name) != nil {
			return sqlerr.New(sqlerr.ViewNotExplained, "EXPLAIN can not be issued; lacking privileges for underlying table")
		}
	}
	return nil
}
