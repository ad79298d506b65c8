package bind

import (
	"strings"

	"bourse/changelog"
	"bourse/udf"
)

// The table functions that the binder expands itself. Their arguments may be expressions over the table.
var (
	pivotSignature = &udf.Signature{Function: pivotName, Positional: 7, Parameters: []udf.Parameter{
		{Name: "table", Kind: udf.TableParameter, Required: true, Synonyms: strings.Fields("source cube data"), Summary: "any table, view or cube"},
		{Name: "rows", Synonyms: strings.Fields("row by group_by index row_by"), Summary: "columns or expressions, with commas between"},
		{Name: "columns", Required: true, Synonyms: strings.Fields("column cols col on for across pivot_on"), Summary: "the same, for the headings"},
		{Name: "value", Synonyms: strings.Fields("values measure measures using"), Summary: "columns, measures or aggregates"},
		{Name: "aggregate", Synonyms: strings.Fields("agg aggregation aggfunc function func"), Summary: "what combines a column, if not SUM"},
		{Name: "headings", Takes: "a list", Synonyms: strings.Fields("in members"), Summary: "the values that get a column"},
		{Name: "fill", Takes: "any value", Synonyms: []string{"fill_value"}, Summary: "what stands in place of NULL"},
	}}
	cellsSignature = &udf.Signature{Function: "cube_cells", Positional: 3, Parameters: []udf.Parameter{
		{Name: "cube", Kind: udf.TableParameter, Synonyms: strings.Fields("table name source"), Summary: "one cube, rather than all"},
		{Name: "prefix", Synonyms: strings.Fields("key key_prefix cell_key"), Summary: "how the keys start"},
		{Name: "measure", Summary: "one measure, rather than all"},
	}}
	treeSignature = &udf.Signature{Function: treeFunction, Positional: 2, Parameters: []udf.Parameter{
		{Name: "cube", Kind: udf.TableParameter, Required: true, Summary: "a cube with a parent-child hierarchy"},
		{Name: "hierarchy", Synonyms: []string{"tree"}, Summary: "which, if it has several"},
	}}
	suggestSignature = &udf.Signature{Function: suggestName, Positional: 3, Parameters: []udf.Parameter{
		{Name: "table", Kind: udf.TableParameter, Required: true, Synonyms: []string{"source"}, Summary: "what to map"},
		{Name: "dataset", Synonyms: strings.Fields("target to key hfo_key"), Summary: "such as 'AR-INV', if not the one that fits best"},
		{Name: "system", Synonyms: []string{"source_system"}, Summary: "the first part of the keys"},
	}}
)

func init() {
	const aCube = "a cube named sales"
	for _, f := range []*udf.Function{
		{
			Signature: pivotSignature, Page: "cube-cells.md", Summary: "Turns a column's values into headings.", Returns: "the columns of rows, then one for each heading",
			Example: udf.WithPrices + "SELECT * FROM pivot(TABLE prices, rows => 'ts', columns => 'ticker', value => 'price')",
		},
		{
			Signature: cellsSignature, Page: "cube-cells.md", Summary: "Lists the cells of cubes under their keys.", Returns: "a row for each measure of each cell, with cell_key and value",
			Example: "SELECT * FROM cube_cells('mart-sales-Acme-')",
		},
		{
			Signature: treeSignature, Page: "cubes.md", Summary: "Gives each cell once for each node of a tree that it counts towards.",
			Returns: "node, node_name, node_parent, node_depth, and the cube's columns", Needs: aCube + ", with a parent-child hierarchy",
			Example: "SELECT node_name, SUM(total) FROM cube_tree(TABLE sales) GROUP BY node, node_name",
		},
		{
			Signature: &udf.Signature{Function: drillName, Positional: 2, Parameters: []udf.Parameter{
				{Name: "cube", Kind: udf.TableParameter, Summary: "the cube; further arguments are named as its dimensions"},
				{Name: "key", Summary: "a cell's key, or its first parts"},
			}},
			Synonyms: []string{"drillthrough"}, Page: "cube-cells.md", Summary: "Gives the rows behind some cells of a cube.", Returns: "the columns of the cube's FROM",
			Example: "SELECT * FROM drill_through(TABLE sales, customer => 'Acme')", Needs: aCube,
		},
		{
			Signature: suggestSignature, Page: "hfo-suggest.md", Summary: "Proposes a mapping from a table to the HFO.", Results: suggestFields,
			Example: "WITH invoices (invoice_no, due_date, amount) AS (VALUES ROW('F1', DATE '2024-01-31', 120.00))\n" +
				"SELECT source_column, hfo_key FROM hfo_suggest(TABLE invoices, 'SAGE-AR-INV')",
		},
		{
			Signature: changesSignature, Page: "hfo-changes.md", Summary: "Tells what has happened to the warehouse's rows, as keys and values.",
			Results: changelog.Fields, Example: "SELECT * FROM hfo_changes('SAGE-AR-INV', after => 0)",
		},
	} {
		udf.Register(f)
	}
}
