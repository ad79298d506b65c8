package system

import "strings"

// pattern is a name in lower case, which may hold the wildcards of LIKE. Hosts and the databases of grants are such.
type pattern []rune

const (
	anyText rune = -1 - iota
	anyLetter
)

func literal(name string) pattern { return pattern(strings.ToLower(name)) }

func wildcards(text string) pattern {
	var p pattern
	letters := literal(text)
	for i := 0; i < len(letters); i++ {
		switch r := letters[i]; {
		case r == '\\' && i+1 < len(letters):
			i++
			p = append(p, letters[i])
		case r == '%':
			p = append(p, anyText)
		case r == '_':
			p = append(p, anyLetter)
		default:
			p = append(p, r)
		}
	}
	return p
}

func (p pattern) matches(name string) bool { return p.covers(literal(name)) }

// covers reports whether p matches all that other does. It is what stops a grant on a_c from being passed on as a%c.
func (p pattern) covers(other pattern) bool {
	i, j, lastAny, resume := 0, 0, -1, 0
	for j < len(other) {
		switch {
		case i < len(p) && p[i] == anyText:
			lastAny, resume = i, j
			i++
		case i < len(p) && (p[i] == other[j] || p[i] == anyLetter && other[j] != anyText):
			i, j = i+1, j+1
		case lastAny >= 0:
			resume++
			i, j = lastAny+1, resume
		default:
			return false
		}
	}
	for i < len(p) && p[i] == anyText {
		i++
	}
	return i == len(p)
}
