package loaddata

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/testdata/fuzztest"
)

func FuzzRead(f *testing.F) {
	fuzztest.Among(f, formats(), []string{"xya\t1.5\n\\N\t\n", "\"a,\"\"\\\"\",,2\r\nNULL,\n\"", "NULL"}, func(t *testing.T, format Format, text string) {
		fields := fieldsOf(false, value.LongText, value.LongText)
		format.Lenient = true
		var rows [][]value.Value
		err := Read(t.Context(), strings.NewReader(text), format, fields, func(batch arrow.RecordBatch) error {
			rows = storage.CopyRows(rows, batch)
			return nil
		})
		if whole, bytewise := spellRows(rows, fields)+".", (load{format, fields, text}).answer(t); err == nil && whole != bytewise {
			t.Errorf("%s: %q gives %s, and byte by byte %s", clauses(format), text, whole, bytewise)
		}
		// Without an escape of its own, not every text can be written.
		if format.EscapedBy != `\` || format.IgnoreLines > 0 || !utf8.ValidString(text) {
			return
		}
		var file strings.Builder
		rows = [][]value.Value{{value.OfText("a"), value.OfText(text)}, {value.OfText(text), value.NullValue}}
		err = storage.FromRows(fields, rows).Each(t.Context(), func(batch arrow.RecordBatch) error { return Write(&file, format, batch, fields) })
		if got := (load{format, fields, file.String()}).answer(t); err != nil || got != spellRows(rows, fields)+"." {
			t.Errorf("%s: %q is written %q, which reads back as %s: %v", clauses(format), text, file.String(), got, err)
		}
	})
}
