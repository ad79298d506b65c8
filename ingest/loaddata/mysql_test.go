package loaddata

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// answersFile has what MySQL 8.4 gave for each of loads(), then for INTO OUTFILE in each of formats().
const answersFile = "testdata/mysql.txt"

type load struct {
	format Format
	fields []storage.Field
	text   string
}

func fieldsOf(notNull bool, types ...value.Type) (fields []storage.Field) {
	for i, t := range types {
		fields = append(fields, storage.Field{Name: string(rune('a' + i)), Type: t, NotNull: notNull})
	}
	return fields
}

var (
	word  = value.VarChar(40)
	money = value.DecimalType(6, 2)
)

func formats() []Format {
	tabs, csv := DefaultFormat(), DefaultFormat()
	csv.FieldsTerminatedBy, csv.EnclosedBy = ",", `"`
	optional, unescaped, doubled, windows, long, prefixed, skipping := csv, csv, csv, csv, csv, tabs, csv
	optional.OptionallyEnclosed = true
	unescaped.EscapedBy = ""
	doubled.EscapedBy = `"`
	windows.LinesTerminatedBy = "\r\n"
	long.FieldsTerminatedBy, long.LinesTerminatedBy = ",,", ",\n"
	prefixed.LinesStartingBy = "xy"
	skipping.IgnoreLines = 1
	return []Format{tabs, csv, optional, unescaped, doubled, windows, long, prefixed, skipping}
}

func loads() (all []load) {
	add := func(format Format, fields []storage.Field, texts ...string) {
		for _, text := range texts {
			for _, format.Lenient = range []bool{false, true} {
				all = append(all, load{format, fields, text})
			}
		}
	}
	tabs, latin := DefaultFormat(), DefaultFormat()
	latin.CharacterSet = "latin1"
	for _, notNull := range []bool{false, true} {
		add(tabs, fieldsOf(notNull, value.IntType, money, value.VarChar(3)),
			"1\t2.5\tabc\n", "1\t2.555\tab  \n", "\t\t\n", "\\N\t\\N\t\\N\n", "1\n", "1\t2\tc\td\n", "1\t2\tc\t\n", "\n", "",
			"1x\t2\tc\n", "1\t2x\tc\n", "x\t2\tc\n", "1\tx\tc\n", "1.5\t1e2\tc", "99999999999\t2\tc\n", "1\t99999\tc\n",
			"1\t2\tabcd\n", " 1 \t 2 \t c \n", "1\t2\tc\r\n", "1\t2\t", "1\t2\tc\n\n", "NULL\t2\tNULL\n")
	}
	add(tabs, fieldsOf(false, value.DoubleType, value.IntType), "1.5\t2\r\n", "\t1\n", "1,5\t1\n")
	add(tabs, fieldsOf(false, value.DateType, value.DateTimeType(1)),
		"2024-01-31\t2024-01-31 09:30:00.25\n", "20240131\t2024/1/31\n", "2024-01-31 10:00:00\t2024-01-31T10:00:00\r\n")
	add(latin, fieldsOf(false, word, value.LongBlob), "caf\xe9 \x80\tcaf\xe9\n")
	add(tabs, fieldsOf(false, word, value.LongBlob), "café\t\\0\\Z\n")

	random := rand.New(rand.NewPCG(1, 2))
	for _, format := range formats() {
		pieces := []string{"a", "b", "é", " ", `"`, `"`, `\`, "N", `\N`, "NULL", "n", "\r", "\n", ",", "x", "xy",
			format.FieldsTerminatedBy, format.FieldsTerminatedBy, format.LinesTerminatedBy, format.LinesTerminatedBy}
		for range *randomLoads {
			var text strings.Builder
			for range 1 + random.IntN(12) {
				text.WriteString(pieces[random.IntN(len(pieces))])
			}
			if format.EscapedBy == format.EnclosedBy {
				text.WriteString("\n") // In this format, MySQL misses a closing quote that is the file's last byte.
			}
			format.Lenient = true
			all = append(all, load{format, fieldsOf(false, word, word), text.String()})
		}
	}
	return all
}

var (
	dumpFields = fieldsOf(false, money, word, value.DateType, value.DoubleType)
	dumpTexts  = []string{"plain", "", "a,b\tc", "say \"hi\"", "back\\slash", "two\r\nlines", "nul\x00", "é"}
)

func dumpRows() [][]value.Value {
	rows := [][]value.Value{{value.NullValue, value.NullValue, value.NullValue, value.NullValue}}
	for i, text := range dumpTexts {
		amount, _ := value.ParseDecimal(fmt.Sprint(i-2, ".5"), money)
		rows = append(rows, []value.Value{amount, value.OfText(text), value.OfInt(int64(i)), value.OfFloat(float64(i) / 4)})
	}
	return rows
}

func (l load) label() string {
	return fmt.Sprintf("%q %s IGNORE=%v", l.text, clauses(l.format), l.format.Lenient)
}

func spellRows(rows [][]value.Value, fields []storage.Field) string {
	var text strings.Builder
	for _, row := range rows {
		for i, v := range row {
			if v.Null {
				text.WriteString("NULL ")
			} else {
				fmt.Fprintf(&text, "%q ", value.Format(v, fields[i].Type))
			}
		}
		text.WriteString("; ")
	}
	return text.String()
}

func (l load) answer(t *testing.T) string {
	var rows [][]value.Value
	// One byte at a time, so that every terminator straddles a read.
	err := Read(t.Context(), iotest.OneByteReader(strings.NewReader(l.text)), l.format, l.fields, func(batch arrow.RecordBatch) error {
		rows = storage.CopyRows(rows, batch)
		return nil
	})
	if err != nil {
		return fmt.Sprintf("error %d", sqlerr.CodeOf(err))
	}
	return spellRows(rows, l.fields) + "."
}

func dump(t *testing.T, format Format) string {
	var text bytes.Buffer
	err := storage.FromRows(dumpFields, dumpRows()).Each(t.Context(), func(batch arrow.RecordBatch) error {
		return Write(&text, format, batch, dumpFields)
	})
	if err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestAgainstMySQL(t *testing.T) {
	if *recordFrom != "" {
		record(t)
	}
	stored, err := os.ReadFile(answersFile)
	if err != nil {
		t.Fatal(err)
	}
	answers := strings.Split(string(stored), "\n")
	for i, l := range loads() {
		if got := l.answer(t); got != answers[i] {
			t.Errorf("%s\n got %s\nwant %s", l.label(), got, answers[i])
		}
	}
	for i, format := range formats() {
		if format.EscapedBy == format.EnclosedBy {
			continue // MySQL writes what it cannot read back. TestWriteThenRead covers this format.
		}
		if got, want := fmt.Sprintf("%q", dump(t, format)), answers[len(loads())+i]; got != want {
			t.Errorf("INTO OUTFILE %s\n got %s\nwant %s", clauses(format), got, want)
		}
	}
}
