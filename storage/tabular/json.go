package tabular

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"bourse/sqlerr"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/jsonrows"
	"bourse/storage/tabular/spelling"
)

// jsonGrid reads objects, one after another or in one array. Their keys are the columns.
func jsonGrid(ctx context.Context, file textFile, options Options) (*grid, error) {
	file, err := file.descend(options.JSONPath)
	if err != nil {
		return nil, err
	}
	var wrapped error
	isFirst := true
	table, positions := &grid{usualMark: spelling.Point, headed: true, keyed: true}, map[string]int{}
	err = eachObject(ctx, file, func(r Record, members []jsonrows.Member) error {
		if wrapped = nil; isFirst {
			wrapped, isFirst = options.CheckWrapper(members, options.Expected), false
		}
		for _, m := range members {
			if _, known := positions[m.Key]; !known {
				key := strings.Clone(m.Key)
				positions[key], table.names = len(table.names), append(table.names, key)
			}
		}
		if len(table.names) > MaxColumns {
			return sqlerr.New(sqlerr.TooManyColumns, "there are more than %d different keys", MaxColumns)
		}
		if options.Expected != nil || options.sifting {
			return nil
		}
		return r.Fault
	})
	if err == nil && len(table.names) == 0 && options.Expected == nil {
		err = errors.New("the file is empty")
	}
	table.parts = []part{func(ctx context.Context, visit visitor) error {
		cells := make([]string, len(table.names))
		return eachObject(ctx, file, func(r Record, members []jsonrows.Member) error {
			clear(cells)
			for _, m := range members {
				position, known := positions[m.Key]
				if !known {
					return errChanged
				}
				cells[position] = m.Cell
			}
			if r.Fault == nil {
				r.Cells = cells
			}
			return visit(r)
		})
	}}
	return table, cmp.Or(err, wrapped)
}

var errCutShort = sqlerr.New(sqlerr.InvalidJSON, "the JSON ends before its last bracket")

func eachObject(ctx context.Context, file textFile, visit func(Record, []jsonrows.Member) error) error {
	stream, err := file.open()
	if err != nil {
		return err
	}
	var s jsonrows.Scanner
	var members []jsonrows.Member
	for chunks := (chunker{in: stream}); !chunks.next.last; chunks.drop(s.At, 0) {
		if err := errors.Join(ctx.Err(), chunks.fill()); err != nil {
			return err
		}
		for s.Text, s.At, s.Final = chunks.next.text, 0, chunks.next.last; s.Next(); {
			r := Record{Line: s.Line, Text: s.Record}
			if members, r.Fault = jsonrows.Members(members[:0], s.Record); !stream.charset.Valid(s.Record) {
				members, r.Fault = nil, stream.charset.Fault()
			}
			r.Unended = r.Fault != nil && s.Final && s.At == len(s.Text) && !strings.HasSuffix(s.Text, "\n")
			if r.Unended && strings.HasPrefix(r.Text, "{") && !strings.HasSuffix(r.Text, "}") {
				r.Fault = errCutShort
			}
			if err := visit(r, members); err != nil {
				return atLine(r.Line, err)
			}
		}
		if s.At == 0 && !s.Final {
			return atLine(s.Lines+1, fmt.Errorf("%w; if the rows lie under a key, set the option json_path", delimited.ErrLongRow))
		}
	}
	if bracket := strings.LastIndexAny(s.Text[s.At:], "[]"); bracket < 0 && s.InArray || bracket >= 0 && s.Text[s.At+bracket] == '[' {
		return atLine(s.Lines+1, errCutShort)
	}
	return nil
}
