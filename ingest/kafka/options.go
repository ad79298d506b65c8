// Package kafka is the source FROM KAFKA. It joins no consumer group: each partition's next offset is part of the
// source's position, and so is stored in the transaction that stores the rows.
package kafka

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"bourse/changelog"
	"bourse/ingest"
	"bourse/ingest/cdc"
	"bourse/ingest/message"
	"bourse/ingest/pairs"
	"bourse/storage/broker"
	"bourse/storage/tabular/spelling"
)

// Kind is the source FROM KAFKA.
var Kind = ingest.Kind{Prepare: prepare, Routes: cdc.Routes, Removes: removes, Anchor: anchor}

func removes(options map[string]string) bool {
	return cdc.Removes(options) || strings.EqualFold(options["format"], changelog.Format)
}

// options are the WITH clause.
type options struct {
	broker.Options
	format string
	// start is earliest, latest, a time as it was written, or empty. startMillis is that time.
	start       string
	startMillis int64
	// skipLost goes on past messages that Kafka no longer has.
	skipLost bool
	rows     message.Options
	changes  cdc.Options
	pairs    pairs.Options
}

func prepare(setup ingest.Setup) (ingest.Opener, error) {
	o, err := readOptions(setup)
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, place []byte) (ingest.Reader, error) { return open(ctx, o, setup, place) }, nil
}

func readOptions(setup ingest.Setup) (*options, error) {
	o := &options{format: strings.ToLower(cmp.Or(setup.Options["format"], "csv"))}
	if !message.IsFormat(o.format) && !cdc.IsFormat(o.format) && o.format != changelog.Format {
		return nil, ingest.BadOption("format must be 'csv', 'tsv', 'json', 'debezium', 'canal', 'qlik' or 'hfo', not '%.40s'", o.format)
	}
	for _, name := range slices.Sorted(maps.Keys(setup.Options)) {
		if err := o.set(name, setup.Options[name]); err != nil {
			return nil, err
		}
	}
	if err := o.Check(setup.Files); err != nil {
		return nil, err
	}
	for _, address := range o.Brokers {
		if err := setup.Hosts.Check(address); err != nil {
			return nil, err
		}
	}
	_, err := o.decoder(setup)
	return o, err
}

func (o *options) set(name, text string) error {
	switch name {
	case "format":
		return nil
	case "start", "offset", "start_offset":
		return o.setStart(strings.ToLower(text))
	case "on_lost":
		if o.skipLost = strings.EqualFold(text, "skip"); !o.skipLost && !strings.EqualFold(text, "pause") {
			return ingest.BadOption("on_lost must be 'pause' or 'skip', not '%.40s'", text)
		}
		return nil
	}
	if known, err := o.Set(name, text); known {
		return err
	}
	set, names := o.rows.Set, message.OptionNames
	if cdc.IsFormat(o.format) {
		set, names = o.changes.Set, cdc.OptionNames
	} else if o.format == changelog.Format {
		set, names = o.pairs.Set, pairs.OptionNames
	}
	if known, err := set(name, text); known {
		return err
	}
	return ingest.BadOption("A source FROM KAFKA in the format %s has no option '%.40s'; it has %s, format, start, on_lost, active, %s",
		o.format, name, broker.OptionNames, names)
}

func (o *options) setStart(text string) error {
	if o.start = text; text == earliest || text == latest {
		return nil
	}
	if date, ok := spelling.ScanDate(strings.ToUpper(text)); ok {
		if micros, ok := date.Micros(spelling.AnyOrder); ok && micros >= 0 {
			o.startMillis = micros / 1000
			return nil
		}
	}
	return ingest.BadOption("start must be 'earliest', 'latest' or a time in UTC such as '2024-01-02 09:30:00', not '%.40s'", text)
}
