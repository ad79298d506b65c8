package query

import (
	"context"
	"slices"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/catalog"
	"bourse/cube/rewrite"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/storage"
	"bourse/udf"
)

var (
	adviceSignature = udf.Signature{Function: "advise_rollups", Positional: 1, Parameters: []udf.Parameter{
		{Name: "min_queries", Kind: udf.IntegerParameter, Default: "1", NotNull: true, Summary: "how many logged queries a proposal must serve"},
	}}
	adviceFields = []storage.Field{
		{Name: "statement", Type: value.LongText, NotNull: true},
		{Name: "queries", Type: value.BigInt, NotNull: true},
		{Name: "rows_read", Type: value.BigInt, NotNull: true},
		{Name: "seconds", Type: value.DecimalType(18, 6), NotNull: true},
		{Name: "example", Type: value.LongText, NotNull: true},
	}
)

// adviseRollups returns advise_rollups(), which proposes cubes and roll-ups for the queries that the user sees in the log.
func (x *execution) adviseRollups() *udf.Function {
	bind := func(_ context.Context, call udf.Call) (*udf.Bound, error) {
		arguments, err := adviceSignature.Match(call)
		open := func(context.Context, []storage.Source) (storage.Source, error) {
			if err := arguments.Ready(); err != nil {
				return storage.Source{}, err
			}
			return storage.FromRows(adviceFields, x.adviceRows(arguments.Integer("min_queries"))), nil
		}
		return &udf.Bound{Fields: adviceFields, Open: open}, err
	}
	return &udf.Function{
		Name: adviceSignature.Function, Signature: &adviceSignature, Summary: "Proposes cubes and roll-ups from the query log.", Page: "rollups.md",
		Results: adviceFields, Example: "SELECT * FROM advise_rollups(min_queries => 1000)", Bind: bind,
	}
}

func (x *execution) adviceRows(leastQueries int64) (rows [][]value.Value) {
	snapshot := x.statement.Catalog()
	isHidden := func(t *catalog.Table) bool { return t == nil || !x.may(system.Select, t.Database, t.Name) }
	var wishes []rewrite.Advice
	for _, q := range x.visibleQueries() {
		for _, wish := range q.wishes {
			if q.failure == 0 && !slices.ContainsFunc(wish.Tables, isHidden) && (wish.Cube == 0 || !isHidden(snapshot.TableByID(wish.Cube))) {
				wishes = append(wishes, rewrite.Advice{Wish: *wish, Queries: 1, RowsRead: q.rowsRead, Took: q.took, Example: q.text})
			}
		}
	}
	for _, advice := range rewrite.Advise(wishes) {
		if statement := advice.Statement(snapshot, x.database); statement != "" && advice.Queries >= leastQueries {
			rows = append(rows, []value.Value{
				value.OfText(statement), value.OfInt(advice.Queries), value.OfInt(advice.RowsRead),
				value.OfDecimal(decimal128.FromI64(advice.Took.Microseconds())), value.OfText(advice.Example),
			})
		}
	}
	return rows
}
