package builtin

import (
	"cmp"

	"bourse/plan"
	"bourse/plan/value"
)

// Builder nests calls without a check after each. Its user must look at Err before running what it has built.
type Builder struct {
	Builtins *Context
	// Err is the first failure.
	Err error
}

// Keep returns e or, after a failure, a NULL to go on with.
func (b *Builder) Keep(e plan.Expr, err error) plan.Expr {
	if b.Err = cmp.Or(b.Err, err); err != nil {
		return plan.Null(value.NullType)
	}
	return e
}

// Call applies a function or an operator.
func (b *Builder) Call(name string, args ...plan.Expr) plan.Expr {
	return b.Keep(b.Builtins.Call(name, args...))
}

// Convert is Context.Convert.
func (b *Builder) Convert(e plan.Expr, to value.Type) plan.Expr {
	return b.Keep(b.Builtins.Convert(e, to))
}

// BytesOf returns e as a binary string, which no collation applies to.
func (b *Builder) BytesOf(e plan.Expr) plan.Expr {
	return b.Keep(b.Builtins.Cast(e, value.Type{Kind: value.Binary, Length: -1}))
}

// Exactly returns what is equal only for values of e that are the same to the byte.
func (b *Builder) Exactly(e plan.Expr) plan.Expr {
	if IsCollated(e) {
		return b.BytesOf(e)
	}
	return e
}
