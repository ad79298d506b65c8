package syntax

import (
	"encoding/hex"
	"math/big"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// literal reads a constant, or returns nil and reads nothing.
func (p *parser) literal() *Literal {
	t, next := p.peek(), p.ahead(1)
	switch {
	case t.kind == numberToken:
		number, err := value.ParseNumber(p.advance().text)
		if err != nil {
			p.fail(err)
		}
		return &Literal{Typed: number}
	case t.kind == stringToken:
		parts := []string{p.advance().text}
		for p.peek().kind == stringToken {
			parts = append(parts, p.advance().text)
		}
		text := strings.Join(parts, "")
		if !utf8.ValidString(text) {
			return bytesLiteral(text)
		}
		return Text(text)
	case t.kind == hexToken || t.kind == bitsToken:
		return bitsLiteral(p.advance())
	case t.kind != wordToken:
		return nil
	case p.accept("NULL"):
		return Null()
	case t.keyword == "TRUE" || t.keyword == "FALSE":
		return &Literal{Typed: value.Typed{Value: value.OfBool(p.advance().keyword == "TRUE"), Type: value.BoolType}}
	case next.kind == stringToken && p.sees("DATE", "TIME", "TIMESTAMP"):
		return p.temporal(p.advance().keyword)
	case next.kind == stringToken && t.keyword == "N" && t.end == next.start:
		return p.introduced("utf8mb3")
	case t.text[0] == '_' && (next.kind == stringToken || next.kind == hexToken || next.kind == bitsToken):
		charset := strings.ToLower(t.text[1:])
		if _, known := collation.DefaultFor(charset); known || charset == "binary" {
			return p.introduced(charset)
		}
		if collation.IsMissingCharset(charset) {
			p.refuse("the character set " + charset)
		}
	}
	return nil
}

func bytesLiteral(bytes string) *Literal {
	return &Literal{Typed: value.Typed{Value: value.OfText(bytes), Type: value.Type{Kind: value.Binary, Length: int64(len(bytes))}}}
}

func bitsLiteral(t *token) *Literal {
	var bytes []byte
	if t.kind == hexToken {
		bytes, _ = hex.DecodeString(strings.Repeat("0", len(t.text)%2) + t.text) // the lexer checked the digits
	} else {
		number, _ := new(big.Int).SetString("0"+t.text, 2)
		bytes = number.FillBytes(make([]byte, (len(t.text)+7)/8))
	}
	literal := bytesLiteral(string(bytes))
	literal.Bits = true
	return literal
}

func (p *parser) introduced(charset string) *Literal {
	p.advance()
	text := p.literal().Value.Text
	switch {
	case charset == "binary":
		return bytesLiteral(text)
	case charset == "latin1":
		text, _ = charmap.Windows1252.NewDecoder().String(text) // every byte is a character
	case !utf8.ValidString(text):
		p.fail(sqlerr.New(sqlerr.InvalidCharacters, "Invalid %s character string: '%.16X'", charset, text))
	}
	literal := Text(text)
	literal.Type.Collation, _ = collation.DefaultFor(charset)
	literal.Introduced = true
	return literal
}

// temporal reads the string after DATE, TIME or TIMESTAMP.
func (p *parser) temporal(keyword string) *Literal {
	text := p.quotedText()
	moment, loss := value.ParseDateTime(text)
	typed := value.Typed{Value: value.OfInt(moment.Micros), Type: value.DateTimeType(moment.Scale)}
	fits := moment.HasClock
	switch keyword {
	case "DATE":
		days, _ := value.SplitDay(moment.Micros)
		typed, fits = value.Typed{Value: value.OfInt(days), Type: value.DateType}, !moment.HasClock
	case "TIME":
		moment, loss = value.ParseTime(text)
		typed, fits = value.Typed{Value: value.OfInt(moment.Micros), Type: value.Type{Kind: value.Time, Scale: moment.Scale}}, !moment.HasDate
	}
	switch {
	case loss > value.Rounded || !fits:
		p.fail(sqlerr.New(sqlerr.WrongLiteral, "Incorrect %s value: '%s'", strings.Replace(keyword, "TIMESTAMP", "DATETIME", 1), text))
	case moment.Zoned:
		p.refuse("an offset in a TIMESTAMP literal; write CAST('…' AS DATETIME)")
	}
	return &Literal{Typed: typed}
}
