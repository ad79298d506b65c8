package tabular

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// maxSheetCells counts each row up to its last cell, as the library makes room for the empty ones too.
const maxSheetCells = 16_000_000

// checkSheets runs before the library reads any sheet. That would trust the places of rows and cells, and take the
// rows before a fault for the whole.
func checkSheets(book *excelize.File) error {
	for name, content := range book.Pkg.Range {
		part, _ := content.([]byte)
		if !strings.HasSuffix(strings.ToLower(name.(string)), ".xml") || !bytes.Contains(part, []byte("<row")) && !bytes.Contains(part, []byte(":row")) {
			continue
		}
		decoder := xml.NewDecoder(bytes.NewReader(part))
		decoder.CharsetReader = book.CharsetReader
		switch cells, err := spannedCells(decoder); {
		case err != nil:
			return fmt.Errorf("the workbook is damaged (%w)", err)
		case cells > maxSheetCells:
			return fmt.Errorf("a sheet may span %d million cells at most, with the empty ones before each row's last: save it as CSV", maxSheetCells/1_000_000)
		}
	}
	return nil
}

func spannedCells(decoder *xml.Decoder) (cells int, _ error) {
	column, width := 0, 0
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return cells + width, nil
		}
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "row":
			cells, column, width = cells+width, 0, 0
			if place, given := placeOf(element); given {
				if row, _ := strconv.Atoi(place); row < 0 || row > excelize.TotalRows {
					err = excelize.ErrMaxRows
				}
			}
		case "c":
			column++
			if place, given := placeOf(element); given {
				column, _, err = excelize.CellNameToCoordinates(place)
			}
			width = max(width, column)
		}
		if err != nil {
			return 0, err
		}
	}
}

func placeOf(element xml.StartElement) (place string, given bool) {
	for _, attribute := range slices.Backward(element.Attr) {
		if attribute.Name.Local == "r" && attribute.Name.Space != "xmlns" {
			return attribute.Value, attribute.Value != ""
		}
	}
	return "", false
}
