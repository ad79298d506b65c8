// Package upstream reads the names and values of another database. Unlike a file's, they mean just what they say:
// 'NULL' and 'N/A' are text, and spaces count.
package upstream

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// Match returns the position in table of the column that each name fills, or -1. Names match exactly where they can,
// and otherwise by their letters and digits.
func Match(table *catalog.Table, names []string) []int {
	columns := slices.Repeat([]int{-1}, len(names))
	for _, fold := range []func(string) string{strings.Clone, strings.ToLower, delimited.NameKey} {
		folded := make([]string, len(names))
		for i, name := range names {
			if columns[i] < 0 {
				folded[i] = fold(name)
			}
		}
		for column, c := range table.Visible() {
			key := fold(c.Name)
			if i := slices.Index(folded, key); i >= 0 && key != "" && c.Generated == "" && !slices.Contains(columns, column) {
				columns[i], folded[i] = column, ""
			}
		}
	}
	return columns
}

// KeyIn returns where each part of the table's primary key is among columns, or nil if there is no key or a part is missing.
func KeyIn(table *catalog.Table, columns []int) (places []int) {
	key := table.PrimaryKey()
	if key == nil {
		return nil
	}
	for _, part := range key.Parts {
		places = append(places, slices.Index(columns, part.Column))
	}
	if slices.Contains(places, -1) {
		return nil
	}
	return places
}

var plain = spelling.Style{Mark: spelling.Point, Order: spelling.YearFirst, Null: new(string)}

// Read converts a value's text for a column. A time without an offset enters a TIMESTAMP as the clocks of zone show it.
func Read(text string, column *catalog.Column, zone *time.Location) (value.Value, error) {
	switch to := column.Type; {
	case to.Kind == value.Binary || to.IsText() && !utf8.ValidString(text):
		return Bytes(text, column)
	case to.IsText():
		return value.Store(value.OfText(text), value.LongText, to, column.Name)
	case to.HasDate() && strings.HasPrefix(text, "0000-00-00"):
		return value.NullValue, nil
	case to.Kind == value.Timestamp:
		if date, ok := spelling.ScanDate(text); ok {
			return readInstant(date, text, column, zone)
		}
	}
	return plain.Read(text, &storage.Field{Name: column.Name, Type: column.Type})
}

func readInstant(date spelling.Date, text string, column *catalog.Column, zone *time.Location) (value.Value, error) {
	micros, ok := date.Micros(plain.Order)
	if !ok {
		return value.NullValue, Refuse(text, column, "is not a date")
	}
	if t := time.UnixMicro(micros).UTC(); !date.Zoned {
		micros = time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone).UnixMicro()
	}
	return Moment(micros, column)
}

// Moment converts microseconds since 1970. No TIMESTAMP holds 0, which is how connectors write its zero date.
func Moment(micros int64, column *catalog.Column) (value.Value, error) {
	if micros == 0 && column.Type.Kind == value.Timestamp {
		return value.NullValue, nil
	}
	return value.Store(value.OfInt(micros), value.DateTimeType(value.MaxTimeScale), column.Type, column.Name)
}

// Bytes converts a binary value.
func Bytes(data string, column *catalog.Column) (value.Value, error) {
	return value.Store(value.OfText(data), value.LongBlob, column.Type, column.Name)
}

// Refuse returns the error for a value that a column cannot take.
func Refuse(text string, column *catalog.Column, why string) error {
	return sqlerr.New(sqlerr.WrongColumnValue, "%s in column '%s' %s", spelling.Quote(text), column.Name, why)
}
