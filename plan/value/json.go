package value

import (
	"encoding/base64"

	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

// jsonScalar returns the SQL value that a document stands for where a number or a date is wanted.
func jsonScalar(document string) (Value, Type) {
	if document == "true" || document == "false" {
		return OfBool(document == "true"), BoolType
	}
	if text, ok := jsondoc.Unquote(document); ok {
		return OfText(text), LongText
	}
	if number, err := ParseNumber(document); err == nil {
		return number.Value, number.Type
	}
	return OfText(document), LongText
}

func toJSON(v Value, from Type) (Value, Loss) {
	switch {
	case from.Kind == JSON:
		return v, None
	case from.Kind == Bool && v.Int != 0:
		return OfText("true"), None
	case from.Kind == Bool:
		return OfText("false"), None
	case from.IsFloat():
		return OfText(string(jsondoc.NewDouble(v.Float))), None
	case from.Kind == Bit || from.Kind == Year:
		return OfText(Format(v, BigUnsigned)), None
	case from.IsNumber():
		return OfText(Format(v, from)), None
	case from.IsTemporal():
		return OfText(`"` + Format(v, Type{Kind: from.Kind, Scale: MaxTimeScale}) + `"`), None
	case from.Kind == Binary:
		return OfText(`"base64:type15:` + base64.StdEncoding.EncodeToString([]byte(v.Text)) + `"`), None
	}
	document, err := jsondoc.Normalize(v.Text)
	if err != nil {
		return NullValue, Invalid
	}
	return OfText(document), None
}

// storeJSON takes only text, as a JSON column does.
func storeJSON(v Value, from Type, column string) (Value, error) {
	if !from.IsString() {
		return NullValue, sqlerr.New(sqlerr.InvalidJSON, "Column '%s' takes JSON text; CAST the %s value to JSON", column, from)
	}
	document, err := jsondoc.Normalize(v.Text)
	if err != nil {
		return NullValue, sqlerr.New(sqlerr.CodeOf(err), "Invalid JSON for column '%s': %v", column, err)
	}
	return OfText(document), nil
}
