package udf

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// Signature declares the arguments of a table function.
type Signature struct {
	Function   string
	Parameters []Parameter
	// Positional is how many of the first parameters may be given by position. Every one may be given by name.
	Positional int
}

// Arguments are a call's checked arguments, with defaults for those left out. They are read by parameter name, and
// one that has no value reads as zero.
type Arguments struct {
	signature *Signature
	slots     []slot
}

type slot struct {
	given    bool
	position int
	written  Argument
	accepted value.Value
}

// Match checks a call against the signature. It lets any constant be NULL, since PREPARE has no values yet: call
// Arguments.Ready in Bound.Open.
func (s *Signature) Match(call Call) (Arguments, error) {
	arguments, err := s.matchGiven(call)
	if err == nil {
		err = arguments.missing()
	}
	if err == nil {
		err = arguments.readDefaultTables(call)
	}
	return arguments, s.explain(err)
}

// Errorf returns the error for a bad argument, under the function's name.
func (s *Signature) Errorf(format string, args ...any) error {
	return s.explain(badArgument(format, args...))
}

// Explain puts the function's name before a client's mistake.
func (s *Signature) Explain(err error) error { return s.explain(err) }

func (s *Signature) explain(err error) error { return within(s.Function, err) }

func badArgument(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, format, args...)
}

// within says where a client's mistake lies. Other errors, such as a cancellation, pass as they are.
func within(place string, err error) error {
	if mistake, ok := errors.AsType[*sqlerr.Error](err); ok {
		return sqlerr.New(mistake.Code, "%s: %s", place, mistake.Message)
	}
	return err
}

func (s *Signature) matchGiven(call Call) (Arguments, error) {
	arguments := Arguments{signature: s, slots: make([]slot, len(s.Parameters))}
	for i, p := range s.Parameters {
		arguments.slots[i].accepted = value.NullValue
		if p.Default != "" && p.Kind != TableParameter {
			if err := arguments.set(i, value.Typed{Value: value.OfText(p.Default), Type: value.LongText}); err != nil {
				return arguments, err
			}
		}
	}
	for position, written := range call.Arguments {
		i, err := s.parameterAt(call, position)
		if err != nil {
			return arguments, err
		}
		if err := arguments.give(i, position, written); err != nil {
			return arguments, err
		}
	}
	return arguments, nil
}

func (s *Signature) parameterAt(call Call, position int) (int, error) {
	name := call.Arguments[position].Name
	switch {
	case name != "" && s.find(name) < 0:
		return 0, badArgument("there is no argument '%s'; the arguments are %s", name, names(s.Parameters))
	case name != "":
		return s.find(name), nil
	case position > 0 && call.Arguments[position-1].Name != "":
		return 0, badArgument("argument %d follows a named argument, so it needs a name too", position+1)
	case position >= s.Positional:
		return 0, badArgument("argument %d needs a name (name => value); the arguments that go by position are %s",
			position+1, names(s.Parameters[:s.Positional]))
	default:
		return position, nil
	}
}

func (s *Signature) find(name string) int {
	for i := range s.Parameters {
		if s.Parameters[i].Name == name || slices.Contains(s.Parameters[i].Synonyms, name) {
			return i
		}
	}
	return -1
}

func names(parameters []Parameter) string {
	list := make([]string, len(parameters))
	for i, p := range parameters {
		list[i] = p.Name
	}
	return strings.Join(list, ", ")
}

func (a Arguments) give(i, position int, written Argument) error {
	p, s := &a.signature.Parameters[i], &a.slots[i]
	if s.given {
		return badArgument("%s is given twice", p.Name)
	}
	s.given, s.position = true, position
	switch isTable := written.Table != nil; {
	case isTable && p.Kind == TableParameter:
		s.written, s.accepted = written, value.Value{}
		return nil
	case written.Bare && p.Kind != ColumnParameter:
		return badArgument("%s takes no column as an argument: to pass a table, write TABLE %s, and put a text in quotes", p.Name, written.Constant.Value.Text)
	case isTable:
		return p.refuse("a table")
	case p.Kind == TableParameter:
		return p.refuse(quote(written.Constant))
	default:
		return a.set(i, written.Constant)
	}
}

func (a Arguments) set(i int, constant value.Typed) (err error) {
	p, s := &a.signature.Parameters[i], &a.slots[i]
	switch {
	case !constant.Value.Null && constant.Type.Kind != value.Null:
		s.written.Constant = constant
		s.accepted, err = p.accept(constant)
	case p.refusesNull():
		s.accepted = value.NullValue
	}
	return err
}

func (a Arguments) missing() error {
	for i, p := range a.signature.Parameters {
		if p.Required && !a.slots[i].given {
			return badArgument("%s is missing; it must be %s", p.Name, p.Allowed())
		}
	}
	return nil
}

// Ready refuses a NULL that was given where a value is needed.
func (a Arguments) Ready() error { return a.signature.explain(a.refusedNull()) }

func (a Arguments) refusedNull() error {
	for i := range a.slots {
		if p := &a.signature.Parameters[i]; a.slots[i].given && a.slots[i].accepted.Null && p.refusesNull() {
			return p.refuse("NULL")
		}
	}
	return nil
}

func (a Arguments) clone() Arguments {
	return Arguments{signature: a.signature, slots: slices.Clone(a.slots)}
}

func (a Arguments) slot(name string) *slot {
	i := a.signature.find(name)
	if i < 0 {
		panic(fmt.Sprintf("udf: %s declares no parameter %s", a.signature.Function, name))
	}
	return &a.slots[i]
}

// Given reports whether the call has the argument, even as NULL.
func (a Arguments) Given(name string) bool { return a.slot(name).given }

// Has reports whether the argument has a value, its own or its default.
func (a Arguments) Has(name string) bool { return !a.slot(name).accepted.Null }

// Text returns a TextParameter. A choice is in lower case.
func (a Arguments) Text(name string) string { return a.slot(name).accepted.Text }

// Number returns a NumberParameter.
func (a Arguments) Number(name string) float64 { return a.slot(name).accepted.Float }

// Integer returns an IntegerParameter.
func (a Arguments) Integer(name string) int64 { return a.slot(name).accepted.Int }

// Bool returns a BoolParameter.
func (a Arguments) Bool(name string) bool { return a.slot(name).accepted.Int != 0 }

// Constant returns an argument in the type in which it was written, for a number that must stay exact.
func (a Arguments) Constant(name string) value.Typed { return a.slot(name).written.Constant }

// Table returns a TableParameter's position in the call, for Input.Argument, and its columns.
func (a Arguments) Table(name string) (position int, fields []storage.Field) {
	s := a.slot(name)
	return s.position, s.written.Table
}
