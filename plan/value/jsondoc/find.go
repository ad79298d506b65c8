package jsondoc

import (
	"slices"
	"strconv"
	"unsafe"
)

// Find returns the parts of d that the path leads to, each once.
func (d Doc) Find(path Path) []Doc {
	found := []Doc{d}
	revisits := false
	for _, step := range path {
		var next []Doc
		for _, part := range found {
			next = step.appendMatches(next, part)
		}
		if revisits = revisits || step.kind == anyDepth; revisits {
			next = distinctParts(next)
		}
		found = next
	}
	return found
}

// place tells apart equal values in one document: every part is a slice of it, and no two start at the same byte.
func (d Doc) place() *byte { return unsafe.StringData(string(d)) }

func distinctParts(parts []Doc) []Doc {
	seen := make(map[*byte]bool, len(parts))
	return slices.DeleteFunc(parts, func(part Doc) bool {
		repeated := seen[part.place()]
		seen[part.place()] = true
		return repeated
	})
}

func (l leg) appendMatches(found []Doc, d Doc) []Doc {
	switch l.kind {
	case memberLeg:
		if child, has := d.Member(l.key); has {
			found = append(found, child)
		}
	case everyMember:
		if d.Kind() == Object {
			for _, child := range d.Children() {
				found = append(found, child)
			}
		}
	case anyDepth:
		found = append(found, d)
		for _, child := range d.Children() {
			found = l.appendMatches(found, child)
		}
	default:
		if l.kind == everyCell && d.Kind() != Array {
			break
		}
		items := d.Items()
		if first, last := max(l.first.in(len(items)), 0), min(l.last.in(len(items)), len(items)-1); first <= last {
			found = append(found, items[first:last+1]...)
		}
	}
	return found
}

// Search returns the paths of the strings that match, within the parts that the given paths lead to.
func (d Doc) Search(within []Path, matches func(string) bool) []string {
	roots := map[*byte]bool{}
	for _, path := range within {
		for _, part := range d.Find(path) {
			roots[part.place()] = true
		}
	}
	var paths []string
	var visit func(part Doc, path string, inside bool)
	visit = func(part Doc, path string, inside bool) {
		inside = inside || roots[part.place()]
		if inside && part.Kind() == String && matches(part.Text()) {
			paths = append(paths, path)
		}
		for i, member := range part.Members() {
			visit(member.Value, path+stepInto(part, i, member.Key), inside)
		}
	}
	visit(d, "$", len(within) == 0)
	return paths
}

func stepInto(parent Doc, position int, key string) string {
	switch {
	case parent.Kind() == Array:
		return "[" + strconv.Itoa(position) + "]"
	case isIdentifier(key):
		return "." + key
	default:
		return "." + string(NewString(key))
	}
}
