// Package ducksql spells types, constants and errors in DuckDB's SQL.
package ducksql

import (
	"fmt"
	"strconv"
	"strings"

	"bourse/plan/value"
	"bourse/sqlerr"
)

var (
	signedNames = map[int]string{1: "TINYINT", 2: "SMALLINT", 3: "INTEGER", 4: "INTEGER", 8: "BIGINT"}
	kindNames   = map[value.Kind]string{
		value.Null: "INTEGER", value.Bool: "BOOLEAN", value.Float: "FLOAT", value.Double: "DOUBLE",
		value.Text: "VARCHAR", value.JSON: "VARCHAR", value.Enum: "VARCHAR", value.Set: "VARCHAR", value.Binary: "BLOB",
		value.Date: "DATE", value.DateTime: "TIMESTAMP", value.Timestamp: "TIMESTAMP", value.Time: "BIGINT",
		value.Year: "SMALLINT", value.Bit: "UBIGINT",
	}
)

// TypeName returns the DuckDB type that holds values of t.
func TypeName(t value.Type) string {
	switch {
	case t.Kind == value.Decimal:
		return fmt.Sprintf("DECIMAL(%d,%d)", t.Length, t.Scale)
	case t.Kind == value.Int && t.Unsigned:
		return "U" + signedNames[t.Size]
	case t.Kind == value.Int:
		return signedNames[t.Size]
	default:
		return kindNames[t.Kind]
	}
}

// Literal returns a constant of exactly the DuckDB type of t.
func Literal(v value.Value, t value.Type) string {
	if v.Null {
		return "NULL::" + TypeName(t)
	}
	switch t.Kind {
	case value.Bool:
		return strconv.FormatBool(v.Int != 0)
	case value.Text, value.JSON, value.Enum, value.Set:
		return Text(v.Text) + "::VARCHAR"
	case value.Binary:
		return fmt.Sprintf("from_hex('%x')", v.Text)
	case value.Date:
		return fmt.Sprintf("make_date(%d)", v.Int)
	case value.DateTime, value.Timestamp:
		return fmt.Sprintf("make_timestamp(%d)", v.Int)
	default:
		return "'" + digits(v, t) + "'::" + TypeName(t)
	}
}

func digits(v value.Value, t value.Type) string {
	switch {
	case t.Kind == value.Decimal:
		return value.Format(v, t)
	case t.Kind == value.Float || t.Kind == value.Double:
		return strconv.FormatFloat(v.Float, 'g', -1, 64)
	case t.Unsigned || t.Kind == value.Bit:
		return strconv.FormatUint(uint64(v.Int), 10)
	default:
		return strconv.FormatInt(v.Int, 10)
	}
}

// Text quotes s. Text that is not plain ASCII travels as hex, because DuckDB's parser ends at a NUL and turns
// Unicode spaces into plain ones, and a $ would read as an argument in a form.
func Text(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '$' }) {
		return fmt.Sprintf("decode(from_hex('%x'))", s)
	}
	return "'" + strings.ReplaceAll(s, "'", "''") + "'"
}

const failureMark = "Bourse error "

// Fail returns an expression that ends the statement with a MySQL error. The message is a DuckDB expression.
func Fail(code sqlerr.Code, message string) string {
	return fmt.Sprintf("error(concat('%s%d: ', %s))", failureMark, code, message)
}

// Failure returns the error that Fail put in one of DuckDB's messages, or nil.
func Failure(message string) error {
	rest, found := strings.CutPrefix(message, "Invalid Input Error: "+failureMark)
	number, text, _ := strings.Cut(rest, ": ")
	if code, err := strconv.ParseUint(number, 10, 16); found && err == nil {
		return sqlerr.New(sqlerr.Code(code), "%s", text)
	}
	return nil
}
