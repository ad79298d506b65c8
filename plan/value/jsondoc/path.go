package jsondoc

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"bourse/sqlerr"
)

// Path is a parsed path such as $.tags[0].
type Path []leg

type legKind uint8

const (
	memberLeg legKind = iota
	cellLeg
	rangeLeg
	everyMember
	everyCell
	anyDepth
)

type leg struct {
	kind        legKind
	key         string
	first, last index
}

// index is a place in an array, counted from either end.
type index struct {
	offset  int
	fromEnd bool
}

func (i index) in(length int) int {
	if i.fromEnd {
		return length - 1 - i.offset
	}
	return i.offset
}

// MatchesMany reports whether the path holds a wildcard or a range.
func (p Path) MatchesMany() bool {
	return slices.ContainsFunc(p, func(l leg) bool { return l.kind > cellLeg })
}

// EndsInCell reports whether the path's last step is one place in an array.
func (p Path) EndsInCell() bool { return len(p) > 0 && p[len(p)-1].kind == cellLeg }

// ParsePath reads MySQL's path syntax.
func ParsePath(text string) (Path, error) {
	reader := pathReader{text}
	var path Path
	valid := reader.take("$")
	for valid && !reader.atEnd() {
		var next leg
		next, valid = reader.leg()
		path = append(path, next)
		valid = valid && len(path) <= MaxDepth
	}
	if !valid {
		return nil, sqlerr.New(sqlerr.InvalidJSONPath, "Invalid JSON path expression near character %d", len(text)-len(reader.rest))
	}
	return path, nil
}

type pathReader struct{ rest string }

func (r *pathReader) atEnd() bool {
	r.rest = strings.TrimLeftFunc(r.rest, unicode.IsSpace)
	return r.rest == ""
}

func (r *pathReader) take(token string) (found bool) {
	if !r.atEnd() {
		r.rest, found = strings.CutPrefix(r.rest, token)
	}
	return found
}

func (r *pathReader) takeWhile(accepts func(rune) bool) string {
	rest := strings.TrimLeftFunc(r.rest, accepts)
	taken := r.rest[:len(r.rest)-len(rest)]
	r.rest = rest
	return taken
}

func (r *pathReader) leg() (leg, bool) {
	switch {
	case r.take("**"):
		return leg{kind: anyDepth}, !r.atEnd() && r.rest[0] != '*'
	case r.take("."):
		return r.member()
	case r.take("["):
		cells, valid := r.cells()
		return cells, valid && r.take("]")
	default:
		return leg{}, false
	}
}

func (r *pathReader) member() (leg, bool) {
	if r.take("*") {
		return leg{kind: everyMember}, true
	}
	if strings.HasPrefix(r.rest, `"`) {
		end := closingQuote(r.rest, 0) + 1
		key, valid := Unquote(r.rest[:end])
		r.rest = r.rest[end:]
		return leg{key: key}, valid
	}
	key := r.takeWhile(isIdentifierPart)
	return leg{key: key}, isIdentifier(key)
}

func (r *pathReader) cells() (leg, bool) {
	if r.take("*") {
		return leg{kind: everyCell, last: index{fromEnd: true}}, true
	}
	first, valid := r.index()
	if !valid || !r.take("to ") {
		return leg{kind: cellLeg, first: first, last: first}, valid
	}
	last, valid := r.index()
	backwards := first.fromEnd == last.fromEnd && first.in(0) > last.in(0)
	return leg{kind: rangeLeg, first: first, last: last}, valid && !backwards
}

func (r *pathReader) index() (index, bool) {
	fromEnd := r.take("last")
	if fromEnd && !r.take("-") {
		return index{fromEnd: true}, true
	}
	r.takeWhile(unicode.IsSpace)
	offset, err := strconv.Atoi(r.takeWhile(unicode.IsDigit))
	return index{offset, fromEnd}, err == nil && offset <= math.MaxUint32
}

func isIdentifierPart(r rune) bool {
	return r == '$' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark, unicode.Pc)
}

func isIdentifier(key string) bool {
	return key != "" && !unicode.IsDigit(rune(key[0])) && strings.TrimLeftFunc(key, isIdentifierPart) == ""
}
