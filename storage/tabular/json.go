package tabular

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"bourse/sqlerr"
	"bourse/storage/tabular/delimited"
	"bourse/storage/tabular/spelling"
)

// jsonGrid reads objects, one after another or in one array. Their keys are the columns.
func jsonGrid(ctx context.Context, file textFile) (*grid, error) {
	table, positions := &grid{usualMark: spelling.Point}, map[string]int{}
	err := eachObject(ctx, file, func(_ int64, members []member) error {
		for _, m := range members {
			if _, known := positions[m.key]; !known {
				positions[m.key], table.names = len(table.names), append(table.names, m.key)
			}
		}
		if len(table.names) > MaxColumns {
			return sqlerr.New(sqlerr.TooManyColumns, "there are more than %d different keys", MaxColumns)
		}
		return nil
	})
	if err == nil && len(table.names) == 0 {
		err = errors.New("the file is empty")
	}
	table.parts = []part{func(ctx context.Context, visit visitor) error {
		cells := make([]string, len(table.names))
		return eachObject(ctx, file, func(line int64, members []member) error {
			clear(cells)
			for _, m := range members {
				position, known := positions[m.key]
				if !known {
					return errChanged
				}
				cells[position] = m.cell
			}
			return visit(line, cells)
		})
	}}
	return table, err
}

type member struct{ key, cell string }

func eachObject(ctx context.Context, file textFile, visit func(line int64, members []member) error) error {
	stream, err := file.open()
	if err != nil {
		return err
	}
	objects := objectReader{in: bufio.NewReader(stream), line: 1}
	var members []member
	for ctx.Err() == nil {
		object, line, err := objects.next()
		switch {
		case err != nil:
		case object == nil:
			return nil
		case !stream.charset.Valid(asText(object)):
			err = stream.charset.Fault()
		default:
			if members, err = membersOf(object, members[:0]); err == nil {
				err = visit(line, members)
			}
		}
		if err != nil {
			return atLine(line, err)
		}
	}
	return ctx.Err()
}

// membersOf keeps the order of keys and the digits of numbers. A nested value stays JSON text.
func membersOf(object []byte, members []member) ([]member, error) {
	if err := json.Unmarshal(object, new(json.RawMessage)); err != nil {
		return nil, sqlerr.New(sqlerr.InvalidJSON, "this is not valid JSON: %v", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(object))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		var raw json.RawMessage
		token, _ := decoder.Token()
		key, _ := token.(string)
		if err = decoder.Decode(&raw); err != nil {
			break
		}
		cell := string(raw)
		if raw[0] == '"' || raw[0] == 'n' {
			cell = ""
			err = json.Unmarshal(raw, &cell)
		}
		members = append(members, member{key, delimited.Trim(cell)})
	}
	return members, err
}

// objectReader finds where each outermost object starts and ends, to bound its size and to know its line.
type objectReader struct {
	in      *bufio.Reader
	line    int64
	inArray bool
	object  []byte
}

var errCutShort = sqlerr.New(sqlerr.InvalidJSON, "the JSON ends before its last bracket")

// next returns nil at the end.
func (r *objectReader) next() (object []byte, line int64, err error) {
	for {
		c, _, err := r.in.ReadRune()
		switch {
		case errors.Is(err, io.EOF) && r.inArray:
			return nil, r.line, errCutShort
		case errors.Is(err, io.EOF):
			return nil, r.line, nil
		case err != nil:
			return nil, r.line, err
		case c == '{':
			line = r.line
			err = r.readObject()
			return r.object, line, err
		case c == '\n':
			r.line++
		case c == '[' && !r.inArray, c == ']' && r.inArray:
			r.inArray = !r.inArray
		case c != ',' && delimited.Trim(string(c)) != "":
			return nil, r.line, sqlerr.New(sqlerr.InvalidJSON, "expected a JSON object for each row, but found %q", c)
		}
	}
}

func (r *objectReader) readObject() error {
	r.object = append(r.object[:0], '{')
	for depth, quoted, escaped := 1, false, false; depth > 0; {
		c, err := r.in.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return errCutShort
		case err != nil:
			return err
		case len(r.object) > delimited.MaxRecordBytes:
			return delimited.ErrLongRow
		case escaped:
			escaped = false
		case c == '\n':
			r.line++
		case c == '"':
			quoted = !quoted
		case quoted:
			escaped = c == '\\'
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
		r.object = append(r.object, c)
	}
	return nil
}
