//go:build services

package fuzz

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/server/client"
	"bourse/sqlerr"
)

// rule is one difference that docs/compatibility.md states. It is never widened to let a fault pass.
type rule struct {
	name    string
	applies func(*servers, outcome) bool
	// spreads says that whatever is computed from such a value differs too, in the same rows.
	spreads bool
}

var rules = []rule{
	{"a DECIMAL holds 38 digits", (*servers).needsMoreDigits, false},
	{"an operand that fails is computed, or is not", (*servers).skipsFailure, false},
	{"a number has its type's scale", (*servers).padsChoice, false},
	{"there are no zero dates", (*servers).readsZeroDate, true},
	{"a DOUBLE beyond BIGINT is clamped", (*servers).clampsDouble, true},
	{"GREATEST and LEAST of a date and what is none", (*servers).ranksNonDate, true},
	{"latin1 is compared with any text", (*servers).widensLatin1, false},
	{"a constant that is no date is refused", (*servers).refusesNonDate, false},
	{"a TIME has no negative zero", (*servers).dropsSign, true},
	{"JSON is compared as JSON, and holds a date as a string", (*servers).comparesJSON, true},
	{"the type of an expression of NULL", (*servers).typesNull, false},
	{"a label keeps every character", (*servers).keepsLabel, false},
}

// stated returns the name of the rule that accounts for all of a difference, if one does.
func (s *servers) stated(o outcome) string {
	for _, r := range rules {
		if r.applies(s, o) {
			return r.name
		}
	}
	for _, operand := range s.operands(o) {
		rows := operand.differingRows()
		if o.fault() != "value" || slices.ContainsFunc(o.differingRows(), func(row int) bool { return !slices.Contains(rows, row) }) {
			continue
		}
		for _, r := range rules {
			if r.spreads && r.applies(s, operand) {
				return r.name
			}
		}
	}
	return ""
}

// eachDifference reports whether only values differ, and holds is true of each row in which they do.
func (o outcome) eachDifference(holds func(row int) bool) bool {
	return o.fault() == "value" && len(o.mysql.Rows) == len(o.bourse.Rows) &&
		!slices.ContainsFunc(o.differingRows(), func(row int) bool { return !holds(row) })
}

// someOperand asks MySQL in which rows test, with an operand for its @, is true of one of o's operands.
func (s *servers) someOperand(o outcome, test string) map[int]bool {
	rows := map[int]bool{}
	if o.from == "" {
		return rows
	}
	for _, e := range o.inner() {
		if e.String() == o.String() {
			continue
		}
		for row, cells := range s.ask(s.mysql, o.of(word(strings.ReplaceAll(test, "@", e.String())))).Rows {
			rows[row] = rows[row] || cells[0].Text == "1"
		}
	}
	return rows
}

func (a answer) someCell(holds func(client.Column, client.Cell) bool) bool {
	return slices.ContainsFunc(a.Rows, func(row []client.Cell) bool { return holds(a.Columns[0], row[0]) })
}

func isValue(_ client.Column, cell client.Cell) bool { return !cell.Null }

func scaleOf(c client.Column) (scale int, isDecimal bool) {
	_, err := fmt.Sscanf(family(c.Type), "DECIMAL(*,%d)", &scale)
	return scale, err == nil
}

// quotientScale is the most digits after the point that a quotient hands on.
const quotientScale = 18

// needsMoreDigits wants a value of MySQL's that has them.
func (s *servers) needsMoreDigits(o outcome) bool {
	return o.bourse.code() == sqlerr.OutOfRange && o.from != "" && slices.ContainsFunc(append(s.operands(o), o), func(e outcome) bool {
		return e.mysql.someCell(func(c client.Column, cell client.Cell) bool {
			scale, isDecimal := scaleOf(c)
			whole, _, _ := strings.Cut(strings.TrimLeft(cell.Text, "-0"), ".")
			if e.mentions(" / ") && e.String() != o.String() {
				scale = max(scale, quotientScale)
			}
			return isDecimal && len(whole)+scale > value.MaxPrecision
		})
	})
}

// skipsFailure wants an operand that by itself fails on both servers, as the query does on one. A branch of a choice
// that is not taken must not fail.
func (s *servers) skipsFailure(o outcome) bool {
	if o.bourse.code() == sqlerr.InvalidJSONArgument && o.mysql.refusal == nil && o.from != "" && !o.mysql.someCell(isValue) {
		// The operand that fails is a text, as it is read as JSON.
		return slices.ContainsFunc(o.inner(), func(e *node) bool {
			return s.ask(s.mysql, o.of(phrase("JSON_DEPTH(@)", e))).code() == sqlerr.InvalidJSONArgument
		})
	}
	return o.mysql.code() != o.bourse.code() && slices.ContainsFunc(s.operands(o), func(e outcome) bool {
		code := e.mysql.code()
		return code == e.bourse.code() && slices.Contains(failuresOfValues, code) &&
			(code == o.mysql.code() || code == o.bourse.code() && !choice.MatchString(o.String()))
	})
}

var (
	failuresOfValues = []sqlerr.Code{sqlerr.OutOfRange, sqlerr.InvalidJSONArgument}
	choice           = regexp.MustCompile(`^(IF\(|CASE |COALESCE\(|IFNULL\()`)
)

// padsChoice wants the difference to be only zeros after the point, or to go once a choice is cast to its own scale.
func (s *servers) padsChoice(o outcome) bool {
	if o.from == "" {
		return (o.mentions("IF(") || o.mentions("CASE ")) && slices.Equal(o.mysql.families(), o.bourse.families()) && o.eachDifference(func(row int) bool {
			for i, c := range o.mysql.Columns {
				want, got := o.mysql.Rows[row][i], o.bourse.Rows[row][i]
				if _, isDecimal := scaleOf(c); !sameCell(want, got, c.Type) && (!isDecimal || withoutZeros(want) != withoutZeros(got)) {
					return false
				}
			}
			return true
		})
	}
	padded := o.node
	for _, e := range append([]outcome{o}, s.operands(o)...) {
		if scale, varies := e.varyingScale(o.mentions(" / ")); varies {
			padded = padded.replaced(e.String(), phrase(fmt.Sprintf("CAST(@ AS DECIMAL(65,%d))", scale), e.node))
		}
	}
	if o.fault() != "value" || padded.String() == o.String() {
		return false
	}
	o.mysql = s.ask(s.mysql, o.of(padded))
	return o.fault() == "label"
}

var dividendOfVaryingScale = regexp.MustCompile(`^(GREATEST|LEAST|UNIX_TIMESTAMP)\(`)

// varyingScale returns the scale of o's type, if MySQL's values of it may have another.
func (o outcome) varyingScale(divided bool) (scale int, varies bool) {
	if o.mysql.refusal != nil {
		return 0, false
	}
	if scale, isDecimal := scaleOf(o.mysql.Columns[0]); isDecimal {
		return scale, choice.MatchString(o.String()) || divided && dividendOfVaryingScale.MatchString(o.String())
	}
	_, err := fmt.Sscanf(strings.TrimPrefix(o.mysql.families()[0], "DATE"), "TIME(%d)", &scale)
	return scale, divided && err == nil
}

// readsZeroDate wants NULL from Bourse, in rows where MySQL reads an operand as a date with a zero month or day.
func (s *servers) readsZeroDate(o outcome) bool {
	if !o.eachDifference(func(row int) bool { return o.bourse.Rows[row][0].Null }) {
		return false
	}
	zero := s.someOperand(o, "MONTH(@) = 0 OR DAY(@) = 0")
	return o.eachDifference(func(row int) bool { return zero[row] || strings.HasPrefix(o.mysql.Rows[row][0].Text, "0000-00-00") })
}

// clampsDouble wants such an operand, of an expression that is no DOUBLE itself.
func (s *servers) clampsDouble(o outcome) bool {
	if o.bourse.refusal != nil || o.bourse.families()[0] == "float" || o.bourse.families()[0] == "integer" && !readsInteger.MatchString(o.String()) {
		return false
	}
	huge := map[int]bool{}
	for _, e := range s.operands(o) {
		if e.mysql.refusal == nil && e.mysql.families()[0] == "float" {
			for row, cells := range e.mysql.Rows {
				if number, _ := value.ParseDouble(cells[0].Text); max(number, -number) >= 1<<63 {
					huge[row] = true
				}
			}
		}
	}
	return len(huge) > 0 && o.mysql.code() == sqlerr.OutOfRange && strings.HasPrefix(o.mysql.refusal.Message, "BIGINT") ||
		o.eachDifference(func(row int) bool { return huge[row] })
}

var readsInteger = regexp.MustCompile(`SIGNED\)|[&|^~]|<<|>>|BIT_COUNT`)

// ranksNonDate wants NULL from Bourse, in rows where an operand is no date.
func (s *servers) ranksNonDate(o outcome) bool {
	if !strings.HasPrefix(o.String(), "GREATEST(") && !strings.HasPrefix(o.String(), "LEAST(") || o.fault() != "value" || o.bourse.families()[0] != "text" {
		return false
	}
	dateless := s.someOperand(o, "@ IS NOT NULL AND TO_DAYS(CONCAT(@)) IS NULL")
	return o.eachDifference(func(row int) bool { return o.bourse.Rows[row][0].Null && dateless[row] })
}

// widensLatin1 wants MySQL to refuse a character that latin1 lacks.
func (s *servers) widensLatin1(o outcome) bool {
	return o.bourse.refusal == nil && o.mysql.refusal != nil && o.mentions("slat") &&
		(o.mysql.code() == sqlerr.CannotConvertString || strings.Contains(o.mysql.refusal.Message, "Illegal mix") && strings.ContainsAny(o.String(), "日😀Ωİǆ"))
}

// refusesNonDate wants IN, BETWEEN or CASE, and a constant that MySQL too refuses to compare with a date by =.
func (s *servers) refusesNonDate(o outcome) bool {
	return o.bourse.code() == sqlerr.WrongLiteral && o.mysql.refusal == nil && (o.mentions(" IN (") || o.mentions(" BETWEEN ") || o.mentions("CASE ")) &&
		slices.ContainsFunc(o.inner(), func(e *node) bool {
			return o.from != "" && s.ask(s.mysql, o.of(phrase("CURDATE() = @", e))).code() == sqlerr.WrongLiteral
		})
}

// dropsSign wants the minus of -00:00:00 to be all that differs.
func (s *servers) dropsSign(o outcome) bool {
	return o.from != "" && o.eachDifference(func(row int) bool {
		got := o.bourse.Rows[row][0].Text
		return o.mysql.Rows[row][0].Text == "-"+got && strings.HasPrefix(got, "00:00:00") && strings.Trim(got, "0:.") == ""
	})
}

// comparesJSON wants a predicate on JSON that is BETWEEN, or that has a date or a time for another operand.
func (s *servers) comparesJSON(o outcome) bool {
	if o.from == "" || o.fault() != "value" || !strings.HasPrefix(o.String(), "(") {
		return false
	}
	var kinds []kind
	for _, e := range o.operands() {
		kinds = append(kinds, e.kind)
	}
	return slices.Contains(kinds, document) &&
		(o.mentions(" BETWEEN ") || slices.Contains(kinds, date) || slices.Contains(kinds, datetime) || slices.Contains(kinds, clock))
}

// typesNull wants the literal, and no other value than NULL.
func (s *servers) typesNull(o outcome) bool {
	return o.fault() == "type" && o.from != "" && slices.ContainsFunc(o.inner(), func(e *node) bool { return e.String() == "NULL" }) &&
		!o.mysql.someCell(isValue)
}

// keepsLabel wants MySQL's ? for a character of four bytes.
func (s *servers) keepsLabel(o outcome) bool {
	return o.fault() == "label" && slices.EqualFunc(o.mysql.labels(), o.bourse.labels(), func(want, got string) bool {
		const cutAt = 250 // Both cut a label at about this many bytes.
		narrowed := strings.ReplaceAll(got, "😀", "?")
		return want == narrowed || len(got) > cutAt && narrowed != got && strings.HasPrefix(want, narrowed)
	})
}
