// Package message turns messages that hold whole rows, as CSV or JSON, into changes of one table.
package message

import (
	"slices"
	"unsafe"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/ingest/decode"
	"bourse/storage/tabular/delimited"
)

// OptionNames lists the options that Set takes, for a message.
const OptionNames = "columns, separator, header, encoding, decimal, date_format, null_text"

// Options say how messages are written.
type Options struct{ given decode.Options }

// Set reads an option, whose name is in lower case, and reports whether it is one of this package's.
func (o *Options) Set(name, text string) (known bool, err error) {
	switch name {
	case "delimiter":
		return true, o.given.Set("separator", text)
	case "columns", "separator", "header", "encoding", "decimal", "date_format", "null_text":
		return true, o.given.Set(name, text)
	default:
		return false, nil
	}
}

// Decoder gathers the rows of messages. It is for one goroutine.
type Decoder interface {
	// Decode adds all of a message's rows, or none and says why. An empty message has none.
	Decode(record int, key, value []byte) error
	// Take returns the changes since it was last called.
	Take() []ingest.Change
}

var jsonFormats = []string{"json", "jsonl", "ndjson"}

// IsFormat reports whether NewDecoder knows a format, which is in lower case.
func IsFormat(format string) bool {
	return IsDelimited(format) || slices.Contains(jsonFormats, format)
}

// IsDelimited reports whether a format is CSV or TSV, whose decoder keeps no reference to a message's bytes.
func IsDelimited(format string) bool { return format == "csv" || format == "tsv" }

// NewDecoder returns a decoder into table.
func NewDecoder(format string, options Options, table *catalog.Table) (Decoder, error) {
	if slices.Contains(jsonFormats, format) {
		return newJSON(options.given, table)
	}
	if format == "tsv" && options.given.Separator == 0 {
		options.given.Separator = '\t'
	}
	return newCSV(options.given, table)
}

// textOf returns a message in UTF-8, if it was valid. It copies nothing for a message that is in UTF-8 already.
func textOf(message []byte, charset delimited.Charset) string {
	if charset != "" {
		if decoded, err := charset.Encoding().NewDecoder().Bytes(message); err == nil {
			message = decoded
		}
	}
	return unsafe.String(unsafe.SliceData(message), len(message))
}
