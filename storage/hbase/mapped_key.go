package hbase

import (
	"bytes"
	"slices"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
	"bourse/storage/hbase/foreign"
)

// What ends a part of Phoenix's whose length varies. A NULL ends in ascendingEnd either way.
const ascendingEnd, descendingEnd = "\x00", "\xFF"

// mappedKey is the row key of another writer's table: perhaps Phoenix's salt, and then each part.
type mappedKey struct {
	all     []mappedPart
	buckets int
	phoenix bool
	// searchable is the leading parts whose values can be looked for.
	searchable []KeyPart
}

type mappedPart struct {
	// KeyPart descends only in Phoenix's tables.
	KeyPart
	field storage.Field
	codec foreign.Codec
	// end follows the part. If that is empty and the part has no width, it takes the rest of the key.
	end string
	// mayBeLast says that all the later parts may be NULL, and the key then stops without ascendingEnd.
	mayBeLast bool
}

func newMappedKey(d Definition, entries []entry, at connection) (*mappedKey, error) {
	k := &mappedKey{buckets: at.buckets, phoenix: at.isPhoenix()}
	for i, part := range d.Key {
		field, last := d.Fields[part.Field], i == len(d.Key)-1
		column := foreign.Column{Field: field, InKey: true, Padded: at.separator == "" && !last}
		codec, err := foreign.New(at.encodingOf(entries[part.Field].suffix), column)
		if err != nil {
			return nil, err
		}
		part.Descending = part.Descending && k.phoenix
		p := mappedPart{KeyPart: part, field: field, codec: codec}
		if p.end, err = p.ending(at.mapping, last); err != nil {
			return nil, err
		}
		p.mayBeLast = k.phoenix && p.end == ascendingEnd &&
			!slices.ContainsFunc(d.Key[i+1:], func(later KeyPart) bool { return d.Fields[later.Field].NotNull })
		if k.all = append(k.all, p); len(k.searchable) == i && codec.Order() != foreign.Opaque {
			k.searchable = append(k.searchable, part)
		}
	}
	return k, nil
}

func (p *mappedPart) ending(m mapping, last bool) (string, error) {
	switch varies := p.codec.Width() == 0; {
	case m.isPhoenix() && varies && p.field.Type.Kind == value.Binary && (!last || p.Descending):
		return "", sqlerr.Unsupported("Phoenix's VARBINARY_ENCODED, which '%s' must be to descend or to come before another key column", p.field.Name)
	case m.isPhoenix() && varies && p.Descending:
		return descendingEnd, nil
	case last:
		return "", nil
	case m.isPhoenix() && varies:
		return ascendingEnd, nil
	case varies && m.separator == "":
		return "", badConnection("nothing says where '%s' ends in the row key; give separator=…, or a type of fixed length", p.field.Name)
	default:
		return m.separator, nil
	}
}

// cut returns the bytes of the part that rest starts with, and how many it takes with its end.
func (k *mappedKey) cut(p *mappedPart, rest []byte) (data []byte, taken int, ok bool) {
	width := p.codec.Width()
	switch {
	case k.phoenix && len(rest) == 0:
		return nil, 0, true
	case width > 0:
		taken = width + len(p.end)
		return rest[:min(width, len(rest))], taken, taken <= len(rest) && string(rest[width:taken]) == p.end
	case p.end == "":
		return rest, len(rest), !k.phoenix || p.field.Type.Kind == value.Binary || bytes.IndexByte(rest, 0) < 0
	case k.phoenix && rest[0] == ascendingEnd[0]:
		return nil, 1, true
	}
	data, _, found := bytes.Cut(rest, []byte(p.end))
	return data, min(len(data)+len(p.end), len(rest)), found || p.mayBeLast
}

func invert(data []byte) {
	for i := range data {
		data[i] = ^data[i]
	}
}

// encode returns the key of a row of all the fields.
func (k *mappedKey) encode(row []value.Value) (string, error) {
	// Phoenix drops the ends that only NULLs follow.
	key, kept := make([]byte, 0, 64), 0
	var missing *mappedPart
	for i := range k.all {
		p := &k.all[i]
		v, start := row[p.Field], len(key)
		switch null := v.Null || k.phoenix && p.codec.Width() == 0 && p.field.Type.IsString() && v.Text == ""; {
		case null && (p.field.NotNull || !k.phoenix):
			return "", sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be null, which in Phoenix an empty text is too", p.field.Name)
		case null && p.codec.Width() > 0:
			missing = p
		case null:
			key = append(key, ascendingEnd...)
		case missing != nil:
			return "", sqlerr.New(sqlerr.NullInRequired, "Column '%s' cannot be null unless the rest of the key is", missing.field.Name)
		default:
			var err error
			if key, err = k.appendPart(key, p, v); err != nil {
				return "", err
			}
			if kept = len(key); k.phoenix && p.end == ascendingEnd {
				kept = max(kept-1, start)
			}
		}
	}
	if kept == 0 || kept > client.MaxKeyBytes {
		return "", sqlerr.New(sqlerr.KeyTooLong, "The row key takes %d bytes, and must take from 1 to %d", kept, client.MaxKeyBytes)
	}
	return k.salted(string(key[:kept])), nil
}

func (k *mappedKey) appendPart(key []byte, p *mappedPart, v value.Value) ([]byte, error) {
	start := len(key)
	key, err := p.codec.Append(key, v)
	if err != nil {
		return nil, err
	}
	if p.Descending {
		invert(key[start:])
	}
	size := len(key) - start
	key = append(key, p.end...)
	if data, _, ok := k.cut(p, key[start:]); !ok || len(data) != size {
		return nil, sqlerr.New(sqlerr.WrongColumnValue, "%.80q cannot be written to column '%s': it contains the separator of the row key's parts",
			value.Excerpt(v, p.field.Type), p.field.Name)
	}
	return key, nil
}

func (k *mappedKey) salted(key string) string {
	if k.buckets == 0 {
		return key
	}
	return string([]byte{foreign.Salt([]byte(key), k.buckets)}) + key
}

// keyReader decodes row keys, for one goroutine.
type keyReader struct {
	*mappedKey
	// data has each part's bytes, as if it ascended, by its field. They point into room.
	data [][]byte
	part []*mappedPart
	room []byte
}

func (k *mappedKey) newReader() *keyReader {
	fields := slices.MaxFunc(k.all, func(a, b mappedPart) int { return a.Field - b.Field }).Field + 1
	r := &keyReader{mappedKey: k, data: make([][]byte, fields), part: make([]*mappedPart, fields)}
	for i := range k.all {
		r.part[k.all[i].Field] = &k.all[i]
	}
	return r
}

func (r *keyReader) split(key []byte) error {
	if r.buckets > 0 {
		if len(key) == 0 || key[0] != foreign.Salt(key[1:], r.buckets) {
			return sqlerr.New(sqlerr.WrongColumnValue, "its first byte is not Phoenix's salt for %d buckets; salt must be the table's SALT_BUCKETS", r.buckets)
		}
		key = key[1:]
	}
	r.room = append(r.room[:0], key...)
	rest := r.room
	for i := range r.all {
		p := &r.all[i]
		data, taken, ok := r.cut(p, rest)
		if !ok || i == len(r.all)-1 && taken < len(rest) {
			return r.misfit(p)
		}
		if p.Descending {
			invert(data)
		}
		r.data[p.Field], rest = data, rest[taken:]
	}
	return nil
}

func (r *keyReader) misfit(p *mappedPart) error {
	advice := ""
	if p.end == descendingEnd && r.phoenix {
		advice = " (Bourse cannot read the DESC parts of Phoenix before 4.5, which end in 00)"
	} else if r.phoenix {
		advice = "; check salt and the key's types, of which a time takes 8 bytes with #date and 12 with #timestamp"
	}
	return sqlerr.New(sqlerr.WrongColumnValue, "the row key does not fit the primary key at column '%s'%s", p.field.Name, advice)
}

// read returns a field of the key that was last split.
func (r *keyReader) read(field int) (value.Value, error) {
	p, data := r.part[field], r.data[field]
	if len(data) == 0 && (r.phoenix || !hasEmptyValue(&p.field.Type)) {
		return value.NullValue, nil
	}
	return p.codec.Decode(data)
}

// requireOwn fails unless the key that was last split is the one that its values are written to.
func (r *keyReader) requireOwn(key []byte) (err error) {
	row := make([]value.Value, len(r.data))
	for _, p := range r.all {
		if row[p.Field], err = r.read(p.Field); err != nil {
			return err
		}
	}
	own, err := r.encode(row)
	if err == nil && own != string(key) {
		return sqlerr.New(sqlerr.NotSupported, "it cannot be changed through this definition, whose key columns would name the row %.200q; "+
			"declare them with types that keep the key as it is written", own)
	}
	return err
}
