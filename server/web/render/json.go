package render

import (
	"encoding/json"
	"io"
	"math"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hive"
)

// Column describes a result's column in JSON.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"`
	// Kind says how the column's values are written.
	Kind string `json:"kind"`
}

var kinds = map[value.Kind]string{
	value.Null: "null", value.Bool: "integer", value.Int: "integer", value.Year: "integer", value.Bit: "integer",
	value.Decimal: "decimal", value.Float: "float", value.Double: "float", value.Binary: "binary", value.JSON: "json",
	value.Text: "text", value.Enum: "text", value.Set: "text",
	value.Date: "date", value.DateTime: "datetime", value.Timestamp: "datetime", value.Time: "time",
}

// ColumnsOf describes fields.
func ColumnsOf(fields []storage.Field) []Column {
	columns := make([]Column, len(fields))
	for i, field := range fields {
		columns[i] = Column{field.Name, field.Type.String(), kinds[field.Type.Kind]}
	}
	return columns
}

// AppendJSON appends a value. A number is a string if a reader that has only doubles could get it wrong.
func AppendJSON(dst []byte, v value.Value, t value.Type) []byte {
	const largestExact = 1<<53 - 1
	if v.Null {
		return append(dst, "null"...)
	}
	switch t.Kind {
	case value.Text, value.Enum, value.Set, value.JSON:
		return appendString(dst, v.Text)
	case value.Float, value.Double:
		if !math.IsNaN(v.Float) && !math.IsInf(v.Float, 0) {
			return hive.AppendCell(dst, v, t)
		}
	case value.Bool, value.Int, value.Year, value.Bit:
		if t = integerType(t); v.Int <= largestExact && (v.Int >= 0 || !t.Unsigned && v.Int >= -largestExact) {
			return value.AppendText(dst, v, t)
		}
	}
	return append(hive.AppendCell(append(dst, '"'), v, t), '"')
}

// integerType returns the type that prints a YEAR or a BIT as a plain number.
func integerType(t value.Type) value.Type {
	if t.IsUint64() {
		return value.BigUnsigned
	}
	return value.BigInt
}

func appendString(dst []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' }) {
		return append(append(append(dst, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // A string always has a JSON form.
	return append(dst, quoted...)
}

type jsonEncoder struct {
	out     io.Writer
	fields  []storage.Field
	text    []byte
	hasRows bool
}

func startJSON(out io.Writer, fields []storage.Field, _ Options) (Encoder, error) {
	columns, err := json.Marshal(ColumnsOf(fields))
	if err == nil {
		_, err = io.WriteString(out, `{"columns":`+string(columns)+`,"rows":[`)
	}
	return &jsonEncoder{out: out, fields: fields}, err
}

func (e *jsonEncoder) Write(batch arrow.RecordBatch) error {
	e.text = e.text[:0]
	for row := range int(batch.NumRows()) {
		if e.hasRows {
			e.text = append(e.text, ',')
		}
		e.hasRows, e.text = true, append(e.text, '[')
		for i, column := range batch.Columns() {
			e.text = append(AppendJSON(e.text, storage.ValueAt(column, row), e.fields[i].Type), ',')
		}
		e.text[len(e.text)-1] = ']'
	}
	_, err := e.out.Write(e.text)
	return err
}

func (e *jsonEncoder) Finish() error {
	_, err := io.WriteString(e.out, "]")
	return err
}

func (*jsonEncoder) Close() {}
