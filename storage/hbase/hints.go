package hbase

import (
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/collation"
	"bourse/plan/value"
)

// mirrored gives the comparison that holds when its sides change places.
var mirrored = map[string]string{
	plan.OpEqual: plan.OpEqual, plan.OpNullSafe: plan.OpNullSafe, plan.OpNotEqual: plan.OpNotEqual,
	plan.OpLess: plan.OpGreater, plan.OpLessEqual: plan.OpGreaterEqual,
	plan.OpGreater: plan.OpLess, plan.OpGreaterEqual: plan.OpLessEqual,
}

// opNotNull is IS NOT NULL.
const opNotNull = "notnull"

// condition is as much of a predicate as pushdown understands: it is true wherever the predicate is.
type condition struct {
	// op is plan.OpAnd or plan.OpOr, of terms. Any other tests a field: against constant, if it takes one. For
	// plan.OpLike that is what the field starts with.
	op        string
	terms     []condition
	field     int
	constant  *plan.Literal
	collation collation.Name
}

var always, never = condition{op: plan.OpAnd}, condition{op: plan.OpOr}

// hintReader turns a scan's predicates into conditions.
type hintReader struct{ scan *plan.Scan }

func (h hintReader) each(op string, predicates []plan.Expr, read func(plan.Expr) condition) condition {
	terms := make([]condition, len(predicates))
	for i, predicate := range predicates {
		terms[i] = read(predicate)
	}
	return condition{op: op, terms: terms}
}

func (h hintReader) read(predicate plan.Expr) condition {
	call, ok := predicate.(*plan.Call)
	switch {
	case !ok:
		return always
	case call.Name == plan.OpAnd || call.Name == plan.OpOr:
		return h.each(call.Name, call.Args, h.read)
	case call.Name == plan.OpIn && len(call.Args) > 1:
		return h.each(plan.OpOr, call.Args[1:], func(item plan.Expr) condition { return h.compare(call, call.Args[0], plan.OpEqual, item) })
	case call.Name == plan.OpLike:
		return h.like(call)
	case call.Name == plan.OpIsNull:
		return h.test(call.Args[0], condition{op: plan.OpIsNull})
	case call.Name == plan.OpNot:
		if negated, ok := call.Args[0].(*plan.Call); ok && negated.Name == plan.OpIsNull {
			return h.test(negated.Args[0], condition{op: opNotNull})
		}
		return always
	case mirrored[call.Name] == "" || len(call.Args) != 2:
		return always
	case constantOf(call.Args[0]) != nil:
		return h.compare(call, call.Args[1], mirrored[call.Name], call.Args[0])
	default:
		return h.compare(call, call.Args[0], call.Name, call.Args[1])
	}
}

// constantOf returns the value of what is the same for every row, such as NOW() - INTERVAL 7 DAY, or nil.
func constantOf(e plan.Expr) *plan.Literal {
	if literal, ok := e.(*plan.Literal); ok {
		return literal
	}
	if v, ok, err := builtin.Fold(e); ok && err == nil {
		return plan.NewLiteral(v, e.Type())
	}
	return nil
}

// compare reads "subject op other", which is part of call.
func (h hintReader) compare(call *plan.Call, subject plan.Expr, op string, other plan.Expr) condition {
	constant := constantOf(other)
	switch {
	case constant == nil:
		return always
	case constant.Value.Null && op == plan.OpNullSafe:
		return h.test(subject, condition{op: plan.OpIsNull})
	case constant.Value.Null:
		return never
	case op == plan.OpNullSafe:
		op = plan.OpEqual
	}
	return h.test(withoutWidening(subject, constant), condition{op: op, constant: constant, collation: call.Collation})
}

func (h hintReader) like(call *plan.Call) condition {
	pattern, escape := constantOf(call.Args[1]), constantOf(call.Args[2])
	if pattern == nil || escape == nil || pattern.Value.Null {
		return always
	}
	prefix := likePrefix(pattern, escape.Value.Text)
	if prefix == "" {
		return always
	}
	start := plan.NewLiteral(value.OfText(prefix), pattern.Result)
	return h.test(withoutWidening(call.Args[0], start), condition{op: plan.OpLike, constant: start, collation: call.Collation})
}

func likePrefix(pattern *plan.Literal, escapeText string) string {
	text, escape := pattern.Value.Text, collation.NoEscape
	if escapeText != "" {
		escape, _ = utf8.DecodeRuneInString(escapeText)
	}
	if pattern.Result.Kind != value.Binary {
		return collation.Bytes.Pattern(text, escape).Prefix()
	}
	var prefix strings.Builder
	for _, b := range []byte(text) {
		if b == '%' || b == '_' || rune(b) == escape {
			break
		}
		prefix.WriteByte(b)
	}
	return prefix.String()
}

// test returns c as a test of subject, if that is a column.
func (h hintReader) test(subject plan.Expr, c condition) condition {
	var ok bool
	if c.field, ok = h.fieldOf(subject); !ok {
		return always
	}
	return c
}

func (h hintReader) fieldOf(e plan.Expr) (int, bool) {
	column, _ := e.(*plan.Column)
	if i := slices.Index(h.scan.Columns, column); i >= 0 {
		return h.scan.Fields[i], true
	}
	return 0, false
}
