package rewrite

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

// signature is equal for two expressions, of one query or of two, only if they compute the same.
type signature int

// signatures numbers the texts that describe expressions.
type signatures struct {
	numbers map[string]signature
	last    signature
	text    []byte
}

// of spells the usual parts itself, since fmt would take a quarter of the time of a rewrite.
func (all *signatures) of(parts ...any) signature {
	text := all.text[:0]
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			text = append(append(appendNumbers(text, len(part)), ':'), part...)
		case int:
			text = appendNumbers(text, part)
		case signature:
			text = appendNumbers(text, part)
		case []signature:
			text = appendNumbers(text, part...)
		case *value.Value:
			text = appendNumbers(text, value.OfBool(part.Null).Int, part.Int, int64(math.Float64bits(part.Float)),
				part.Decimal.HighBits(), int64(part.Decimal.LowBits()), int64(len(part.Text)))
			text = append(text, part.Text...)
		default:
			text = fmt.Append(text, part)
		}
		text = append(text, '|')
	}
	all.text = text
	signed, known := all.numbers[string(text)]
	if !known {
		signed = all.unique()
		all.numbers[string(text)] = signed
	}
	return signed
}

func appendNumbers[T ~int | ~int64](text []byte, numbers ...T) []byte {
	for _, n := range numbers {
		text = append(strconv.AppendInt(text, int64(n), 10), ' ')
	}
	return text
}

func (all *signatures) unique() signature {
	all.last++
	return all.last
}

// signer signs the expressions that were bound under one set of settings.
type signer struct {
	all *signatures
	// known starts with the columns that have a counterpart in the other plan.
	known    map[plan.Expr]signature
	builtins *builtin.Context
}

// mirrored gives each comparison's operator once its sides are swapped.
var mirrored = map[string]string{
	plan.OpEqual: plan.OpEqual, plan.OpNotEqual: plan.OpNotEqual, plan.OpNullSafe: plan.OpNullSafe,
	plan.OpLess: plan.OpGreater, plan.OpGreater: plan.OpLess, plan.OpLessEqual: plan.OpGreaterEqual, plan.OpGreaterEqual: plan.OpLessEqual,
}

func (s *signer) sign(e plan.Expr) signature {
	signed, known := s.known[e]
	if known {
		return signed
	}
	signed = s.all.unique()
	switch e := e.(type) {
	case *plan.Literal:
		signed = s.all.of("literal", &e.Value, s.signType(&e.Result))
	case *plan.Call:
		if e.Varies == plan.Pure {
			signed = s.signCall(e)
		}
	case *plan.Aggregate:
		signed = s.all.of("aggregate", e.Name, e.Form, s.signEach(e.Args))
	}
	s.known[e] = signed
	return signed
}

func (s *signer) signType(t *value.Type) signature {
	if t.Members != nil {
		return s.all.of(fmt.Sprintf("%#v", *t))
	}
	return s.all.of("type", int(t.Kind), t.Size, strconv.FormatBool(t.Unsigned), int(t.Length), t.Scale, string(t.Layout), string(t.Collation))
}

func (s *signer) signEach(exprs []plan.Expr) []signature {
	signed := make([]signature, len(exprs))
	for i, e := range exprs {
		signed[i] = s.sign(e)
	}
	return signed
}

func (s *signer) signCall(call *plan.Call) signature {
	name, args := call.Name, s.signEach(call.Args)
	_, compares := mirrored[name]
	if compares || name == plan.OpIn {
		// The call says which collation counts, so that of the connection, which a constant has, does not.
		for i, arg := range call.Args {
			if literal, ok := arg.(*plan.Literal); ok && call.Collation != "" {
				args[i] = s.all.of("compared", &literal.Value)
			}
		}
	}
	switch {
	case compares && args[0] > args[1]:
		name, args = mirrored[name], []signature{args[1], args[0]}
	case name == plan.OpIn:
		slices.Sort(args[1:])
	case name == plan.OpAnd || name == plan.OpOr || (name == "+" || name == "*") && len(args) == 2:
		slices.Sort(args)
	case !compares:
		return s.all.of(name, call.Form, call.Result, call.Collation, s.settingsOf(call), args)
	}
	return s.all.of(name, call.Result, call.Collation, args)
}

// settingsOf returns what a kernel may take from its session. A form says all by itself.
func (s *signer) settingsOf(call *plan.Call) string {
	if call.Form != "" {
		return ""
	}
	settings := fmt.Sprint(s.builtins.DivPrecision)
	if slices.ContainsFunc(append(slices.Clone(call.Args), call), func(e plan.Expr) bool { return !e.Type().IsNumber() }) {
		if offset, fixed := calendar.FixedOffset(s.builtins.Zone); fixed {
			return fmt.Sprint(settings, " ", offset)
		}
		return settings + " " + s.builtins.Zone.String()
	}
	return settings
}

// signNode signs a plan by its structure. One that cannot be read again with the same result is like no other.
func (s *signer) signNode(node plan.Node) signature {
	var inputs []signature
	for _, input := range plan.Inputs(node) {
		inputs = append(inputs, s.signNode(input))
	}
	var detail strings.Builder
	switch n := node.(type) {
	case *plan.Scan:
		if stored, ok := n.Source.(*plan.Stored); ok {
			fmt.Fprint(&detail, stored.Table, n.Fields)
		} else {
			fmt.Fprintf(&detail, "%p", n)
		}
	case *plan.Join:
		fmt.Fprint(&detail, n.Kind, n.Lateral)
	case *plan.Group:
		fmt.Fprint(&detail, len(n.Keys), n.Sets)
	case *plan.Filter, *plan.Project, *plan.Union, *plan.Distinct:
	default:
		fmt.Fprintf(&detail, "%p", n)
	}
	signed := s.all.of(fmt.Sprintf("%T", node), detail.String(), inputs, s.signEach(plan.Expressions(node)))
	for i, column := range node.Output() {
		s.known[column] = s.all.of("column", signed, i)
	}
	// Only their places in a join's output tell the sides of a self-join apart.
	if join, ok := node.(*plan.Join); ok && join.On != nil {
		on := &signer{s.all, map[plan.Expr]signature{}, s.builtins}
		for _, column := range node.Output() {
			on.known[column] = s.known[column]
		}
		signed = s.all.of(signed, on.sign(join.On))
	}
	return signed
}

// classes joins the columns that equalities make interchangeable.
type classes map[signature]signature

func (c classes) find(column signature) signature {
	if next, ok := c[column]; ok {
		return c.find(next)
	}
	return column
}

// equated returns the sides of an equality of two columns that then hold the very same value.
func (s *signer) equated(predicate plan.Expr) (l, r signature, ok bool) {
	call := callNamed(predicate, plan.OpEqual)
	if call == nil {
		return 0, 0, false
	}
	for _, side := range call.Args {
		_, isColumn := side.(*plan.Column)
		if t := side.Type(); !isColumn || t.IsFloat() || t.IsText() || !t.Equal(call.Args[0].Type()) {
			return 0, 0, false
		}
	}
	return s.sign(call.Args[0]), s.sign(call.Args[1]), true
}

// facts are predicates that hold in every row.
type facts struct {
	holding map[signature]bool
	classes classes
}

func (s *signer) factsOf(predicates []plan.Expr) facts {
	f := facts{map[signature]bool{}, classes{}}
	for _, predicate := range predicates {
		f.holding[s.sign(predicate)] = true
		if l, r, ok := s.equated(predicate); ok && f.classes.find(l) != f.classes.find(r) {
			f.classes[f.classes.find(l)] = f.classes.find(r)
		}
	}
	return f
}

// imply reports whether a predicate, which s signs, holds too.
func (f facts) imply(s *signer, predicate plan.Expr) bool {
	l, r, equates := s.equated(predicate)
	return f.holding[s.sign(predicate)] || equates && l != r && f.classes.find(l) == f.classes.find(r)
}

// given returns a signer that does not tell the columns of a class apart.
func (s *signer) given(f facts) *signer {
	known := maps.Clone(s.known)
	for e, signed := range known {
		if _, isColumn := e.(*plan.Column); isColumn {
			known[e] = f.classes.find(signed)
		} else {
			delete(known, e)
		}
	}
	return &signer{s.all, known, s.builtins}
}
