package changelog

import (
	"context"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/txn"
)

// Fields are the columns of hfo_changes(). The last is in UTC.
var Fields = []storage.Field{
	{Name: "seq", Type: value.BigInt, NotNull: true}, {Name: "hfo_key", Type: value.VarChar(512), NotNull: true}, {Name: "value", Type: value.LongText},
	{Name: "action", Type: nameType, NotNull: true}, {Name: SystemColumn, Type: nameType, NotNull: true},
	{Name: "dataset", Type: value.VarChar(129), NotNull: true}, {Name: RowColumn, Type: value.BigInt, NotNull: true},
	{Name: "column_name", Type: nameType, NotNull: true}, {Name: "changed_at", Type: momentType, NotNull: true},
}

// Reading is the plan.Source of hfo_changes().
type Reading struct {
	Prefix Prefix
	// After is the last pair that the reader has had. It is an error if retention has taken the next, unless this is 0.
	After int64
	// MayRead reports whether the reader may see a dataset's changes.
	MayRead func(dataset string) bool
}

// Describe implements plan.Source.
func (*Reading) Describe(*plan.Scan) string { return "table function hfo_changes(), in Go" }

// Expand implements txn.Expander.
func (r *Reading) Expand(ctx context.Context, scan *plan.Scan, statement *txn.Statement) (plan.Node, error) {
	log := statement.Catalog().ChangeLog()
	if err := r.requireKept(ctx, statement, log); err != nil {
		return nil, err
	}
	wanted, err := r.chunks(log, max(r.After, skippedBy(scan)))
	if err != nil {
		return nil, err
	}
	chunks, err := statement.Evaluate(ctx, wanted)
	if err != nil {
		return nil, err
	}
	pairs := storage.Source{Fields: Fields, Ordered: true, Splits: []storage.Split{func(ctx context.Context, emit storage.Emit) error {
		builder := storage.NewBuilder(Fields)
		if err := chunks.Each(ctx, eachRow(func(chunk []arrow.Array, i int) error { return r.explode(chunk, i, builder, emit) })); err != nil {
			return err
		}
		return builder.Flush(emit)
	}}}
	return pairs.Select(scan.Fields).Scan(), nil
}

func (r *Reading) requireKept(ctx context.Context, statement *txn.Statement, log *catalog.Table) error {
	if r.After == 0 {
		return nil
	}
	expired, err := lastSeq(ctx, statement)
	if err != nil {
		return err
	}
	scan := log.Scan()
	first := scan.Columns[firstSeqField]
	sorted := &plan.Sort{Input: &plan.Project{Input: scan, Items: plan.Keep(first)}, Keys: []plan.SortKey{{Expr: first}}}
	oldest, err := statement.Rows(ctx, &plan.Limit{Input: sorted, Count: 1})
	if len(oldest) > 0 {
		expired = oldest[0][0].Int - 1
	}
	if err == nil && r.After < expired {
		return sqlerr.New(sqlerr.WrongArguments, "hfo_changes(): the changes up to seq %d are no longer kept; read the warehouse's tables again, "+
			"and go on from there", expired)
	}
	return err
}

// skippedBy returns a seq up to which the conditions above a scan keep no pair.
func skippedBy(scan *plan.Scan) (seq int64) {
	for _, hint := range scan.Hints {
		call, ok := hint.(*plan.Call)
		if !ok || call.Name != plan.OpGreater && call.Name != plan.OpGreaterEqual && call.Name != plan.OpEqual {
			continue
		}
		least, ok := call.Args[1].(*plan.Literal)
		if ok && least.Result.Kind == value.Int && least.Value.Int > 0 && scan.Fields[0] == 0 && call.Args[0] == plan.Expr(scan.Columns[0]) {
			seq = max(seq, least.Value.Int-1)
		}
	}
	return seq
}

// chunks returns, in order, the rows of the log that may hold wanted pairs.
func (r *Reading) chunks(log *catalog.Table, after int64) (plan.Node, error) {
	scan := log.Scan()
	condition, err := builtin.Defaults().Call(plan.OpGreater, scan.Columns[lastSeqField], plan.NewLiteral(value.OfInt(after), value.BigInt))
	rows := &plan.Filter{Input: scan, Predicate: condition}
	if dataset := r.Prefix.Dataset(); dataset != "" && err == nil {
		condition, err = builtin.Defaults().Call(plan.OpEqual, scan.Columns[datasetField], plan.NewLiteral(value.OfText(dataset), value.LongText))
		rows = &plan.Filter{Input: rows, Predicate: condition}
	}
	return &plan.Sort{Input: rows, Keys: []plan.SortKey{{Expr: scan.Columns[firstSeqField]}}}, err
}

func (r *Reading) explode(chunk []arrow.Array, i int, builder *storage.Builder, emit storage.Emit) error {
	system := textAt(chunk, systemField, i)
	key := Key{Action: textAt(chunk, actionField, i), System: r.Prefix.Renamed(system), Dataset: textAt(chunk, datasetField, i)}
	if !r.Prefix.Covers(key) || !r.MayRead(key.Dataset) {
		return nil
	}
	seq, at := storage.ValueAt(chunk[firstSeqField], i).Int-1, storage.ValueAt(chunk[changedAtField], i)
	return eachPair(textAt(chunk, bodyField, i), strings.Split(textAt(chunk, columnsField, i), ","), func(row int64, column string, v value.Value) error {
		key.Row, key.Column = row, column
		if seq++; seq <= r.After || !r.Prefix.Matches(key) {
			return nil
		}
		builder.Append(value.OfInt(seq), value.OfText(key.String()), v, value.OfText(key.Action), value.OfText(system),
			value.OfText(key.Dataset), value.OfInt(row), value.OfText(column), at)
		if builder.Len() < storage.BatchRows {
			return nil
		}
		return builder.Flush(emit)
	})
}
