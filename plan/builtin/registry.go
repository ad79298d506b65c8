package builtin

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// many is the most arguments of a function that takes any number.
const many = math.MaxInt

type function struct {
	least, most int
	build       func(*builder) plan.Expr
}

type table map[string]function

var functions = table{}

// add registers a function under each of names, which spaces part. Its calls all take the first name.
func (t table) add(names string, least, most int, build func(*builder) plan.Expr) {
	all := strings.Fields(names)
	for _, name := range all {
		if _, taken := t[name]; taken {
			panic("builtin: " + name + " is defined twice")
		}
		t[name] = function{least, most, func(b *builder) plan.Expr {
			b.name = all[0]
			return build(b)
		}}
	}
}

func (t table) build(b *builder) (plan.Expr, error) {
	f, known := t[b.name]
	switch {
	case !known:
		return nil, sqlerr.New(sqlerr.DoesNotExist, "FUNCTION %s does not exist", b.name)
	case len(b.args) < f.least || len(b.args) > f.most:
		return nil, sqlerr.New(sqlerr.ArgumentCount, "Incorrect parameter count in the call to native function '%s'", b.name)
	}
	return b.finish(f.build(b))
}

// define registers a function under each of names, which are synonyms parted by spaces.
func define(names string, least, most int, build func(*builder) plan.Expr) {
	functions.add(names, least, most, build)
}

// parameter converts an argument to what a function takes.
type parameter func(*builder, plan.Expr) plan.Expr

// simple registers a function of fixed types, whose result may be NULL.
func simple(names string, result value.Type, form string, kernel plan.Kernel, parameters ...parameter) {
	define(names, len(parameters), len(parameters), func(b *builder) plan.Expr {
		return b.scalar(spec{result: result, form: form, kernel: kernel, nulls: mayBeNull}, b.take(parameters...)...)
	})
}

// IsFunction reports whether Call knows a name.
func IsFunction(name string) bool {
	_, known := functions[name]
	return known
}

// Call applies an operator or a function, named in lower case.
func (c *Context) Call(name string, args ...plan.Expr) (plan.Expr, error) {
	return functions.build(&builder{Context: c, name: name, args: args})
}

// Apply calls a function of another package, whose kernel also sees NULLs.
func (c *Context) Apply(name string, result value.Type, kernel plan.Kernel, args ...plan.Expr) (plan.Expr, error) {
	b := c.builder(name)
	return b.finish(b.scalar(spec{result: result, kernel: kernel, nulls: seesNull}, args...))
}

// builder makes one call.
type builder struct {
	*Context
	name string
	// args belong to the caller: a build function does not write to them.
	args []plan.Expr
	// options are an aggregate's.
	options AggregateOptions
	err     error
}

func (c *Context) builder(name string) *builder { return &builder{Context: c, name: name} }

func (b *builder) finish(e plan.Expr) (plan.Expr, error) {
	if b.err != nil {
		return nil, b.err
	}
	return e, nil
}

// fail refuses the call, and returns a NULL to go on with.
func (b *builder) fail(err error) plan.Expr {
	if b.err == nil {
		b.err = err
	}
	return plan.Null(value.NullType)
}

func (b *builder) keep(e plan.Expr, err error) plan.Expr {
	if err != nil {
		return b.fail(err)
	}
	return e
}

// call applies another function.
func (b *builder) call(name string, args ...plan.Expr) plan.Expr {
	return b.keep(b.Call(name, args...))
}

// take converts each argument by its parameter. The last parameter serves all the arguments that are left.
func (b *builder) take(parameters ...parameter) []plan.Expr {
	taken := make([]plan.Expr, len(b.args))
	for i, arg := range b.args {
		taken[i] = parameters[min(i, len(parameters)-1)](b, arg)
	}
	return taken
}

// nullRule says when a call is NULL.
type nullRule uint8

// Under the first two rules the kernel never sees a NULL, and the form must give NULL for one.
const (
	nullIfArgument nullRule = iota // exactly when an argument is
	mayBeNull                      // when an argument is, and at other times too
	seesNull                       // as the kernel decides
	neverNull                      // never, though an argument may be
)

// spec describes a plan.Call. Its name defaults to the function's own.
type spec struct {
	name         string
	result       value.Type
	form, narrow string
	kernel       plan.Kernel
	nulls        nullRule
	collation    collation.Name
	varies       plan.Variation
}

// scalar returns the call that s describes, or its value if that is constant.
func (b *builder) scalar(s spec, args ...plan.Expr) plan.Expr {
	if b.err != nil {
		return plan.Null(s.result)
	}
	s.name = cmp.Or(s.name, b.name)
	e := folded(s.over(args...))
	if added := addedText(e, args); added > longConstant {
		if b.foldedBytes += added; b.foldedBytes > MaxConstantBytes {
			return b.fail(ErrLongConstants)
		}
	}
	return e
}

func (s spec) over(args ...plan.Expr) *plan.Call {
	notNull := s.nulls == neverNull || s.nulls == nullIfArgument && !slices.ContainsFunc(args, plan.Expr.Nullable)
	call := &plan.Call{
		Typing: plan.Typing{Result: s.result, NotNull: notNull}, Name: s.name, Args: args,
		Form: s.form, NarrowForm: s.narrow, Kernel: s.kernel, Collation: s.collation, Varies: s.varies,
	}
	if s.kernel != nil && s.nulls <= mayBeNull {
		call.Kernel = skippingNulls(s.kernel)
	}
	return call
}

func skippingNulls(kernel plan.Kernel) plan.Kernel {
	return func(args []value.Value) (value.Value, error) {
		for i := range args {
			if args[i].Null {
				return value.NullValue, nil
			}
		}
		return kernel(args)
	}
}

func identity(args []value.Value) (value.Value, error) { return args[0], nil }
