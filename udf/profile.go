package udf

import (
	"context"
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/storage"
	"bourse/udf/partition"
	"bourse/udf/profile"
)

var (
	profileSignature = Signature{Function: "profile", Positional: 2, Parameters: []Parameter{
		subjectTable, subjectSample, subjectPath,
		{Name: "top", Kind: IntegerParameter, Default: "5", Range: Range{Min: 1, Max: 100}, Synonyms: []string{"top_k", "top_n"}, Summary: "how many of the heaviest values to list"},
	}}
	profileFields = []storage.Field{
		{Name: "column_name", Type: value.LongText, NotNull: true},
		{Name: "type", Type: value.LongText, NotNull: true},
		{Name: "meaning", Type: value.VarChar(16), NotNull: true},
		{Name: "row_count", Type: value.BigInt, NotNull: true},
		{Name: "nulls", Type: value.BigInt, NotNull: true},
		{Name: "distinct_count", Type: value.BigInt, NotNull: true},
		{Name: "min", Type: value.LongText},
		{Name: "p05", Type: value.LongText},
		{Name: "p25", Type: value.LongText},
		{Name: "median", Type: value.LongText},
		{Name: "p75", Type: value.LongText},
		{Name: "p95", Type: value.LongText},
		{Name: "max", Type: value.LongText},
		{Name: "top_value", Type: value.LongText},
		{Name: "top_share", Type: value.DoubleType},
		{Name: "top_values", Type: value.JSONType, NotNull: true},
		{Name: "skew", Type: value.DoubleType},
		{Name: "skewness", Type: value.DoubleType},
		{Name: "parent", Type: value.LongText},
		{Name: "parent_fit", Type: value.DoubleType},
		{Name: "hierarchy", Type: value.LongText},
		{Name: "sampled_rows", Type: value.BigInt, NotNull: true},
		{Name: "estimated", Type: value.LongText},
	}
)

func init() {
	Register(&Function{
		Signature: &profileSignature, Page: "profiling.md", Results: profileFields, Returns: "one row for each column",
		Summary: "Describes each column of a table or a file: its meaning, nulls, distinct values, quantiles, skew and hierarchy.",
		Example: WithPrices + "SELECT column_name, meaning, distinct_count, median, top_values FROM profile(TABLE prices)",
		Bind:    bindProfile,
	})
}

func bindProfile(_ context.Context, call Call) (*Bound, error) {
	subject, err := matchSubject(&profileSignature, call)
	if err != nil {
		return nil, err
	}
	open := func(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
		table, err := subject.profile(ctx, inputs)
		if err != nil {
			return storage.Source{}, err
		}
		var rows [][]value.Value
		for _, column := range table.Columns {
			rows = append(rows, profileRow(table, column, int(subject.Integer("top"))))
		}
		return storage.FromRows(profileFields, rows), nil
	}
	return &Bound{Fields: profileFields, Inputs: subject.inputs, Open: open}, nil
}

func profileRow(table *profile.Table, c *profile.Column, top int) []value.Value {
	null := value.NullValue
	row := []value.Value{
		value.OfText(c.Name), value.OfText(c.Type.String()), value.OfText(string(c.Meaning)),
		value.OfInt(table.Rows), value.OfInt(c.Nulls), value.OfInt(c.Distinct),
	}
	for _, v := range []value.Value{c.Min, c.Quantile(5), c.Quantile(25), c.Quantile(50), c.Quantile(75), c.Quantile(95), c.Max} {
		row = append(row, profileText(c, v))
	}
	topValue, topShare, skew, skewness := null, null, null, null
	var listed []jsondoc.Doc
	for i, f := range c.Heaviest(top) {
		if share := float64(f.Rows) / float64(c.Present); i == 0 {
			topValue, topShare, skew = profileText(c, f.Value), value.OfFloat(share), toFourPlaces(share*float64(c.Distinct))
		}
		listed = append(listed, jsondoc.NewObject([]jsondoc.Member{
			{Key: "count", Value: jsondoc.Doc(strconv.FormatInt(f.Rows, 10))}, {Key: "value", Value: jsondoc.NewString(profileText(c, f.Value).Text)},
		}))
	}
	if moment, ok := c.Skewness(); ok {
		skewness = toFourPlaces(moment)
	}
	parent, fit, hierarchy := null, null, null
	if c.Parent != nil {
		parent, fit = value.OfText(c.Parent.Name), value.OfFloat(math.Floor(c.ParentFit*1e6)/1e6)
	}
	if c.Hierarchy != nil {
		hierarchy = value.OfText(strings.Join(partition.Names(c.Hierarchy), " → "))
	}
	var estimated []string
	if !c.Exact {
		estimated = append(estimated, "distinct_count", "quantiles", "top_values", "skew", "skewness")
	}
	if c.Hierarchy != nil && table.Sampled < table.Rows {
		estimated = append(estimated, "hierarchy")
	}
	return append(row, topValue, topShare, value.OfText(string(jsondoc.NewArray(listed))), skew, skewness, parent, fit, hierarchy,
		value.OfInt(table.Sampled), listOrNull(estimated))
}

func profileText(c *profile.Column, v value.Value) value.Value {
	switch {
	case v.Null:
		return v
	case c.Type.Kind == value.Binary:
		return value.OfText("0x" + strings.ToUpper(hex.EncodeToString([]byte(v.Text))))
	case c.Type.Kind == value.Bit:
		return value.OfText(value.Format(v, value.BigUnsigned))
	default:
		return value.OfText(value.Format(v, c.Type))
	}
}

// toFourPlaces adds 0 to turn -0 into 0.
func toFourPlaces(x float64) value.Value { return value.OfFloat(math.Round(x*1e4)/1e4 + 0) }

func listOrNull(items []string) value.Value {
	if len(items) == 0 {
		return value.NullValue
	}
	return value.OfText(strings.Join(items, ","))
}
