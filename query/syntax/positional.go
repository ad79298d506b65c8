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
	m := marker{Marked: Marked{Lists: map[int]int{}}}
	end := l.walk(m.visit)
	for len(m.head) == 0 && l.at < len(text) {
		m.start = l.at
		end = l.walk(m.visit)
	}
	marked := m.Marked
	// An endpoint's parameters are those of its callers.
	if (&parser{tokens: append(m.head, token{})}).sees("CREATE ENDPOINT", "CREATE OR REPLACE ENDPOINT") {
		marked = Marked{Lists: map[int]int{}}
	}
	marked.Text = text[m.start:end]
	if l.hasMore() {
		marked.Rest = text[end+1:]
	}
	return marked
}

// marker notes the parameters of a statement that begins at start, and keeps only its first and its latest tokens.
type marker struct {
	Marked
	start  int
	head   []token
	latest [3]token
}

func (m *marker) visit(t token) {
	const longestHead = 4 // CREATE OR REPLACE ENDPOINT
	if len(m.head) < longestHead {
		m.head = append(m.head, t)
	}
	in, opening, last := m.latest[0], m.latest[1], m.latest[2]
	switch {
	case t.kind == namedParameterToken:
		m.Marks = append(m.Marks, t.text)
	case t.keyword == "?":
		m.Marks = append(m.Marks, Unnamed)
	case t.keyword == ")" && last.keyword == "?" && opening.keyword == "(" && in.keyword == "IN":
		m.Lists[len(m.Marks)-1] = last.end - m.start
	}
	m.latest = [3]token{opening, last, t}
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
