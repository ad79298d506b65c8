package kafka

import (
	"encoding/json"

	"bourse/changelog"
	"bourse/ingest"
	"bourse/ingest/cdc"
	"bourse/ingest/message"
	"bourse/ingest/pairs"
)

// learner is a decoder that needs something of earlier messages, which the position must keep.
type learner interface {
	Memory() json.RawMessage
	Recall(json.RawMessage) error
}

func (o *options) decoder(setup ingest.Setup) (message.Decoder, error) {
	if o.format == changelog.Format {
		return pairs.NewDecoder(o.pairs, setup.Table)
	}
	if !cdc.IsFormat(o.format) {
		return message.NewDecoder(o.format, o.rows, setup.Table)
	}
	events, err := cdc.NewDecoder(o.format, o.changes, setup)
	return &eventDecoder{Decoder: events}, err
}

type eventDecoder struct {
	*cdc.Decoder
	changes ingest.Changes
}

func (d *eventDecoder) Decode(record int, key, value []byte) error {
	return d.Decoder.Decode(record, key, value, &d.changes)
}

func (d *eventDecoder) Take() []ingest.Change { return d.changes.List() }
