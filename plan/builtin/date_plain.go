package builtin

import (
	"regexp"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// yearFirst matches the dates that can be read in one way only. MySQL would take 01/02/23 for a day of 2001.
const yearFirst = `^ *([0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}([ T].*)?|[0-9]{8}(T?[0-9]{6}([.][0-9]+)?)? *)\z`

var yearFirstPattern = regexp.MustCompile(yearFirst)

func unclearDate(subject, text string) error {
	return sqlerr.New(sqlerr.WrongTemporal, "%s must hold dates that start with the year, such as '2023-12-31', not '%s'; STR_TO_DATE reads others",
		subject, value.Excerpt(value.OfText(text), value.LongText))
}

// Unambiguous converts a column as Assign does, but takes a text for a date only if it starts with a year of four digits.
func (c *Context) Unambiguous(e plan.Expr, to value.Type, function, column string) (plan.Expr, error) {
	if e.Type().IsString() && to.HasDate() {
		b := c.builder("year_first")
		text := asText(b, e)
		checked := b.scalar(spec{result: text.Type(), kernel: func(args []value.Value) (value.Value, error) {
			if !yearFirstPattern.MatchString(args[0].Text) {
				return value.NullValue, unclearDate(function+": column "+column, args[0].Text)
			}
			return args[0], nil
		}}, text)
		if e = guarded(checked, form("regexp_matches($1, '%s')", yearFirst), "$1"); b.err != nil {
			return nil, b.err
		}
	}
	return c.Assign(e, to, column, false)
}
