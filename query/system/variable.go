package system

import (
	"math"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
)

// variable describes a system variable.
type variable struct {
	name    string
	typ     value.Type
	initial value.Value
	// parse checks an assigned value and returns it in its one spelling.
	parse func(name string, v value.Typed) (value.Value, error)
	// only is the one scope that the variable has, or Default if it has both.
	only   Scope
	access access
	// isSwitch makes SHOW VARIABLES say ON or OFF.
	isSwitch bool
}

// access says who may set a variable.
type access uint8

const (
	anyone access = iota
	nobody
	// unchanging variables may be set only to the value that they have, since we would not act on another.
	unchanging
	// inherited variables are read-only in a session.
	inherited
)

func (v variable) global() variable       { v.only = GlobalScope; return v }
func (v variable) session() variable      { v.only = SessionScope; return v }
func (v variable) with(a access) variable { v.access = a; return v }

// show returns a value as SHOW VARIABLES lists it.
func (v variable) show(of value.Value) string {
	switch {
	case of.Null:
		return ""
	case v.isSwitch:
		return onOff[of.Int]
	default:
		return value.Format(of, v.typ)
	}
}

var (
	onOff        = []string{"OFF", "ON"}
	variableText = value.VarChar(21845)
)

const unlimited = math.MaxUint64

func boolean(name string, initial bool) variable {
	parse := func(name string, v value.Typed) (value.Value, error) {
		i, err := choose(name, v, onOff)
		return value.OfInt(int64(i)), err
	}
	return variable{name: name, typ: value.BigInt, initial: value.OfBool(initial), parse: parse, isSwitch: true}
}

// integer is a variable that, as in MySQL, moves a value outside its range to the nearer end.
func integer(name string, initial, least, most uint64) variable {
	parse := func(name string, v value.Typed) (value.Value, error) {
		switch {
		case v.Value.Null || !isInteger(v.Type):
			return value.Value{}, wrongType(name)
		case v.Value.Int < 0 && !v.Type.Unsigned:
			return value.OfInt(int64(least)), nil
		default:
			return value.OfInt(int64(min(max(uint64(v.Value.Int), least), most))), nil
		}
	}
	return variable{name: name, typ: value.BigUnsigned, initial: value.OfInt(int64(initial)), parse: parse}
}

func double(name string, initial float64) variable {
	return variable{name: name, typ: value.DoubleType, initial: value.OfFloat(initial), parse: parseDouble}
}

func parseDouble(name string, v value.Typed) (value.Value, error) {
	if v.Value.Null || !v.Type.IsNumber() {
		return value.Value{}, wrongType(name)
	}
	converted, _ := value.Convert(v.Value, v.Type, value.DoubleType)
	return value.OfFloat(max(converted.Float, 0)), nil
}

func choice(name, initial string, choices ...string) variable {
	return parsed(name, initial, func(name string, v value.Typed) (value.Value, error) {
		i, err := choose(name, v, choices)
		return value.OfText(choices[i]), err
	})
}

func freeText(name, initial string) variable { return parsed(name, initial, parseText) }

func parsed(name, initial string, parse func(string, value.Typed) (value.Value, error)) variable {
	return variable{name: name, typ: variableText, initial: value.OfText(initial), parse: parse}
}

// fact is a global text that cannot be set.
func fact(name, text string) variable { return freeText(name, text).global().with(nobody) }

func (v variable) initiallyNull() variable { v.initial = value.NullValue; return v }

func parseText(name string, v value.Typed) (value.Value, error) {
	switch {
	case v.Value.Null:
		return value.Value{}, wrongValue(name, v)
	case !v.Type.IsString():
		return value.Value{}, wrongType(name)
	default:
		return value.OfText(strings.ToValidUTF8(v.Value.Text, "?")), nil
	}
}

// choose returns the position of a choice that is given by name or by position.
func choose(name string, v value.Typed, choices []string) (int, error) {
	i := -1
	switch {
	case v.Value.Null:
	case v.Type.IsString():
		i = slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, v.Value.Text) })
	case !isInteger(v.Type):
		return 0, wrongType(name)
	case uint64(v.Value.Int) < uint64(len(choices)):
		i = int(v.Value.Int)
	}
	if i < 0 {
		return 0, wrongValue(name, v)
	}
	return i, nil
}

func isInteger(t value.Type) bool { return t.Kind == value.Int || t.Kind == value.Bool }

func typedText(text string) value.Typed {
	return value.Typed{Value: value.OfText(text), Type: variableText}
}

func wrongValue(name string, v value.Typed) error {
	text := "NULL"
	if !v.Value.Null {
		text = value.Excerpt(v.Value, v.Type)
	}
	return sqlerr.New(sqlerr.WrongVariableValue, "Variable '%s' can't be set to the value of '%s'", name, text)
}

func wrongType(name string) error {
	return sqlerr.New(sqlerr.WrongVariableType, "Incorrect argument type to variable '%s'", name)
}
