package web_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"
	"github.com/xuri/excelize/v2"
)

func TestFormats(t *testing.T) {
	root := start(t, shop...).as("root", "")

	const risky = `SELECT '=1+1' AS "@a", ' +x' AS b, '-2+3' AS c, -1.50 AS d, '-5' AS e, '' AS f, NULL AS g, 'x;=1' AS h, 'a,"b"' AS i`
	for options, want := range map[string]string{
		"format=csv":            "'@a,b,c,d,e,f,g,h,i\n" + `'=1+1,' +x,'-2+3,-1.50,-5,"",,"x;=1","a,""b"""` + "\n",
		"format=csv&filename=x": "\uFEFF'@a,b,c,d,e,f,g,h,i\n" + `'=1+1,' +x,'-2+3,-1.50,-5,"",,"x;=1","a,""b"""` + "\n",
		"format=CSV&raw":        "@a,b,c,d,e,f,g,h,i\n" + `=1+1, +x,-2+3,-1.50,-5,"",,x;=1,"a,""b"""` + "\n",
	} {
		if got := root.post("/api/v1/query?"+options, risky).is(200).body; got != want {
			t.Errorf("%s: want %q, got %q", options, want, got)
		}
	}
	root.with("Accept", "text/html, text/csv;q=0.9").query(`{"sql": "SELECT id FROM d.t", "max_rows": 1, "filename": "../a\"\r\nb.csv"}`).
		hasHeader("Content-Disposition", "attachment; filename=a_b.csv").hasHeader("Bourse-Truncated", "true")
	root.post("/api/v1/query?format=csv&script", "SET @a = 1; SELECT @a; SET @a = 2").is(200, "\n1\n")
	root.post("/api/v1/query?format=csv&script", "SELECT 1; SELECT 2").is(400, "several results")
	root.post("/api/v1/query?format=csv&script", "CREATE TABLE d.bits (b BIT(8)); INSERT INTO d.bits VALUES (61); SELECT b FROM d.bits").is(200, "b\n61\n")
	root.post("/api/v1/query?format=csv", "DO 1").is(204)

	const typed = "SELECT id, name, amount, TIME '25:00:00' AS id FROM d.t ORDER BY 1"
	stream, err := ipc.NewReader(strings.NewReader(root.post("/api/v1/query?format=arrow&max_rows=2", typed).is(200).body))
	must(t, err)
	batch, err := stream.Read()
	must(t, err)
	amounts := batch.Column(2).(*array.Decimal128)
	if batch.NumRows() != 2 || amounts.Value(0).ToString(10) != "1.5000000000" || batch.Column(3).ValueStr(0) != "90000000000us" {
		t.Errorf("Arrow has %v", batch)
	}
	empty, err := ipc.NewReader(strings.NewReader(root.post("/api/v1/query?format=arrow", typed+" LIMIT 0").is(200).body))
	if err != nil || empty.Schema().NumFields() != 4 || empty.Next() {
		t.Errorf("an empty result in Arrow: %v", err)
	}

	file := strings.NewReader(root.post("/api/v1/query?format=parquet", typed).is(200).body)
	table, err := pqarrow.ReadTable(t.Context(), file, nil, pqarrow.ArrowReadProperties{}, memory.DefaultAllocator)
	must(t, err)
	if table.NumRows() != 3 || table.Column(3).Name() != "id_2" || table.Column(1).Data().Chunk(0).String() != `["a" "b" (null)]` {
		t.Errorf("Parquet has %v", table)
	}

	checkWorkbook(t, root)
}

func checkWorkbook(t *testing.T, root visitor) {
	cells := []struct {
		expression, shown string
		isText            bool
	}{
		{"'=1+1'", "=1+1", true}, {"'007'", "007", true}, {"-1.50", "-1.50", false}, {"1234567890123.45", "1234567890123.45", false},
		{"12345678901234.56", "12345678901234.56", true}, {"9007199254740993", "9007199254740993", true},
		{"DATE '2026-02-28'", "2026-02-28", false}, {"DATE '1899-01-01'", "1899-01-01", true},
		{"TIMESTAMP '2026-02-28 23:59:59'", "2026-02-28 23:59:59", false},
		{"TIMESTAMP '2026-02-28 23:59:59.000001'", "2026-02-28 23:59:59.000001", true},
	}
	var items, shown []string
	for _, cell := range cells {
		items, shown = append(items, cell.expression+" AS '=name'"), append(shown, cell.shown)
	}
	book, err := excelize.OpenReader(strings.NewReader(root.post("/api/v1/query?format=xlsx", "SELECT "+strings.Join(items, ", ")).is(200).body))
	must(t, err)
	rows, err := book.GetRows("Sheet1")
	if err != nil || len(rows) != 2 || rows[0][0] != "=name" || !slices.Equal(rows[1], shown) {
		t.Fatalf("the sheet has %q: %v", rows, err)
	}
	for i, cell := range cells {
		if kind, _ := book.GetCellType("Sheet1", string(rune('A'+i))+"2"); (kind == excelize.CellTypeInlineString) != cell.isText {
			t.Errorf("%s is of type %d", cell.expression, kind)
		}
	}
	root.post("/api/v1/query?format=xlsx", "SELECT REPEAT('x', 32768)").is(400, "too much for xlsx")
	root.post("/api/v1/query?format=xlsx", "SELECT NULL FROM d.thousand a, d.thousand b, d.t").is(400, "1048575 rows")
}

func TestAResultThatIsCutShortCannotBeRead(t *testing.T) {
	root := start(t, shop...).as("root", "")
	for format, read := range map[string]func(body []byte) error{
		"json": func(body []byte) error { return json.Unmarshal(body, new(json.RawMessage)) },
		"csv": func(body []byte) error {
			_, err := csv.NewReader(bytes.NewReader(body)).ReadAll()
			return err
		},
		"arrow": func(body []byte) error {
			stream, err := ipc.NewReader(bytes.NewReader(body))
			must(t, err)
			for stream.Next() {
			}
			return stream.Err()
		},
	} {
		const endless = "SELECT REPEAT('x', 100) FROM d.thousand a, d.thousand b, d.thousand c, d.thousand d"
		response, err := root.open("POST", "/api/v1/query?id="+format+"&format="+format, endless)
		must(t, err)
		root.delete("/api/v1/query/" + format).is(204)
		body, err := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != http.StatusOK || err == nil || read(body) == nil {
			t.Errorf("%s: status %d, %v, and it ends with %q", format, response.StatusCode, err, body[max(0, len(body)-100):])
		}
	}
}
