package delimited

import (
	"slices"
	"strings"

	"bourse/storage/tabular/spelling"
)

const (
	sampleRecords = 200
	sampleBytes   = 256 << 10
)

// separators are those that need no option. A comma is the likeliest to be part of a value, so it comes last.
var separators = []byte{'\t', '|', ';', ','}

// Start is where a file's rows start.
type Start struct {
	At    int
	Lines int64
}

// sampled is a record near the top of a file.
type sampled struct {
	Record
	start, end Start
}

// sample is the first records that are not empty, as one separator cuts them.
type sample struct {
	separator byte
	records   []sampled
}

// samples returns a sample for each separator that the file may have.
func samples(text string, final bool, hints Hints) []sample {
	var start Start
	for range hints.Skip {
		if start.At == len(text) {
			break
		}
		start = nextLine(text, start)
	}
	candidates := separators
	first := strings.Trim(Trim(text[start.At:nextLine(text, start).At]), `"`)
	if declared, ok := strings.CutPrefix(first, "sep="); ok && len(declared) <= 1 {
		candidates, start = []byte((declared + "\t")[:1]), nextLine(text, start)
	}
	if hints.Separator != 0 {
		candidates = []byte{hints.Separator}
	}
	all := make([]sample, len(candidates))
	for i, separator := range candidates {
		all[i] = sampleOf(text, final, start, separator)
	}
	return all
}

func nextLine(text string, from Start) Start {
	end := strings.IndexAny(text[from.At:], "\r\n")
	if end < 0 {
		return Start{len(text), from.Lines + 1}
	}
	if end += from.At; strings.HasPrefix(text[end:], "\r\n") {
		end++
	}
	return Start{end + 1, from.Lines + 1}
}

func sampleOf(text string, final bool, from Start, separator byte) sample {
	taken := sample{separator: separator}
	s := Scanner{Text: text, Separator: separator, Final: final, At: from.At, Lines: from.Lines}
	if s.At == 0 && strings.HasPrefix(text, "\ufeff") {
		s.At = len("\ufeff")
	}
	for len(taken.records) < sampleRecords && (s.At-from.At < sampleBytes || len(taken.records) < 3) {
		start := Start{s.At, s.Lines}
		if !s.Next() {
			break
		}
		if s.BadQuote || !isBlank(s.Cells) {
			record := s.Record
			record.Cells = slices.Clone(record.Cells)
			taken.records = append(taken.records, sampled{record, start, Start{s.At, s.Lines}})
		}
	}
	return taken
}

// usualCount returns the commonest number of cells above one, and how many records have it.
func usualCount(records []sampled) (count, times int) {
	counts := map[int]int{}
	for _, r := range records {
		counts[len(r.Cells)]++
	}
	for _, r := range records {
		if n := len(r.Cells); n > 1 && counts[n] > times {
			count, times = n, counts[n]
		}
	}
	return count, times
}

// class is what a cell looks like.
type class uint8

const (
	nothing class = iota
	word
	number
	year
	date
)

func (c class) typed() bool { return c >= number }

func classify(cell string) class {
	var style spelling.Style
	if style.IsNull(cell) || style.IsGap(cell) {
		return nothing
	}
	if _, ok := spelling.ScanNumber(cell); ok {
		if len(cell) == 4 && cell >= "1900" && cell < "2100" && strings.Trim(cell, "0123456789") == "" {
			return year
		}
		return number
	}
	_, isDate := spelling.ScanDate(cell)
	if _, isClock := spelling.ScanClock(cell); isDate || isClock {
		return date
	}
	return word
}

// classBelow returns what most of a column's cells look like.
func classBelow(rows []sampled, column int) class {
	var counts [date + 1]int
	for _, r := range rows {
		if column < len(r.Cells) {
			counts[classify(r.Cells[column])]++
		}
	}
	counts[nothing] = 0
	if counts[number] > 0 {
		counts[number], counts[year] = counts[number]+counts[year], 0
	}
	return class(slices.Index(counts[:], slices.Max(counts[:])))
}

func hasTyped(cells []string) bool {
	return slices.ContainsFunc(cells, func(cell string) bool { return classify(cell).typed() })
}
