package syntax

// countAfter is how many tokens are kept before all are counted, so that they are copied no more, or not kept at all.
const countAfter = 1 << 16

// statement returns the tokens up to the next semicolon, and then an endToken. Of a statement that is too long it has only some.
func (l *lexer) statement() (tokens []token, whole bool) {
	again := *l
	tokens, whole = make([]token, 0, 16), true
	end := l.walk(func(t token) {
		if len(tokens) == countAfter {
			count := again.count()
			if whole = count <= MaxTokens; !whole {
				l.giveUp()
				return
			}
			tokens = append(make([]token, 0, count+1), tokens...)
		}
		tokens = append(tokens, t)
	})
	return append(tokens, token{start: end, end: end}), whole
}

// count returns how many tokens the statement has, but stops soon after MaxTokens.
func (l *lexer) count() (count int) {
	l.walk(func(token) {
		if count++; count > MaxTokens {
			l.giveUp()
		}
	})
	return count
}

func (l *lexer) giveUp() { l.at, l.packs = len(l.text), false }

// walk visits the tokens up to the next semicolon, and returns where the statement ends.
func (l *lexer) walk(visit func(token)) (end int) {
	// edges are the statement's first tokens and its last two, which tell where a block begins and ends.
	var room [longestEventHead + 2]token
	edges, inBlock, depth := room[:0], false, 0
	for count := 1; ; count++ {
		t := l.next()
		if t.kind == endToken || t.keyword == ";" && (!inBlock || closesBlock(edges)) {
			return t.start
		}
		visit(t)
		if len(edges) == len(room) {
			edges = append(edges[:longestEventHead], edges[longestEventHead+1])
		}
		edges = append(edges, t)
		inBlock = inBlock || opensBlock(edges)
		switch t.keyword {
		case "(":
			depth++
		case ")":
			if depth--; l.packs && depth == 0 && count >= packAfter && hasKeyword(edges[:1], "INSERT", "REPLACE") {
				if rows, ok := l.pack(); ok {
					visit(rows)
				}
			}
		}
	}
}
