package warehouse

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
)

// fitted adds to rows of the view a value for each column of the dataset, and why the row is a reject, if it is one.
func (r *round) fitted(rows plan.Node) (_ plan.Node, values []plan.Expr, reason plan.Expr) {
	style, err := styleOf(r.mapping.Outlet.Options)
	r.Keep(nil, err)
	raw := plan.Exprs(rows.Output())
	for _, column := range r.dataset.Columns {
		constant := map[string]string{SystemColumn: r.System, MappingColumn: r.mapping.Label()}[column.Name]
		values = append(values, plan.NewLiteral(value.Value{Text: constant, Null: constant == ""}, column.Type))
	}
	positions, faults := make([]int, len(r.Columns)), make([]plan.Expr, len(r.Columns))
	for i, column := range r.Columns {
		positions[i] = r.dataset.ColumnNamed(column.Name)
		values[positions[i]], faults[i] = r.fit(raw[i], r.dataset.Columns[positions[i]], style)
	}
	rows, values = extend(rows, values...)
	reasons := []plan.Expr{raw[len(r.Columns)+len(r.Keys)]}
	for i, fault := range faults {
		if fault != nil {
			reasons = append(reasons, r.Call("case", r.Call(plan.OpAnd, r.isNull(values[positions[i]]), r.isSet(raw[i])), fault))
		}
	}
	for i, key := range r.Keys {
		if !r.Implied {
			reasons = append(reasons, r.Call("case", r.isNull(raw[len(r.Columns)+i]), text("The key "+key+" is NULL")))
		}
	}
	rows, added := extend(rows, r.Call("coalesce", reasons...))
	return rows, values, added[0]
}

// judged takes all the view's rows for some keys. It gives the dataset's columns, with a number only in rows that have
// had one; then the keys and the ordinal; then the place, record and reason of a reject.
func (r *round) judged(candidates plan.Node, ordered bool) plan.Node {
	raw, keys := plan.Exprs(candidates.Output()), r.keysOf(candidates)
	var arrival []plan.SortKey
	for _, origin := range raw[len(r.view.Visible()):] { // The view's hidden columns name the source's rows.
		arrival = append(arrival, plan.SortKey{Expr: origin})
	}
	rows, values, reason := r.fitted(candidates)
	var ordinal plan.Expr = plan.Integer(1)
	if !r.Unique {
		function, _ := r.Keep(r.Builtins.Aggregate("row_number", builtin.AggregateOptions{Window: true})).(*plan.Aggregate)
		call := plan.WindowCall{
			Column: plan.Name("ordinal", ordinal).Column, Function: function, Partition: keys, Order: append([]plan.SortKey{{Expr: r.isSet(reason)}}, arrival...),
		}
		rows, ordinal = &plan.Window{Input: rows, Calls: []plan.WindowCall{call}}, call.Column
	}
	if !r.Unique && !r.Implied {
		repeated := text("Duplicate key: an earlier row has the same " + strings.Join(r.Keys, ", ") + ". KEY must tell the rows apart")
		reason = r.Call("coalesce", reason, r.Call("case", r.Call(plan.OpGreater, ordinal, plan.Integer(1)), repeated))
	}
	keys = append(slices.Clip(keys), ordinal)
	if r.numbered.Rows > 0 {
		numbers := r.numbered.Scan()
		known := plan.Exprs(numbers.Output())
		rows = &plan.Join{Kind: plan.LeftJoin, Left: rows, Right: numbers, On: r.same(keys, known[:len(keys)])}
		values[r.numberAt()] = known[len(keys)]
	}
	names := make([]string, len(r.Columns))
	for i, column := range r.Columns {
		names[i] = column.Name
	}
	ifRejected := func(e plan.Expr) plan.Expr { return r.Call("case", r.isSet(reason), e) }
	reject := []plan.Expr{ifRejected(r.place(raw[len(r.Columns):])), ifRejected(r.record(names, raw)), reason}
	if !r.Unique || r.numbered.Rows > 0 || !ordered {
		rows = &plan.Sort{Input: rows, Keys: arrival} // New numbers follow the order of arrival.
	}
	return project(rows, slices.Concat(values, keys, reject)...)
}

// place says where a row is, given the values of its keys.
func (r *round) place(keys []plan.Expr) plan.Expr {
	parts := []plan.Expr{text(r.System + "-" + r.dataset.Dataset)}
	for i, key := range r.Keys {
		parts = append(parts, text(", "+key+" = "), r.Call("coalesce", r.asText(r.Call("json_extract", r.Call("json_array", keys[i]), text("$[0]"))), text("null")))
	}
	return r.Call("concat", parts...)
}

// record spells some values as a JSON object.
func (r *round) record(names []string, values []plan.Expr) plan.Expr {
	var members []plan.Expr
	for i, name := range names {
		members = append(members, text(strings.ToUpper(name)), values[i])
	}
	return r.asText(r.Call("json_object", members...))
}

func (a *algebra) asText(e plan.Expr) plan.Expr {
	return a.Convert(e, value.LongText)
}
