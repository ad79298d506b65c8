package write

import (
	"context"
	"slices"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/storage"
)

// program computes one row from another, in steps. It runs in DuckDB over many rows, or in Go over a few.
type program struct {
	inputs []*plan.Column
	steps  []plan.Named
	// outputs are each an input, a step's column or a literal.
	outputs []plan.Expr
}

func newColumns(fields []storage.Field) []*plan.Column { return storage.NewScan(nil, fields).Columns }

// let returns a column or a literal that stands for e, so that e is computed once.
func (p *program) let(name string, e plan.Expr) plan.Expr {
	switch e.(type) {
	case *plan.Column, *plan.Literal:
		return e
	}
	if v, ok, err := builtin.Fold(e); ok && err == nil {
		return plan.NewLiteral(v, e.Type())
	}
	p.steps = append(p.steps, plan.Name(name, e))
	return p.steps[len(p.steps)-1].Column
}

func (p *program) fields() []storage.Field {
	fields := make([]storage.Field, len(p.outputs))
	for i, output := range p.outputs {
		fields[i].Type = output.Type()
	}
	return fields
}

// over returns the plan that runs the program on a node that has its inputs.
func (p *program) over(node plan.Node) plan.Node {
	var layer []plan.Named
	inLayer := map[plan.Expr]bool{}
	mayReadLayer := func(e plan.Expr) bool {
		_, isSubquery := e.(*plan.Subquery)
		return inLayer[e] || isSubquery && len(layer) > 0
	}
	for _, step := range p.steps {
		if plan.Contains(step.Expr, mayReadLayer) {
			node, layer = plan.Extend(node, layer...), nil
			clear(inLayer)
		}
		layer, inLayer[step.Column] = append(layer, step), true
	}
	if len(layer) > 0 {
		node = plan.Extend(node, layer...)
	}
	return project(node, p.outputs)
}

// project gives each of exprs a new column, since one may stand twice.
func project(node plan.Node, exprs []plan.Expr) plan.Node {
	items := make([]plan.Named, len(exprs))
	for i, e := range exprs {
		name := "value"
		if column, ok := e.(*plan.Column); ok {
			name = column.Name
		}
		items[i] = plan.Name(name, e)
	}
	return &plan.Project{Input: node, Items: items}
}

// frame holds one row's values of some columns, for computing in Go.
type frame struct {
	run     *run
	columns []*plan.Column
	slots   map[*plan.Column]int
	values  []value.Value
}

func (r *run) newFrame(columns []*plan.Column) *frame {
	f := &frame{run: r, columns: columns, slots: map[*plan.Column]int{}, values: make([]value.Value, len(columns))}
	for i, column := range columns {
		f.slots[column] = i
	}
	return f
}

func (f *frame) valueOf(column *plan.Column) value.Value { return f.values[f.slots[column]] }

// evaluate asks DuckDB only for what Go cannot compute, such as a subquery.
func (f *frame) evaluate(ctx context.Context, e plan.Expr) (value.Value, error) {
	if v, ok, err := builtin.Evaluate(e, f.valueOf); ok || err != nil {
		return v, err
	}
	row := make([]plan.Expr, len(f.columns))
	for i, column := range f.columns {
		row[i] = plan.NewLiteral(f.values[i], column.Result)
	}
	one := &plan.Values{Columns: f.columns, Rows: [][]plan.Expr{row}}
	rows, err := f.run.Statement.Rows(ctx, project(one, []plan.Expr{e}))
	if err != nil {
		return value.NullValue, err
	}
	return rows[0][0], nil
}

// rowFunction takes a program's inputs, in one or more pieces, and returns its outputs.
type rowFunction func(ctx context.Context, inputs ...[]value.Value) ([]value.Value, error)

func (r *run) interpret(p *program) rowFunction {
	f := r.newFrame(slices.Concat(p.inputs, plan.ColumnsOf(p.steps)))
	return func(ctx context.Context, inputs ...[]value.Value) (outputs []value.Value, err error) {
		filled := 0
		for _, piece := range inputs {
			filled += copy(f.values[filled:], piece)
		}
		for i, step := range p.steps {
			if f.values[len(p.inputs)+i], err = f.evaluate(ctx, step.Expr); err != nil {
				return nil, err
			}
		}
		outputs = make([]value.Value, len(p.outputs))
		for i, output := range p.outputs {
			if outputs[i], err = f.evaluate(ctx, output); err != nil {
				return nil, err
			}
		}
		return outputs, nil
	}
}
