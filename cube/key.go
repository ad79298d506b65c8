package cube

import "strings"

// KeySeparator joins the parts of a cell's key: its datamart, its cube, the value of each dimension and a measure. A part
// that is empty, spells NULL, holds the separator or starts with [ is put in brackets, with any ] doubled.
const KeySeparator = "-"

// KeyPart spells a name as a part of a key.
func KeyPart(name string) string {
	if name == "" || strings.EqualFold(name, "NULL") || strings.Contains(name, KeySeparator) || name[0] == '[' {
		return "[" + strings.ReplaceAll(name, "]", "]]") + "]"
	}
	return name
}

// SplitKey returns the parts of a key, or of its start, as they are spelled. All but the last are whole.
func SplitKey(key string) (parts []string) {
	start, bracketed := 0, false
	for i := 0; i < len(key); i++ {
		switch {
		case i == start && key[i] == '[':
			bracketed = true
		case bracketed && strings.HasPrefix(key[i:], "]]"):
			i++
		case bracketed:
			bracketed = key[i] != ']'
		case key[i] == KeySeparator[0]:
			parts, start = append(parts, key[start:i]), i+1
		}
	}
	return append(parts, key[start:])
}

// CutNames returns what follows some names in a key, or in its start, if the two agree as far as both go. Letter case
// does not count, and a name may lack its brackets.
func CutNames(key string, names ...string) (rest string, agrees bool) {
	for _, name := range names {
		if rest, agrees = cutPart(key, KeyPart(name)); !agrees {
			rest, agrees = cutPart(key, name)
		}
		if !agrees {
			return "", false
		}
		key = rest
	}
	return key, true
}

func cutPart(key, part string) (rest string, agrees bool) {
	typed, whole := []rune(key), []rune(part+KeySeparator)
	shared := min(len(typed), len(whole))
	// The prefix a- asks for the part a, and not for a-b.
	endsSooner := len(typed) < len(whole) && strings.HasSuffix(key, KeySeparator) && !strings.HasPrefix(part, "[")
	return string(typed[shared:]), !endsSooner && strings.EqualFold(string(typed[:shared]), string(whole[:shared]))
}

// WithoutBrackets returns a key, or its start, with each part spelled plainly.
func WithoutBrackets(key string) string {
	parts := SplitKey(key)
	for i, part := range parts {
		if len(part) > 1 && part[0] == '[' && strings.HasSuffix(part, "]") {
			parts[i] = strings.ReplaceAll(part[1:len(part)-1], "]]", "]")
		}
	}
	return strings.Join(parts, KeySeparator)
}
