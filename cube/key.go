package cube

import "strings"

// A cell's key is its datamart, its cube, the value of each dimension and a measure, joined by KeySeparator. A part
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
