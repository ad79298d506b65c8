// Package render writes a result in the formats of the HTTP API: JSON, CSV, Arrow, xlsx and Parquet.
package render

import (
	"cmp"
	"io"
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/sqlerr"
	"bourse/storage"
)

// Encoder writes one result.
type Encoder interface {
	Write(batch arrow.RecordBatch) error
	// Finish marks the result as whole.
	Finish() error
	// Close frees what the encoder holds, whether or not it has finished.
	Close()
}

// Options matter only to CSV.
type Options struct {
	// Raw leaves alone text that a spreadsheet would take for a formula.
	Raw bool
	// Download adds the mark by which a spreadsheet knows UTF-8.
	Download bool
}

// Format is one way to write a result.
type Format struct {
	name, extension, mediaType string
	// Start writes what comes before the rows.
	Start func(out io.Writer, fields []storage.Field, options Options) (Encoder, error)
	// spoiler is something that the format's readers refuse, whatever rows came before it.
	spoiler string
}

var formats = []Format{
	{"json", ".json", "application/json", startJSON, "\n"},
	{"csv", ".csv", "text/csv; charset=utf-8", startCSV, "\"\n"},
	// Arrow's readers take a stream that merely stops for a whole one. This promises a message of 1 MiB.
	{"arrow", ".arrows", "application/vnd.apache.arrow.stream", startArrow, "\xff\xff\xff\xff\x00\x00\x10\x00"},
	{"xlsx", ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", startWorkbook, "\n"},
	{"parquet", ".parquet", "application/vnd.apache.parquet", startParquet, "\n"},
}

// Named returns the format of that name.
func Named(name string) (Format, error) {
	if at := slices.IndexFunc(formats, func(f Format) bool { return strings.EqualFold(f.name, name) }); at >= 0 {
		return formats[at], nil
	}
	return Format{}, sqlerr.New(sqlerr.WrongArguments, "format must be json, csv, arrow, xlsx or parquet, not '%.40s'", name)
}

// Accepted returns the first format that an Accept header lists, or else JSON.
func Accepted(accept string) Format {
	for listed := range strings.SplitSeq(accept, ",") {
		wanted, _, _ := mime.ParseMediaType(listed)
		for _, f := range formats {
			if own, _, _ := strings.Cut(f.mediaType, ";"); own == wanted {
				return f
			}
		}
	}
	return formats[0]
}

// IsJSON reports whether the encoder leaves an object open, for the caller to add members and close.
func (f Format) IsJSON() bool { return f.name == "json" }

// Spoil returns what ends a result that has failed part of the way.
func (f Format) Spoil(reason string) string {
	if f.name == "csv" { // The quote must stay open.
		reason = strings.ReplaceAll(reason, `"`, `'`)
	}
	return f.spoiler + "ERROR: the result is incomplete: " + reason + "\n"
}

var unsafeInFilename = regexp.MustCompile(`[^\pL\pM\pN ._-]+`)

// Header returns the headers of a result. All but JSON without a file name is an attachment.
func (f Format) Header(filename string) http.Header {
	const longest = 100
	header := http.Header{"Content-Type": {f.mediaType}}
	if f.IsJSON() && filename == "" {
		return header
	}
	stem := []rune(strings.Trim(unsafeInFilename.ReplaceAllString(strings.TrimSuffix(filename, f.extension), "_"), " ._-"))
	filename = cmp.Or(string(stem[:min(len(stem), longest)]), "result") + f.extension
	header.Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": filename}))
	return header
}
