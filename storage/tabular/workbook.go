package tabular

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"bourse/storage/tabular/spelling"
)

// maxWorkbookBytes bounds a workbook, unpacked. Unlike other files, it is held in memory.
const maxWorkbookBytes = 128 << 20

// workbookGrid spells a sheet as CSV, so that titles, headers and totals are found as they are there.
func workbookGrid(ctx context.Context, content *io.SectionReader, options Options) (*grid, error) {
	text, err := sheetText(ctx, content, options.Sheet)
	if err != nil {
		return nil, err
	}
	options.Separator = ','
	return csvGrid(ctx, textFile{content: io.NewSectionReader(bytes.NewReader(text), 0, int64(len(text)))}, options)
}

func sheetText(ctx context.Context, content *io.SectionReader, name string) (_ []byte, err error) {
	defer damagedOnPanic("workbook", &err)
	if content.Size() > maxWorkbookBytes {
		return nil, fmt.Errorf("a workbook may have %d MB at most: save it as CSV", maxWorkbookBytes>>20)
	}
	book, err := excelize.OpenReader(content,
		excelize.Options{UnzipSizeLimit: maxWorkbookBytes, UnzipXMLSizeLimit: maxWorkbookBytes})
	if err != nil {
		return nil, fmt.Errorf("this is not an xlsx workbook of at most %d MB unpacked (%w)", maxWorkbookBytes>>20, err)
	}
	defer book.Close()
	if err := checkSheets(book); err != nil {
		return nil, err
	}
	s := sheet{book: book, formats: map[int]cellFormat{}}
	rows, err := s.choose(name)
	if err != nil {
		return nil, err
	}
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	s.from1904 = properties.Date1904 != nil && *properties.Date1904
	return s.spell(ctx, rows)
}

type sheet struct {
	book     *excelize.File
	name     string
	from1904 bool
	formats  map[int]cellFormat
}

// choose returns the raw cells of the named sheet, or of the only visible one with a table. A sheet of one column is
// taken for notes, unless there is no other.
func (s *sheet) choose(wanted string) (rows [][]string, err error) {
	candidates, best := 0, 0
	for _, name := range s.book.GetSheetList() {
		if visible, _ := s.book.GetSheetVisible(name); wanted == "" && !visible || wanted != "" && !strings.EqualFold(name, wanted) {
			continue
		}
		cells, err := s.book.GetRows(name, excelize.Options{RawCellValue: true})
		if err != nil {
			return nil, err
		}
		width := 0
		for _, row := range cells {
			width = min(max(width, len(row)), 2) // none, one or several
		}
		if width > best {
			candidates, best = 0, width
		}
		if width == best {
			s.name, rows, candidates = name, cells, candidates+1
		}
	}
	if candidates > 1 && best > 0 || candidates == 0 {
		return nil, badOption("set the option sheet to one of '%s'", strings.Join(s.book.GetSheetList(), "', '"))
	}
	return rows, nil
}

func (s *sheet) spell(ctx context.Context, rows [][]string) ([]byte, error) {
	left, right := excelize.MaxColumns, 0
	for _, row := range rows {
		if first := slices.IndexFunc(row, func(cell string) bool { return cell != "" }); first >= 0 {
			left, right = min(left, first), max(right, len(row))
		}
	}
	var text bytes.Buffer
	writer, cells := csv.NewWriter(&text), make([]string, max(right-left, 0))
	for r, row := range rows {
		clear(cells)
		for c := left; c < len(row); c++ {
			var err error
			if cells[c-left], err = s.cell(c, r, row[c]); err != nil {
				return nil, err
			}
		}
		if text.Len() > maxWorkbookBytes {
			return nil, fmt.Errorf("a sheet may have %d MB of text at most: save it as CSV", maxWorkbookBytes>>20)
		}
		if err := cmp.Or(ctx.Err(), writer.Write(cells)); err != nil {
			return nil, err
		}
	}
	writer.Flush()
	return text.Bytes(), writer.Error()
}

// cell spells a stored value, which for a number depends on its format.
func (s *sheet) cell(column, row int, raw string) (string, error) {
	number, notNumber := strconv.ParseFloat(raw, 64)
	if notNumber != nil {
		return raw, nil //nolint:nilerr // It is text.
	}
	name, _ := excelize.CoordinatesToCellName(column+1, row+1)
	kind, err := s.book.GetCellType(s.name, name)
	if kind == excelize.CellTypeBool {
		return strconv.FormatBool(number != 0), nil
	}
	if err != nil || kind != excelize.CellTypeUnset && kind != excelize.CellTypeNumber {
		return raw, err
	}
	switch format, err := s.formatOf(name); {
	case err != nil:
		return "", err
	case format == paddedFormat:
		return s.book.GetCellValue(s.name, name)
	case format == dateFormat && number >= 0:
		return s.date(number), nil
	}
	if !strings.ContainsAny(raw, ".eE") {
		return raw, nil
	}
	// A spreadsheet shows 15 digits. Those beyond are the noise of binary fractions.
	shown, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'e', 14, 64), 64)
	if text := strconv.FormatFloat(shown, 'f', -1, 64); len(text) <= shortDigits+2 {
		return text, nil
	}
	return strconv.FormatFloat(shown, 'e', -1, 64), nil
}

func (s *sheet) date(serial float64) string {
	if serial < 1 {
		return time.UnixMilli(int64(serial*86_400_000 + 0.5)).UTC().Format("15:04:05.999")
	}
	if s.from1904 {
		serial += 1462
	}
	micros, ok := spelling.Excel.Micros(strconv.FormatFloat(serial, 'f', -1, 64))
	if !ok {
		return "#DATE!"
	}
	return strings.TrimSuffix(time.UnixMicro(micros).UTC().Format("2006-01-02 15:04:05.999"), " 00:00:00")
}

type cellFormat uint8

const (
	numberFormat cellFormat = iota
	dateFormat
	// paddedFormat shows a code with its leading zeros.
	paddedFormat
)

var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^]]*\]|[\\_*].|(?i:general)`)

func (s *sheet) formatOf(cell string) (cellFormat, error) {
	id, err := s.book.GetCellStyle(s.name, cell)
	if format, known := s.formats[id]; known || err != nil || id == 0 {
		return format, err
	}
	style, err := s.book.GetStyle(id)
	if err != nil {
		return 0, err
	}
	format := numberFormat
	switch n := style.NumFmt; {
	case style.CustomNumFmt != nil:
		code := formatLiterals.ReplaceAllString(*style.CustomNumFmt, "")
		if strings.ContainsAny(strings.ToLower(code), "ymdhs") {
			format = dateFormat
		} else if len(code) > 1 && strings.Trim(code, "0") == "" {
			format = paddedFormat
		}
	case n >= 14 && n <= 22, n >= 27 && n <= 36, n >= 45 && n <= 47, n >= 50 && n <= 58:
		format = dateFormat
	}
	s.formats[id] = format
	return format, nil
}
