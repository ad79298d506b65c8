package syntax

import "iter"

// packAfter is how many tokens of an INSERT are kept before the rest of its rows are left as text.
const packAfter = 4096

// packedRows are the last rows of a long INSERT, which all have as many plain constants. They stay text until they are used,
// because their tokens and tree would take up to a hundred times the room.
type packedRows struct {
	text string
	mode Mode
	// count is of the rows, and width of the values in each.
	count, width int
}

// ParsePacked is Parse, except that a long INSERT may have only its first rows in Rows. Insert.EachRow reads them all.
func ParsePacked(text string, mode Mode) (Parsed, error) {
	l := lexer{text: text, mode: mode, packs: true}
	parsed, err := parse(&l)
	if insert, ok := parsed.Statement.(*Insert); l.packed.count == 0 || ok && err == nil && insert.packed.count > 0 {
		return parsed, err
	}
	// What looked like rows was something else, or there is an error to report as it always is.
	return Parse(text, mode)
}

// RowCount returns how many rows EachRow yields.
func (s *Insert) RowCount() int { return len(s.Rows) + s.packed.count }

// EachRow yields Rows and then any that ParsePacked left out. Those are as long as the last of Rows, and hold no DEFAULT.
func (s *Insert) EachRow() iter.Seq2[[]Expr, error] {
	return func(yield func([]Expr, error) bool) {
		for _, row := range s.Rows {
			if !yield(row, nil) {
				return
			}
		}
		l := lexer{text: s.packed.text, mode: s.packed.mode}
		p := parser{text: l.text, mode: l.mode}
		for range s.packed.count {
			l.next() // the comma
			p.tokens, p.at = append(p.tokens[:0], l.next()), 0
			for l.last.keyword != ")" {
				p.tokens = append(p.tokens, l.next())
			}
			p.tokens = append(p.tokens, token{start: l.at, end: l.at})
			if row := enclosed(&p, p.expr); !yield(row, p.err) || p.err != nil {
				return
			}
		}
	}
}

// pack passes all the rows that follow and returns one token for them, if they are plain and equally long. It tries only once.
func (l *lexer) pack() (packed token, ok bool) {
	l.packs = false
	ahead, width, count := *l, 0, 0
	for {
		end := ahead
		if ahead.next().keyword != "," {
			if count == 0 || l.inCode || end.inCode {
				return token{}, false
			}
			packed = token{kind: rowsToken, start: l.at, end: end.at}
			*l = end
			l.packed = packedRows{text: l.text[packed.start:packed.end], mode: l.mode, count: count, width: width}
			return packed, true
		}
		values := ahead.plainRow()
		if values == 0 || count > 0 && values != width {
			return token{}, false
		}
		width, count = values, count+1
	}
}

// plainRow reads constants in parentheses and returns how many there are, or 0 if it meets anything else.
func (l *lexer) plainRow() int {
	if l.next().keyword != "(" {
		return 0
	}
	for values := 1; l.plainValue(); values++ {
		if after := l.next().keyword; after == ")" {
			return values
		} else if after != "," {
			break
		}
	}
	return 0
}

func (l *lexer) plainValue() bool {
	switch t := l.next(); t.keyword {
	case "NULL", "TRUE", "FALSE":
		return true
	case "-":
		return l.next().kind == numberToken
	case "_BINARY":
		kind := l.next().kind
		return kind == stringToken || kind == hexToken
	default:
		return t.kind == numberToken || t.kind == stringToken || t.kind == hexToken || t.kind == bitsToken
	}
}
