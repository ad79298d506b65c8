package texts

import (
	"strings"
	"unicode"
)

// Disguise says what stands for each class of character. An empty field leaves its class as it is.
type Disguise struct{ Upper, Lower, Digit, Other string }

// Uniform returns the disguise that turns every character into one.
func Uniform(mask string) Disguise { return Disguise{mask, mask, mask, mask} }

// Apply disguises the characters at the positions that hidden chooses, counted from 0. A letter that has no case, as
// in a Chinese name, counts as lower case.
func (d Disguise) Apply(s string, hidden func(position int64) bool) string {
	var masked strings.Builder
	var position int64
	for _, r := range s {
		if mask := d.of(r); mask != "" && hidden(position) {
			masked.WriteString(mask)
		} else {
			masked.WriteRune(r)
		}
		position++
	}
	return masked.String()
}

func (d Disguise) of(r rune) string {
	switch {
	case unicode.IsUpper(r):
		return d.Upper
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return d.Lower
	case unicode.IsNumber(r):
		return d.Digit
	default:
		return d.Other
	}
}
