package builtin

import (
	"bourse/plan"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

// The parser writes JSON_VALUE with five arguments: the document, the path, a NULL cast to the RETURNING type or a bare
// one, and the defaults ON EMPTY and ON ERROR.
func init() { define("json_value", 5, 5, buildJSONValue) }

func buildJSONValue(b *builder) plan.Expr {
	const longest = 512
	document, paths, to := b.args[0], b.pathReaders(), b.args[2].Type()
	isText := document.Type().IsText()
	if !isText {
		document = asDocument(b, document)
	}
	switch {
	case to.Kind == value.Null:
		to = b.jsonTextType(longest)
	case to.Kind == value.Binary && to.Length == 0:
		to = value.LongBlob
	case to.IsText() && to.Length == 0:
		to = b.jsonTextType(value.LongText.Length)
	case to.IsText():
		to = b.jsonTextType(to.Length)
	}
	onEmpty, onError := b.jsonDefault(b.args[3], to), b.jsonDefault(b.args[4], to)
	return b.scalar(spec{result: to, nulls: seesNull, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Null || args[1].Null {
			return value.NullValue, nil
		}
		path, err := paths.path(args, 1)
		if err != nil {
			return value.NullValue, err
		}
		text := args[0].Text
		if isText {
			if text, err = jsondoc.Normalize(text); err != nil {
				return args[3], b.warn(b.invalidDocument(err))
			}
		}
		found := jsondoc.Doc(text).Find(path)
		if len(found) == 0 {
			return args[2], nil
		}
		if v, fits := jsonReturned(found[0], to); fits && len(found) == 1 {
			return v, nil
		}
		return args[3], nil
	}}, document, asText(b, b.args[1]), onEmpty, onError)
}

func (b *builder) jsonDefault(e plan.Expr, to value.Type) plan.Expr {
	v, isConstant, err := Fold(e)
	stored, loss := value.Convert(v, e.Type(), to)
	if err != nil || !isConstant || loss > value.Rounded {
		return b.fail(sqlerr.New(sqlerr.OutOfRange, "The DEFAULT of JSON_VALUE must be a constant that fits %s", to))
	}
	return plan.NewLiteral(stored, to)
}

// jsonReturned is stricter than CAST: what cannot be read whole, or is out of range, does not fit.
func jsonReturned(doc jsondoc.Doc, to value.Type) (v value.Value, fits bool) {
	switch {
	case doc == jsondoc.NullDoc:
		return value.NullValue, true
	case to.Kind == value.JSON:
		return value.OfText(string(doc)), true
	case to.IsString():
		v, loss := value.Convert(value.OfText(doc.Text()), value.LongText, to)
		return v, loss == value.None
	}
	v, loss := value.Convert(value.OfText(string(doc)), value.JSONType, to)
	if to.Kind == value.Int && doc.Kind() == jsondoc.String {
		return v, loss == value.None
	}
	return v, loss <= value.Rounded
}
