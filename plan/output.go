package plan

import "slices"

// Output implements Node.
func (n *Scan) Output() []*Column { return n.Columns }

// Output implements Node.
func (n *Values) Output() []*Column { return n.Columns }

// Output implements Node.
func (n *Lines) Output() []*Column { return []*Column{n.Column} }

// Output implements Node.
func (n *Filter) Output() []*Column { return n.Input.Output() }

// Output implements Node.
func (n *Project) Output() []*Column { return ColumnsOf(n.Items) }

// Output implements Node.
func (n *Join) Output() []*Column {
	if n.Kind == SemiJoin || n.Kind == AntiJoin {
		return n.Left.Output()
	}
	return slices.Concat(n.Left.Output(), n.Right.Output())
}

// Output implements Node.
func (n *Group) Output() []*Column {
	return slices.Concat(ColumnsOf(n.Keys), ColumnsOf(n.Aggregates), n.Absent)
}

// Output implements Node.
func (n *Window) Output() []*Column {
	columns := slices.Clone(n.Input.Output())
	for _, call := range n.Calls {
		columns = append(columns, call.Column)
	}
	return columns
}

// Output implements Node.
func (n *Distinct) Output() []*Column { return n.Input.Output() }

// Output implements Node.
func (n *Sort) Output() []*Column { return n.Input.Output() }

// Output implements Node.
func (n *Limit) Output() []*Column { return n.Input.Output() }

// Output implements Node.
func (n *Union) Output() []*Column { return n.Columns }

// Output implements Node.
func (n *With) Output() []*Column { return n.Input.Output() }

// Output implements Node.
func (n *Reference) Output() []*Column { return n.Columns }

// ColumnsOf returns the columns that items define.
func ColumnsOf(items []Named) []*Column {
	columns := make([]*Column, len(items))
	for i, item := range items {
		columns[i] = item.Column
	}
	return columns
}

// Name binds e to a new column.
func Name(name string, e Expr) Named {
	return Named{Column: &Column{Typing: TypingOf(e), Name: name}, Expr: e}
}

// Keep returns items that pass columns through unchanged.
func Keep(columns ...*Column) []Named {
	items := make([]Named, len(columns))
	for i, c := range columns {
		items[i] = Named{Column: c, Expr: c}
	}
	return items
}

// Extend adds items to the columns of input.
func Extend(input Node, items ...Named) *Project {
	return &Project{Input: input, Items: append(Keep(input.Output()...), items...)}
}

// Dual returns one row of no columns.
func Dual() *Values { return &Values{Rows: [][]Expr{nil}} }
