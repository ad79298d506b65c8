package udf

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

// Operand is an argument of a scalar function, as it was written.
type Operand struct {
	// Name is empty for one given by position.
	Name  string
	Value plan.Expr
}

// Arrange returns a scalar function's arguments in the order of its parameters, with defaults for those left out. A constant
// that is one of a parameter's choices, such as 'put', may stand at any position.
func (f *Function) Arrange(operands []Operand) ([]plan.Expr, error) {
	s := f.Signature
	args, place := make([]plan.Expr, len(s.Parameters)), make([]int, len(operands))
	var call Call
	for _, operand := range operands {
		call.Arguments = append(call.Arguments, Argument{Name: operand.Name})
	}
	for position, operand := range operands {
		var err error
		if place[position], err = s.parameterAt(call, position); err != nil {
			return nil, s.explain(err)
		}
		if operand.Name == "" {
			place[position] = slices.IndexFunc(s.Parameters, func(p Parameter) bool { return p.offers(operand.Value) })
		}
	}
	next := 0
	for position, i := range place {
		if i == absent {
			for slices.Contains(place[:position], next) || chosenLater(operands, place, position, next) {
				next++
			}
			i, place[position] = next, next
		}
		if args[i] != nil {
			return nil, s.Errorf("%s is given twice", s.Parameters[i].Name)
		}
		args[i] = operands[position].Value
	}
	for i, p := range s.Parameters {
		switch {
		case args[i] != nil:
		case p.Required:
			return nil, s.Errorf("%s is missing; write %s(%s)", p.Name, f.Name, s.Usage())
		default:
			args[i] = plan.NewLiteral(value.OfText(p.Default), value.LongText)
		}
	}
	return args, nil
}

// chosenLater reports whether a choice without a name, after some position, takes a parameter.
func chosenLater(operands []Operand, place []int, position, parameter int) bool {
	later := slices.Index(place, parameter)
	return later > position && operands[later].Name == ""
}

func (p *Parameter) offers(e plan.Expr) bool {
	literal, ok := e.(*plan.Literal)
	return ok && slices.Contains(p.Choices, strings.ToLower(literal.Value.Text))
}

// Kernel checks each row's arguments, and computes a scalar function of them. A NULL stands for the default of a parameter
// that allows it, and otherwise makes the result NULL.
func (f *Function) Kernel(args []plan.Expr) plan.Kernel {
	parameters := f.Signature.Parameters
	types, defaults := make([]value.Type, len(args)), make([]value.Value, len(args))
	for i := range args {
		types[i] = args[i].Type()
		defaults[i], _ = parameters[i].accept(value.Typed{Value: value.OfText(parameters[i].Default), Type: value.LongText})
	}
	return func(given []value.Value) (result value.Value, err error) {
		for i := range given {
			if given[i].Null && parameters[i].refusesNull() {
				return value.NullValue, nil
			}
		}
		accepted := slices.Clone(defaults)
		for i := range given {
			if given[i].Null {
				continue
			}
			if accepted[i], err = parameters[i].accept(value.Typed{Value: given[i], Type: types[i]}); err != nil {
				return value.NullValue, f.Signature.explain(err)
			}
		}
		result, err = f.Compute(accepted)
		return result, f.Signature.explain(err)
	}
}
