package udf

import (
	"context"
	"errors"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/mining"
)

var classifySignature = Signature{Function: "classify", Positional: 3, Parameters: []Parameter{
	miningData,
	{Name: "label", Kind: ColumnParameter, Synonyms: []string{"target", "y", "label_column"}, Summary: "the column to predict; by default one named label, target, class or y"},
	miningFeatures,
	{Name: "holdout", Kind: NumberParameter, Default: "0.2", Range: Range{Max: 0.9}, Synonyms: []string{"test_size", "test_fraction"}, Summary: "the share of each class that is kept out of training, for the metrics"},
	{Name: "test", Kind: TableParameter, Synonyms: []string{"test_data"}, Summary: "the rows for the metrics, in place of a holdout"},
	{Name: "positive", Synonyms: []string{"positive_class", "pos_label"}, Summary: "which of two classes is looked for; by default the greater"},
	{Name: "c", Kind: NumberParameter, Default: "1", Range: Range{Min: 1e-9, Max: 1e9}, Summary: "the inverse of the penalty on large coefficients"},
	{Name: "standardize", Kind: BoolParameter, Default: "true", Synonyms: []string{"scale", "normalize"}, Summary: "whether the penalty is on standardized features"},
	miningSeed,
}}

func init() {
	Register(&Function{
		Signature: &classifySignature, Synonyms: []string{"logistic_regression"}, Page: "mining.md", Bind: bindClassify,
		Summary: "Trains a logistic regression, and measures it on held-out rows.", Results: modelFields(value.LongText),
		Returns: "the model's metrics, classes and coefficients; class has the label's type. Store them with CREATE TABLE … AS, for predict()",
		Example: WithPrices + "SELECT * FROM classify(TABLE prices, label => ticker, features => 'price')",
	})
}

// training is a call of classify(). Each of its inputs has the features and then the label.
type training struct {
	Arguments
	columns []storage.Field
	types   []value.Type
	warn    func(error)
}

func bindClassify(ctx context.Context, call Call) (*Bound, error) {
	if slices.ContainsFunc(call.Arguments, func(a Argument) bool { return a.Name == predictModel }) {
		if err := modelByName(&classifySignature, call); err != nil {
			return nil, err
		}
		return bindPredict(ctx, call)
	}
	a, err := classifySignature.Match(modelClassAsText(call, &classifySignature, "positive"))
	if err != nil {
		return nil, err
	}
	if a.Given("label") && !a.Has("label") {
		refuse := func(context.Context, []storage.Source) (storage.Source, error) {
			return storage.Source{}, classifySignature.Errorf("label must be the name of a column, not NULL")
		}
		return &Bound{Fields: modelFields(value.LongText), Open: refuse}, nil
	}
	t := &training{Arguments: a, warn: call.Warn}
	input, err := t.matchData()
	if err != nil {
		return nil, err
	}
	bound := &Bound{Fields: modelFields(t.types[len(t.types)-1]), Inputs: []Input{input}, Open: miningOpen(a, t.open)}
	if a.Given("test") {
		input, err = t.matchTest()
		bound.Inputs = append(bound.Inputs, input)
	}
	return bound, classifySignature.Explain(err)
}

func (t *training) matchData() (Input, error) {
	label := KeyColumn("label", "target", "class", "y")
	label.Holds = "the class of each row"
	table, err := t.MatchTable(miningData.Name, label)
	if err != nil {
		return Input{}, err
	}
	features, err := miningColumns(t.Arguments, t.warn, []int{table.Input.Columns[0].Field})
	if err != nil {
		return Input{}, err
	}
	position, fields := t.Table(miningData.Name)
	input := Input{Argument: position}
	for _, i := range features {
		switch f := fields[i]; {
		case f.Type.IsText():
			input.Columns = append(input.Columns, InputColumn{Field: i, Type: f.Type})
		case f.Type.IsNumber():
			input.Columns = append(input.Columns, InputColumn{Field: i, Type: value.DoubleType})
		default:
			return input, classifySignature.Errorf("features must hold numbers or text, and %s is %s; leave it out, or CAST it", f.Name, f.Type)
		}
	}
	// Sorted rows give one holdout and one order of sums, however the table holds them.
	input.Columns = append(input.Columns, table.Input.Columns[0])
	for n, c := range input.Columns {
		t.columns, t.types, input.OrderBy = append(t.columns, fields[c.Field]), append(t.types, c.Type), append(input.OrderBy, n)
	}
	return input, nil
}

func (t *training) matchTest() (Input, error) {
	position, fields := t.Table("test")
	input := Input{Argument: position}
	if t.Given("holdout") {
		return input, badArgument("give holdout or test, not both")
	}
	for n, trained := range t.columns {
		i, wanted := findColumn(fields, trained.Name), t.types[n]
		switch {
		case i == absent:
			return input, badArgument("test needs a column %s, as data has", trained.Name)
		case fields[i].Type.IsText() != wanted.IsText():
			return input, badArgument("column %s is %s in data, but %s in test", trained.Name, trained.Type, fields[i].Type)
		case wanted.IsText():
			collation := wanted.Collation
			wanted = value.LongText
			wanted.Collation = collation
		}
		input.Columns, input.OrderBy = append(input.Columns, InputColumn{Field: i, Type: wanted}), append(input.OrderBy, n)
	}
	return input, nil
}

func (t *training) open(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	m, err := t.survey(ctx, inputs[0])
	if err != nil {
		return storage.Source{}, err
	}
	train, err := t.examples(ctx, m, inputs[0])
	if err != nil {
		return storage.Source{}, err
	}
	var test mining.Examples
	if len(inputs) == 1 {
		train, test = train.HoldOut(len(m.classes.values), t.Number("holdout"), uint64(t.Integer("seed")))
	} else if test, err = t.examples(ctx, m, inputs[1]); err != nil {
		return storage.Source{}, within("test", err)
	}
	if err := t.fit(ctx, m, train); err != nil {
		return storage.Source{}, err
	}
	rows, err := m.metricRows(ctx, train.Class, test)
	return storage.FromRows(modelFields(m.classes.of), append(rows, m.weightRows()...)), err
}

// survey finds the classes and categories.
func (t *training) survey(ctx context.Context, source storage.Source) (*classifier, error) {
	last := len(t.columns) - 1
	m := &classifier{classes: modelLevels{of: t.types[last]}, features: make([]modelFeature, last)}
	for j := range m.features {
		if m.features[j].name = t.columns[j].Name; t.types[j].IsText() {
			m.features[j].categories = &modelLevels{of: t.types[j]}
		}
	}
	err := source.Each(ctx, func(batch arrow.RecordBatch) error {
		for row := range int(batch.NumRows()) {
			if miningHasNull(batch.Columns(), row) {
				continue
			}
			if m.classes.add(storage.ValueAt(batch.Column(last), row)); len(m.classes.values) > modelMaxClasses {
				return badArgument("label must have from 2 to %d classes, and %s has more; band it with CASE or a comparison", modelMaxClasses, t.columns[last].Name)
			}
			for j, f := range m.features {
				if f.categories == nil {
					continue
				}
				if f.categories.add(storage.ValueAt(batch.Column(j), row)); f.width() > modelMaxWeights {
					return badArgument("feature %s has more than %d categories; leave it out, or merge the rare ones", f.name, modelMaxWeights)
				}
			}
		}
		return context.Cause(ctx)
	})
	if err != nil {
		return nil, err
	}
	return m, t.checkClasses(m)
}

// checkClasses also puts the positive class second.
func (t *training) checkClasses(m *classifier) error {
	classes := len(m.classes.values)
	if classes < 2 {
		return badArgument("label must have from 2 to %d classes, and the rows without a NULL have %d", modelMaxClasses, classes)
	}
	if weights := len(mining.NewLogistic(classes, m.width()).Weights.Values); weights > modelMaxWeights {
		return badArgument("the model would have %d coefficients, and the most is %d; use fewer features, categories or classes", weights, modelMaxWeights)
	}
	if !t.Has("positive") {
		return nil
	}
	if classes > 2 {
		return badArgument("positive needs a label with 2 classes, and this one has %d", classes)
	}
	positive, err := m.classes.named("positive", t.Text("positive"))
	if positive == 0 {
		slices.Reverse(m.classes.values)
	}
	return err
}

func (t *training) examples(ctx context.Context, m *classifier, source storage.Source) (mining.Examples, error) {
	e := mining.Examples{Matrix: mining.Matrix{Width: m.width()}}
	if err := miningFits(source.Rows, max(e.Width, len(m.classes.values))); err != nil {
		return e, err
	}
	e.Values = make([]float64, 0, int(source.Rows)*e.Width)
	x, skipped := make([]float64, e.Width), 0
	err := source.Each(ctx, func(batch arrow.RecordBatch) error {
		for row := range int(batch.NumRows()) {
			if miningHasNull(batch.Columns(), row) {
				skipped++
				continue
			}
			label := storage.ValueAt(batch.Column(len(m.features)), row)
			class := m.classes.find(label)
			if class == absent {
				return badArgument("the class '%s' is not in data", value.Excerpt(label, m.classes.of))
			}
			if _, err := m.encode(x, batch.Columns(), t.types, row); err != nil {
				return err
			}
			e.Values, e.Class = append(e.Values, x...), append(e.Class, int32(class))
		}
		return context.Cause(ctx)
	})
	if skipped > 0 {
		t.warn(classifySignature.Explain(miningSkipped(skipped)))
	}
	return e, err
}

func (t *training) fit(ctx context.Context, m *classifier, train mining.Examples) (err error) {
	task := progress.Start(ctx, 0, "rows fitted")
	defer task.End()
	r := mining.Regression{Classes: len(m.classes.values), C: t.Number("c"), Standardize: t.Bool("standardize"), Advance: task.Add}
	for _, f := range m.features {
		r.Indicator = append(r.Indicator, slices.Repeat([]bool{f.categories != nil}, f.width())...)
	}
	if m.Logistic, err = r.Fit(ctx, train); errors.Is(err, mining.ErrNoOptimum) {
		return badArgument("%v, as when a feature gives the label away; use a smaller c than %g", err, r.C)
	}
	return err
}
