package syntax

import "iter"

// packAfter is how many tokens of an INSERT are kept before the rest of its rows are left as text.
const packAfter = 4096

// packedRows are the last rows of a long INSERT. They stay text until they are used, because their tokens and tree would take
// up to a hundred times the room.
type packedRows struct {
	// before is the lexer as it stood at the first one's comma.
	before *lexer
	// longest counts the tokens of the longest row.
	count, longest int
	// end is where the statement ends. Their parameters are numbered from firstParameter.
	end, firstParameter, parameters int
}

// ParsePacked is Parse, except that a long INSERT may have only its first rows in Rows. Insert.EachRow reads them all, and
// reports a fault in the others.
func ParsePacked(text string, mode Mode) (Parsed, error) {
	p := newParser(&lexer{text: text, mode: mode, packs: true})
	parsed, err := p.parsed()
	if p.failedAt == rowsToken || err == nil && p.lexer.packed.count > 0 {
		return Parse(text, mode) // What looked like rows was something else.
	}
	return parsed, err
}

// RowCount returns how many rows EachRow yields.
func (s *Insert) RowCount() int { return len(s.Rows) + s.packed.count }

// EachRow yields Rows and then any that ParsePacked left out, up to the first error.
func (s *Insert) EachRow() iter.Seq2[[]Expr, error] {
	return func(yield func([]Expr, error) bool) {
		for _, row := range s.Rows {
			if !yield(row, nil) {
				return
			}
		}
		if s.packed.count > 0 {
			s.packed.each(yield)
		}
	}
}

func (r packedRows) each(yield func([]Expr, error) bool) {
	l := *r.before
	p := parser{text: l.text, mode: l.mode, tokens: make([]token, 0, r.longest+1), parameters: r.firstParameter}
	keep := func(t token) { p.tokens = append(p.tokens, t) }
	for range r.count {
		p.tokens, p.at = p.tokens[:0], 0
		l.nextRow(keep)
		keep(token{start: l.at, end: r.end})
		row := p.insertedRow()
		p.refuseInto()
		if err := p.finish(); !yield(row, err) || err != nil {
			return
		}
	}
}

// packedRows takes the rowsToken, if it comes next.
func (p *parser) packedRows() packedRows {
	if p.peek().kind != rowsToken {
		return packedRows{}
	}
	p.advance()
	rows := p.lexer.packed
	p.lexer.packed = packedRows{}
	rows.end, rows.firstParameter = p.tokens[len(p.tokens)-1].end, p.parameters
	p.parameters += rows.parameters
	if p.accept(",") { // This row had no outline, and reading it shows where the fault is.
		p.insertedRow()
		p.unexpected()
	}
	return rows
}

// pack passes the rows that follow, and returns one token for them if there are any. A statement has at most one such token.
func (l *lexer) pack() (rows token, ok bool) {
	before := *l
	var packed packedRows
	for {
		ahead, tokens, parameters := *l, 0, 0
		if !ahead.nextRow(func(t token) {
			if tokens++; t.keyword == "?" {
				parameters++
			}
		}) {
			break
		}
		*l = ahead
		packed.count, packed.longest, packed.parameters = packed.count+1, max(packed.longest, tokens), packed.parameters+parameters
	}
	if packed.count == 0 { // The rows may still come, as after a long list of columns.
		return token{}, false
	}
	packed.before = new(before)
	l.packs, l.packed = false, packed
	return token{kind: rowsToken, start: before.at, end: l.at}, true
}

// nextRow passes a comma and then visits what has the outline of a row. It reports false if that is not what follows.
func (l *lexer) nextRow(visit func(token)) bool {
	if l.next().keyword != "," {
		return false
	}
	for count, depth := 0, 0; count < MaxTokens; count++ {
		t := l.next()
		visit(t)
		switch {
		case t.keyword == "(":
			depth++
		case depth == 0 && (count > 0 || t.keyword != "ROW"), t.kind == endToken, t.keyword == ";":
			return false
		case t.keyword == ")":
			if depth--; depth == 0 {
				return true
			}
		}
	}
	return false
}
