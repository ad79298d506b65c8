package udf

import (
	"context"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/basket"
)

// recommendCount keeps a single coincidence from becoming a rule.
const recommendCount = 2

var recommendSignature = Signature{Function: "recommend", Positional: 5, Parameters: []Parameter{
	basketsParameter, basketParameter, itemParameter,
	{Name: "given", Synonyms: []string{"items", "for", "for_items", "cart"},
		Summary: "the items of a new basket, with commas between; by default it recommends for each basket of the table"},
	{Name: "top", Kind: IntegerParameter, Default: "5", Range: Range{Min: 1, Max: 1000}, Synonyms: []string{"k", "n", "top_k", "top_n", "limit"},
		Summary: "the most items for one basket"},
	{Name: supportParameter.Name, Kind: NumberParameter, Range: supportParameter.Range, Synonyms: supportParameter.Synonyms,
		Summary: "the least share of baskets behind a rule"},
	{Name: minCountParameter.Name, Kind: IntegerParameter, Range: minCountParameter.Range,
		Summary: "the least number of baskets behind a rule; 2 unless min_support is given"},
	{Name: confidenceParameter.Name, Kind: NumberParameter, Default: "0", Range: confidenceParameter.Range,
		Synonyms: confidenceParameter.Synonyms, Summary: confidenceParameter.Summary},
	liftParameter,
	{Name: maxSizeParameter.Name, Kind: IntegerParameter, Default: "3", Range: Range{Min: 2, Max: basket.MaxSize},
		Synonyms: maxSizeParameter.Synonyms, Summary: "the most items in both sides of a rule"},
}}

var recommendFields = []storage.Field{
	{Name: "ranking", Type: value.BigInt}, {Name: "confidence", Type: value.DoubleType}, {Name: "lift", Type: value.DoubleType},
	{Name: "support", Type: value.DoubleType}, {Name: "because", Type: value.LongText},
}

func init() {
	Register(&Function{
		Signature: &recommendSignature, Page: "baskets.md", Results: recommendFields, Bind: bindRecommend,
		Summary: "Suggests the items that a basket lacks, by the association rules that apply to it.",
		Returns: "basket and item come first, in the table's own types",
		Example: withOrders + "SELECT * FROM recommend(TABLE orders)",
	})
}

type recommendation struct {
	Arguments
	table  basketTable
	fields []storage.Field
}

func bindRecommend(_ context.Context, call Call) (*Bound, error) {
	call.Arguments = slices.Clone(call.Arguments)
	// The given items, and then top, may directly follow the table.
	if given := call.Arguments; len(given) > 1 && given[1].Name == "" && !given[1].Bare && findColumn(given[0].Table, given[1].Constant.Value.Text) == absent &&
		(len(given) == 2 || given[2].Name != "" || given[2].Constant.Type.IsNumber()) {
		if given[1].Name = "given"; len(given) > 2 && given[2].Name == "" {
			given[2].Name = "top"
		}
	}
	for i, a := range call.Arguments {
		// An item may be a number.
		if (a.Name == "" && i == 3 || recommendSignature.find(a.Name) == 3) && a.Constant.Type.IsNumber() && !a.Constant.Value.Null {
			call.Arguments[i].Constant = value.Typed{Value: value.OfText(value.Format(a.Constant.Value, a.Constant.Type)), Type: value.LongText}
		}
	}
	arguments, err := recommendSignature.Match(call)
	if err != nil {
		return nil, err
	}
	table, err := matchBaskets(arguments, nil)
	if err != nil {
		return nil, err
	}
	own := []storage.Field{{Name: "basket", Type: table.fields[0].Type}, {Name: "item", Type: table.fields[1].Type}}
	r := recommendation{Arguments: arguments, table: table, fields: slices.Concat(own, recommendFields)}
	return &Bound{Fields: r.fields, Inputs: []Input{table.input}, Open: r.open}, nil
}

func (r recommendation) open(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
	data, err := r.table.read(ctx, inputs[0], 0, !r.Given("given"))
	if err != nil {
		return storage.Source{}, recommendSignature.explain(err)
	}
	sets, keys := data.sets, data.keys
	if r.Given("given") {
		set, err := r.givenSet(data)
		if err != nil {
			return storage.Source{}, err
		}
		sets, keys = []basket.Set{set}, []value.Value{value.NullValue}
	}
	rules, err := data.rules(ctx, r.Arguments, recommendCount, true)
	recommender, top := basket.NewRecommender(rules), int(r.Integer("top"))
	split := func(ctx context.Context, emit storage.Emit) error {
		task := progress.Start(ctx, int64(len(sets)), "baskets")
		defer task.End()
		rows, step := storage.NewBuilder(r.fields), storage.BatchRows/top
		for start := 0; start < len(sets); start += step {
			best, err := mapRows(ctx, min(step, len(sets)-start), func(i int) []basket.Rule { return recommender.Recommend(sets[start+i], top) })
			if err != nil {
				return err
			}
			for i, rules := range best {
				for place, rule := range rules {
					because, _ := data.spell(rule.Antecedent.Items)
					rows.Append(keys[start+i], data.values[rule.Consequent.Items[0]], value.OfInt(int64(place+1)),
						value.OfFloat(rule.Confidence()), value.OfFloat(rule.Lift()), value.OfFloat(rule.Support()), because)
				}
			}
			task.Add(int64(len(best)))
			if err := rows.Flush(emit); err != nil {
				return err
			}
		}
		return nil
	}
	return storage.Source{Fields: r.fields, Splits: []storage.Split{split}, Ordered: true}, err
}

// givenSet takes the longest stretch between commas that is an item, as an item may have a comma in it.
func (r recommendation) givenSet(data *basketData) (set basket.Set, _ error) {
	if !r.Has("given") {
		return nil, recommendSignature.Errorf("given must be items with commas between, not NULL")
	}
	const mostCommas = 8
	column := data.columns[0]
	for parts := strings.Split(r.Text("given"), ","); len(parts) > 0; {
		var found *basketValue
		length := min(len(parts), mostCommas) + 1
		for found == nil && length > 1 {
			length--
			text := strings.TrimSpace(strings.Join(parts[:length], ","))
			if v, loss := value.Convert(value.OfText(text), value.LongText, column.field.Type); loss == value.None && text != "" {
				found = column.byIdentity[string(appendIdentity(nil, v, column.field.Type))]
			}
		}
		if found == nil {
			return nil, recommendSignature.Errorf("given must list values of %s, and no basket holds '%.64s'", column.field.Name, strings.TrimSpace(parts[0]))
		}
		set, parts = append(set, found.item), parts[length:]
	}
	slices.Sort(set)
	return slices.Compact(set), nil
}
