package syntax

import "strings"

// Unnamed is the name of a parameter that is written as a question mark.
const Unnamed = ""

// Marked is the first statement of a text, with its parameters found.
type Marked struct {
	// Written is the statement as it was given, and Text has ? for each :name.
	Written, Text string
	// Marks has the name of each ? in Text.
	Marks []string
	// Rest is empty unless another statement follows.
	Rest string
}

// Positional finds the first statement of a text and its parameters, which may be written as ? or :name.
func Positional(text string, mode Mode) Marked {
	l := lexer{text: text, mode: mode}
	tokens, start := l.statement(), 0
	for len(tokens) == 1 && l.at < len(text) {
		start = l.at
		tokens = l.statement()
	}
	var marked Marked
	var rewritten strings.Builder
	copied, end := start, tokens[len(tokens)-1].start
	publishes := (&parser{tokens: tokens}).sees("CREATE ENDPOINT", "CREATE OR REPLACE ENDPOINT")
	for i, t := range tokens {
		switch {
		case publishes: // The parameters are those of the endpoint's callers.
		case t.keyword == "?":
			marked.Marks = append(marked.Marks, Unnamed)
		case t.keyword == ":" && tokens[i+1].kind == wordToken && tokens[i+1].start == t.end:
			marked.Marks = append(marked.Marks, tokens[i+1].text)
			rewritten.WriteString(text[copied:t.start] + "?")
			copied = tokens[i+1].end
		}
	}
	marked.Written, marked.Text = strings.TrimSpace(text[start:end]), rewritten.String()+text[copied:end]
	if l.hasMore() {
		marked.Rest = text[end+1:]
	}
	return marked
}

// hasMore reads on, and reports whether it meets anything but semicolons.
func (l *lexer) hasMore() bool {
	for t := l.next(); t.kind != endToken; t = l.next() {
		if t.keyword != ";" {
			return true
		}
	}
	return false
}
