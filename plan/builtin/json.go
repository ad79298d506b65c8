package builtin

import (
	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

func init() {
	define("json_quote", 1, 1, func(b *builder) plan.Expr {
		text := b.quotable()
		return b.scalar(spec{result: b.jsonTextType(6*textLengthOf(text) + 2), kernel: changesText(func(s string) string {
			return string(jsondoc.NewString(s))
		})}, text)
	})
	define("json_unquote", 1, 1, buildJSONUnquote)
	define("json_valid", 1, 1, func(b *builder) plan.Expr {
		t, nulls := b.args[0].Type(), nullIfArgument
		if t.IsNumber() || t.IsTemporal() || t.Kind == value.Enum || t.Kind == value.Set {
			nulls = neverNull
		}
		return b.scalar(spec{result: value.BoolType, nulls: nulls, kernel: func(args []value.Value) (value.Value, error) {
			if !t.IsText() {
				return value.OfBool(t.Kind == value.JSON), nil
			}
			_, err := jsondoc.Normalize(args[0].Text)
			if sqlerr.CodeOf(err) == sqlerr.JSONTooDeep {
				return value.NullValue, err
			}
			return value.OfBool(err == nil), nil
		}}, b.args...)
	})
	define("json_type", 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: b.jsonTextType(17), kernel: givesText(func(args []value.Value) string { return docOf(args[0]).TypeName() })}, b.take(asDocument)...)
	})
	define("json_pretty", 1, 1, func(b *builder) plan.Expr {
		return b.scalar(spec{result: b.jsonTextType(value.LongText.Length), kernel: givesText(func(args []value.Value) string {
			return docOf(args[0]).Pretty()
		})}, b.take(asDocument)...)
	})
	simple("json_depth", value.BigInt, "", givesInt(func(args []value.Value) int64 { return int64(docOf(args[0]).Depth()) }), asDocument)
}

func docOf(v value.Value) jsondoc.Doc {
	if v.Null {
		return jsondoc.NullDoc
	}
	return jsondoc.Doc(v.Text)
}

// builtDocument is the result of a function that may nest documents deeper.
func builtDocument(d jsondoc.Doc) (value.Value, error) {
	return value.OfText(string(d)), jsondoc.CheckDepth(d)
}

// jsonTextType returns the type of a text that is taken from a document.
func (b *builder) jsonTextType(length int64) value.Type {
	t := b.stringType(length)
	t.Collation = collation.Bin
	return t
}

var errBinaryJSON = sqlerr.New(sqlerr.JSONCharacterSet, "Cannot create a JSON value from a string with CHARACTER SET 'binary'")

// asDocument reads an argument that is JSON, or the text of it.
func asDocument(b *builder, e plan.Expr) plan.Expr {
	switch t := e.Type(); {
	case t.Kind == value.JSON || t.Kind == value.Null:
		return b.to(e, value.JSONType)
	case t.Kind == value.Binary:
		return b.fail(errBinaryJSON)
	case !t.IsText():
		return b.fail(sqlerr.New(sqlerr.InvalidJSONType, "Function %s takes JSON or its text, not %s", b.name, t))
	}
	return b.scalar(spec{name: "json_document", result: value.JSONType, kernel: func(args []value.Value) (value.Value, error) {
		document, err := jsondoc.Normalize(args[0].Text)
		return value.OfText(document), b.invalidDocument(err)
	}}, e)
}

func (b *builder) invalidDocument(err error) error {
	if sqlerr.CodeOf(err) == sqlerr.InvalidJSON {
		return sqlerr.New(sqlerr.InvalidJSONArgument, "%v, in an argument to function %s", err, b.name)
	}
	return err
}

// asDocumentPart reads an argument as a value to put in a document, where a text is a string.
func asDocumentPart(b *builder, e plan.Expr) plan.Expr {
	if !e.Type().IsText() {
		return b.to(e, value.JSONType)
	}
	return b.scalar(spec{name: "json_string", result: value.JSONType, kernel: changesText(func(s string) string {
		return string(jsondoc.NewString(s))
	})}, e)
}

// quotable returns the one argument, which must be a text.
func (b *builder) quotable() plan.Expr {
	switch t := b.args[0].Type(); {
	case t.Kind == value.Binary:
		return b.fail(errBinaryJSON)
	case !t.IsText() && t.Kind != value.Null:
		return b.fail(sqlerr.New(sqlerr.WrongArgumentType, "Incorrect type for argument 1 in function %s", b.name))
	default:
		return asText(b, b.args[0])
	}
}

func buildJSONUnquote(b *builder) plan.Expr {
	text := b.args[0]
	if text.Type().Kind != value.JSON {
		text = b.quotable()
	}
	return b.scalar(spec{result: b.jsonTextType(textLengthOf(text)), kernel: func(args []value.Value) (value.Value, error) {
		s := args[0].Text
		if len(s) < 2 || s[0] != '"' || s[len(s)-1] != '"' {
			return args[0], nil
		}
		if unquoted, valid := jsondoc.Unquote(s); valid {
			return value.OfText(unquoted), nil
		}
		return value.NullValue, sqlerr.New(sqlerr.InvalidJSONArgument, "Invalid JSON text in argument 1 to function json_unquote")
	}}, text)
}

// pathReaders parse the path in each argument of a call, and remember it.
type pathReaders []func(string) (jsondoc.Path, error)

func (b *builder) pathReaders() pathReaders {
	readers := make(pathReaders, len(b.args))
	for i := range readers {
		readers[i] = rememberLast(jsondoc.ParsePath)
	}
	return readers
}

func (r pathReaders) path(args []value.Value, i int) (jsondoc.Path, error) { return r[i](args[i].Text) }

// place reads a path that leads to one place at most.
func (r pathReaders) place(args []value.Value, i int) (jsondoc.Path, error) {
	path, err := r.path(args, i)
	if path.MatchesMany() {
		return nil, sqlerr.New(sqlerr.JSONPathMatchesMany, "This path may hold no *, ** or range")
	}
	return path, err
}

// part returns what the path in argument i leads to in the first argument, or all of it if there is no such argument.
func (r pathReaders) part(args []value.Value, i int) (d jsondoc.Doc, found bool, err error) {
	if i == len(args) {
		return docOf(args[0]), true, nil
	}
	path, err := r.place(args, i)
	if parts := docOf(args[0]).Find(path); err == nil && len(parts) > 0 {
		return parts[0], true, nil
	}
	return "", false, err
}
