package tabular

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/parquet"
	"github.com/apache/arrow-go/v18/parquet/compress"
	"github.com/apache/arrow-go/v18/parquet/pqarrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/testdata/fuzztest"
)

func sectionOf(content string) *io.SectionReader {
	return io.NewSectionReader(strings.NewReader(content), 0, int64(len(content)))
}

// expectReadable fails unless what open accepts can be read to its end.
func expectReadable(t *testing.T, content string, options Options) {
	source, err := open(t.Context(), sectionOf(content), "f", options)
	if err != nil {
		return
	}
	if rows, err := storage.ReadRows(t.Context(), source); err != nil || int64(len(rows)) != source.Rows {
		t.Errorf("Open accepted %d rows, but %d were read: %v", source.Rows, len(rows), err)
	}
}

func FuzzOpen(f *testing.F) {
	seeds := []string{clean, "sep=;\n\"a\";b\r1,5;(2)\rTotal;3", "t\n\n,\n01/02/03,1e3\n", `{"a":[1],"b":"x"}`}
	fuzztest.Text(f, seeds, func(t *testing.T, content string) { expectReadable(t, content, Options{}) })
}

func FuzzOptions(f *testing.F) {
	seeds := [][2]string{
		{"json_path=$.data.rates", "{\"data\":\n{\"rates\":[{\"a\":1.5},\n{\"a\":null}]}}"},
		{"types=id text, * number&skip=1&footer=1&totals=skip", "x\nid,n\n1,2\nTotal,2\nend\n"},
		{"separator=tab&decimal=,&date_format=%d.%m.%y&null_text=-&encoding=gbk&header=0", "1,5\t01.02.24\t-\n"},
	}
	fuzztest.Pair(f, seeds, func(t *testing.T, settings, content string) {
		var options Options
		for setting := range strings.SplitSeq(settings, "&") {
			if name, text, _ := strings.Cut(setting, "="); options.Set(name, text) != nil {
				return
			}
		}
		if options.Format != "parquet" { // Its pages are not checked until they are read.
			expectReadable(t, content, options)
		}
	})
}

// dictionaryFile has pages of dictionaries, which types.parquet is too short for.
func dictionaryFile(codec compress.Compression) string {
	builder := storage.NewBuilder([]storage.Field{{Name: "n", Type: value.DecimalType(12, 2)}, {Name: "s", Type: value.LongText}})
	builder.Append(value.OfInt(150), value.OfText("a"))
	builder.Append(value.NullValue, value.OfText("a"))
	var file bytes.Buffer
	batch := builder.Batch()
	writer := fuzztest.Must(pqarrow.NewFileWriter(batch.Schema(), &file, parquet.NewWriterProperties(parquet.WithCompression(codec)), pqarrow.DefaultWriterProps()))
	return fuzztest.Must(&file, errors.Join(writer.Write(batch), writer.Close())).String()
}

// FuzzParquet and FuzzWorkbook have no bound on memory: a few bytes may ask for as much as the stated limits allow.
func FuzzParquet(f *testing.F) {
	typed := string(fuzztest.Must(os.ReadFile("testdata/types.parquet")))
	for _, seed := range []string{typed, dictionaryFile(compress.Codecs.Uncompressed), dictionaryFile(compress.Codecs.Zstd)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		source, err := openParquet(t.Context(), sectionOf(content))
		if err != nil {
			return
		}
		rows, err := storage.ReadRows(t.Context(), source)
		if err != nil {
			return
		}
		if int64(len(rows)) != source.Rows {
			t.Errorf("%d rows are promised, and %d read", source.Rows, len(rows))
		}
		for _, row := range rows {
			for i, field := range source.Fields {
				if v := row[i]; !v.Null && field.Type.Kind != value.Float {
					if _, loss := value.Convert(value.OfText(value.Format(v, field.Type)), value.LongText, field.Type); loss != value.None {
						t.Errorf("%s is not a value of the type %s", value.Format(v, field.Type), field.Type)
					}
				}
			}
		}
	})
}

// workbookOf packs a sheet, so that the fuzzer changes cells and not the checksums around them.
func workbookOf(rows, numberFormat string) string {
	const (
		space     = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	)
	relation := func(kind, target string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="r" Type="` + relations + "/" + kind + `" Target="` + target + `"/></Relationships>`
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"_rels/.rels":                relation("officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
		"xl/workbook.xml":            `<workbook ` + space + ` xmlns:r="` + relations + `"><sheets><sheet name="s" sheetId="1" r:id="r"/></sheets></workbook>`,
		"xl/worksheets/sheet1.xml":   `<worksheet ` + space + `><sheetData>` + rows + `</sheetData></worksheet>`,
		"xl/sharedStrings.xml":       `<sst ` + space + `><si><t>day</t></si><si><t>ok</t></si></sst>`,
		"xl/styles.xml": `<styleSheet ` + space + `><numFmts><numFmt numFmtId="164" formatCode="` + numberFormat +
			`"/></numFmts><cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
	} {
		fuzztest.Must(io.WriteString(fuzztest.Must(archive.CreateHeader(&zip.FileHeader{Name: name})), content))
	}
	return fuzztest.Must(&file, archive.Close()).String()
}

const sheetRows = `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>` +
	`<row r="2"><c r="A2" s="1"><v>45306.5</v></c><c r="B2" t="b"><v>1</v></c></row>`

func FuzzWorkbook(f *testing.F) {
	if got := spell(f, save(f, "f.xlsx", workbookOf(sheetRows, "d/m/yy"))); got != "day datetime|ok tinyint(1) / 2024-01-15 12:00:00|1" {
		f.Fatalf("the seed reads as %s", got)
	}
	f.Add(sheetRows, "d/m/yy")
	f.Add(sheetRows, "000")
	f.Add(`<row><c s="2"><v>1e9</v></c><c t="inlineStr"><is><t>a</t></is></c></row>`, "[Red]0.0")
	f.Fuzz(func(t *testing.T, rows, numberFormat string) {
		expectReadable(t, workbookOf(rows, numberFormat), Options{})
	})
}
