package cdc

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
)

// connectSchema is how Kafka Connect describes a value.
type connectSchema struct {
	Type, Name, Field string
	Parameters        struct{ Scale json.Number }
	Fields            []*connectSchema
}

func (s *connectSchema) field(name string) *connectSchema {
	if s == nil {
		return nil
	}
	if at := slices.IndexFunc(s.Fields, func(f *connectSchema) bool { return f != nil && f.Field == name }); at >= 0 {
		return s.Fields[at]
	}
	return nil
}

// unwrap returns the payload of a key or a message, and its schema if it has one.
func (d *Decoder) unwrap(data []byte) (payload image, schema *connectSchema, err error) {
	if data == nil {
		return nil, nil, nil
	}
	var outer image
	if err := unpack(data, &outer, "Debezium"); err != nil {
		return nil, nil, err
	}
	described, inner := outer["schema"], outer["payload"]
	if inner == nil || len(outer) > 2 || len(outer) == 2 && described == nil {
		return outer, nil, nil
	}
	if schema = d.schemas[string(described)]; schema == nil && !isNull(described) {
		if err := unpack(described, &schema, "Debezium"); err != nil {
			return nil, nil, err
		}
		if len(d.schemas) >= maxCached {
			clear(d.schemas)
		}
		d.schemas[string(described)] = schema
	}
	return payload, schema, unpack(inner, &payload, "Debezium")
}

var debeziumOperations = map[string]operation{"r": insert, "c": insert, "u": update, "d": remove, "t": truncate}

func (d *Decoder) debezium(key, message []byte) (*event, error) {
	payload, schema, err := d.unwrap(message)
	if err != nil || payload == nil && !d.tombstonesDelete || isNotice(payload) {
		return nil, err
	}
	e, row := &event{}, rowChange{}
	switch {
	case payload == nil:
		e.operation = remove
	case isEnvelope(payload):
		row, err = e.readEnvelope(payload)
		schema = cmp.Or(schema.field("after"), schema.field("before"))
	default:
		row = e.readFlattened(payload)
	}
	var keySchema *connectSchema
	if e.operation == remove {
		row.key, keySchema, _ = d.unwrap(key) // Another converter may have written it; the old row then has to do.
	}
	maps.DeleteFunc(row.before, isUnavailable)
	maps.DeleteFunc(row.after, isUnavailable)
	e.rows = []rowChange{row}
	e.convert = func(name string, field json.RawMessage, column *catalog.Column) (value.Value, error) {
		return d.connectValue(field, cmp.Or(schema.field(name), keySchema.field(name)), column)
	}
	return e, err
}

func isObject(field json.RawMessage) bool { return len(field) > 0 && field[0] == '{' }

func isEnvelope(payload image) bool {
	hasImage := payload["before"] != nil || payload["after"] != nil
	return payload["op"] != nil && (hasImage || isObject(payload["source"]) || len(payload) == 1) || isObject(payload["after"])
}

// isNotice reports a logical message, a heartbeat, a schema change or the edge of a transaction.
func isNotice(payload image) bool {
	status := textOf(payload["status"])
	return textOf(payload["op"]) == "m" && (isEnvelope(payload) || isObject(payload["message"])) ||
		len(payload) == 1 && payload["ts_ms"] != nil ||
		payload["ddl"] != nil && isObject(payload["source"]) ||
		(status == "BEGIN" || status == "END") && payload["event_count"] != nil
}

func (e *event) readEnvelope(payload image) (row rowChange, err error) {
	var source struct{ DB, Schema, Table string }
	if isObject(payload["source"]) {
		err = unpack(payload["source"], &source, "Debezium")
	}
	e.database, e.schema, e.table = source.DB, source.Schema, source.Table
	var known bool
	if e.operation, known = debeziumOperations[textOf(payload["op"])]; !known {
		e.fault = fmt.Errorf("op is '%.20s', not one of r, c, u, d and t", textOf(payload["op"]))
	}
	for name, into := range map[string]*image{"before": &row.before, "after": &row.after} {
		if payload[name] != nil && json.Unmarshal(payload[name], into) != nil {
			e.fault = errors.New("before and after must be objects or null")
		}
	}
	return row, err
}

// readFlattened reads a row whose envelope was taken off. Its markers go too, or '__table' would fill a column 'table'.
func (e *event) readFlattened(payload image) rowChange {
	marker := func(name string) string {
		return cmp.Or(textOf(payload["__"+name]), textOf(payload["__source_"+name]))
	}
	e.database, e.schema, e.table = marker("db"), marker("schema"), marker("table")
	if e.operation = debeziumOperations[marker("op")]; marker("deleted") == "true" {
		e.operation = remove
	}
	maps.DeleteFunc(payload, func(name string, _ json.RawMessage) bool { return strings.HasPrefix(name, "__") })
	if e.operation == remove {
		return rowChange{before: payload}
	}
	return rowChange{after: payload}
}

const unavailable = "__debezium_unavailable_value"

var unavailableForms = []string{
	`"` + unavailable + `"`, `["` + unavailable + `"]`, `"` + base64.StdEncoding.EncodeToString([]byte(unavailable)) + `"`,
}

// isUnavailable reports a large value that the database left out of its log because it did not change.
func isUnavailable(_ string, field json.RawMessage) bool {
	return slices.Contains(unavailableForms, string(field))
}
