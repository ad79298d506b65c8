package warehouse

import (
	"errors"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/spelling"
)

// The functions through which a mapping's view computes each expression. All take it and the name of its column or clause.
const (
	// AttemptFunction is the expression's value, or NULL where computing that gives an error or a warning.
	AttemptFunction = "_attempt"
	// FaultFunction is the text of that error or warning, or else NULL.
	FaultFunction = "_fault"
	// ConditionFunction is true where a WHERE holds, and where only a fault keeps that from being known.
	ConditionFunction = "_condition"
	// ConditionFaultFunction is the text of that fault, or else NULL.
	ConditionFaultFunction = "_condition_fault"
)

// Attempt takes an expression that was bound in strict mode, and returns two that never fail: its value, and what
// kept it from having one. DuckDB has no way to catch one row's error, so the calls run as their kernels.
func Attempt(e plan.Expr, column string) (result, fault plan.Expr) {
	var inputs []plan.Expr
	var slots []*plan.Column
	var rewrite func(plan.Expr) plan.Expr
	rewrite = func(part plan.Expr) plan.Expr {
		switch part := part.(type) {
		case *plan.Literal:
			return part
		case *plan.Call:
			if part.Kernel != nil && part.Varies == plan.Pure {
				call := *part
				call.Kernel, call.Args = readingSpelledNumbers(part), make([]plan.Expr, len(part.Args))
				for i, arg := range part.Args {
					call.Args[i] = rewrite(arg)
				}
				return &call
			}
		}
		at := slices.IndexFunc(inputs, func(input plan.Expr) bool { return plan.Equal(input, part) })
		if at < 0 {
			at, inputs, slots = len(inputs), append(inputs, part), append(slots, &plan.Column{Typing: plan.TypingOf(part)})
		}
		return slots[at]
	}
	body, computes := rewrite(e).(*plan.Call)
	if !computes {
		return e, plan.Null(value.LongText)
	}
	compute := func(args []value.Value) (value.Value, error) {
		v, _, err := builtin.Evaluate(body, func(slot *plan.Column) value.Value { return args[slices.Index(slots, slot)] })
		return v, err
	}
	return caught(compute, e.Type(), column, inputs...)
}

// caught returns the calls that give a kernel's value and its error.
func caught(kernel plan.Kernel, t value.Type, column string, args ...plan.Expr) (result, fault *plan.Call) {
	result = &plan.Call{Typing: plan.Typing{Result: t}, Name: "attempt of " + column, Args: args}
	result.Kernel = func(args []value.Value) (value.Value, error) {
		v, err := kernel(args)
		if err != nil {
			v = value.NullValue
		}
		return v, interruption(err)
	}
	fault = &plan.Call{Typing: plan.Typing{Result: value.LongText}, Name: "fault of " + column, Args: args}
	fault.Kernel = func(args []value.Value) (value.Value, error) {
		_, err := kernel(args)
		failure, ok := errors.AsType[*sqlerr.Error](err)
		if !ok {
			return value.NullValue, err
		}
		return value.OfText(strings.ToValidUTF8(strings.ToUpper(column)+": "+failure.Message, "\uFFFD")), interruption(err)
	}
	return result, fault
}

// interruption returns an error that is not the row's fault, or else nil.
func interruption(err error) error {
	if failure, ok := errors.AsType[*sqlerr.Error](err); ok && failure.Code != sqlerr.Interrupted {
		return nil
	}
	return err
}

func readsNumber(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && (call.Name == plan.OpCast || call.Name == "cast_value") && call.Args[0].Type().IsText() && call.Result.IsNumber()
}

// ReadsLaxly reports whether a mapping's view reads a text as a number outside an Attempt, which hides its calls.
func ReadsLaxly(node plan.Node) bool {
	return slices.ContainsFunc(plan.Expressions(node), func(e plan.Expr) bool { return plan.Contains(e, readsNumber) }) ||
		slices.ContainsFunc(plan.Inputs(node), ReadsLaxly)
}

// readingSpelledNumbers lets a cast take a text such as 4320,50, of which SQL would read only the start.
func readingSpelledNumbers(call *plan.Call) plan.Kernel {
	if !readsNumber(call) {
		return call.Kernel
	}
	style, field := plainStyle(), storage.Field{Type: call.Result}
	return func(args []value.Value) (value.Value, error) {
		if strings.TrimSpace(args[0].Text) == "" {
			return value.NullValue, nil
		}
		v, err := call.Kernel(args)
		if err != nil {
			if spelled, unread := style.Read(strings.TrimSpace(args[0].Text), &field); unread == nil {
				return spelled, nil
			}
		}
		return v, err
	}
}

// plainStyle reads the texts that have one reading. Only the empty one is NULL: an amount of N/A is worth a reject.
func plainStyle() spelling.Style { return spelling.Style{PlainPoint: true, Null: new("")} }
