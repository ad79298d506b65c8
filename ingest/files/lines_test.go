package files

import (
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"bourse/catalog"
	"bourse/plan/value"

	"bourse/ingest"
)

func TestHalfWrittenLinesWait(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", "ticker,last")
		r.expect()
		r.add("a.csv", "_price\r\n")
		r.expect()
		r.add("a.csv", "A,1.5\r")
		r.expect("A|1.50")
		r.add("a.csv", "\nB,12")
		r.wait(time.Minute)
		if s := r.runner.Status(r.feed.ID); s.LagBytes == 0 || !strings.Contains(s.Waiting, "a.csv") || s.State != ingest.Running {
			r.Errorf("%+v", s)
		}
		r.add("a.csv", "3.25\r\n\"C\n")
		r.expect("B|123.25")
		r.wait(time.Minute)
		r.add("a.csv", "D\",2\r\nE,x\r\nF,6")
		r.expect("C\nD|2.00")
		r.expectRejects("a.csv:6 E,x")
		r.alter("last_line_wait", "10s")
		r.expect()
		r.wait(10 * time.Second)
		r.expect("F|6.00")
	}, ticker, price)
}

func TestBadLinesBecomeRejects(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", "nonsense\n")
		r.expect()
		r.add("a.csv", "A,1\nB,ten\nC\nBAD,3\nD,4,5\n\xff,1\nNULL,1\nE,99999999999\n\"F\"x,1\nG,7\n\"H,8\nI,9\n")
		r.expect("A|1.00", "G|7.00")
		r.wait(settled)
		r.expect("I|9.00")
		r.expectRejects("a.csv:1 nonsense: expected a header", "a.csv:3 B,ten: 'ten' in column 'last_price' is not a number",
			"a.csv:4 C: expected 2 fields", "a.csv:5 BAD,3: check violated", "a.csv:6 D,4,5: expected 2 fields",
			"a.csv:7 \xff,1: the text is not UTF-8", "a.csv:8 NULL,1: Column 'ticker' cannot be NULL",
			"a.csv:9 E,99999999999: 99999999999 is out of range", `a.csv:10 "F"x,1: a quote`, `a.csv:12 "H,8: a quote`)
		r.restart(func() {})
		r.expect()
		if s := r.runner.Status(r.feed.ID); s.Rows != 3 || s.Rejects != 10 || s.Position != "a.csv:13" || s.LastCommit.IsZero() {
			r.Errorf("%+v", s)
		}
	}, ticker, price)
}

func TestOpenQuoteInTheFirstLine(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", "\"A,1\nB,2\n")
		r.write("b.csv", "\"C\n")
		r.wait(2 * settled)
		r.add("b.csv", "D\",3\n")
		r.expect("B|2.00", "C\nD|3.00")
		r.expectRejects(`a.csv:1 "A,1: a quote`)
	}, ticker, price)
}

func TestColumnsByNameOrPosition(t *testing.T) {
	id := catalog.Column{Name: "id", Type: value.BigInt, NotNull: true, AutoIncrement: true}
	withRig(t, func(r *rig) {
		r.write("a.csv", "Daily export\n\nDAY;Remark;Last Price;Ticker\n31.01.2024;x;1.234,5;A\n")
		r.expect("A|1234.50|2024-01-31|_")
		r.restart(func() { r.add("a.csv", "01.02.2024;;1.200;B\n02.13.2024;;1;C\n") })
		r.expect("B|1200.00|2024-02-01|_")
		r.expectRejects("a.csv:6 02.13.2024")
		r.write("b.csv", "C\t2\t2024-01-02\n")
		r.expect("C|2.00|2024-01-02|_")
		r.write("c.csv", "D,2,,77\n")
		r.expect("D|2.00|NULL|77")
		r.write("d.csv", "ticker,prix,day\nE,3,2024-01-03\n")
		r.write("e.csv", "day,ticker\n2024-01-04,F\n")
		r.expect("F|_|2024-01-04|_")
		r.expectFailure("d.csv: the header has 'prix'")
		r.alter("columns", "ticker, last_price, ")
		r.expect("E|3.00|_|_")
		r.expectRejects()
	}, ticker, price, day, id)
}

func TestDoubtHoldsAFileUntilAnOptionSettlesIt(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", "A,01/02/2024\n")
		r.expect()
		r.expectFailure("date_format")
		r.alter("date_format", "mdy")
		r.expect("A|2024-01-02")
		r.write("b.csv", "caf\xe9,2024-01-03\n")
		r.expect()
		r.expectFailure("encoding")
		r.alter("encoding", "windows-1252")
		r.expect("café|2024-01-03")
		r.expectRejects()
	}, ticker, day)
}

func TestUTF16ArrivesByteByByte(t *testing.T) {
	raw, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("ticker\tlast_price\r\n上\u010a\t1,5\r\nBAD\t2\r\n𝄞\t3\r\n")
	withRig(t, func(r *rig) {
		for i := range len(raw) {
			r.restart(func() { r.add("a.csv", raw[i:i+1]) })
			r.wait(time.Second)
		}
		r.expect("上\u010a|1.50", "𝄞|3.00")
		r.expectRejects("a.csv:3 BAD")
	}, ticker, price)
}

func TestFileLargerThanAStep(t *testing.T) {
	withRig(t, func(r *rig) {
		long := strings.Repeat("x", 3000)
		r.write("a.csv", strings.Repeat(long+",1\n", 3000)+"y,z\n")
		r.expect(slices.Repeat([]string{long + "|1.00"}, 3000)...)
		r.expectRejects("a.csv:3001 y,z")
		r.add("a.csv", strings.Repeat("x", 2*stepBytes))
		r.expect()
		r.expectFailure("line 3002: the row is longer")
	}, ticker, price)
}

// No text, wherever a read cuts it, breaks the reader.
func FuzzLines(f *testing.F) {
	for _, seed := range []string{"ticker;day\r\nA;1.2.2024\r\n\"B", "sep=,\nA b,,\n\nA,\"1,5\",\n", "\xff\xfeA\x00,\x00,\x00\n\x00"} {
		f.Add(seed, uint8(9))
	}
	f.Fuzz(func(t *testing.T, text string, cut uint8) {
		withRig(t, func(r *rig) {
			for _, part := range []string{text[:min(int(cut), len(text))], text[min(int(cut), len(text)):]} {
				r.add("a.csv", part)
				r.wait(2 * (100 * time.Millisecond))
			}
			if s := r.runner.Status(r.feed.ID); strings.Contains(s.LastError, "internal") || s.Rows != int64(len(r.rows)) {
				r.Errorf("%+v", s)
			}
		}, ticker, price, day)
	})
}

func TestCreditsAreNoRejects(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", "ticker,last_price\nA,1\nSource: the exchange\nERROR: feed lost\n")
		r.expect("A|1.00")
		r.expectRejects("a.csv:4 ERROR")
	}, ticker, price)
}

func TestWrappedJSONIsHeldForItsPath(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", `{"ticker": "all",`+"\n"+`"data": [{"ticker": "A", "last_price": 1.5},`+"\n"+`{"ticker": "B", "last_price": "x"}]}`)
		r.expect()
		r.expectFailure("json_path to 'data'")
		r.alter("json_path", "$.data")
		r.wait(settled)
		r.expect("A|1.50")
		r.expectRejects("a.csv:3 ")
	}, ticker, price)
}
