package builtin

import (
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

// A value set spells the values behind a distinct count as one text: in order, escaped, with commas between them.
// Cubes store such texts, so the spelling is part of the stored format.

// ValueSet returns the aggregate that gives the set behind a distinct count, or nil for any other aggregate.
func ValueSet(count *plan.Aggregate) *plan.Aggregate {
	if count.Name != "count" || !count.Distinct {
		return nil
	}
	parts := make([]string, len(count.Args))
	for i, arg := range count.Args {
		switch t := arg.Type(); {
		case t.IsFloat():
			parts[i] = form("CAST($%d + 0 AS VARCHAR)", i+1) // -0 is 0
		case t.IsNumber() || t.IsTemporal():
			parts[i] = form("CAST($%d AS VARCHAR)", i+1)
		case t.Kind == value.Binary:
			parts[i] = form("to_base64($%d)", i+1)
		default:
			parts[i] = form("to_base64(encode(CAST($%d AS VARCHAR)))", i+1)
		}
	}
	sql := form("list(DISTINCT %s)", strings.Join(parts, " || ';' || "))
	return primitive("value_set", value.LongText, sql, "list_aggregate(list_sort($1), 'string_agg', ',')", count.Args...)
}

// CountOfSets returns the aggregate that counts the values that are in any of some value sets.
func CountOfSets(set plan.Expr) *plan.Aggregate {
	return neverEmpty(primitive("count_of_sets", value.BigInt, "list(string_split($1, ','))",
		"CAST(coalesce(list_unique(flatten($1)), 0) AS BIGINT)", set))
}
