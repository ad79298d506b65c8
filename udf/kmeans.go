package udf

import (
	"context"
	"errors"
	"math"
	"slices"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/mining"
)

var kmeansSignature = Signature{Function: "kmeans", Positional: 3, Parameters: []Parameter{
	miningData,
	{Name: "k", Kind: IntegerParameter, Required: true, Range: Range{Min: 1, Max: 1000}, Synonyms: []string{"clusters", "n_clusters"}, Summary: "how many clusters"},
	miningFeatures,
	{Name: "standardize", Kind: BoolParameter, Default: "false", Synonyms: []string{"scale", "normalize"}, Summary: "whether to measure each feature in its standard deviations"},
	{Name: "output", Default: "rows", Choices: []string{"rows", "centers", "centres", "centroids"}, Summary: "each row with its cluster, or each cluster's center"},
	{Name: "starts", Kind: IntegerParameter, Default: "10", Range: Range{Min: 1, Max: 1000}, Synonyms: []string{"n_init", "restarts"}, Summary: "how many starts to keep the best of"},
	{Name: "max_iterations", Kind: IntegerParameter, Default: "300", Range: Range{Min: 1, Max: 100_000}, Synonyms: []string{"max_iter", "iterations"}, Summary: "the most steps from one start"},
	miningSeed,
}}

var (
	kmeansRowFields    = []storage.Field{{Name: "cluster", Type: value.BigInt}, {Name: "distance", Type: value.DoubleType}}
	kmeansCenterFields = []storage.Field{{Name: "cluster", Type: value.BigInt}, {Name: "size", Type: value.BigInt}, {Name: "inertia", Type: value.DoubleType}}
)

func init() {
	Register(&Function{
		Signature: &kmeansSignature, Synonyms: []string{"k_means"}, Page: "mining.md", Bind: bindKMeans,
		Summary: "Puts rows into k clusters, each near its mean.", Results: kmeansRowFields,
		Returns: "each row, with its columns; or with output => 'centers', each cluster's mean of each feature, then cluster, size and inertia",
		Example: WithPrices + "SELECT * FROM kmeans(TABLE prices, k => 2, features => 'price')",
	})
}

func bindKMeans(_ context.Context, call Call) (*Bound, error) {
	call.Arguments = kmeansInOrder(call.Arguments)
	a, err := kmeansSignature.Match(call)
	if err != nil {
		return nil, err
	}
	t, err := newMiningTable(a, call, nil)
	if err != nil {
		return nil, err
	}
	bound := &Bound{Fields: passThrough(t.fields, kmeansRowFields), Inputs: []Input{t.input}}
	centers := a.Text("output") != "rows"
	if centers {
		var means []storage.Field
		for _, i := range t.features {
			means = append(means, storage.Field{Name: t.fields[i].Name, Type: value.DoubleType})
		}
		bound.Fields = passThrough(means, kmeansCenterFields)
	}
	bound.Open = miningOpen(a, func(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
		c, err := kmeansFit(ctx, t, inputs[0])
		if err != nil {
			return storage.Source{}, err
		}
		if centers {
			return storage.FromRows(bound.Fields, kmeansCenters(c)), nil
		}
		return t.annotate(inputs[0], kmeansRowFields, func(i int, cells []value.Value) {
			cells[0], cells[1] = value.OfInt(int64(c.Cluster[i])+1), value.OfFloat(math.Sqrt(c.Squared[i]))
		}), nil
	})
	return bound, nil
}

// kmeansInOrder lets the features come before k.
func kmeansInOrder(given []Argument) []Argument {
	if len(given) < 2 || given[1].Name != "" || !given[1].Constant.Type.IsString() {
		return given
	}
	if _, loss := value.ParseDouble(given[1].Constant.Value.Text); loss == value.None {
		return given
	}
	given = slices.Clone(given)
	given[1].Name = miningFeatures.Name
	if len(given) > 2 && given[2].Name == "" {
		given[2].Name = "k"
	}
	return given
}

// kmeansFit returns centers in the features' own units. Distances stay standardized, if that was asked for.
func kmeansFit(ctx context.Context, t *miningTable, source storage.Source) (*mining.Clustering, error) {
	rows, _, err := t.read(ctx, source)
	if err != nil || rows.Rows() == 0 {
		return &mining.Clustering{Centers: rows}, err
	}
	var scaling mining.Scaling
	if t.Bool("standardize") {
		scaling = rows.Standardize(nil)
	}
	task := progress.Start(ctx, t.Integer("starts"), "starts")
	defer task.End()
	c, err := mining.KMeans{
		K: int(t.Integer("k")), Starts: int(t.Integer("starts")), MaxIterations: int(t.Integer("max_iterations")),
		Seed: uint64(t.Integer("seed")), Step: func() { task.Add(1) },
	}.Fit(ctx, rows)
	if few, ok := errors.AsType[mining.TooFewRowsError](err); ok {
		return nil, badArgument("k must be from 1 to %d, the number of different rows, not %d", few.Different, t.Integer("k"))
	}
	if err != nil {
		return nil, err
	}
	if !c.Converged {
		t.warn(t.signature.Errorf("rows were still changing clusters; raise max_iterations from %d", t.Integer("max_iterations")))
	}
	for j, deviation := range scaling.Deviations {
		for cluster := range c.Centers.Rows() {
			center := c.Centers.Row(cluster)
			center[j] = center[j]*deviation + scaling.Means[j]
		}
	}
	return c, nil
}

func kmeansCenters(c *mining.Clustering) [][]value.Value {
	rows := make([][]value.Value, c.Centers.Rows())
	sizes, inertias := make([]int64, len(rows)), make([]float64, len(rows))
	for i, cluster := range c.Cluster {
		sizes[cluster]++
		inertias[cluster] += c.Squared[i]
	}
	for i := range rows {
		for _, x := range c.Centers.Row(i) {
			rows[i] = append(rows[i], value.OfFloat(x))
		}
		rows[i] = append(rows[i], value.OfInt(int64(i)+1), value.OfInt(sizes[i]), value.OfFloat(inertias[i]))
	}
	return rows
}
