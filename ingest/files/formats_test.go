package files

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/apache/arrow-go/v18/parquet/pqarrow"
	"github.com/xuri/excelize/v2"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/storage"
)

func (r *rig) gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, text)
	r.must(errors.Join(err, w.Close()))
	return packed.String()
}

func (r *rig) workbook(rows ...[]string) string {
	book := excelize.NewFile()
	for i, row := range rows {
		r.must(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	packed, err := book.WriteToBuffer()
	r.must(errors.Join(err, book.Close()))
	return packed.String()
}

func TestJSONLines(t *testing.T) {
	withRig(t, func(r *rig) {
		r.alter("path", "*.jsonl")
		r.write("a.jsonl", `{"Ticker":"A","last price":1.5,"spare":[1,{"x":"}"}]}`+"\n"+`{"ticker":"B","last_pr`)
		r.expect("A|1.50|_")
		r.restart(func() {
			r.add("a.jsonl", `ice":"$1,200.25","day":"14/12/2018"}`+"\r\n"+`{"ticker":"cut`+"\nnonsense\n[1,2]\n"+
				`{"ticker":"C","last_price":"x"}`+"\n"+`{"last_price":1}`+"\n"+`{"ticker":"D\u00e9",`+"\n"+`{"day":"01/02/2019","ticker":"E"}`+"\n")
		})
		r.expect("B|1200.25|2018-12-14", "E|NULL|2019-02-01")
		r.expectRejects(`a.jsonl:3 {"ticker":"cut: this is not valid JSON`, "a.jsonl:4 nonsense: expected a JSON object",
			"a.jsonl:5 [1,2]: expected", "a.jsonl:6 ", "a.jsonl:7 ", "a.jsonl:8 ")
	}, ticker, price, catalog.Column{Name: "day", Type: value.DateType, Default: "'2000-01-01'"})
}

func TestJSONArraySavedAgain(t *testing.T) {
	withRig(t, func(r *rig) {
		r.alter("path", "*.json")
		const first = "[\n  {\n    \"ticker\": \"A\",\n    \"last_price\": 1\n  }"
		r.write("a.json", first+"\n]\n")
		r.expect("A|1.00")
		r.restart(func() { r.write("a.json", first+",\n  {\n    \"ticker\": \"B\"\n  }\n]\n") })
		r.expect("B|NULL")
		if r.wait(time.Minute); r.runner.Status(r.feed.ID).LagBytes != 0 {
			r.Errorf("the last bracket counts as lag: %+v", r.runner.Status(r.feed.ID))
		}
		r.expectRejects()
	}, ticker, price)
}

func TestGzip(t *testing.T) {
	withRig(t, func(r *rig) {
		r.alter("path", "*.gz")
		packed := r.gzipped("ticker\tlast_price\nA\t1,5\nB\tx\n")
		r.write("a.tsv.gz", packed[:len(packed)-3])
		r.wait(3 * time.Second)
		r.expect()
		r.expectFailure("a.tsv.gz: unexpected EOF")
		r.write("a.tsv.gz", packed)
		r.expect("A|1.50")
		r.expectRejects("a.tsv.gz:3 B\tx: 'x' in column")
		r.restart(func() { r.add("a.tsv.gz", r.gzipped("C\t3\n")) })
		r.expect("C|3.00")
		r.rename("a.tsv.gz", "b.tsv.gz")
		r.write("c.gz", r.gzipped(`{"ticker":"D"}`))
		r.expect("D|_")
		r.expectRejects()
	}, ticker, price)
}

func TestLongDocumentThroughFailures(t *testing.T) {
	withRig(t, func(r *rig) {
		r.alter("path", "*.gz")
		var text strings.Builder
		var want []string
		for i := range 4000 {
			name := fmt.Sprint("T", i, strings.Repeat("x", 3000))
			if i == 2000 {
				name = "BAD"
			} else {
				want = append(want, name+"|1.00")
			}
			text.WriteString(name + ",1\n")
		}
		random := rand.New(rand.NewPCG(1, 2))
		r.restart(func() {
			r.setTrouble(func() (bool, bool) { return random.IntN(3) == 0, random.IntN(2) == 0 })
			r.write("a.csv.gz", r.gzipped(text.String()))
		})
		r.wait(time.Minute)
		r.expect(want...)
		r.expectRejects("a.csv.gz:2001 BAD,1")
	}, ticker, price)
}

func TestWorkbookSavedAgain(t *testing.T) {
	withRig(t, func(r *rig) {
		r.alter("path", "*.xlsx")
		header, a, b := []string{"Last price", "Ticker"}, []string{"1.5", "007"}, []string{"2", "B"}
		r.write("~$a.xlsx", "lock")
		r.write("a.xlsx", r.workbook(header, a))
		r.expect("007|1.50")
		r.write("a.xlsx", r.workbook(header, a, b))
		r.expect("B|2.00")
		r.write("a.xlsx", r.workbook(header, a, []string{"3", "B"}))
		r.wait(3 * time.Second)
		r.expect()
		r.expectFailure("a.xlsx: lines that are already loaded have changed")
		r.write("a.xlsx", r.workbook(header, b))
		r.expect("B|2.00")
	}, ticker, price)
}

func TestParquet(t *testing.T) {
	withRig(t, func(r *rig) {
		r.alter("path", "*.parquet")
		r.alter("decimal", ",")
		fields := []storage.Field{{Name: "LAST_PRICE", Type: value.DoubleType}, {Name: "ticker", Type: value.LongText}}
		builder := storage.NewBuilder(fields)
		builder.Append(value.Value{Float: 1.25}, value.OfText("NULL"))
		builder.Append(value.Value{Float: 1e20}, value.OfText("B"))
		var packed bytes.Buffer
		w, err := pqarrow.NewFileWriter(storage.Schema(fields), &packed, nil, pqarrow.DefaultWriterProps())
		r.must(err)
		r.must(errors.Join(w.Write(builder.Batch()), w.Close()))
		r.write("a.parquet", packed.String())
		r.expect("NULL|1.25")
		r.expectRejects("a.parquet:2 1e20,B: 1e20 is out of range")
		r.restart(func() { r.write("a.parquet", packed.String()) })
		r.expect()
	}, ticker, price)
}

func TestQuotedLastLineNeedsNoLineEnd(t *testing.T) {
	withRig(t, func(r *rig) {
		r.write("a.csv", `"A","1"`+"\n"+`"B","2`)
		r.wait(time.Minute)
		r.expect("A|1.00")
		r.add("a.csv", `.5"`)
		r.wait(settled)
		r.expect("B|2.50")
		r.add("a.csv", "\nC,x\n")
		r.expect()
		r.expectRejects("a.csv:3 C,x")
	}, ticker, price)
}

func TestHeaderWithAnotherSeparator(t *testing.T) {
	withRig(t, func(r *rig) {
		r.alter("footer", "1")
		r.write("a.csv", "Daily prices\n ticker\t last_price\nA,1\nB,2\n2 rows\n")
		r.expect("A|1.00", "B|2.00")
		r.expectRejects()
	}, ticker, price)
}
