package tabular

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/tabular/spelling"
)

// Sift is Open for a file that may have bad records: those that are malformed, and those with a word in a column of
// numbers or dates. It leaves them out, and gives each to reject with its Fault, in order.
func Sift(ctx context.Context, file File, options Options, reject func(Record)) (storage.Source, error) {
	source, refusal := Open(ctx, file, options)
	info, err := file.Stat()
	if refusal == nil || err != nil || ctx.Err() != nil {
		return source, refusal
	}
	content := io.NewSectionReader(file, 0, info.Size())
	format, err := options.FormatOf(info.Name(), content)
	if err != nil || format == "parquet" {
		return source, refusal
	}
	options.sifting = true
	g, err := gridOf(ctx, content, format, options)
	if err != nil {
		return source, refusal
	}
	source, err = g.sifted(ctx, options, reject)
	source.Ordered, source.OrderedIfCopied = len(source.Splits) <= 1, true
	return source, inFile(ctx, info.Name(), err)
}

func (g *grid) sifted(ctx context.Context, options Options, reject func(Record)) (storage.Source, error) {
	names, err := ColumnNames(g.names)
	if err != nil {
		return storage.Source{}, err
	}
	profiles, _, err := g.without(func(r Record) error { return r.Fault }).profile(ctx, options.Style)
	if err != nil {
		return storage.Source{}, err
	}
	strict := make([]Kind, len(names))
	for i, name := range names {
		strict[i] = strictKind(newColumn(name, &profiles[i], options))
	}
	faultOf := func(r Record) error {
		for i := 0; r.Fault == nil && i < len(r.Cells); i++ {
			if strict[i] != "" && isStray(r.Cells[i], strict[i], &options.Style) {
				return fmt.Errorf("%s in column '%s' is not a %s", spelling.Quote(r.Cells[i]), names[i], strict[i])
			}
		}
		return r.Fault
	}
	err = (&Records{parts: g.parts}).Each(ctx, func(r Record) error {
		if r.Fault = faultOf(r); r.Fault != nil {
			r.Text = strings.TrimRight(cmp.Or(r.Text, strings.Join(r.Cells, ",")), "\r\n")
			reject(r)
		}
		return nil
	})
	if err != nil {
		return storage.Source{}, err
	}
	return g.without(faultOf).source(ctx, options)
}

// strictKind returns Number or Date for a column that is told to be one, or that would be one but for a few cells.
func strictKind(c column) Kind {
	switch {
	case c.kind == Number || c.kind == Date:
		return c.kind
	case c.kind != "" || sqlerr.CodeOf(c.inferKind()) != sqlerr.WrongColumnValue:
		return ""
	case c.count(dateCell) >= c.count(numberCell):
		return Date
	default:
		return Number
	}
}

func isStray(cell string, kind Kind, style *spelling.Style) bool {
	var p profile
	p.add(example{text: cell}, style)
	if kind == Date && p.has(numberCell) {
		return !p.has(digitDate) && style.Epoch == ""
	}
	return slices.ContainsFunc([]sort{textCell, boolCell, clockCell}, p.has) || kind == Number && p.has(dateCell)
}

// without returns the grid less the records that have a fault.
func (g *grid) without(faultOf func(Record) error) *grid {
	kept := *g
	kept.parts = nil
	for _, p := range g.parts {
		kept.parts = append(kept.parts, func(ctx context.Context, visit visitor) error {
			return p(ctx, func(r Record) error {
				if faultOf(r) == nil {
					return visit(r)
				}
				return ctx.Err()
			})
		})
	}
	return &kept
}
