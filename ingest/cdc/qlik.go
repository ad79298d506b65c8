package cdc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/ingest/upstream"
	"bourse/plan/value"
)

// qlikMessage is a data message, a metadata message, or the wrapper of either.
type qlikMessage struct {
	Type, MessageSchemaID string
	Message               *qlikMessage

	Schema, Table    string
	Data, BeforeData json.RawMessage
	Headers          struct{ Operation, ColumnMask, Schema, Table, TableName string }

	SchemaID       string
	Lineage        *struct{ Schema, Table string }
	TableStructure struct{ TableColumns json.RawMessage }
}

// description is what a metadata message says of a table.
type description struct {
	ID       string         `json:"id,omitempty"`
	Schema   string         `json:"schema,omitempty"`
	Table    string         `json:"table,omitempty"`
	Ordinals map[string]int `json:"ordinals"`
}

var qlikOperations = map[string]operation{"REFRESH": insert, "INSERT": insert, "UPDATE": update, "DELETE": remove}

func (d *Decoder) qlik(_, message []byte) (*event, error) {
	if message == nil {
		return nil, nil
	}
	var outer qlikMessage
	if err := unpack(message, &outer, "Qlik Replicate"); err != nil {
		return nil, err
	}
	m := cmp.Or(outer.Message, &outer)
	if outer.Type == "MD" || m.Lineage != nil || m.TableStructure.TableColumns != nil {
		d.memory.describe(m, cmp.Or(m.SchemaID, outer.MessageSchemaID))
		return nil, nil
	}
	e := &event{schema: cmp.Or(m.Schema, m.Headers.Schema), table: cmp.Or(m.Table, m.Headers.Table, m.Headers.TableName), convert: d.qlikValue}
	var row rowChange
	for into, data := range map[*image]json.RawMessage{&row.after: m.Data, &row.before: m.BeforeData} {
		if data == nil {
			continue
		}
		if err := unpack(data, into, "Qlik Replicate"); err != nil {
			return nil, err
		}
	}
	var known bool
	if e.operation, known = qlikOperations[strings.ToUpper(m.Headers.Operation)]; !known {
		return nil, fmt.Errorf("not a Qlik Replicate message: operation is '%.20s', not one of REFRESH, INSERT, UPDATE and DELETE",
			m.Headers.Operation)
	}
	masked, text := row.after, m.Data
	if e.operation == remove {
		if row = (rowChange{before: row.after, key: row.before}); row.before == nil {
			row.before, masked, text = row.key, row.key, m.BeforeData
		}
	}
	described := d.memory.description(outer.MessageSchemaID, e, masked)
	if described.ID != "" && described.ID == outer.MessageSchemaID {
		e.schema, e.table = cmp.Or(e.schema, described.Schema), cmp.Or(e.table, described.Table)
	}
	absent, err := d.absentFields(m.Headers.ColumnMask, masked, text, described.Ordinals)
	for _, name := range absent {
		delete(row.before, name)
		delete(row.after, name)
	}
	e.rows, e.fault = []rowChange{row}, err
	return e, nil
}

func (o *Options) qlikValue(_ string, field json.RawMessage, column *catalog.Column) (value.Value, error) {
	if column.Type.Kind == value.Binary {
		return encodedBytes(textOf(field), cmp.Or(o.binary, asHex), column)
	}
	return upstream.Read(textOf(field), column, o.zone)
}

// describe keeps a metadata message's ordinals. Its columns come by name, or as a list.
func (m *memory) describe(message *qlikMessage, id string) {
	type column struct {
		Name    string
		Ordinal int
	}
	var byName map[string]column
	var listed []column
	if columns := message.TableStructure.TableColumns; json.Unmarshal(columns, &byName) != nil && json.Unmarshal(columns, &listed) != nil {
		return
	}
	latest := description{ID: id, Ordinals: map[string]int{}}
	if message.Lineage != nil {
		latest.Schema, latest.Table = message.Lineage.Schema, message.Lineage.Table
	}
	for name, c := range byName {
		latest.Ordinals[name] = c.Ordinal
	}
	for _, c := range listed {
		latest.Ordinals[c.Name] = c.Ordinal
	}
	m.Described = slices.DeleteFunc(m.Described, func(d description) bool {
		return d.ID == id && d.Schema == latest.Schema && d.Table == latest.Table
	})
	m.Described = slices.Insert(m.Described[:min(len(m.Described), maxCached)], 0, latest)
}

// description returns the one with a message's id, or else the latest of its table that has all its fields.
func (m *memory) description(id string, e *event, row image) description {
	at := slices.IndexFunc(m.Described, func(d description) bool { return id != "" && d.ID == id })
	if at < 0 {
		at = slices.IndexFunc(m.Described, func(d description) bool {
			for name := range row {
				if d.Ordinals[name] == 0 {
					return false
				}
			}
			return (e.table == "" || d.Table == e.table) && (e.schema == "" || d.Schema == e.schema)
		})
	}
	if at < 0 {
		return description{}
	}
	return m.Described[at]
}
