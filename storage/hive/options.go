package hive

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"bourse/sqlerr"
	"bourse/storage/tabular"
)

// The formats, which are the files' extensions too.
const (
	parquetFormat = "parquet"
	csvFormat     = "csv"
	jsonFormat    = "jsonl"
)

var formats = map[string]string{
	"parquet": parquetFormat, "csv": csvFormat, "tsv": csvFormat,
	"jsonl": jsonFormat, "json": jsonFormat, "ndjson": jsonFormat, "jsonlines": jsonFormat, "json lines": jsonFormat, "json_lines": jsonFormat,
}

// Options say how files are written. The manifest keeps them.
type Options struct {
	Format      string `json:"format"`
	Compression string `json:"compression"`
	Separator   byte   `json:"separator,omitempty"`
	NoHeader    bool   `json:"no_header,omitempty"`
	Overwrite   bool   `json:"-"`

	forSpreadsheet bool
}

// ParseOptions reads the options of an export to dir, whose extension may give the format.
func ParseOptions(dir string, given map[string]string) (Options, error) {
	format := strings.ToLower(given["format"])
	if extension := strings.ToLower(strings.TrimPrefix(path.Ext(dir), ".")); format == "" && formats[extension] != "" {
		format = extension
	}
	o := Options{Format: formats[cmp.Or(format, parquetFormat)], Compression: "none"}
	switch {
	case o.Format == "":
		return o, badArgument("format must be 'parquet', 'csv', 'tsv' or 'jsonl', not '%.40s'", format)
	case o.Format == parquetFormat:
		o.Compression = "snappy"
	case format == "tsv":
		o.Separator = '\t'
	case o.Format == csvFormat:
		o.Separator = ','
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if err := o.set(name, given[name]); err != nil {
			return o, err
		}
	}
	return o, nil
}

func (o *Options) set(name, text string) error {
	word := strings.ToLower(text)
	switch name {
	case "format":
	case "compression":
		o.Compression = strings.Replace(word, "uncompressed", "none", 1)
		if _, known := codecs[o.Compression]; !known || o.Format != parquetFormat && o.Compression != "none" && word != "gzip" {
			return badArgument("compression must be 'none' or 'gzip', or for Parquet 'snappy' or 'zstd', not '%.40s'", text)
		}
	case "overwrite", "mode":
		if o.Overwrite = word == "true" || word == "1" || word == "overwrite"; !o.Overwrite && word != "false" && word != "0" {
			return badArgument("Write overwrite=TRUE or overwrite=FALSE, not %s='%.40s'", name, text)
		}
	case "header", "separator", "delimiter":
		if o.Format != csvFormat {
			return badArgument("The option %s is for format='csv'", name)
		}
		var read tabular.Options
		if err := read.Set(strings.Replace(name, "delimiter", "separator", 1), text); err != nil {
			return err
		}
		if o.Separator = cmp.Or(read.Separator, o.Separator); read.Header != nil {
			o.NoHeader = !*read.Header
		}
	default:
		return badArgument("EXPORT has no option '%.40s': it takes format, partition_by, compression, overwrite, header and separator", name)
	}
	return nil
}

func (o *Options) extension() string {
	if o.Format != parquetFormat && o.Compression == "gzip" {
		return o.Format + ".gz"
	}
	return o.Format
}

func badArgument(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, format, args...)
}
