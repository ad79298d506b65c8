package parsers

import (
	"io"
	"net"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/server/script"
	"bourse/server/wire"
	"bourse/testdata/fuzztest"
)

// recorded is a socket that has only something to be read.
type recorded struct {
	net.Conn
	input io.Reader
}

func (r recorded) Read(p []byte) (int, error) { return r.input.Read(p) }

func FuzzPackets(f *testing.F) {
	fuzztest.Text(f, []string{"\x02\x00\x00\x00ab\x00\x00\x00\x01", "\xff\xff\xff\x00a", "\x01\x00\x00\x07a"}, func(t *testing.T, stream string) {
		conn := wire.NewConn(recorded{input: iotest.HalfReader(strings.NewReader(stream))}, 1<<16)
		var framed []byte
		for sequence := byte(0); ; sequence++ {
			packet, err := conn.Read()
			if err != nil {
				break
			}
			framed = append(append(framed, byte(len(packet)), byte(len(packet)>>8), byte(len(packet)>>16), sequence), packet...)
		}
		if !strings.HasPrefix(stream, string(framed)) {
			t.Errorf("%q is read as %q", stream, framed)
		}
	})
}

func FuzzHandshake(f *testing.F) {
	start := "\x08\x82\x28\x00\x00\x00\x00\x01\xff" + strings.Repeat("\x00", 23)
	fuzztest.Text(f, []string{start, start + "root\x00\x02pwdb\x00mysql_native_password\x00", "root\x00\x02pwdb\x00\x08\x00x\x00"}, func(t *testing.T, packet string) {
		login, _ := wire.ParseLogin([]byte(packet))
		changed, _ := wire.ParseChangeUser(wire.NewReader([]byte(packet)), wire.Offered)
		for _, l := range []wire.Login{login, changed} {
			if !wire.Offered.Has(l.Capabilities) && l.Capabilities != 0 || strings.Contains(l.User+l.Database, "\x00") || !strings.Contains(packet, l.Proof) {
				t.Errorf("%q gives %+v", packet, l)
			}
		}
		if got := wire.NewReader(wire.AppendString(nil, packet)).Counted(); string(got) != packet {
			t.Errorf("%q comes back as %q", packet, got)
		}
	})
}

func FuzzParameters(f *testing.F) {
	seeds := []string{
		"\x00\x01\x08\x80\x05\x00" + strings.Repeat("\x7f", 16), "\x00\x01\x0c\x00\x0b\x00\x0b\xe8\x07\x02\x1d\x09\x1e\x00\x01\x00\x00\x00\x08\x01\x01\x00\x00\x00\x01\x02\x03",
		"\x02\x01\xf6\x00\x06\x00\x06-1.5e3", "\x00\x01\xfd\x00\xfc\x00\x02é\x01\xff",
	}
	fuzztest.Text(f, seeds, func(t *testing.T, packet string) {
		parameters := wire.Parameters{Count: 2}
		values, err := parameters.Read(wire.NewReader([]byte(packet)), wire.Unconverted)
		if err != nil {
			return
		}
		for _, v := range values {
			if v.Value.Null || v.Type.IsString() {
				continue
			}
			text := value.Format(v.Value, v.Type)
			if again, loss := value.Convert(value.OfText(text), value.LongText, v.Type); loss != value.None || again != v.Value {
				t.Errorf("%q gives %s, which is no %s", packet, text, v.Type)
			}
		}
	})
}

func FuzzDecimalParameter(f *testing.F) {
	fuzztest.Text(f, []string{"-12.50", "1E+3", "15e-1", ".5", "0x1e", "1_0e1", "0x1ep9", "0e0000"}, func(t *testing.T, text string) {
		parameters := wire.Parameters{Count: 1}
		packet := wire.AppendString([]byte{0, 1, byte(wire.TypeDecimal), 0}, text)
		if values, err := parameters.Read(wire.NewReader(packet), wire.Unconverted); err == nil {
			expectNumber(t, strings.TrimSpace(text), values[0])
		}
	})
}

func FuzzCharsets(f *testing.F) {
	names := []string{"latin1", "latin2", "cp850", "cp1251", "gbk", "gb18030", "big5", "cp932", "euckr"}
	fuzztest.Among(f, names, []string{"é€Ж價😀'", "\x81\x5c\x90'", "\ue0fd"}, func(t *testing.T, name, text string) {
		charset := fuzztest.Must(wire.CharsetNamed(name))
		if !utf8.ValidString(charset.Decode([]byte(text))) {
			t.Errorf("%q in %s is not read as UTF-8", text, name)
		}
		sent, back := []rune(text), []rune(charset.Decode([]byte(charset.Encode(text))))
		if !slices.EqualFunc(sent, back, func(a, b rune) bool { return a == b || b == '?' }) {
			t.Errorf("%+q comes back from %s as %+q", text, name, string(back))
		}
	})
}

// The client must end a query where the server's lexer would.
func FuzzScript(f *testing.F) {
	seeds := []string{
		"SELECT ';\\'', `a;` /* ; */; -- x;\nSELECT 5--1 # ;\n, \"\"\";\"", "DELIMITER //\nSELECT 1; SELECT 2//\ndelimiter ;\nDO 1", "/*!50000 SELECT 1 */;;\r\nDO (1)",
	}
	fuzztest.Text(f, seeds, func(t *testing.T, text string) {
		statements, line := script.Split(text), 1
		for _, s := range statements {
			if s.Line < line || s.LastLine < s.Line || s.LastLine > strings.Count(text, "\n")+1 {
				t.Errorf("%q has %+v", text, s)
			}
			line = s.LastLine
		}
		parsed, err := syntax.Parse(text, syntax.Mode{})
		if _, isQuery := parsed.Statement.(*syntax.Query); err != nil || !isQuery || strings.Contains(text, "/*!") {
			return
		}
		if len(statements) == 0 {
			t.Fatalf("%q has no statement", text)
		}
		if cut, err := syntax.Parse(statements[0].Text, syntax.Mode{}); err != nil || cut.Rest != "" || cut.Parameters != parsed.Parameters {
			t.Errorf("%q starts with %q, not %q: %v", text, parsed.Text, statements[0].Text, err)
		}
	})
}
