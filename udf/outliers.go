package udf

import (
	"context"
	"math"
	"slices"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/mining"
)

// The scores above which a row is an outlier, unless the call says otherwise.
const (
	outlierZ         = 3.5
	outlierIsolation = 0.6
)

var outlierMethod = Parameter{
	Name: "method", Default: "robust_z", Choices: []string{"robust_z", "isolation_forest"}, Summary: "a robust z-score or an isolation forest",
	Spellings: map[string]string{
		"robust_zscore": "robust_z", "robust_z_score": "robust_z", "robust": "robust_z", "zscore": "robust_z", "z_score": "robust_z", "mad": "robust_z",
		"iforest": "isolation_forest", "isolationforest": "isolation_forest", "isolation": "isolation_forest", "forest": "isolation_forest",
	},
}

var outliersSignature = Signature{Function: "outliers", Positional: 4, Parameters: []Parameter{
	miningData,
	miningFeatures,
	outlierMethod,
	{Name: "threshold", Kind: NumberParameter, Range: Range{Max: 1e9, AboveMin: true}, Synonyms: []string{"cutoff"}, Summary: "the size of score above which a row is an outlier: 3.5, or 0.6 for a forest"},
	{Name: "contamination", Kind: NumberParameter, Range: Range{Max: 0.5, AboveMin: true}, Synonyms: []string{"fraction"}, Summary: "the share of rows to mark, in place of a threshold"},
	{Name: "partition_by", Kind: ColumnParameter, Synonyms: []string{"by", "group_by"}, Summary: "columns whose groups are judged apart, such as a ticker"},
	{Name: "trees", Kind: IntegerParameter, Default: "100", Range: Range{Min: 1, Max: 2000}, Synonyms: []string{"n_estimators", "n_trees"}, Summary: "the forest's size"},
	{Name: "sample_size", Kind: IntegerParameter, Default: "256", Range: Range{Min: 2, Max: 4096}, Synonyms: []string{"max_samples"}, Summary: "the rows that each tree grows from"},
	miningSeed,
}}

var outlierFields = []storage.Field{
	{Name: "score", Type: value.DoubleType}, {Name: "is_outlier", Type: value.BigInt}, {Name: "outlier_feature", Type: value.VarChar(256)},
}

func init() {
	Register(&Function{
		Signature: &outliersSignature, Page: "mining.md", Bind: bindOutliers,
		Summary: "Scores how unusual each row is, by robust z-score or isolation forest.", Results: outlierFields,
		Returns: "each row, with its columns",
		Example: WithPrices + "SELECT * FROM outliers(TABLE prices, 'price', partition_by => ticker)",
	})
}

type outlierSearch struct {
	*miningTable
	forest bool
}

func bindOutliers(_ context.Context, call Call) (*Bound, error) {
	// The method may directly follow the table.
	if given := call.Arguments; len(given) > 1 && given[1].Name == "" && findColumn(given[0].Table, given[1].Constant.Value.Text) == absent {
		if _, err := outlierMethod.accept(given[1].Constant); err == nil {
			call.Arguments = slices.Clone(given)
			call.Arguments[1].Name = outlierMethod.Name
		}
	}
	a, err := outliersSignature.Match(call)
	if err != nil {
		return nil, err
	}
	s := outlierSearch{forest: a.Text("method") == "isolation_forest"}
	switch {
	case a.Has("threshold") && a.Has("contamination"):
		return nil, outliersSignature.Errorf("give threshold or contamination, not both")
	case s.forest && a.Number("threshold") >= 1:
		return nil, outliersSignature.Errorf("threshold must be above 0 and below 1 for an isolation forest, not %g", a.Number("threshold"))
	case !s.forest && a.Has("method") && (a.Given("trees") || a.Given("sample_size")):
		return nil, outliersSignature.Errorf("trees and sample_size need method => 'isolation_forest'")
	}
	by, err := a.Columns("partition_by", miningData.Name)
	if err != nil {
		return nil, err
	}
	if s.miningTable, err = newMiningTable(a, call, by); err != nil {
		return nil, err
	}
	return &Bound{Fields: passThrough(s.fields, outlierFields), Inputs: []Input{s.input}, Open: miningOpen(a, s.open)}, nil
}

func (s outlierSearch) open(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	rows, bounds, err := s.read(ctx, inputs[0])
	if err != nil {
		return storage.Source{}, err
	}
	task := progress.Start(ctx, int64(rows.Rows()*rows.Width), "values")
	defer task.End()
	scores, columns, marked := make([]float64, rows.Rows()), make([]int32, rows.Rows()), make([]bool, rows.Rows())
	forest := mining.Forest{Trees: int(s.Integer("trees")), SampleSize: int(s.Integer("sample_size")), Seed: uint64(s.Integer("seed"))}
	err = mining.Each(ctx, len(bounds)-1, func(group int) (err error) {
		from, to := bounds[group], bounds[group+1]
		if s.forest {
			err = forest.Score(ctx, rows.Slice(from, to), scores[from:to], task.Add)
		} else {
			err = mining.RobustZ(ctx, rows.Slice(from, to), scores[from:to], columns[from:to], task.Add)
		}
		if err != nil {
			return err
		}
		threshold := s.threshold(scores[from:to])
		for i := from; i < to; i++ {
			marked[i] = math.Abs(scores[i]) > threshold
		}
		return nil
	})
	return s.annotate(inputs[0], outlierFields, func(i int, cells []value.Value) {
		cells[0], cells[1] = value.OfFloat(scores[i]), value.OfBool(marked[i])
		if marked[i] && !s.forest {
			cells[2] = value.OfText(s.fields[s.features[columns[i]]].Name)
		}
	}), err
}

func (s outlierSearch) threshold(scores []float64) float64 {
	switch {
	case s.Has("threshold"):
		return s.Number("threshold")
	case s.Has("contamination"):
		return mining.Cutoff(scores, s.Number("contamination"))
	case s.forest:
		return outlierIsolation
	default:
		return outlierZ
	}
}
