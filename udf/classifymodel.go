package udf

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/mining"
)

// The kinds of row in a model's table.
const (
	modelClass       = "class"
	modelIntercept   = "intercept"
	modelCoefficient = "coefficient"
	modelMetric      = "metric"
	// modelSize counts the weights, so that a model that has lost some is refused.
	modelSize = "size"
)

const (
	modelMaxClasses = 20
	modelMaxWeights = 500
)

func modelFields(label value.Type) []storage.Field {
	return []storage.Field{
		{Name: "kind", Type: value.VarChar(16)}, {Name: "name", Type: value.VarChar(256)}, {Name: "category", Type: value.LongText},
		{Name: "class", Type: label}, {Name: "value", Type: value.DoubleType},
	}
}

// modelRow returns a row of modelFields, without a category.
func modelRow(kind, name string, class value.Value, number float64) []value.Value {
	row := []value.Value{value.OfText(kind), value.OfText(name), value.NullValue, class, value.OfFloat(number)}
	if math.IsNaN(number) {
		row[4] = value.NullValue
	}
	return row
}

// modelLevels are the different values of a label or a category.
type modelLevels struct {
	of     value.Type
	values []value.Value
}

// find prefers the very same spelling to one that is equal by collation.
func (l *modelLevels) find(v value.Value) int {
	if i := slices.Index(l.values, v); i != absent {
		return i
	}
	return slices.IndexFunc(l.values, func(known value.Value) bool { return value.Compare(known, v, l.of) == 0 })
}

// add keeps the levels sorted, and the least spelling of each, so that the order of rows does not matter.
func (l *modelLevels) add(v value.Value) {
	if slices.Contains(l.values, v) {
		return
	}
	v.Text = strings.Clone(v.Text)
	i, found := slices.BinarySearchFunc(l.values, v, func(a, b value.Value) int { return value.Compare(a, b, l.of) })
	if !found {
		l.values = slices.Insert(l.values, i, v)
	} else if v.Text < l.values[i].Text {
		l.values[i] = v
	}
}

// named finds a level by the text that an argument gives.
func (l *modelLevels) named(parameter, text string) (int, error) {
	if v, loss := value.Convert(value.OfText(text), value.LongText, l.of); loss == value.None && l.find(v) != absent {
		return l.find(v), nil
	}
	var all []string
	for _, v := range l.values {
		all = append(all, value.Excerpt(v, l.of))
	}
	return 0, badArgument("%s must be one of '%s', not '%.64s'", parameter, strings.Join(all, "', '"), text)
}

// modelClassAsText lets a class be given as a number or a truth value.
func modelClassAsText(call Call, signature *Signature, parameter string) Call {
	call.Arguments = slices.Clone(call.Arguments)
	for i, given := range call.Arguments {
		if c := given.Constant; signature.find(given.Name) == signature.find(parameter) && given.Table == nil && !c.Value.Null {
			call.Arguments[i].Constant = value.Typed{Value: value.OfText(value.Format(c.Value, c.Type)), Type: value.LongText}
		}
	}
	return call
}

// modelFeature is a column of numbers, or of text that has a weight for each of its categories.
type modelFeature struct {
	name       string
	categories *modelLevels
}

func (f modelFeature) width() int {
	if f.categories == nil {
		return 1
	}
	return len(f.categories.values)
}

// classifier is a logistic regression with the names of what it reads and tells apart.
type classifier struct {
	mining.Logistic
	features []modelFeature
	classes  modelLevels
}

func (m *classifier) width() (width int) {
	for _, f := range m.features {
		width += f.width()
	}
	return width
}

// encode turns a row without NULLs, whose columns are the features, into numbers. It returns the name of a feature
// whose category is unknown, and so has no weight.
func (m *classifier) encode(x []float64, columns []arrow.Array, types []value.Type, row int) (unknown string, err error) {
	clear(x)
	for j, f := range m.features {
		v := storage.ValueAt(columns[j], row)
		if f.categories == nil {
			v, _ = value.Convert(v, types[j], value.DoubleType)
			if x[0], err = miningNumber(v.Float, f.name); err != nil {
				return "", err
			}
		} else if i := f.categories.find(v); i != absent {
			x[i] = 1
		} else {
			unknown = f.name
		}
		x = x[f.width():]
	}
	return unknown, nil
}

// locate finds the features in a table.
func (m *classifier) locate(table string, fields []storage.Field) (positions []int, err error) {
	for _, f := range m.features {
		switch i := findColumn(fields, f.name); {
		case i == absent:
			return nil, badArgument("%s needs a column %s, which the model was trained on", table, f.name)
		case fields[i].Type.Kind == value.Null:
		case f.categories == nil && !fields[i].Type.IsNumber():
			return nil, badArgument("column %s of %s must hold numbers, as it did in training, not %s", f.name, table, fields[i].Type)
		case f.categories != nil && !fields[i].Type.IsText():
			return nil, badArgument("column %s of %s must hold text, as it did in training, not %s", f.name, table, fields[i].Type)
		}
		positions = append(positions, findColumn(fields, f.name))
	}
	return positions, nil
}

func (m *classifier) weightRows() (rows [][]value.Value) {
	for i := range m.Weights.Rows() {
		class, weights := m.classes.values[m.Implicit()+i], m.Weights.Row(i)
		rows = append(rows, modelRow(modelIntercept, modelIntercept, class, weights[len(weights)-1]))
		for _, f := range m.features {
			for n, weight := range weights[:f.width()] {
				row := modelRow(modelCoefficient, f.name, class, weight)
				if f.categories != nil {
					row[2] = f.categories.values[n]
				}
				rows = append(rows, row)
			}
			weights = weights[f.width():]
		}
	}
	return rows
}

// metricRows measures the model on the test rows, and lists its classes. The baseline always says the class that was
// commonest in training.
func (m *classifier) metricRows(ctx context.Context, trained []int32, test mining.Examples) (rows [][]value.Value, err error) {
	counts := make([]float64, m.Classes)
	for _, class := range trained {
		counts[class]++
	}
	add := func(name string, class value.Value, number float64) {
		rows = append(rows, modelRow(modelMetric, name, class, number))
	}
	add("train_rows", value.NullValue, float64(len(trained)))
	add("test_rows", value.NullValue, float64(test.Rows()))
	if test.Rows() > 0 {
		metrics, err := m.Measure(ctx, test)
		if err != nil {
			return nil, err
		}
		add("accuracy", value.NullValue, metrics.Accuracy)
		add("baseline_accuracy", value.NullValue, metrics.Classes[slices.Index(counts, slices.Max(counts))].Rows/float64(test.Rows()))
		add("log_loss", value.NullValue, metrics.LogLoss)
		for i := m.Implicit(); i < m.Classes; i++ {
			class, c := m.classes.values[i], metrics.Classes[i]
			add("precision", class, c.Precision())
			add("recall", class, c.Recall())
			add("f1", class, c.F1())
			add("auc", class, c.AUC)
		}
	}
	for i, class := range m.classes.values {
		rows = append(rows, modelRow(modelClass, "rows", class, counts[i]))
	}
	return append(rows, modelRow(modelSize, "coefficients", value.NullValue, float64(len(m.Weights.Values)))), nil
}
