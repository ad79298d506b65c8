package value

import (
	"slices"
	"strconv"
	"strings"
)

// Position returns an Enum's place among its members, from 1, or a Set's bits.
func Position(v Value, t Type) uint64 {
	if t.Kind == Enum {
		return uint64(slices.Index(t.Members, v.Text) + 1)
	}
	var bits uint64
	for member := range strings.SplitSeq(v.Text, ",") {
		if i := slices.Index(t.Members, member); i >= 0 && v.Text != "" {
			bits |= 1 << i
		}
	}
	return bits
}

func findMember(text string, t Type) int {
	if i := slices.Index(t.Members, text); i >= 0 {
		return i
	}
	return slices.IndexFunc(t.Members, func(member string) bool {
		return t.Collation.Compare(member, text) == 0
	})
}

// memberText returns the text to look for among the members. A number is looked up by position alone.
func memberText(v Value, from Type) (text string, named bool) {
	if from.IsNumber() {
		whole, _, _ := splitSeconds(v, from)
		if from.Kind == Int || from.Kind == Bit {
			whole = v.Int
		}
		return strconv.FormatUint(uint64(whole), 10), false
	}
	return strings.TrimRight(Format(v, from), " "), true
}

func toEnum(v Value, from, to Type) (Value, Loss) {
	text, named := memberText(v, from)
	if i := findMember(text, to); named && i >= 0 {
		return OfText(to.Members[i]), None
	}
	if position, err := strconv.Atoi(text); err == nil && position >= 1 && position <= len(to.Members) {
		return OfText(to.Members[position-1]), None
	}
	return Value{}, Truncated
}

func toSet(v Value, from, to Type) (Value, Loss) {
	text, named := memberText(v, from)
	var bits uint64
	loss := None
	if named && text != "" {
		for member := range strings.SplitSeq(text, ",") {
			if i := findMember(member, to); i >= 0 {
				bits |= 1 << i
			} else {
				loss = Truncated
			}
		}
	}
	if number, err := strconv.ParseUint(text, 10, 64); err == nil && bits == 0 {
		bits, loss = number, lossIf(number>>len(to.Members) != 0, Truncated)
	}
	var chosen []string
	for i, member := range to.Members {
		if bits&(1<<i) != 0 {
			chosen = append(chosen, member)
		}
	}
	return OfText(strings.Join(chosen, ",")), loss
}
