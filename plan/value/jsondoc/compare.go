package jsondoc

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// AppendKey appends bytes whose order and equality are those of the normalized document in MySQL.
func AppendKey(key []byte, doc string) []byte {
	d := Doc(doc)
	key = append(key, byte(d.Kind()))
	switch d.Kind() {
	case Number:
		return parseNumber(doc).appendKey(key)
	case String:
		return appendTextKey(key, d.Text())
	case Object:
		members := d.Members()
		key = binary.BigEndian.AppendUint32(key, uint32(len(members)))
		for _, member := range members {
			key = AppendKey(appendTextKey(key, member.Key), string(member.Value))
		}
		return key
	case Array:
		for _, item := range d.Children() {
			key = AppendKey(key, string(item))
		}
		return append(key, 0)
	case Boolean:
		return append(key, doc[0])
	default:
		return key
	}
}

// appendTextKey frees the byte 0 for the end mark: UTF-8 never holds 0xFF.
func appendTextKey(key []byte, text string) []byte {
	for i := range len(text) {
		key = append(key, text[i]+1)
	}
	return append(key, 0)
}

func (n number) appendKey(key []byte) []byte {
	const zero, positive = 0x80, 0xFF
	if n.digits == "" {
		return append(key, zero)
	}
	start := len(key)
	key = binary.BigEndian.AppendUint32(append(key, positive), uint32(n.point)+1<<31)
	key = append(append(key, n.digits...), 0)
	if n.negative {
		for i := start; i < len(key); i++ {
			key[i] = ^key[i]
		}
	}
	return key
}

// Compare orders two normalized documents.
func Compare(a, b string) int { return bytes.Compare(AppendKey(nil, a), AppendKey(nil, b)) }

// Equal reports whether two documents hold the same values, however their numbers are spelled.
func (d Doc) Equal(other Doc) bool {
	return d == other || d.Kind() == other.Kind() && d.Kind() != String && Compare(string(d), string(other)) == 0
}

// Contains is JSON_CONTAINS.
func (d Doc) Contains(candidate Doc) bool {
	switch d.Kind() {
	case Object:
		return candidate.Kind() == Object && !slices.ContainsFunc(candidate.Members(), func(wanted Member) bool {
			held, found := d.Member(wanted.Key)
			return !found || !held.Contains(wanted.Value)
		})
	case Array:
		items := d.Items()
		return !slices.ContainsFunc(candidate.Items(), func(wanted Doc) bool {
			return !slices.ContainsFunc(items, func(item Doc) bool { return item.Contains(wanted) })
		})
	default:
		return d.Equal(candidate)
	}
}

// Overlaps is JSON_OVERLAPS.
func (d Doc) Overlaps(other Doc) bool {
	if d.Kind() == Object && other.Kind() == Object {
		return slices.ContainsFunc(d.Members(), func(member Member) bool {
			held, found := other.Member(member.Key)
			return found && held.Equal(member.Value)
		})
	}
	others := other.Items()
	return slices.ContainsFunc(d.Items(), func(item Doc) bool { return slices.ContainsFunc(others, item.Equal) })
}
