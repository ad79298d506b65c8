package loaddata

import (
	"io"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/sqlerr"
)

func TestWriteThenRead(t *testing.T) {
	for _, format := range formats() {
		if format.EscapedBy == "" || format.IgnoreLines > 0 {
			continue
		}
		got := load{format, dumpFields, dump(t, format)}.answer(t)
		if want := spellRows(dumpRows(), dumpFields) + "."; got != want {
			t.Errorf("%s\n got %s\nwant %s", clauses(format), got, want)
		}
	}
}

type endless struct{}

func (endless) Read(buffer []byte) (int, error) {
	clear(buffer)
	return len(buffer), nil
}

func TestRefusals(t *testing.T) {
	lenient, wide, unknown := DefaultFormat(), DefaultFormat(), DefaultFormat()
	lenient.Lenient, wide.EnclosedBy, unknown.CharacterSet = true, "ab", "klingon"
	for _, c := range []struct {
		format  Format
		in      io.Reader
		code    sqlerr.Code
		message string
	}{
		{lenient, strings.NewReader("ok\ncaf\xe9\n"), sqlerr.InvalidCharacters, "CHARACTER SET (line 2)"},
		{lenient, endless{}, sqlerr.PacketTooLarge, "longer than 64 MB"},
		{wide, endless{}, sqlerr.BadFieldTerminators, "one character"},
		{unknown, endless{}, sqlerr.UnknownCharacterSet, "klingon"},
	} {
		err := Read(t.Context(), c.in, c.format, fieldsOf(false, word), func(arrow.RecordBatch) error { return nil })
		if sqlerr.CodeOf(err) != c.code || !strings.Contains(err.Error(), c.message) {
			t.Errorf("got %v, want error %d with %q", err, c.code, c.message)
		}
	}
}

func TestByteOrderMarkIsNotData(t *testing.T) {
	if got := (load{DefaultFormat(), fieldsOf(false, money), "\ufeff1.5\n"}).answer(t); got != `"1.50" ; .` {
		t.Errorf("got %s", got)
	}
}
