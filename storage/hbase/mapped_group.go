package hbase

import (
	"encoding/json"
	"fmt"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
	"bourse/storage/hbase/foreign"
)

// groupCodec shows a group of cells as a JSON object, with a member for each qualifier.
type groupCodec struct {
	cellGroup
	field         storage.Field
	names, values memberCodec
}

// memberCodec converts the names or the values of the members. JSON does not say their type, so the mapping does.
type memberCodec struct {
	foreign.Codec
	of value.Type
	// narrower reads the integers of fewer bytes, by their number.
	narrower map[int]foreign.Codec
}

func newGroupCodec(field storage.Field, e entry, m mapping) (g *groupCodec, err error) {
	names, values, isPair := strings.Cut(e.suffix, ":")
	switch {
	case field.Type.Kind != value.JSON:
		return nil, badConnection("column '%s' shows several cells of the family '%s', so it must be JSON", field.Name, e.Family)
	case e.suffix != "" && !isPair:
		return nil, badConnection("column '%s' shows several cells, so its suffix has two parts, as in #s:b", field.Name)
	}
	g = &groupCodec{cellGroup: e.group(), field: field}
	m.encoding = foreign.Text
	if g.names, err = newMemberCodec(m.encodingOf(names), field.Name); err != nil {
		return nil, err
	}
	g.values, err = newMemberCodec(m.encodingOf(values), field.Name)
	return g, err
}

func newMemberCodec(encoding, column string) (c memberCodec, err error) {
	types := map[string]value.Type{foreign.Text: value.LongText, foreign.Binary: value.BigInt, "double": value.DoubleType}
	t, known := types[encoding]
	if !known {
		return c, sqlerr.Unsupported("the HBase encoding '%.80s' for the members of column '%s'; there are s, b and double", encoding, column)
	}
	java := func(t value.Type) (foreign.Codec, error) {
		return foreign.New(foreign.Binary, foreign.Column{Field: storage.Field{Name: column, Type: t}})
	}
	c = memberCodec{of: t, narrower: map[int]foreign.Codec{}}
	for size := 1; size < t.Size && err == nil; size *= 2 {
		c.narrower[size], err = java(value.Type{Kind: value.Int, Size: size})
	}
	if err == nil {
		c.Codec, err = java(t)
	}
	return c, err
}

// text returns a name or a value as text.
func (c *memberCodec) text(data []byte) (string, error) {
	codec := c.Codec
	if narrower := c.narrower[len(data)]; narrower != nil {
		codec = narrower
	}
	v, err := codec.Decode(data)
	return value.Format(v, c.of), err
}

func (c *memberCodec) bytes(text, column string) ([]byte, error) {
	v, loss := value.Convert(value.OfText(text), value.LongText, c.of)
	if loss != value.None {
		return nil, value.StoreError(loss, value.OfText(text), value.LongText, c.of, column)
	}
	return c.Append(nil, v)
}

func (g *groupCodec) read(cells client.Cells) (value.Value, error) {
	members := map[string]json.RawMessage{}
	for cell := range cells.All() {
		if !g.holds(cell) {
			continue
		}
		name, err := g.names.text(cell.Qualifier)
		if err == nil {
			members[name], err = g.member(cell.Value)
		}
		if err != nil {
			return value.NullValue, fmt.Errorf("cell %.80q: %w", cell.Qualifier, err)
		}
	}
	document, err := json.Marshal(members)
	if err != nil {
		return value.NullValue, err
	}
	return value.Store(value.OfText(viewAsText(document)), value.LongText, value.JSONType, g.field.Name)
}

func (g *groupCodec) member(data []byte) (json.RawMessage, error) {
	if len(data) == 0 && g.values.of.IsNumber() {
		return nil, nil // It is marshalled as null.
	}
	text, err := g.values.text(data)
	if err != nil || g.values.of.IsNumber() {
		return json.RawMessage(text), err
	}
	return json.Marshal(text)
}

func (g *groupCodec) appendCells(cells client.Cells, key string, v value.Value) (client.Cells, error) {
	var members map[string]json.RawMessage
	if !v.Null && json.Unmarshal([]byte(v.Text), &members) != nil {
		return nil, sqlerr.New(sqlerr.InvalidJSON, "Column '%s' takes a JSON object, whose members are cells", g.field.Name)
	}
	for name, member := range members {
		var text *string
		if json.Unmarshal(member, &text) != nil {
			text = new(string(member))
		}
		if text == nil {
			continue
		}
		qualifier, err := g.names.bytes(name, g.field.Name)
		if err != nil {
			return nil, err
		}
		if !strings.HasPrefix(string(qualifier), g.prefix) {
			return nil, sqlerr.New(sqlerr.InvalidJSON, "The names in column '%s' start with '%s', and '%.80s' does not", g.field.Name, g.prefix, name)
		}
		data, err := g.values.bytes(*text, g.field.Name)
		if err != nil {
			return nil, err
		}
		cells = cells.Append(key, g.family, string(qualifier), data)
	}
	return cells, nil
}
