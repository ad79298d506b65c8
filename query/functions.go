package query

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/udf"

	// These register functions.
	_ "bourse/posting"
	_ "bourse/udf/statement"
)

// function returns the declaration of a function, or nil. Those that hold some of the server's state are not registered.
func (x *execution) function(name string) *udf.Function {
	if name == UploadFunction {
		return x.uploaded
	}
	if name == adviceSignature.Function {
		return x.adviseRollups()
	}
	return cmp.Or(x.engine.functions[name], udf.Find(name))
}

func (e environment) TableFunction(name string) *udf.Function {
	function := e.function(name)
	if function == nil || function.Bind == nil {
		return nil
	}
	served := *function
	served.Bind = func(ctx context.Context, call udf.Call) (*udf.Bound, error) {
		if err := e.mayUseData(); err != nil {
			return nil, err
		}
		e.tab.Call(name)
		call.Files = e.engine.files
		return function.Bind(ctx, call)
	}
	return &served
}

func (x *execution) functions() []*udf.Function {
	all := slices.AppendSeq(append(udf.Registered(), x.adviseRollups()), maps.Values(x.engine.functions))
	slices.SortFunc(all, func(a, b *udf.Function) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

func functionTables() []computedOwn {
	return []computedOwn{
		{"functions", "The functions that MySQL lacks", []catalog.Column{
			{Name: "name", Type: nameType}, {Name: "kind", Type: nameType}, {Name: "description", Type: value.LongText},
			{Name: "arguments", Type: value.LongText}, {Name: "returns", Type: value.LongText}, {Name: "example", Type: value.LongText},
			{Name: "example_needs", Type: labelType}, {Name: "synonyms", Type: value.LongText}, {Name: "page", Type: labelType},
		}, (*execution).functionRows},
		{"function_arguments", "Their arguments", []catalog.Column{
			{Name: "function_name", Type: nameType}, {Name: "position", Type: value.BigInt}, {Name: "name", Type: nameType},
			{Name: "is_required", Type: value.BigInt}, {Name: "allowed", Type: value.LongText}, {Name: "default_value", Type: labelType},
			{Name: "description", Type: value.LongText}, {Name: "synonyms", Type: value.LongText},
			{Name: "kind", Type: nameType}, {Name: "choices", Type: value.LongText}, {Name: "is_positional", Type: value.BigInt},
		}, (*execution).functionArgumentRows},
	}
}

func (x *execution) functionRows() (rows [][]value.Value) {
	for _, f := range x.functions() {
		rows = append(rows, []value.Value{
			value.OfText(f.Name), value.OfText(f.Kind.String()), textOrNull(f.Summary), value.OfText(f.Signature.Usage()), textOrNull(f.Gives()),
			textOrNull(f.Example), textOrNull(f.Needs), textOrNull(strings.Join(f.Synonyms, ", ")), textOrNull(f.Page),
		})
	}
	return rows
}

func (x *execution) functionArgumentRows() (rows [][]value.Value) {
	for _, f := range x.functions() {
		for i, p := range f.Signature.Parameters {
			rows = append(rows, []value.Value{
				value.OfText(f.Name), value.OfInt(int64(i + 1)), value.OfText(p.Name), value.OfBool(p.Required), value.OfText(p.Allowed()),
				textOrNull(p.WrittenDefault()), textOrNull(p.Summary), textOrNull(strings.Join(p.Synonyms, ", ")),
				value.OfText(p.Kind.String()), textOrNull(strings.Join(p.Choices, ", ")), value.OfBool(i < f.Signature.Positional),
			})
		}
	}
	return rows
}
