package udf

import (
	"context"
	"errors"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/storage"
	"bourse/udf/basket"
)

const defaultSupport = 0.01

var (
	supportParameter = Parameter{Name: "min_support", Kind: NumberParameter, Range: Range{Min: 0, Max: 1, AboveMin: true},
		Synonyms: []string{"support"}, Summary: "the least share of baskets; 0.01 unless min_count is given"}
	minCountParameter = Parameter{Name: "min_count", Kind: IntegerParameter, Range: Range{Min: 1, Max: 1e9}, Summary: "the least number of baskets"}
	maxSizeParameter  = Parameter{Name: "max_size", Kind: IntegerParameter, Range: Range{Min: 1, Max: basket.MaxSize},
		Synonyms: []string{"max_len", "max_length", "max_items"}, Summary: "the most items in an itemset, or in both sides of a rule"}
	confidenceParameter = Parameter{Name: "min_confidence", Kind: NumberParameter, Default: "0.5", Range: Range{Min: 0, Max: 1},
		Synonyms: []string{"confidence"}, Summary: "the least share of the antecedent's baskets that hold the consequent"}
	liftParameter = Parameter{Name: "min_lift", Kind: NumberParameter, Range: Range{Min: 0, Max: 1e9},
		Synonyms: []string{"lift"}, Summary: "the least lift; above 1, the sides attract each other"}

	itemsetsSignature = Signature{Function: "frequent_itemsets", Positional: 4, Parameters: []Parameter{
		basketsParameter, basketParameter, itemParameter, supportParameter, minCountParameter, maxSizeParameter, attributesParameter, binsParameter,
	}}
	basketRulesSignature = Signature{Function: "association_rules", Positional: 5, Parameters: []Parameter{
		basketsParameter, basketParameter, itemParameter, supportParameter, confidenceParameter, liftParameter, minCountParameter,
		maxSizeParameter, attributesParameter, binsParameter,
	}}

	itemsetFields = []storage.Field{
		{Name: "itemset", Type: value.LongText}, {Name: "size", Type: value.BigInt}, {Name: "count", Type: value.BigInt},
		{Name: "support", Type: value.DoubleType}, {Name: "items", Type: value.JSONType},
	}
	basketRuleFields = []storage.Field{
		{Name: "antecedent", Type: value.LongText}, {Name: "consequent", Type: value.LongText}, {Name: "count", Type: value.BigInt},
		{Name: "support", Type: value.DoubleType}, {Name: "confidence", Type: value.DoubleType}, {Name: "lift", Type: value.DoubleType},
		{Name: "leverage", Type: value.DoubleType}, {Name: "conviction", Type: value.DoubleType},
		{Name: "antecedent_items", Type: value.JSONType}, {Name: "consequent_items", Type: value.JSONType},
	}
)

func init() {
	Register(&Function{
		Signature: &itemsetsSignature, Page: "baskets.md", Results: itemsetFields, Bind: bindBaskets(&itemsetsSignature, itemsetFields, itemsetRows),
		Summary: "Finds the sets of items that many baskets hold.",
		Example: withOrders + "SELECT * FROM frequent_itemsets(TABLE orders, min_support => 0.5)",
	})
	Register(&Function{
		Signature: &basketRulesSignature, Page: "baskets.md", Results: basketRuleFields, Bind: bindBaskets(&basketRulesSignature, basketRuleFields, basketRuleRows),
		Summary: "Finds rules of the form: baskets that hold these items, or values in these ranges, tend to hold those.",
		Example: withOrders + "SELECT * FROM association_rules(TABLE orders, min_support => 0.5, min_confidence => 0.6)",
	})
}

func bindBaskets(signature *Signature, fields []storage.Field,
	rows func(context.Context, Arguments, *basketData) (storage.Source, error),
) func(context.Context, Call) (*Bound, error) {
	return func(_ context.Context, call Call) (*Bound, error) {
		arguments, err := signature.Match(nameThresholds(call))
		if err != nil {
			return nil, err
		}
		attributes, err := arguments.Columns(attributesParameter.Name, basketsParameter.Name)
		if err != nil {
			return nil, err
		}
		if attributes == nil && arguments.Given(binsParameter.Name) {
			return nil, signature.Errorf("bins needs columns => 'a,b', the columns to cut into ranges")
		}
		table, err := matchBaskets(arguments, attributes)
		if err != nil {
			return nil, err
		}
		return &Bound{Fields: fields, Inputs: []Input{table.input}, Open: func(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
			data, err := table.read(ctx, inputs[0], int(arguments.Integer(binsParameter.Name)), false)
			if err != nil {
				return storage.Source{}, signature.explain(err)
			}
			return rows(ctx, arguments, data)
		}}, nil
	}
}

// nameThresholds lets the support and the confidence directly follow the table.
func nameThresholds(call Call) Call {
	call.Arguments = slices.Clone(call.Arguments)
	for i, name := range []string{supportParameter.Name, confidenceParameter.Name} {
		if i+1 >= len(call.Arguments) || call.Arguments[i+1].Name != "" || !call.Arguments[i+1].Constant.Type.IsNumber() {
			break
		}
		call.Arguments[i+1].Name = name
	}
	return call
}

// frequent uses fallbackCount only if the call gives no threshold.
func (d *basketData) frequent(ctx context.Context, a Arguments, fallbackCount int) ([]basket.Itemset, error) {
	search := basket.Search{MinCount: int(a.Integer(minCountParameter.Name)), MaxSize: int(a.Integer(maxSizeParameter.Name))}
	if a.Has(supportParameter.Name) {
		search.MinCount = max(search.MinCount, basket.CountFor(a.Number(supportParameter.Name), len(d.sets)))
	}
	if search.MinCount == 0 {
		search.MinCount = fallbackCount
	}
	itemsets, err := search.Frequent(ctx, d.sets, len(d.labels))
	if errors.Is(err, basket.ErrTooMany) {
		err = a.signature.Errorf("more than %d itemsets are frequent; raise min_support or lower max_size", basket.MaxResults)
	}
	return itemsets, err
}

func (d *basketData) rules(ctx context.Context, a Arguments, fallbackCount int, oneConsequent bool) ([]basket.Rule, error) {
	itemsets, err := d.frequent(ctx, a, fallbackCount)
	if err != nil {
		return nil, err
	}
	search := basket.RuleSearch{MinConfidence: a.Number(confidenceParameter.Name), MinLift: a.Number(liftParameter.Name), OneConsequent: oneConsequent}
	rules, err := search.Rules(ctx, itemsets, len(d.sets))
	if errors.Is(err, basket.ErrTooMany) {
		err = a.signature.Errorf("there are more than %d rules; raise min_support or min_confidence, or lower max_size", basket.MaxResults)
	}
	return rules, err
}

// spell returns a set as a text with commas, and as a JSON array of texts.
func (d *basketData) spell(set basket.Set) (text, array value.Value) {
	labels, documents := make([]string, len(set)), make([]jsondoc.Doc, len(set))
	for i, item := range set {
		labels[i], documents[i] = d.labels[item], jsondoc.NewString(d.labels[item])
	}
	return value.OfText(strings.Join(labels, ", ")), value.OfText(string(jsondoc.NewArray(documents)))
}

func itemsetRows(ctx context.Context, a Arguments, d *basketData) (storage.Source, error) {
	itemsets, err := d.frequent(ctx, a, basket.CountFor(defaultSupport, len(d.sets)))
	slices.SortStableFunc(itemsets, func(a, b basket.Itemset) int { return b.Count - a.Count })
	return lazyRows(itemsetFields, len(itemsets), func(i int) []value.Value {
		found := itemsets[i]
		text, array := d.spell(found.Items)
		return []value.Value{text, value.OfInt(int64(len(found.Items))), value.OfInt(int64(found.Count)),
			value.OfFloat(float64(found.Count) / float64(len(d.sets))), array}
	}), err
}

func basketRuleRows(ctx context.Context, a Arguments, d *basketData) (storage.Source, error) {
	rules, err := d.rules(ctx, a, basket.CountFor(defaultSupport, len(d.sets)), false)
	return lazyRows(basketRuleFields, len(rules), func(i int) []value.Value {
		r, conviction := rules[i], value.NullValue
		if finite, ok := r.Conviction(); ok {
			conviction = value.OfFloat(finite)
		}
		antecedent, antecedents := d.spell(r.Antecedent.Items)
		consequent, consequents := d.spell(r.Consequent.Items)
		return []value.Value{antecedent, consequent, value.OfInt(int64(r.Count)), value.OfFloat(r.Support()), value.OfFloat(r.Confidence()),
			value.OfFloat(r.Lift()), value.OfFloat(r.Leverage()), conviction, antecedents, consequents}
	}), err
}
