package bind

import (
	"regexp"

	"bourse/plan/calendar"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

var noLength = regexp.MustCompile(`^\s*0+\s*[a-z]*\s*$`)

// watermarkDelay returns microseconds, or nil if none is written.
func (b *Binder) watermarkDelay(written syntax.Expr) *int64 {
	if written == nil {
		return nil
	}
	text := b.argumentValue(written, "WATERMARK").Value.Text
	delay, ok := calendar.ParseBuckets(text)
	if !ok && !noLength.MatchString(text) || delay.Width.Months != 0 {
		fail(sqlerr.WrongArguments, "The watermark must be a fixed length of time such as '0s', '5s' or '1h', not '%.64s'", text)
	}
	return &delay.Width.Micros
}
