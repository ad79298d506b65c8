package render

import (
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/xuri/excelize/v2"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hive"
)

const (
	// maxCells bounds memory, where the library zips the sheet.
	maxCells = 10_000_000
	// sheetDigits is how many a spreadsheet keeps of a number.
	sheetDigits = 15
	// A spreadsheet numbers its days from 1899-12-30, but rightly only from 1900-03-01.
	daysBefore1970, firstRightDay = 25569, 61
)

// workbook writes one sheet. A value that a spreadsheet would round or misread is written as text.
type workbook struct {
	out    io.Writer
	fields []storage.Field
	file   *excelize.File
	sheet  *excelize.StreamWriter
	// styles has each column's, for the cells that are not text.
	styles    []int
	textStyle int
	rows      int
}

func startWorkbook(out io.Writer, fields []storage.Field, _ Options) (Encoder, error) {
	w := &workbook{out: out, fields: withBitsAsNumbers(fields), file: excelize.NewFile(), styles: make([]int, len(fields))}
	return w, w.start()
}

func (w *workbook) start() (err error) {
	const textFormat, columnWidth = 49, 20
	if w.sheet, err = w.file.NewStreamWriter(w.file.GetSheetName(0)); err != nil {
		return err
	}
	if w.textStyle, err = w.file.NewStyle(&excelize.Style{NumFmt: textFormat}); err != nil {
		return err
	}
	if err := w.sheet.SetColWidth(1, len(w.fields), columnWidth); err != nil {
		return err
	}
	names := make([]any, len(w.fields))
	for i, field := range w.fields {
		names[i] = excelize.Cell{StyleID: w.textStyle, Value: field.Name}
		if w.styles[i], err = w.file.NewStyle(&excelize.Style{CustomNumFmt: new(numberFormat(field.Type))}); err != nil {
			return err
		}
	}
	return w.addRow(names)
}

func numberFormat(t value.Type) string {
	fraction := strings.TrimSuffix("."+strings.Repeat("0", min(t.Scale, 30)), ".")
	switch {
	case t.Kind == value.Date:
		return "yyyy-mm-dd"
	case t.HasDate():
		return "yyyy-mm-dd hh:mm:ss" + fraction[:min(len(fraction), len(".000"))]
	case t.IsFloat():
		return "General"
	default:
		return "0" + fraction
	}
}

func (w *workbook) addRow(cells []any) error {
	w.rows++
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), cells)
}

func (w *workbook) Write(batch arrow.RecordBatch) error {
	if rows := w.rows + int(batch.NumRows()); rows > excelize.TotalRows || rows*len(w.fields) > maxCells {
		return tooLargeForSheet("The result has more than %d rows or %d cells", excelize.TotalRows-1, maxCells)
	}
	cells := make([]any, len(w.fields))
	for row := range int(batch.NumRows()) {
		for i, field := range w.fields {
			v := storage.ValueAt(batch.Column(i), row)
			if cells[i] = nil; v.Null {
				continue
			}
			text := string(hive.AppendCell(nil, v, field.Type))
			switch number, ok := sheetNumber(v, field.Type, text); {
			case ok:
				cells[i] = excelize.Cell{StyleID: w.styles[i], Value: number}
			case len(text) > excelize.TotalCellChars && len(utf16.Encode([]rune(text))) > excelize.TotalCellChars:
				return tooLargeForSheet("A value of '%.64s' has more than %d characters", field.Name, excelize.TotalCellChars)
			default:
				cells[i] = excelize.Cell{StyleID: w.textStyle, Value: text}
			}
		}
		if err := w.addRow(cells); err != nil {
			return err
		}
	}
	return nil
}

func tooLargeForSheet(format string, args ...any) error {
	return sqlerr.New(sqlerr.ResultTooLarge, format+", which is too much for xlsx: use CSV or Parquet", args...)
}

// sheetNumber returns the number by which a spreadsheet holds a value exactly, if there is one. A double gives back
// the digits of any decimal that has at most 15.
func sheetNumber(v value.Value, t value.Type, text string) (float64, bool) {
	switch {
	case t.Kind == value.Date:
		return float64(v.Int + daysBefore1970), v.Int+daysBefore1970 >= firstRightDay
	case t.HasDate():
		days := float64(v.Int)/value.MicrosPerDay + daysBefore1970
		return days, days >= firstRightDay && v.Int%1000 == 0
	case !t.IsNumber():
		return 0, false
	}
	number, err := strconv.ParseFloat(text, 64)
	if t.IsFloat() {
		return number, err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
	}
	whole, fraction, _ := strings.Cut(text, ".")
	return number, err == nil && len(strings.TrimLeft(whole+strings.TrimRight(fraction, "0"), "-0")) <= sheetDigits
}

func (w *workbook) Finish() error {
	if err := w.sheet.Flush(); err != nil {
		return err
	}
	return w.file.Write(w.out)
}

func (w *workbook) Close() { w.file.Close() }
