package tabular

import (
	"slices"
	"strconv"
	"strings"

	"bourse/sqlerr"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// Options settle what a file does not show by itself. The zero value leaves everything to be found out.
type Options struct {
	// Format is csv, json, parquet or xlsx.
	Format  string
	Charset delimited.Charset
	delimited.Hints
	// Footer is how many lines at the end to leave out, not counting empty ones.
	Footer int
	Totals delimited.Totals
	Style  spelling.Style
	// Types has the kind of some columns, by name in lower case. The name * stands for all others.
	Types map[string]Kind
	// BoundForText names the columns, in lower case or by NameKey, that are text unless Types says otherwise. The file may lack them.
	BoundForText map[string]bool
	Sheet        string
	// JSONPath has the keys that lead to a JSON document's rows.
	JSONPath []string
	// Expected is set if the file is bound for known columns.
	Expected *delimited.Expected
	// sifting is set if bad records are to be left out.
	sifting bool
}

// Kind is a family of types that a column can be told to have.
type Kind string

// The kinds.
const (
	Text   Kind = "text"
	Number Kind = "number"
	Date   Kind = "date"
)

// Option describes one name that Options.Set takes.
type Option struct{ Name, Summary string }

// AllOptions lists the options, for a command's flags or a function's parameters. Messages name them so.
var AllOptions = []Option{
	{"format", "csv, json, parquet or xlsx"},
	{"encoding", "the character set, such as windows-1252 or gbk; the default is UTF-8"},
	{"separator", "the character between fields, or tab"},
	{"header", "whether the first row names the columns: true or false"},
	{"skip", "how many lines at the top to leave out"},
	{"footer", "how many lines at the end to leave out"},
	{"totals", "what to do with rows of totals: skip or keep"},
	{"decimal", "the decimal mark: . or ,"},
	{"date_format", "dmy, mdy, ymd, excel, unix, unix_ms or unix_us"},
	{"null_text", "the one text that stands for NULL, in place of NULL, N/A and the like"},
	{"types", "the kinds of some columns, such as 'zip text, day date, amount number'"},
	{"sheet", "the name of a workbook's sheet"},
	{"json_path", "the keys that lead to a JSON document's rows, such as data.rates"},
}

const maxSkippedLines = 1000

// Set reads an option as a user wrote it.
func (o *Options) Set(name, text string) (err error) {
	switch name {
	case "format":
		o.Format, err = choose(name, text, "csv", "tsv", "json", "jsonl", "ndjson", "parquet", "xlsx")
		if o.Format == "tsv" && o.Separator == 0 {
			o.Separator = '\t'
		}
		o.Format = strings.NewReplacer("tsv", "csv", "jsonl", "json", "ndjson", "json").Replace(o.Format)
	case "encoding":
		o.Charset, err = delimited.CharsetNamed(text)
	case "separator":
		o.Separator, err = separatorOf(text)
	case "header":
		text, err = choose(name, text, "true", "false", "1", "0")
		o.Header = new(text == "true" || text == "1")
	case "skip":
		o.Skip, err = lineCount(name, text)
	case "footer":
		o.Footer, err = lineCount(name, text)
	case "totals":
		o.Totals, err = choose(name, text, delimited.SkipTotals, delimited.KeepTotals)
	case "decimal":
		text, err = choose(name, text, ".", ",")
		o.Style.Mark = map[string]spelling.Mark{".": spelling.Point, ",": spelling.Comma}[text]
	case "date_format":
		err = o.Style.SetDateFormat(text)
	case "null_text":
		o.Style.Null = &text
	case "types":
		o.Types, err = kindsOf(text)
	case "sheet":
		o.Sheet = text
	case "json_path":
		o.JSONPath = keysOf(text)
	default:
		err = badOption("there is no option '%.40s'", name)
	}
	return err
}

func badOption(format string, args ...any) error {
	return sqlerr.New(sqlerr.WrongArguments, format, args...)
}

func choose[T ~string](name, text string, choices ...T) (T, error) {
	if choice := T(strings.ToLower(text)); slices.Contains(choices, choice) {
		return choice, nil
	}
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = "'" + string(choice) + "'"
	}
	return "", badOption("%s must be one of %s, not '%.40s'", name, strings.Join(quoted, ", "), text)
}

func separatorOf(text string) (byte, error) {
	if strings.EqualFold(text, "tab") || text == `\t` {
		return '\t', nil
	}
	if len(text) != 1 || text[0] > '~' || strings.ContainsAny(text, "\"\r\n\x00") {
		return 0, badOption("separator must be 'tab' or one ASCII character other than a quote or line end, not '%.40s'", text)
	}
	return text[0], nil
}

func lineCount(name, text string) (int, error) {
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 || count > maxSkippedLines {
		return 0, badOption("%s must be a whole number from 0 to %d, not '%.40s'", name, maxSkippedLines, text)
	}
	return count, nil
}

// kindsOf reads a list such as "zip text, day date". A comma that follows no kind is part of a name.
func kindsOf(text string) (map[string]Kind, error) {
	kinds, entry := map[string]Kind{}, ""
	for piece := range strings.SplitSeq(strings.ToLower(text), ",") {
		entry = strings.TrimSpace(entry + piece)
		space := strings.LastIndexByte(entry, ' ')
		if kind := Kind(entry[space+1:]); space > 0 && (kind == Text || kind == Number || kind == Date) {
			kinds[strings.Trim(entry[:space], " `")], entry = kind, ""
		} else {
			entry += ","
		}
	}
	if entry != "" {
		return nil, badOption("types must be a list such as 'zip text, day date, amount number', not '%.80s'", text)
	}
	return kinds, nil
}
