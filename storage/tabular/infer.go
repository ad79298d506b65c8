package tabular

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// The kinds that are only ever inferred.
const (
	truth     Kind = "truth"
	timeOfDay Kind = "time"
	// empty is a column that has only gaps.
	empty Kind = "empty"
)

// column is a field, and how its cells are written.
type column struct {
	storage.Field
	kind  Kind
	style spelling.Style
	// profile is dropped once the type is known.
	*profile
}

func (c *column) read(cell string) (value.Value, error) {
	if c.kind == empty && c.style.IsGap(cell) {
		return value.NullValue, nil
	}
	return c.style.Read(cell, &c.Field)
}

// newColumn has a kind only if the options give one.
func newColumn(name string, seen *profile, options Options) column {
	c := column{Field: storage.Field{Name: name}, style: options.Style, profile: seen}
	c.kind = cmp.Or(options.Types[strings.ToLower(name)], options.Types["*"])
	isText, named := options.BoundForText[strings.ToLower(name)]
	if c.kind == "" && (isText || !named && options.BoundForText[delimited.NameKey(name)]) {
		c.kind = Text
	}
	return c
}

// infer gives each column a type that holds all its cells exactly.
func infer(names []string, profiles []profile, usualMark spelling.Mark, options Options) ([]column, error) {
	for name := range options.Types {
		if name != "*" && !slices.ContainsFunc(names, func(n string) bool { return strings.ToLower(n) == name }) {
			return nil, badOption("types names the column '%s', but the columns are %.400s", name, strings.Join(names, ", "))
		}
	}
	columns := make([]column, len(names))
	file := habits{marks: spelling.EitherMark, orders: spelling.AnyOrder, usualMark: usualMark}
	for i, name := range names {
		c := &columns[i]
		if *c = newColumn(name, &profiles[i], options); c.kind == "" {
			if err := c.inferKind(); err != nil {
				return nil, err
			}
		}
		if c.kind == Number || c.kind == Date {
			file.marks &= c.marks()
			file.orders &= c.orders()
		}
	}
	for i := range columns {
		if err := columns[i].settle(file); err != nil {
			return nil, err
		}
		columns[i].profile = nil
	}
	return columns, nil
}

var (
	wordBoundary = regexp.MustCompile(`([a-z])([A-Z])`)
	dateName     = regexp.MustCompile(`(?i)^date([^a-z]|$)|(^|[^a-z])(date|datetime|day|dt|ts|timestamp|fecha)$|datum$|日期$`)
)

// longestMonth consecutive numbers such as 20240101 can all be dates by chance, but no more.
const longestMonth = 31

func (c *column) inferKind() error {
	numbers, dates, texts := c.count(numberCell), c.count(dateCell), c.count(textCell)
	all := numbers + dates + texts + c.count(boolCell) + c.count(clockCell)
	namedAsDate := dateName.MatchString(wordBoundary.ReplaceAllString(c.Name, "$1 $2"))
	digitDates := numbers == c.count(digitDate) && (namedAsDate || dates > 0 || numbers > longestMonth)
	// Among whole numbers, a few codes are more likely slips than identifiers.
	codes := !c.has(amount) && (c.has(codeNumber) || texts > 0 && texts == c.count(codeText) && texts*20 >= numbers)
	switch c.kind = Text; {
	case all == 0 && !c.has(wordGap):
		c.kind = empty
	case all == 0:
	case all == c.count(boolCell):
		c.kind = truth
	case all == c.count(clockCell):
		c.kind = timeOfDay
	case all == dates+numbers && (numbers == 0 || digitDates || namedAsDate && c.style.Epoch != ""):
		c.kind = Date
	case all == c.count(serialDate) && namedAsDate:
		return c.fault(serialDate, sqlerr.WrongTemporal, "looks like a spreadsheet's number for a date: "+
			"set the option date_format to 'excel', or types to '%s number'", c.Name)
	case dates*2 >= all && dates > 0:
		return c.stray(dateCell, "is not a date, as others there are")
	case codes, all == numbers && !c.has(amount) && !c.has(scientific) && c.byPoint.whole > value.MaxPrecision:
	case all == numbers:
		c.kind = Number
	case numbers*2 >= all:
		return c.stray(numberCell, "is not a number, as others there are")
	}
	return nil
}

// stray reports the first value that is not of the wanted sort, if there is one.
func (c *column) stray(wanted sort, complaint string) error {
	first := sorts
	for _, s := range []sort{textCell, boolCell, clockCell, numberCell, dateCell} {
		if s == wanted || !c.has(s) || s == numberCell && c.kind == Date {
			continue
		}
		if first == sorts || c.cells[s].line < c.cells[first].line {
			first = s
		}
	}
	if first == sorts {
		return nil
	}
	remedy := fmt.Sprintf("correct it, or set the option types to '%s text'", c.Name)
	if line := c.cells[first].line; first == textCell && line > 1 && line < c.cells[wanted].line {
		remedy += fmt.Sprintf("; if this line is the header, set skip to %d", line-1)
	}
	return c.fault(first, sqlerr.WrongColumnValue, "%s: %s", complaint, remedy)
}

func (c *column) fault(s sort, code sqlerr.Code, format string, args ...any) error {
	return c.faultAt(c.cells[s].example, code, fmt.Sprintf(format, args...))
}

func (c *column) faultAt(cell example, code sqlerr.Code, complaint string) error {
	return atLine(cell.line, sqlerr.New(code, "%s in column '%s' %s", spelling.Quote(cell.text), c.Name, complaint))
}
