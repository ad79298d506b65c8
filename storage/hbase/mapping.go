package hbase

import (
	"cmp"
	"encoding/hex"
	"slices"
	"strings"

	"bourse/sqlerr"
	"bourse/storage/hbase/client"
	"bourse/storage/hbase/foreign"
)

// place is where a column's value is kept.
type place int

const (
	inCell place = iota
	inKey
	inTimestamp
	inGroup
)

// entry is one entry of a mapping in Hive's syntax.
type entry struct {
	place place
	// Column has a group's prefix as its qualifier.
	client.Column
	// suffix is what follows '#'.
	suffix string
	inHex  bool
}

func (e entry) group() cellGroup { return cellGroup{e.Family, e.Qualifier} }

func (e entry) holds(column client.Column) bool {
	return e.Family == column.Family && (e.place == inCell && e.Qualifier == column.Qualifier ||
		e.place == inGroup && strings.HasPrefix(column.Qualifier, e.Qualifier))
}

func (m mapping) parseEntry(text string) (entry, error) {
	name, suffix, _ := strings.Cut(strings.TrimSpace(text), "#")
	family, qualifier, found := strings.Cut(name, ":")
	e := entry{Column: client.Column{Family: family, Qualifier: unescape(qualifier)}, suffix: strings.ToLower(suffix)}
	prefix, isPrefix := strings.CutSuffix(qualifier, ".*")
	digits, isHex := strings.CutPrefix(qualifier, "0x")
	switch {
	case name == ":key":
		e.place, e.Column = inKey, client.Column{}
	case name == ":timestamp":
		e.place, e.Column = inTimestamp, client.Column{}
	case !found || family == "":
		return e, badConnection("'%.80s' in columns is not family:qualifier, family:, :key or :timestamp", text)
	case qualifier == "" || isPrefix:
		e.place, e.Qualifier = inGroup, unescape(prefix)
	case isHex && m.isPhoenix():
		bytes, err := hex.DecodeString(digits)
		if err != nil || digits == "" {
			return e, badConnection("'%.80s' in columns is not a qualifier in hex, such as 0:0x800B", text)
		}
		e.Qualifier, e.inHex = string(bytes), true
	}
	return e, nil
}

// entries returns an entry for each field.
func (m mapping) entries(d Definition) ([]entry, error) {
	if m.columns == "" {
		return m.phoenixEntries(d), nil
	}
	var entries []entry
	keys := 0
	for text := range strings.SplitSeq(m.columns, ",") {
		e, err := m.parseEntry(text)
		if err != nil {
			return nil, err
		}
		if entries = append(entries, e); e.place == inKey {
			keys++
		}
	}
	switch {
	case keys > 1 && keys != len(d.Key):
		return nil, badConnection("columns has :key %d times; give it once, or once for each column of the primary key, which has %d", keys, len(d.Key))
	case len(entries)-keys != len(d.Fields)-len(d.Key):
		return nil, badConnection("columns has %d entries besides :key, and the table has %d columns besides its primary key",
			len(entries)-keys, len(d.Fields)-len(d.Key))
	}
	// One :key, or none, stands for all the key's columns.
	key := entry{place: inKey}
	for field := range d.Fields {
		switch said := field < len(entries) && entries[field].place == inKey; {
		case said && !d.hasInKey(field):
			return nil, badConnection(":key is column '%s', which must be in the primary key", d.Fields[field].Name)
		case said:
			key, keys = entries[field], keys-1
		case d.hasInKey(field) && keys > 0:
			return nil, badConnection("column '%s' is in the primary key, so its entry in columns must be :key", d.Fields[field].Name)
		case d.hasInKey(field):
			entries = slices.Insert(entries, field, key)
		}
	}
	return entries, nil
}

func (d *Definition) hasInKey(field int) bool {
	return slices.ContainsFunc(d.Key, func(part KeyPart) bool { return part.Field == field })
}

// encodingOf returns the encoding that a suffix names. As in Hive, any start of a name will do.
func (m mapping) encodingOf(suffix string) string {
	abbreviates := func(name string) bool { return strings.HasPrefix(name, suffix) }
	switch {
	case suffix == "" || suffix == "-":
		return cmp.Or(m.encoding, foreign.Text)
	case abbreviates("string"):
		return foreign.Text
	case abbreviates(foreign.Binary):
		return foreign.Binary
	case abbreviates(foreign.Phoenix):
		return foreign.Phoenix
	default:
		return suffix
	}
}

// overlap refuses to write a table of which two columns show one cell.
func overlap(entries []entry, d *Definition) error {
	for i, e := range entries {
		for j, other := range entries {
			if i != j && e.holds(other.Column) {
				return sqlerr.Unsupported("writing to '%s', whose columns '%s' and '%s' show the same cells", d.Label, d.Fields[i].Name, d.Fields[j].Name)
			}
		}
	}
	return nil
}
