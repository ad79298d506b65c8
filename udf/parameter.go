package udf

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
)

// ParameterKind is what a parameter takes.
type ParameterKind uint8

// The kinds of parameter. A number or a truth value may also be written as text, as some drivers send it.
const (
	TextParameter ParameterKind = iota
	NumberParameter
	IntegerParameter
	BoolParameter
	TableParameter
	// ColumnParameter is a column's name, quoted or bare, or several in one text with commas between.
	ColumnParameter
)

func (k ParameterKind) String() string {
	return [...]string{
		TextParameter: "text", NumberParameter: "number", IntegerParameter: "integer", BoolParameter: "boolean",
		TableParameter: "table", ColumnParameter: "column",
	}[k]
}

// Parameter declares one argument of a table function.
type Parameter struct {
	// Name is in lower case.
	Name    string
	Kind    ParameterKind
	Summary string
	// Synonyms are other names for it, in lower case.
	Synonyms []string
	// Required parameters must be given, and not as NULL.
	Required bool
	// NotNull refuses NULL, which otherwise means the same as leaving the argument out.
	NotNull bool
	// Default is written as a user would write it, without quotes. Empty means that there is none. A table's is
	// database.table.
	Default string
	// Takes, if set, says what is allowed in place of the words that Kind and Range give.
	Takes string
	// Range bounds a number or an integer.
	Range Range
	// Choices, in lower case, are all that a text may be. They match in any letter case.
	Choices []string
	// Spellings give the choice that each other word stands for. A hyphen or a space may be written for an underscore.
	Spellings map[string]string
	// Unsupported are choices that are refused as not built, rather than as mistakes.
	Unsupported []string
}

// Range is the numbers from Min to Max. The zero Range holds every finite number.
type Range struct {
	Min, Max float64
	// AboveMin leaves Min itself out.
	AboveMin bool
}

func (r Range) holds(x float64) bool {
	if r == (Range{}) {
		return math.Abs(x) <= math.MaxFloat64
	}
	return x <= r.Max && (x > r.Min || x == r.Min && !r.AboveMin)
}

func (r Range) describe(noun string) string {
	low, high := strconv.FormatFloat(r.Min, 'f', -1, 64), strconv.FormatFloat(r.Max, 'f', -1, 64)
	switch {
	case r == Range{}:
		return noun
	case r.AboveMin:
		return fmt.Sprintf("%s above %s and at most %s", noun, low, high)
	default:
		return fmt.Sprintf("%s from %s to %s", noun, low, high)
	}
}

// Allowed says in words what the parameter takes.
func (p *Parameter) Allowed() string {
	switch {
	case p.Takes != "":
		return p.Takes
	case p.Kind == NumberParameter:
		return p.Range.describe("a number")
	case p.Kind == IntegerParameter:
		return p.Range.describe("a whole number")
	case p.Kind == BoolParameter:
		return "TRUE or FALSE"
	case p.Kind == TableParameter:
		return "a table, written TABLE name"
	case p.Kind == ColumnParameter:
		return "the name of a column"
	case len(p.Choices) > 0:
		return "one of '" + strings.Join(p.Choices, "', '") + "'"
	default:
		return "a text"
	}
}

func (p *Parameter) refusesNull() bool { return p.Required || p.NotNull }

func (p *Parameter) refuse(given string) error {
	return sqlerr.New(sqlerr.WrongArguments, "%s must be %s, not %s", p.Name, p.Allowed(), given)
}

// accept checks a constant that is not NULL, and returns it in the field of Value that suits the parameter's kind.
func (p *Parameter) accept(given value.Typed) (value.Value, error) {
	var accepted value.Value
	var ok bool
	switch p.Kind {
	case NumberParameter:
		accepted, ok = p.number(given)
	case IntegerParameter:
		accepted, ok = p.integer(given)
	case BoolParameter:
		truth, err := strconv.ParseBool(value.Format(given.Value, given.Type))
		accepted, ok = value.OfBool(truth), err == nil
	case TextParameter, ColumnParameter:
		accepted, ok = p.text(given)
		if slices.Contains(p.Unsupported, accepted.Text) {
			return accepted, sqlerr.Unsupported("%s '%s'; it must be %s", p.Name, accepted.Text, p.Allowed())
		}
	}
	if !ok {
		return accepted, p.refuse(quote(given))
	}
	return accepted, nil
}

func (p *Parameter) number(given value.Typed) (value.Value, bool) {
	if !given.Type.IsNumber() && (!given.Type.IsString() || strings.TrimSpace(given.Value.Text) == "") {
		return value.NullValue, false
	}
	number, loss := value.Convert(given.Value, given.Type, value.DoubleType)
	return number, (given.Type.IsNumber() || loss == value.None) && p.Range.holds(number.Float)
}

func (p *Parameter) integer(given value.Typed) (value.Value, bool) {
	number, ok := p.number(given)
	if !ok || number.Float != math.Trunc(number.Float) {
		return value.NullValue, false
	}
	integer, loss := value.Convert(given.Value, given.Type, value.BigInt)
	return integer, loss == value.None
}

func (p *Parameter) text(given value.Typed) (value.Value, bool) {
	if len(p.Choices) == 0 {
		return given.Value, given.Type.IsString()
	}
	choice := strings.ToLower(given.Value.Text)
	if p.Spellings != nil && !slices.Contains(p.Choices, choice) {
		choice = strings.Join(strings.Fields(strings.ReplaceAll(choice, "-", " ")), "_")
		choice = cmp.Or(p.Spellings[choice], choice)
	}
	return value.OfText(choice), slices.Contains(p.Choices, choice)
}

// quote spells a value for an error message.
func quote(v value.Typed) string {
	switch {
	case v.Value.Null:
		return "NULL"
	case v.Type.IsNumber():
		return value.Format(v.Value, v.Type)
	default:
		return "'" + value.Excerpt(v.Value, v.Type) + "'"
	}
}
