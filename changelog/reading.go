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
	// After is the last pair that the reader has had. It is an error if any later one is gone, unless this is 0.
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
	wanted, err := chunksAfter(log, max(r.After, skippedBy(scan)), r.Prefix.Dataset())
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

// requireKept follows the chunks after the reader's place, since a DELETE may have taken any of them.
func (r *Reading) requireKept(ctx context.Context, statement *txn.Statement, log *catalog.Table) error {
	if r.After == 0 {
		return nil
	}
	last, err := lastSeq(ctx, statement)
	if err != nil {
		return err
	}
	chunks, err := chunksAfter(log, r.After, "")
	if err != nil {
		return err
	}
	columns, reached, lost := chunks.Output(), r.After, int64(0)
	bounds := &plan.Project{Input: chunks, Items: plan.Keep(columns[firstSeqField], columns[lastSeqField])}
	err = statement.Each(ctx, bounds, eachRow(func(chunk []arrow.Array, i int) error {
		if before := storage.ValueAt(chunk[0], i).Int - 1; before > reached {
			lost = before
		}
		reached = storage.ValueAt(chunk[1], i).Int
		return nil
	}))
	if reached < last {
		lost = last
	}
	if err == nil && lost > 0 {
		return sqlerr.New(sqlerr.WrongArguments, "hfo_changes(): changes up to seq %d are no longer kept; read the warehouse's tables again, "+
			"and go on from there", lost)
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

// chunksAfter returns, in order, the rows of the log that have later pairs, of one dataset or of all.
func chunksAfter(log *catalog.Table, after int64, dataset string) (plan.Node, error) {
	scan := log.Scan()
	condition, err := builtin.Defaults().Call(plan.OpGreater, scan.Columns[lastSeqField], plan.Integer(after))
	rows := &plan.Filter{Input: scan, Predicate: condition}
	if dataset != "" && err == nil {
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
