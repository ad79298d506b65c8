package syntax

// Token is one token, for the statements that other packages read for themselves.
type Token struct {
	// Text is without quotes and escapes. Keyword is a bare word in upper case, or a symbol.
	Text, Keyword string
	// End is where the token ends in the statement.
	End  int
	kind tokenKind
}

// Scan returns the tokens of text up to its first semicolon.
func Scan(text string, mode Mode) []Token {
	tokens := make([]Token, 0, (&lexer{text: text, mode: mode}).count())
	(&lexer{text: text, mode: mode}).walk(func(t token) {
		tokens = append(tokens, Token{Text: t.text, Keyword: t.keyword, End: t.end, kind: t.kind})
	})
	return tokens
}

// IsName reports whether the token is a word, reserved or not, or a name in quotes.
func (t Token) IsName() bool { return t.kind == wordToken || t.kind == quotedToken }

// IsString reports whether the token is a quoted string.
func (t Token) IsString() bool { return t.kind == stringToken }

// IsNumber reports whether the token is a decimal number.
func (t Token) IsNumber() bool { return t.kind == numberToken }

// IsHex reports whether Text is the digits of a hexadecimal literal.
func (t Token) IsHex() bool { return t.kind == hexToken }

// FollowsAt reports whether Text came after an @, as a user variable or an account's host does.
func (t Token) FollowsAt() bool { return t.kind == userVariableToken }
