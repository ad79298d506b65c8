// Package jsondoc reads, compares and changes JSON as MySQL does. A document stays the text that MySQL prints, so
// reading a part of one takes a slice of it and builds no tree.
package jsondoc

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// Doc is valid JSON as MySQL prints it.
type Doc string

// The documents that are one word.
const (
	NullDoc Doc = "null"
	True    Doc = "true"
	False   Doc = "false"
)

// Kind is the type of a document's outermost value.
type Kind uint8

// The kinds, in the order in which they sort.
const (
	Null Kind = iota + 1
	Number
	String
	Object
	Array
	Boolean
)

// Member is a key of an object with its value.
type Member struct {
	Key   string
	Value Doc
}

// Kind returns the type of d.
func (d Doc) Kind() Kind {
	if d == "" {
		return Null
	}
	switch d[0] {
	case 'n':
		return Null
	case '"':
		return String
	case '{':
		return Object
	case '[':
		return Array
	case 't', 'f':
		return Boolean
	default:
		return Number
	}
}

// Text returns a string's characters, and any other document as it is printed.
func (d Doc) Text() string {
	if d.Kind() != String {
		return string(d)
	}
	text, _ := Unquote(string(d))
	return text
}

// Children yields the values directly inside an object, with their keys, or inside an array, with empty keys.
func (d Doc) Children() iter.Seq2[string, Doc] {
	return func(yield func(string, Doc) bool) {
		kind := d.Kind()
		if kind != Object && kind != Array {
			return
		}
		for rest := skipSeparators(d[1:]); len(rest) > 1; {
			var key, child Doc
			if kind == Object {
				key, rest = cutValue(rest)
			}
			child, rest = cutValue(rest)
			if !yield(key.Text(), child) {
				return
			}
		}
	}
}

// Members returns an object's members in stored order.
func (d Doc) Members() []Member {
	var members []Member
	for key, child := range d.Children() {
		members = append(members, Member{key, child})
	}
	return members
}

// Member returns the value of an object's key.
func (d Doc) Member(key string) (Doc, bool) {
	if d.Kind() == Object {
		for name, child := range d.Children() {
			if name == key {
				return child, true
			}
		}
	}
	return "", false
}

// Items returns an array's elements. Any other document counts as an array of itself.
func (d Doc) Items() []Doc {
	if d.Kind() != Array {
		return []Doc{d}
	}
	var items []Doc
	for _, child := range d.Children() {
		items = append(items, child)
	}
	return items
}

// Len counts an object's members or an array's elements. A scalar counts as 1.
func (d Doc) Len() int {
	if d.Kind() == Object {
		return len(d.Members())
	}
	return len(d.Items())
}

// Depth is 1 for a scalar and for an empty object or array.
func (d Doc) Depth() int {
	deepest := 0
	for _, child := range d.Children() {
		deepest = max(deepest, child.Depth())
	}
	return deepest + 1
}

// NewArray returns the array of items.
func NewArray(items []Doc) Doc {
	out := []byte{'['}
	for i, item := range items {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = append(out, item...)
	}
	return Doc(append(out, ']'))
}

// NewObject returns the object of members, which it sorts in place. The last value of a repeated key wins.
func NewObject(members []Member) Doc {
	slices.SortStableFunc(members, func(a, b Member) int {
		return cmp.Or(cmp.Compare(len(a.Key), len(b.Key)), strings.Compare(a.Key, b.Key))
	})
	out := []byte{'{'}
	for i, member := range members {
		if i+1 < len(members) && members[i+1].Key == member.Key {
			continue
		}
		if len(out) > 1 {
			out = append(out, ", "...)
		}
		out = append(append(appendQuoted(out, member.Key), ": "...), member.Value...)
	}
	return Doc(append(out, '}'))
}

// cutValue splits the first value from what follows it inside valid JSON.
func cutValue(s Doc) (first, rest Doc) {
	depth, end := 0, 0
	for ; end < len(s); end++ {
		c := s[end]
		if depth == 0 && end > 0 && (isSeparator(c) || c == '}' || c == ']') {
			break
		}
		switch c {
		case '"':
			end = closingQuote(string(s), end)
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		}
	}
	return s[:end], skipSeparators(s[end:])
}

// closingQuote returns where the string that opens at start ends, or the last byte if it never does.
func closingQuote(s string, start int) int {
	for i := start + 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i
		}
	}
	return len(s) - 1
}

func isSeparator(c byte) bool { return c == ',' || c == ':' || c <= ' ' }

func skipSeparators(s Doc) Doc {
	for s != "" && isSeparator(s[0]) {
		s = s[1:]
	}
	return s
}
