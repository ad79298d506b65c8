package udf

import (
	"context"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/udf/mining"
)

const (
	// miningMaxCells bounds rows times features, which are held in memory.
	miningMaxCells = 50_000_000
	// miningMaxValue keeps sums of squares finite.
	miningMaxValue = 1e100
)

var (
	miningData = Parameter{Name: "data", Kind: TableParameter, Required: true, Synonyms: []string{"input", "source"}, Summary: "the rows"}
	miningSeed = Parameter{Name: "seed", Kind: IntegerParameter, Default: "1", Synonyms: []string{"random_state"}, Summary: "picks the random numbers"}

	miningFeatures = Parameter{
		Name: "features", Kind: ColumnParameter, Synonyms: []string{"columns", "column", "feature", "cols", "value", "x"},
		Summary: "the columns to use, as 'a,b'; by default those that hold numbers and are not named like an id",
	}
	miningIdentifier = regexp.MustCompile(`^(?i:(.*_)?id)$|[a-z]I[Dd]$`)
)

// miningColumns returns the features that a call lists, or else the obvious ones. None may be among those taken.
func miningColumns(a Arguments, warn func(error), taken []int) ([]int, error) {
	_, fields := a.Table(miningData.Name)
	features, err := a.Columns(miningFeatures.Name, miningData.Name)
	for _, i := range features {
		if slices.Contains(taken, i) {
			return nil, a.signature.Errorf("%s has another use in this call, so leave it out of features", fields[i].Name)
		}
	}
	if err != nil || features != nil {
		return features, err
	}
	for i, f := range fields {
		switch {
		case !f.Type.IsNumber() || slices.Contains(taken, i):
		case miningIdentifier.MatchString(f.Name):
			warn(a.signature.Errorf("%s looks like an identifier and is left out; to choose the columns, write features => 'a,b'", f.Name))
		default:
			features = append(features, i)
		}
	}
	if features == nil {
		return nil, a.signature.Errorf("data has no column of numbers to use; write features => 'a,b' to pick among %s", fieldNames(fields))
	}
	return features, nil
}

// miningNumber refuses a value that is too large, and makes -0 the same as 0, as it is to a sort.
func miningNumber(x float64, column string) (float64, error) {
	if x == 0 {
		return 0, nil
	}
	if math.Abs(x) <= miningMaxValue {
		return x, nil
	}
	return 0, badArgument("column %s must hold numbers from -%g to %[2]g, not %g", column, miningMaxValue, x)
}

func miningFits(rows int64, width int) error {
	if rows*int64(width) <= miningMaxCells {
		return nil
	}
	return badArgument("%d rows of %d features are more than the limit of %d values; use a sample or fewer features", rows, width, miningMaxCells)
}

func miningSkipped(rows int) error {
	return sqlerr.New(sqlerr.WrongArguments, "rows left out for a NULL: %d", rows)
}

// miningTable is a TABLE argument whose columns pass through. Its input has those columns and then the features as
// DOUBLE. It is sorted by group and features, so that the order of the caller's rows changes nothing.
type miningTable struct {
	Arguments
	fields       []storage.Field
	features, by []int
	input        Input
	warn         func(error)
}

func newMiningTable(a Arguments, call Call, by []int) (*miningTable, error) {
	features, err := miningColumns(a, call.Warn, by)
	if err != nil {
		return nil, err
	}
	position, fields := a.Table(miningData.Name)
	t := &miningTable{Arguments: a, fields: fields, features: features, by: by, input: miningWhole(position, fields), warn: call.Warn}
	t.input.OrderBy = slices.Clone(by)
	for _, i := range features {
		if f := fields[i]; !f.Type.IsNumber() && f.Type.Kind != value.Null {
			return nil, a.signature.Errorf("features must hold numbers, and %s is %s; leave it out, or CAST it", f.Name, f.Type)
		}
		t.input.OrderBy = append(t.input.OrderBy, len(t.input.Columns))
		t.input.Columns = append(t.input.Columns, InputColumn{Field: i, Type: value.DoubleType})
	}
	return t, nil
}

func miningWhole(position int, fields []storage.Field) Input {
	input := Input{Argument: position}
	for i, f := range fields {
		input.Columns = append(input.Columns, InputColumn{Field: i, Type: f.Type})
	}
	return input
}

func miningHasNull(columns []arrow.Array, row int) bool {
	return slices.ContainsFunc(columns, func(column arrow.Array) bool { return column.IsNull(row) })
}

// read returns the rows that have every feature, and where each group starts, followed by where the last one ends.
func (t *miningTable) read(ctx context.Context, source storage.Source) (rows mining.Matrix, bounds []int, err error) {
	if err := miningFits(source.Rows, len(t.features)); err != nil {
		return rows, nil, err
	}
	rows = mining.Matrix{Width: len(t.features), Values: make([]float64, 0, int(source.Rows)*len(t.features))}
	group, skipped := make([]value.Value, len(t.by)), 0
	err = source.Each(ctx, func(batch arrow.RecordBatch) error {
		columns := batch.Columns()[len(t.fields):]
		for row := range int(batch.NumRows()) {
			if miningHasNull(columns, row) {
				skipped++
				continue
			}
			if t.entersGroup(group, batch, row, bounds == nil) {
				bounds = append(bounds, rows.Rows())
			}
			for j, column := range columns {
				x, err := miningNumber(storage.ValueAt(column, row).Float, t.fields[t.features[j]].Name)
				if err != nil {
					return err
				}
				rows.Values = append(rows.Values, x)
			}
		}
		return context.Cause(ctx)
	})
	if skipped > 0 {
		t.warn(t.signature.Explain(miningSkipped(skipped)))
	}
	return rows, append(bounds, rows.Rows()), err
}

// entersGroup reports whether a row starts a group, and makes that group the current one.
func (t *miningTable) entersGroup(current []value.Value, batch arrow.RecordBatch, row int, first bool) bool {
	for n, i := range t.by {
		v := storage.ValueAt(batch.Column(i), row)
		if first || v != current[n] && (v.Null || current[n].Null || value.Compare(v, current[n], t.fields[i].Type) != 0) {
			v.Text = strings.Clone(v.Text)
			current[n], first = v, true
		}
	}
	return first
}

// annotate adds results to each row. fill is given the row's position among those that read returned.
func (t *miningTable) annotate(source storage.Source, results []storage.Field, fill func(i int, cells []value.Value)) storage.Source {
	return miningExtend(source, t.fields, results, func() miningFill {
		next := 0
		return func(batch arrow.RecordBatch, row int, cells []value.Value) error {
			if !miningHasNull(batch.Columns()[len(t.fields):], row) {
				fill(next, cells)
				next++
			}
			return nil
		}
	})
}

// miningFill sets a row's results, which start as NULL.
type miningFill func(batch arrow.RecordBatch, row int, cells []value.Value) error

// miningExtend streams the first columns of a source, followed by results. start is called for each reading.
func miningExtend(source storage.Source, kept, results []storage.Field, start func() miningFill) storage.Source {
	fields := passThrough(kept, results)
	split := func(ctx context.Context, emit storage.Emit) error {
		builder, cells, fill := storage.NewBuilder(results), make([]value.Value, len(results)), start()
		return source.Each(ctx, func(batch arrow.RecordBatch) error {
			for row := range int(batch.NumRows()) {
				for i := range cells {
					cells[i] = value.NullValue
				}
				if err := fill(batch, row, cells); err != nil {
					return err
				}
				builder.Append(cells...)
			}
			columns := slices.Concat(batch.Columns()[:len(kept)], builder.Batch().Columns())
			extended := array.NewRecordBatch(storage.Schema(fields), columns, batch.NumRows())
			defer extended.Release()
			return emit(extended)
		})
	}
	return storage.Source{Fields: fields, Splits: []storage.Split{split}, OrderedIfCopied: true, Rows: source.Rows}
}

// miningOpen makes a Bound's Open, which refuses NULL arguments and puts the function's name in errors.
func miningOpen(a Arguments, open func(context.Context, []storage.Source) (storage.Source, error)) func(context.Context, []storage.Source) (storage.Source, error) {
	return func(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
		if err := a.Ready(); err != nil {
			return storage.Source{}, err
		}
		source, err := open(ctx, inputs)
		return source, a.signature.Explain(err)
	}
}
