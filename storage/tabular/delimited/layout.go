package delimited

import (
	"regexp"
	"slices"
	"strings"

	"bourse/sqlerr"
	"bourse/storage/tabular/spelling"
)

// Layout is the shape of a file's rows. Its JSON form is part of a source's position.
type Layout struct {
	Separator byte `json:"separator"`
	// Names is the header, if there is one. A name may be empty.
	Names []string `json:"names,omitempty"`
	Width int      `json:"width"`
	// Padded is how many cells a row has if rows end in spare separators.
	Padded int `json:"padded,omitempty"`
}

// Totals says what becomes of a row of totals. By default it is an error, since it would count everything twice.
type Totals string

// The choices besides the default.
const (
	SkipTotals Totals = "skip"
	KeepTotals Totals = "keep"
)

// Row returns the cells of a row of data, or nil for a record that holds none: an empty row, a comment, or the
// header again.
func (l *Layout) Row(r *Record, totals Totals) ([]string, error) {
	cells := r.Cells
	switch {
	case r.BadQuote:
		return nil, sqlerr.New(sqlerr.WrongColumnValue, "a quote is not closed at the end of its field")
	case isBlank(cells), len(cells) != l.Width && isComment(r), strings.HasPrefix(r.Text, "```"):
		return nil, nil
	case len(cells) < l.Width:
		return nil, l.wrongCount(sqlerr.TooFewFields, cells)
	case len(cells) > l.Width && (len(cells) != l.Padded || !isBlank(cells[l.Width:])):
		return nil, l.wrongCount(sqlerr.TooManyFields, cells)
	}
	cells = cells[:l.Width]
	switch {
	case slices.Equal(cells, l.Names):
		return nil, nil
	case totals == KeepTotals || !isTotal(cells):
		return cells, nil
	case totals == SkipTotals:
		return nil, nil
	default:
		return nil, sqlerr.New(sqlerr.WrongColumnValue,
			"this looks like a row of totals: set the option totals to 'skip' or 'keep'")
	}
}

func (l *Layout) wrongCount(code sqlerr.Code, cells []string) error {
	return sqlerr.New(code, "expected %d fields separated by %q, but found %d", l.Width, l.Separator, len(cells))
}

// IsFootnote reports whether a record below the rows is a remark, and not a row that was cut short.
func (l *Layout) IsFootnote(r *Record) bool {
	if l.Width == 1 || r.BadQuote || filled(r.Cells) != 1 || r.Cells[0] == "" {
		return false
	}
	text := r.Cells[0]
	labelled := strings.Contains(text, ": ") || strings.Contains(text, "：")
	if len(r.Cells) > 1 {
		return labelled && l.Width > 2
	}
	return classify(text) == word && (text[0] < '0' || text[0] > '9') && !strings.ContainsAny(text, ";|\t") &&
		(labelled || r.Ended && strings.ContainsAny(text, " :"))
}

var creditStart = regexp.MustCompile(`(?i)^(©|copyright |((data )?sources?|notes?|disclaimer|quelle|数据来源|来源|注) ?[:：])`)

// IsCredit reports whether a record is a footnote that no damaged row could be taken for, wherever it stands.
func (l *Layout) IsCredit(r *Record) bool {
	return l.IsFootnote(r) && creditStart.MatchString(r.Cells[0])
}

func isComment(r *Record) bool {
	return strings.HasPrefix(r.Text, "# ") || strings.HasPrefix(r.Text, "```") ||
		strings.HasPrefix(r.Text, "#") && len(r.Cells) == 1
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

func filled(cells []string) (n int) {
	for _, cell := range cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// isTotal reports whether a row has a label such as Total, and then only numbers.
func isTotal(cells []string) bool {
	first := slices.IndexFunc(cells, func(cell string) bool { return cell != "" })
	label := cells[first]
	if len(label) < len("sum") || len(label) > len("gesamtergebnis:") || label[0] < 'A' || label == "SUM" { // a ticker
		return false
	}
	label = strings.TrimRight(label, ": ")
	if !slices.ContainsFunc(totalLabels, func(l string) bool { return len(l) == len(label) && strings.EqualFold(l, label) }) {
		return false
	}
	rest := cells[first+1:]
	return !isBlank(rest) && !slices.ContainsFunc(rest, func(cell string) bool {
		return classify(cell) == word || classify(cell) == date
	})
}

var totalLabels = []string{
	"total", "totals", "grand total", "subtotal", "sum", "summe", "gesamt", "gesamtergebnis", "totaux", "total général",
	"totale", "итого", "合计", "总计", "小计", "合計",
}

// UsualMark returns the decimal mark to assume where nothing in the file shows one, if it is safe to assume any.
func (l *Layout) UsualMark() spelling.Mark {
	if l.Separator == ',' || l.Width == 1 {
		return spelling.Point
	}
	return 0
}
