package main

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/width"

	"bourse/server/client"
)

// printer writes one result set.
type printer interface {
	client.Receiver
	Finish() error
}

func printerFor(format string, out *bufio.Writer) (func() printer, error) {
	switch {
	case format == "table" || format == "" && isTerminal(os.Stdout):
		return func() printer { return &tablePrinter{out: out} }, nil
	case format == "tsv" || format == "":
		return func() printer { return tsvPrinter{out} }, nil
	case format == "csv":
		return func() printer { return csvPrinter{csv.NewWriter(out)} }, nil
	default:
		return nil, fmt.Errorf("--format takes table, tsv or csv, not %q", format)
	}
}

func labels(columns []client.Column) []client.Cell {
	cells := make([]client.Cell, len(columns))
	for i, column := range columns {
		cells[i].Text = column.Name
	}
	return cells
}

// tsvPrinter writes what mysql --batch does.
type tsvPrinter struct{ out *bufio.Writer }

var tsvEscapes = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`, "\x00", `\0`)

func (p tsvPrinter) Start(columns []client.Column) error { return p.Row(labels(columns)) }

func (p tsvPrinter) Row(cells []client.Cell) error {
	line := p.out.AvailableBuffer()
	for _, cell := range cells {
		line = append(append(line, tsvEscapes.Replace(cell.String())...), '\t')
	}
	line[len(line)-1] = '\n'
	_, err := p.out.Write(line)
	return err
}

func (tsvPrinter) Finish() error { return nil }

// csvPrinter leaves a NULL empty.
type csvPrinter struct{ out *csv.Writer }

func (p csvPrinter) Start(columns []client.Column) error { return p.Row(labels(columns)) }

func (p csvPrinter) Row(cells []client.Cell) error {
	record := make([]string, len(cells))
	for i, cell := range cells {
		record[i] = cell.Text
	}
	return p.out.Write(record)
}

func (p csvPrinter) Finish() error {
	p.out.Flush()
	return p.out.Error()
}

// tablePrinter keeps the whole result, to line up its columns.
type tablePrinter struct {
	client.Table
	out *bufio.Writer
}

func (p *tablePrinter) Finish() error {
	if p.Columns == nil {
		return nil
	}
	rows := append([][]client.Cell{labels(p.Columns)}, p.Rows...)
	widths := make([]int, len(p.Columns))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], displayWidth(cell.String()))
		}
	}
	rule := "+"
	for _, w := range widths {
		rule += strings.Repeat("-", w+2) + "+"
	}
	for n, row := range rows {
		if n <= 1 {
			fmt.Fprintln(p.out, rule)
		}
		for i, cell := range row {
			left, right := cell.String(), strings.Repeat(" ", widths[i]-displayWidth(cell.String()))
			if n > 0 && p.Columns[i].IsNumber() {
				left, right = right, left
			}
			fmt.Fprintf(p.out, "| %s%s ", left, right)
		}
		fmt.Fprintln(p.out, "|")
	}
	_, err := fmt.Fprintln(p.out, rule)
	return err
}

func displayWidth(text string) int {
	total := 0
	for _, r := range text {
		total++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total++
		}
	}
	return total
}
