// Package cdc turns the messages of Debezium, Canal and Qlik Replicate into changes to tables.
package cdc

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/ingest"
)

// parser returns what a message says, or nil if it is about no row.
type parser func(d *Decoder, key, message []byte) (*event, error)

var parsers = map[string]parser{
	"debezium": (*Decoder).debezium, "debezium-json": (*Decoder).debezium, "debezium_json": (*Decoder).debezium,
	"canal": (*Decoder).canal, "canal-json": (*Decoder).canal, "canal_json": (*Decoder).canal,
	"qlik": (*Decoder).qlik, "qlik-replicate": (*Decoder).qlik, "qlik_replicate": (*Decoder).qlik,
	"attunity": (*Decoder).qlik, "replicate": (*Decoder).qlik,
}

// IsFormat reports whether this package reads a format.
func IsFormat(format string) bool { return parsers[strings.ToLower(format)] != nil }

// Removes reports whether a source with these options may change and delete rows.
func Removes(options map[string]string) bool { return IsFormat(options["format"]) }

// Decoder reads the messages of one source, in their order.
type Decoder struct {
	Options
	parse  parser
	table  *catalog.Table
	routes []route
	memory memory
	// layouts saves matching the same names, and schemas reading the same schema, for each message.
	layouts map[layoutKey][]int
	schemas map[string]*connectSchema
}

// maxCached bounds each thing that a decoder keeps about the messages that it has seen.
const maxCached = 1000

// memory is what earlier messages said that later ones need.
type memory struct {
	// Follows is the upstream table of a source that names none.
	Follows string `json:"follows,omitempty"`
	// Described has Qlik's latest metadata for each table.
	Described []description `json:"described,omitempty"`
}

// NewDecoder checks the options against the source's tables.
func NewDecoder(format string, options Options, setup ingest.Setup) (*Decoder, error) {
	options.zone = cmp.Or(options.zone, time.UTC)
	d := &Decoder{
		Options: options, parse: parsers[format], table: setup.Table,
		layouts: map[layoutKey][]int{}, schemas: map[string]*connectSchema{},
	}
	return d, cmp.Or(d.route(setup), d.checkColumns(append([]*catalog.Table{setup.Table}, setup.Routed...)))
}

// Memory returns what the source has to store with its position.
func (d *Decoder) Memory() json.RawMessage {
	stored, _ := json.Marshal(d.memory) // Texts and numbers always marshal.
	return stored
}

// Recall takes back what Memory gave.
func (d *Decoder) Recall(stored json.RawMessage) error {
	if len(stored) == 0 {
		return nil
	}
	return json.Unmarshal(stored, &d.memory)
}

// Decode adds all the changes of one message, or none and returns why.
func (d *Decoder) Decode(record int, key, message []byte, into *ingest.Changes) error {
	if len(message) == 0 || string(message) == "null" {
		message = nil
	}
	if !utf8.Valid(message) { // encoding/json would put U+FFFD in its place.
		return errors.New("the message is not UTF-8 text; Avro and Protobuf are not read")
	}
	e, err := d.parse(d, key, message)
	if e == nil || err != nil {
		return err
	}
	tables, err := d.destinations(e)
	if err != nil {
		return err
	}
	var all []write
	for _, table := range tables {
		for i, row := range e.rows {
			writes, err := d.writesOf(e, row, table)
			if err != nil && len(e.rows) > 1 {
				err = fmt.Errorf("row %d of %d: %w", i+1, len(e.rows), err)
			}
			if err != nil {
				return err
			}
			all = append(all, writes...)
		}
	}
	for _, w := range all {
		into.Add(record, w.table, w.action, w.columns, w.row)
	}
	if len(d.routes) == 0 && len(all) > 0 && e.table != "" {
		d.memory.Follows = e.table
	}
	return nil
}
