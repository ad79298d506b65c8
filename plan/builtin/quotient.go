package builtin

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// A quotient in MySQL has more digits than it shows, and what is computed from it uses them: 1/3*100 is 33.3333.
// They would soon outgrow a DECIMAL of DuckDB's, so the arithmetic around a quotient is one call, whose name holds
// a postfix program over its arguments. While the call is open, further arithmetic extends the program.
const (
	openPrefix = "quotient "
	// mostCarriedScale is how many hidden digits pass through DuckDB, as into a comparison or out of a CASE.
	mostCarriedScale = 18
)

var errDivisionByZero = sqlerr.New(sqlerr.DivisionByZero, "Division by 0")

func (c *Context) dividedByZero() (value.Value, error) {
	if !c.Mode.Has(ErrorForDivisionByZero) {
		return value.NullValue, nil
	}
	return value.NullValue, c.warn(errDivisionByZero)
}

// formula is a program and its operands.
type formula struct {
	program  string
	operands []plan.Expr
}

func openFormula(e plan.Expr) (formula, bool) {
	call, ok := e.(*plan.Call)
	if !ok {
		return formula{}, false
	}
	program, open := strings.CutPrefix(call.Name, openPrefix)
	return formula{program, call.Args}, open
}

// formulaOf returns the formula that takes steps after computing each of numbers.
func (b *builder) formulaOf(steps string, numbers ...plan.Expr) (f formula) {
	for _, e := range numbers {
		part, open := openFormula(e)
		if !open {
			part = formula{string(stepOperand), []plan.Expr{b.withHiddenDigits(e)}}
		}
		f.program, f.operands = f.program+part.program, append(f.operands, part.operands...)
	}
	f.program += steps
	return f
}

// open returns f's value, shown as a DECIMAL of type shown.
func (b *builder) open(f formula, shown value.Type) plan.Expr {
	s := b.formulaSpec(f, shown, shown.Scale, halfAway)
	s.name = openPrefix + f.program
	return s.over(f.operands...)
}

// closed returns f's value rounded for good to a number of digits after the point, which may be negative.
func (b *builder) closed(f formula, result value.Type, digits int, mode rounding) plan.Expr {
	return b.scalar(b.formulaSpec(f, result, digits, mode), f.operands...)
}

func (b *builder) formulaSpec(f formula, result value.Type, digits int, mode rounding) spec {
	types := make([]value.Type, len(f.operands))
	for i, operand := range f.operands {
		types[i] = operand.Type()
	}
	s, context := spec{name: form("exact %s %c%d", f.program, mode, digits), result: result}, b.Context
	if strings.ContainsAny(f.program, "/%") {
		s.nulls = mayBeNull
	}
	var short *shortDivision
	if f.program == "$$/" && result.Kind == value.Decimal && digits == result.Scale && mode == halfAway {
		short = newShortDivision(types[0], types[1], result, b.DivPrecision)
	}
	s.kernel = func(args []value.Value) (value.Value, error) {
		if quotient, ok := short.divide(args); ok {
			return quotient, nil
		}
		c := calculators.Get().(*calculator)
		defer calculators.Put(c)
		answer := c.run(f.program, args, types, context.DivPrecision)
		if answer == nil {
			return context.dividedByZero()
		}
		if result.Kind != value.Double {
			c.rescale(answer, digits, mode)
			c.rescale(answer, result.Scale, mode)
		}
		return answer.as(&result)
	}
	return s
}

// branchesOf returns the positions of the arguments that a CASE or COALESCE may give as its value.
func branchesOf(call *plan.Call) (positions []int) {
	for i := range call.Args {
		if call.Name == "coalesce" || call.Name == "case" && (i%2 == 1 || i == len(call.Args)-1) {
			positions = append(positions, i)
		}
	}
	return positions
}

func hidesDigits(e plan.Expr) bool {
	call, ok := e.(*plan.Call)
	return ok && call.Result.Kind == value.Decimal && (strings.HasPrefix(call.Name, openPrefix) ||
		slices.ContainsFunc(branchesOf(call), func(i int) bool { return hidesDigits(call.Args[i]) }))
}

// hiddenScale returns how many digits after the point e has, shown or not.
func (b *builder) hiddenScale(e plan.Expr) int {
	scale := e.Type().Scale
	f, open := openFormula(e)
	if !open {
		if call, ok := e.(*plan.Call); ok {
			for _, i := range branchesOf(call) {
				scale = max(scale, b.hiddenScale(call.Args[i]))
			}
		}
		return scale
	}
	return max(scale, walkFormula(f,
		func(e plan.Expr) int { return e.Type().Scale },
		func(step rune, x, y int) int { return scaleAfter(step, x, y, b.DivPrecision) }))
}

// walkFormula works out a measure of f's size from its operands'.
func walkFormula[T any](f formula, measure func(plan.Expr) T, combine func(step rune, x, y T) T) T {
	var stack []T
	for _, step := range f.program {
		switch last := len(stack) - 1; step {
		case stepOperand:
			stack, f.operands = append(stack, measure(f.operands[0])), f.operands[1:]
		case stepNegate, stepAbsolute:
		default:
			stack = append(stack[:last-1], combine(step, stack[last-1], stack[last]))
		}
	}
	return stack[0]
}

// withHiddenDigits returns e as a plain DECIMAL that shows the digits that e hides.
func (b *builder) withHiddenDigits(e plan.Expr) plan.Expr {
	return b.withDigitsUpTo(e, mostCarriedScale)
}

// carriedBeside returns how many hidden digits a comparison needs: more than the longest plain DECIMAL in it has.
func carriedBeside(compared []plan.Expr) int {
	const spare = 9
	carried := mostCarriedScale
	for _, e := range compared {
		if t := e.Type(); t.Kind == value.Decimal && t.Scale >= mostCarriedScale && !hidesDigits(e) {
			carried = max(carried, t.Scale, min(t.Scale+spare, value.MaxPrecision-1))
		}
	}
	return carried
}

func (b *builder) withDigitsUpTo(e plan.Expr, carried int) plan.Expr {
	if !hidesDigits(e) {
		return e
	}
	t := e.Type()
	return b.reworked(e, decimalType(wholeDigits(t), max(t.Scale, min(b.hiddenScale(e), carried))))
}

// unrounded readies e for a conversion to a number, which starts from its hidden digits.
func (b *builder) unrounded(e plan.Expr, to value.Type) plan.Expr {
	switch {
	case !hidesDigits(e) || !to.IsNumber():
		return e
	case to.IsFloat():
		return b.reworked(e, value.DoubleType)
	default:
		return b.reworked(e, decimalType(wholeDigits(e.Type())+1, to.Scale))
	}
}

// reworked computes what hides digits straight into another type.
func (b *builder) reworked(e plan.Expr, to value.Type) plan.Expr {
	if f, open := openFormula(e); open {
		return b.closed(f, to, to.Scale, halfAway)
	}
	choice := *e.(*plan.Call)
	choice.Result, choice.Args = to, slices.Clone(choice.Args)
	for _, i := range branchesOf(&choice) {
		choice.Args[i] = b.to(choice.Args[i], to)
	}
	return folded(&choice)
}

// asBranch converts one of the values of a CASE or COALESCE, and keeps its hidden digits.
func (b *builder) asBranch(e plan.Expr, to value.Type) plan.Expr {
	switch {
	case e.Type().Equal(to):
		return e
	case hidesDigits(e) && to.Kind == value.Decimal:
		return b.open(b.formulaOf("", e), to)
	default:
		return b.to(e, to)
	}
}

// Showing returns a DECIMAL that shows only some of its digits after the point, and hides the others as a quotient does.
func (c *Context) Showing(e plan.Expr, scale int) plan.Expr {
	b := c.builder("showing")
	return b.open(b.formulaOf("", e), decimalType(wholeDigits(e.Type()), scale))
}
