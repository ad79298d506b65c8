package udf

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/mining"
)

const predictModel = "model"

var predictSignature = Signature{Function: "predict", Positional: 2, Parameters: []Parameter{
	miningData,
	{Name: predictModel, Kind: TableParameter, Required: true, Summary: "the rows that classify() gave"},
	{Name: "class", Synonyms: []string{"positive"}, Summary: "the class whose probability is wanted; by default the positive one of two"},
}}

func predictFields(label value.Type) []storage.Field {
	return []storage.Field{{Name: "prediction", Type: label}, {Name: "confidence", Type: value.DoubleType}, {Name: "probability", Type: value.DoubleType}}
}

func init() {
	Register(&Function{
		Signature: &predictSignature, Page: "mining.md", Bind: bindPredict,
		Summary: "Gives each row its likeliest class, by a model from classify().", Results: predictFields(value.LongText),
		Returns: "each row, with its columns; prediction has the label's type",
		Example: WithPrices + "SELECT * FROM predict(TABLE prices, TABLE (SELECT * FROM classify(TABLE prices, ticker, price)))",
	})
}

type prediction struct {
	Arguments
	fields []storage.Field
	label  value.Type
	warn   func(error)
}

// modelByName tells those who expect models to have names of their own how one is stored and used.
func modelByName(s *Signature, call Call) error {
	for i, a := range call.Arguments {
		if a.Table == nil && (a.Name == predictModel || a.Name == "" && i == 1 && s.Function == "predict") {
			return s.Errorf("model must be a table: store one with CREATE TABLE m AS SELECT * FROM classify(TABLE t, label => 'column'), " +
				"and use it with predict(TABLE t, TABLE m)")
		}
	}
	return nil
}

func bindPredict(_ context.Context, call Call) (*Bound, error) {
	if err := modelByName(&predictSignature, call); err != nil {
		return nil, err
	}
	a, err := predictSignature.Match(modelClassAsText(call, &predictSignature, "class"))
	if err != nil {
		return nil, err
	}
	position, fields := a.Table(miningData.Name)
	modelPosition, stored := a.Table(predictModel)
	p, model := prediction{Arguments: a, fields: fields, warn: call.Warn}, Input{Argument: modelPosition}
	if i := findColumn(stored, "class"); i != absent {
		p.label = stored[i].Type
	}
	for _, f := range modelFields(p.label) {
		i := findColumn(stored, f.Name)
		if i == absent {
			return nil, predictSignature.Errorf("model, which comes after the data, must hold the rows of classify(), and it has no column %s", f.Name)
		}
		model.Columns = append(model.Columns, InputColumn{Field: i, Type: f.Type})
	}
	inputs := []Input{miningWhole(position, fields), model}
	return &Bound{Fields: passThrough(fields, predictFields(p.label)), Inputs: inputs, Open: miningOpen(a, p.open)}, nil
}

func (p prediction) open(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	if inputs[1].Rows > 2*modelMaxWeights {
		return storage.Source{}, modelDamaged("it has %d rows", inputs[1].Rows)
	}
	rows, err := storage.ReadRows(ctx, inputs[1])
	if err != nil {
		return storage.Source{}, err
	}
	m, err := readClassifier(rows, p.label)
	if err != nil {
		return storage.Source{}, err
	}
	positions, err := m.locate(miningData.Name, p.fields)
	if err != nil {
		return storage.Source{}, err
	}
	types := make([]value.Type, len(positions))
	for j, i := range positions {
		if types[j] = p.fields[i].Type; m.features[j].categories != nil {
			m.features[j].categories.of.Collation = types[j].Collation
		}
	}
	wanted := absent
	if p.Has("class") {
		wanted, err = m.classes.named("class", p.Text("class"))
	} else if m.Classes == 2 {
		wanted = 1
	}
	start := func() miningFill { return p.scorer(m, positions, types, wanted) }
	return miningExtend(inputs[0], p.fields, predictFields(p.label), start), err
}

func (p prediction) scorer(m *classifier, positions []int, types []value.Type, wanted int) miningFill {
	x, logs, columns := make([]float64, m.width()), make([]float64, m.Classes), make([]arrow.Array, len(positions))
	var number int
	var warned sync.Once
	return func(batch arrow.RecordBatch, row int, cells []value.Value) error {
		for j, i := range positions {
			columns[j] = batch.Column(i)
		}
		if number++; miningHasNull(columns, row) {
			return nil
		}
		unknown, err := m.encode(x, columns, types, row)
		if err != nil {
			return predictSignature.Explain(within(fmt.Sprintf("row %d of data", number), err))
		}
		if unknown != "" {
			warned.Do(func() {
				p.warn(predictSignature.Errorf("row %d of data: column %s has a category that the model has not seen; such categories add nothing", number, unknown))
			})
		}
		best := m.LogProbabilities(x, logs)
		cells[0], cells[1] = m.classes.values[best], value.OfFloat(math.Exp(logs[best]))
		if wanted != absent {
			cells[2] = value.OfFloat(math.Exp(logs[wanted]))
		}
		return nil
	}
}

func modelDamaged(format string, args ...any) error {
	return badArgument("model must hold all the rows of one call of classify(), but "+format, args...)
}

// readClassifier takes rows of modelFields in any order.
func readClassifier(rows [][]value.Value, label value.Type) (*classifier, error) {
	m := &classifier{classes: modelLevels{of: label}}
	var weights [][]value.Value
	var size float64
	for _, row := range rows {
		switch kind := row[0].Text; {
		case kind == modelMetric:
		case kind == modelSize:
			size = row[4].Float
		case row[1].Null || row[3].Null || row[4].Null || math.Abs(row[4].Float) > miningMaxValue:
			return nil, modelDamaged("a row of kind '%s' lacks its name, its class or a usable value", kind)
		case kind == modelClass:
			m.classes.add(row[3])
		case kind == modelCoefficient || kind == modelIntercept:
			weights = append(weights, row)
		default:
			return nil, modelDamaged("it has a row of kind '%s'", kind)
		}
	}
	classes := len(m.classes.values)
	if classes < 2 || len(weights) == 0 || float64(len(weights)) != size {
		return nil, modelDamaged("it has %d classes and %d coefficients, where its row of kind 'size' says %g", classes, len(weights), size)
	}
	if classes == 2 && m.classes.find(weights[0][3]) == 0 {
		slices.Reverse(m.classes.values)
	}
	return m, m.place(weights)
}

// place finds the features, and gives each weight its position. Sorted, each class's intercept follows its coefficients.
func (m *classifier) place(weights [][]value.Value) error {
	slices.SortFunc(weights, func(a, b []value.Value) int {
		return slices.CompareFunc(a[:3], b[:3], func(x, y value.Value) int { return strings.Compare(x.Text, y.Text) })
	})
	terms := slices.CompactFunc(slices.Clone(weights), func(a, b []value.Value) bool { return slices.Equal(a[:3], b[:3]) })
	for _, term := range terms[:len(terms)-1] {
		if n := len(m.features); n == 0 || m.features[n-1].name != term[1].Text {
			m.features = append(m.features, modelFeature{name: term[1].Text})
		}
		if f := &m.features[len(m.features)-1]; !term[2].Null {
			if f.categories == nil {
				f.categories = &modelLevels{of: value.LongText}
			}
			f.categories.values = append(f.categories.values, term[2])
		}
	}
	m.Logistic = mining.NewLogistic(len(m.classes.values), m.width())
	if len(terms) != m.Weights.Width || len(weights) != len(m.Weights.Values) || terms[len(terms)-1][0].Text != modelIntercept {
		return modelDamaged("its coefficients do not match its classes")
	}
	lines := m.Weights.Rows()
	for n, term := range terms {
		for line := range lines {
			i := slices.IndexFunc(weights[n*lines:][:lines], func(row []value.Value) bool {
				return slices.Equal(row[:3], term[:3]) && m.classes.find(row[3]) == m.Implicit()+line
			})
			if i == absent {
				return modelDamaged("a class lacks its coefficient of %s", term[1].Text)
			}
			m.Weights.Row(line)[n] = weights[n*lines+i][4].Float
		}
	}
	return nil
}
