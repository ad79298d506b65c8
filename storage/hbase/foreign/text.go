package foreign

import (
	"strconv"
	"strings"

	"bourse/plan"
	"bourse/plan/value"
)

const (
	// mostDigits bounds an integer's leading zeros in a key, so that its spellings can be listed.
	mostDigits = 20
	// mostPaddings bounds the spellings that are listed for a CHAR.
	mostPaddings = 64
)

func newText(c Column) Codec {
	switch {
	case c.Type.Kind == value.Text || c.Type.Kind == value.Binary:
		return &characters{Column: c}
	case c.Type.Kind == value.Int && c.InKey && !c.isBoolean():
		return &digits{c}
	default:
		return &spelled{c}
	}
}

// spelled is any value as text, read as INSERT reads it.
type spelled struct{ Column }

func (*spelled) Width() int { return 0 }

func (*spelled) Order() Order { return Opaque }

func (*spelled) Match(string, value.Value) ([]Extent, bool) { return nil, false }

func (s *spelled) Decode(data []byte) (value.Value, error) {
	text := view(data)
	if s.isBoolean() && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")) {
		return value.OfBool(len(text) == len("true")), nil
	}
	return s.storeRounding(text)
}

func (s *spelled) Append(dst []byte, v value.Value) ([]byte, error) {
	if s.Type.Kind == value.Float { // Clients are shown only six digits.
		return strconv.AppendFloat(dst, v.Float, 'g', -1, 32), nil
	}
	return value.AppendText(dst, v, s.Type), nil
}

// digits is an integer as text in a key. Its bytes do not sort, and it may have a plus sign or leading zeros.
type digits struct{ Column }

func (*digits) Width() int { return 0 }

func (*digits) Order() Order { return Searchable }

func (d *digits) Decode(data []byte) (value.Value, error) {
	text := view(data)
	number, negative := strings.CutPrefix(text, "-")
	if !negative && len(text) > 1 && text[0] == '+' && (text[1] != '0' || len(text) == 2) {
		number = text[1:]
	}
	if number == "" || len(number) > mostDigits || strings.ContainsFunc(number, func(r rune) bool { return r < '0' || r > '9' }) {
		return d.undecodable(data, "a plain integer of up to 20 digits")
	}
	return d.storeExactly(text)
}

func (d *digits) Append(dst []byte, v value.Value) ([]byte, error) {
	return value.AppendText(dst, v, d.Type), nil
}

func (d *digits) Match(op string, v value.Value) ([]Extent, bool) {
	if op != plan.OpEqual {
		return nil, false
	}
	number, negative := strings.CutPrefix(value.Format(v, d.Type), "-")
	var spellings []string
	for padded := number; len(padded) <= mostDigits; padded = "0" + padded {
		if !negative {
			spellings = append(spellings, padded)
		}
		if negative || v.Int == 0 {
			spellings = append(spellings, "-"+padded)
		}
	}
	if !negative {
		spellings = append(spellings, "+"+number)
	}
	return points(spellings...), true
}

// characters is text as UTF-8, or bytes as they are.
type characters struct {
	Column
	// phoenix pads a CHAR in a cell too, and has no empty text.
	phoenix bool
}

func (c *characters) Width() int {
	if c.Type.Layout == value.Fixed && (c.Padded || c.phoenix) {
		return int(c.Type.Length)
	}
	return 0
}

func (c *characters) Order() Order {
	switch fixed := c.Type.Layout == value.Fixed; {
	case c.Type.Kind == value.Binary && fixed && c.Width() == 0, c.Type.Kind == value.Text && !c.Type.Collation.EqualIsBytes():
		return Opaque
	case c.Type.Kind == value.Text && fixed: // Padding sorts after a tab.
		return Searchable
	default:
		return Sorted
	}
}

func (c *characters) Decode(data []byte) (value.Value, error) {
	text := view(data)
	switch {
	case c.phoenix && c.Type.Kind == value.Binary && c.Width() > 0 && len(data) != c.Width():
		return c.undecodable(data, "a Phoenix "+c.Type.String())
	case c.looksLikeArray(text):
		return c.undecodable(data, "text but a Phoenix ARRAY, which Bourse cannot read")
	case c.phoenix && c.Type.Kind == value.Text && c.Width() > 0 && !c.NotNull && strings.TrimLeft(text, " ") == "":
		return value.NullValue, nil
	case c.InKey && c.Order() != Opaque:
		return c.storeExactly(text)
	default:
		return c.store(value.OfText(text), value.LongText)
	}
}

func (c *characters) looksLikeArray(text string) bool {
	return c.phoenix && c.Type.Kind == value.Text && strings.HasSuffix(text, "\x01") && strings.Contains(text, "\x00\x00\x00")
}

func (c *characters) Append(dst []byte, v value.Value) ([]byte, error) {
	if c.looksLikeArray(v.Text) {
		return c.unwritable(v, "it would be read as a Phoenix ARRAY")
	}
	if width := c.Width(); width > 0 && len(v.Text) > width {
		return c.unwritable(v, "it takes more than "+strconv.Itoa(width)+" bytes")
	}
	return append(dst, pad(v.Text, c.Width())...), nil
}

func pad(text string, width int) string { return text + strings.Repeat(" ", max(width-len(text), 0)) }

func (c *characters) Match(op string, v value.Value) ([]Extent, bool) {
	width, text := c.Width(), v.Text
	switch {
	case c.Order() == Opaque || c.Type.Kind == value.Binary && width > 0 && len(text) != width:
		return nil, false
	case c.Type.Kind == value.Binary || c.InKey && c.Type.Layout != value.Fixed:
		return around(op, text, text), true
	case strings.ContainsFunc(text, func(r rune) bool { return r < ' ' }):
		return nil, false
	case !c.InKey: // A cell may have any number of trailing spaces that its value has not.
		return around(orEqual(op), text, text+"!"), true
	case width > 0 && op == plan.OpEqual:
		return points(pad(text, width)[:width]), true
	case width > 0:
		return around(orEqual(op), (text + strings.Repeat("\x00", width))[:width], pad(text, width)[:width]), true
	case op != plan.OpEqual:
		return around(orEqual(op), text, text+strings.Repeat(" ", int(c.Type.Length))), true
	default:
		return c.paddings(text)
	}
}

// paddings returns the spellings of a CHAR that may have trailing spaces or not.
func (c *characters) paddings(text string) ([]Extent, bool) {
	room := int(c.Type.Length) - len([]rune(text))
	var spellings []string
	for spaces := range min(room, mostPaddings) + 1 {
		spellings = append(spellings, text+strings.Repeat(" ", spaces))
	}
	return points(spellings...), room <= mostPaddings
}
