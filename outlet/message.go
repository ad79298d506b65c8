package outlet

import (
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// checkMessages refuses columns that a message could not tell from its own fields.
func checkMessages(sink *catalog.Table) error {
	for _, column := range followedColumns(sink) {
		if strings.EqualFold(column.Name, idName) || strings.EqualFold(column.Name, opName) {
			return sqlerr.New(sqlerr.BadColumnName, "A sink's messages have a field '%s' of their own; rename that column in a view", column.Name)
		}
	}
	return nil
}

// appendMessage appends a change as one JSON object.
func appendMessage(dst []byte, columns []catalog.Column, c change) []byte {
	dst = append(dst, `{"`+idName+`":"`+c.id+`","`+opName+`":"`+c.op+`"`...)
	for i, column := range columns {
		dst = append(appendString(append(dst, ','), column.Name), ':')
		dst = appendValue(dst, c.row[i], column.Type)
	}
	return append(dst, '}')
}

func appendValue(dst []byte, v value.Value, t value.Type) []byte {
	switch {
	case v.Null:
		return append(dst, "null"...)
	case t.Kind == value.Bit || t.Kind == value.Year:
		return strconv.AppendUint(dst, uint64(v.Int), 10)
	case t.IsNumber() || t.Kind == value.JSON:
		return value.AppendText(dst, v, t)
	case t.Kind == value.Binary:
		return appendString(dst, base64.StdEncoding.EncodeToString([]byte(v.Text)))
	default:
		return appendString(dst, value.Format(v, t))
	}
}

func appendString(dst []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // No string fails.
	return append(dst, quoted...)
}

// keyOf returns some of a row's values as a JSON array, which differs if any of them does.
func keyOf(columns []catalog.Column, row []value.Value, positions []int) []byte {
	key := []byte{'['}
	for _, position := range positions {
		key = append(appendValue(key, row[position], columns[position].Type), ',')
	}
	return append(key[:len(key)-1], ']')
}
