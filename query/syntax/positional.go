package syntax

// Unnamed is the name of a parameter that is written as a question mark.
const Unnamed = ""

// Marked is the first statement of a text, with its parameters found.
type Marked struct {
	Text string
	// Marks has the name of each parameter in Text.
	Marks []string
	// Lists has where in Text each parameter ends that is all of an IN's list, by its position.
	Lists map[int]int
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
	end := tokens[len(tokens)-1].start
	marked := Marked{Text: text[start:end], Lists: map[int]int{}}
	// An endpoint's parameters are those of its callers.
	publishes := (&parser{tokens: tokens}).sees("CREATE ENDPOINT", "CREATE OR REPLACE ENDPOINT")
	for i, t := range tokens {
		if publishes || t.keyword != "?" {
			continue
		}
		if (&parser{tokens: tokens, at: max(i-2, 0)}).sees("IN ( ? )") {
			marked.Lists[len(marked.Marks)] = t.end - start
		}
		name := Unnamed
		if t.kind == namedParameterToken {
			name = t.text
		}
		marked.Marks = append(marked.Marks, name)
	}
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
