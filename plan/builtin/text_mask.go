package builtin

import (
	"strings"
	"unicode/utf8"

	"bourse/plan"
	"bourse/plan/texts"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// maskRule says whether to hide the character at a position of a text of some length, given the call's counts.
type maskRule func(position, length int64, counts []int64) bool

// masking is a function of a text, then counts, and then the characters that stand for those hidden.
type masking struct {
	// counts has the defaults, and required says how many must be given all the same.
	counts   []int64
	required int
	disguise texts.Disguise
	// byClass takes a character for each class, as Hive does, rather than one for all, as MySQL does.
	byClass bool
	hides   maskRule
}

func init() {
	byClass := func(name string, hides maskRule, counts ...int64) {
		masking{counts: counts, disguise: texts.Disguise{Upper: "X", Lower: "x", Digit: "n"}, byClass: true, hides: hides}.define(name)
	}
	byClass("mask", func(_, _ int64, _ []int64) bool { return true })
	byClass("mask_first_n", func(at, _ int64, n []int64) bool { return at < n[0] }, 4)
	byClass("mask_last_n", func(at, length int64, n []int64) bool { return at >= length-n[0] }, 4)
	byClass("mask_show_first_n", func(at, _ int64, n []int64) bool { return at >= n[0] }, 4)
	byClass("mask_show_last_n", func(at, length int64, n []int64) bool { return at < length-n[0] }, 4)

	margins := func(name string, inner bool) {
		masking{counts: []int64{0, 0}, required: 2, disguise: texts.Uniform("X"), hides: func(at, length int64, n []int64) bool {
			return inner == (at >= n[0] && at < length-n[1])
		}}.define(name)
	}
	margins("mask_inner", true)
	margins("mask_outer", false)

	// What is too short to be such a number is hidden whole.
	number := func(name, mask string, shortest, first, last int64) {
		masking{disguise: texts.Disguise{Upper: mask, Lower: mask, Digit: mask}, hides: func(at, length int64, _ []int64) bool {
			return length < shortest || at >= first && at < length-last
		}}.define(name)
	}
	number("mask_pan", "X", 14, 0, 4)
	number("mask_pan_relaxed", "X", 14, 6, 4)
	number("mask_ssn", "*", 9, 0, 4)
	number("mask_iban", "*", 13, 2, 0)

	define("mask_hash", 1, 1, func(b *builder) plan.Expr {
		b.args = []plan.Expr{b.args[0], plan.Integer(256)}
		return buildSHA2(b)
	})
}

func (m masking) define(name string) {
	characters := 1
	if m.byClass {
		characters = 4
	}
	define(name, 1+m.required, 1+len(m.counts)+characters, func(b *builder) plan.Expr {
		args := make([]plan.Expr, len(b.args))
		for i, arg := range b.args {
			if i > 0 && i <= len(m.counts) {
				args[i] = asInt(b, arg)
			} else {
				args[i] = asText(b, arg)
			}
		}
		return b.scalar(spec{result: b.stringType(textLengthOf(args[0]), args[0]), kernel: func(args []value.Value) (value.Value, error) {
			return m.apply(name, args)
		}}, args...)
	})
}

func (m masking) apply(name string, args []value.Value) (value.Value, error) {
	counts, d := append([]int64{}, m.counts...), m.disguise
	classes := []*string{&d.Upper, &d.Lower, &d.Digit, &d.Other}
	for i, arg := range args[1:] {
		switch {
		case i < len(counts) && arg.Int < 0:
			return value.NullValue, sqlerr.New(sqlerr.WrongArguments, "%s takes no negative count", strings.ToUpper(name))
		case i < len(counts):
			counts[i] = arg.Int
		case utf8.RuneCountInString(arg.Text) != 1:
			return value.NullValue, sqlerr.New(sqlerr.WrongArguments, "%s takes a mask of one character", strings.ToUpper(name))
		case m.byClass:
			*classes[i-len(counts)] = arg.Text
		case d.Other != "":
			d = texts.Uniform(arg.Text)
		default:
			d = texts.Disguise{Upper: arg.Text, Lower: arg.Text, Digit: arg.Text}
		}
	}
	length := int64(utf8.RuneCountInString(args[0].Text))
	return value.OfText(d.Apply(args[0].Text, func(position int64) bool { return m.hides(position, length, counts) })), nil
}
