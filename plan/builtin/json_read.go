package builtin

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/plan"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

func init() {
	define("json_extract", 2, many, buildJSONExtract)
	define("json_length", 1, 2, func(b *builder) plan.Expr {
		document := asDocument(b, b.args[0])
		if len(b.args) == 2 {
			document = b.call("json_extract", document, b.args[1])
		}
		return b.scalar(spec{result: value.BigInt, kernel: givesInt(func(args []value.Value) int64 { return int64(docOf(args[0]).Len()) })}, document)
	})
	define("json_keys", 1, 2, buildJSONKeys)
	define("json_contains", 2, 3, func(b *builder) plan.Expr {
		paths := b.pathReaders()
		return b.scalar(spec{result: value.BoolType, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
			part, found, err := paths.part(args, 2)
			if !found {
				return value.NullValue, err
			}
			return value.OfBool(part.Contains(docOf(args[1]))), nil
		}}, b.take(asDocument, asDocument, asText)...)
	})
	define("json_contains_path", 3, many, buildJSONContainsPath)
	simple("json_overlaps", value.BoolType, "", func(args []value.Value) (value.Value, error) {
		return value.OfBool(docOf(args[0]).Overlaps(docOf(args[1]))), nil
	}, asDocument, asDocument)
	simple("member_of", value.BoolType, "", func(args []value.Value) (value.Value, error) {
		return value.OfBool(slices.ContainsFunc(docOf(args[1]).Items(), docOf(args[0]).Equal)), nil
	}, asDocumentPart, asDocument)
	define("json_search", 3, many, buildJSONSearch)
}

func buildJSONExtract(b *builder) plan.Expr {
	paths := b.pathReaders()
	return b.scalar(spec{result: value.JSONType, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		var found []jsondoc.Doc
		wrapped := len(args) > 2
		for i := 1; i < len(args); i++ {
			path, err := paths.path(args, i)
			if err != nil {
				return value.NullValue, err
			}
			found, wrapped = append(found, docOf(args[0]).Find(path)...), wrapped || path.MatchesMany()
		}
		return foundDocuments(found, wrapped), nil
	}}, b.take(asDocument, asText)...)
}

func foundDocuments(found []jsondoc.Doc, wrapped bool) value.Value {
	switch {
	case len(found) == 0:
		return value.NullValue
	case wrapped:
		return value.OfText(string(jsondoc.NewArray(found)))
	default:
		return value.OfText(string(found[0]))
	}
}

func buildJSONKeys(b *builder) plan.Expr {
	paths := b.pathReaders()
	return b.scalar(spec{result: value.JSONType, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		part, found, err := paths.part(args, 1)
		if !found || part.Kind() != jsondoc.Object {
			return value.NullValue, err
		}
		var keys []jsondoc.Doc
		for key := range part.Children() {
			keys = append(keys, jsondoc.NewString(key))
		}
		return value.OfText(string(jsondoc.NewArray(keys))), nil
	}}, b.take(asDocument, asText)...)
}

// wantsAll reads 'one' or 'all'.
func (b *builder) wantsAll(v value.Value) (bool, error) {
	every := strings.EqualFold(v.Text, "all")
	if !every && !strings.EqualFold(v.Text, "one") {
		return false, sqlerr.New(sqlerr.JSONOneOrAll, "The second argument to %s is 'one' or 'all'", b.name)
	}
	return every, nil
}

func buildJSONContainsPath(b *builder) plan.Expr {
	paths := b.pathReaders()
	return b.scalar(spec{result: value.BoolType, nulls: seesNull, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Null || args[1].Null {
			return value.NullValue, nil
		}
		every, err := b.wantsAll(args[1])
		for i := 2; i < len(args); i++ {
			if err != nil || args[i].Null {
				return value.NullValue, err
			}
			var path jsondoc.Path
			if path, err = paths.path(args, i); err == nil && (len(docOf(args[0]).Find(path)) > 0) != every {
				return value.OfBool(!every), nil
			}
		}
		return value.OfBool(every), err
	}}, b.take(asDocument, asText)...)
}

func buildJSONSearch(b *builder) plan.Expr {
	const escapeAt = 3
	taken, paths := b.take(asDocument, asText), b.pathReaders()
	escape := '\\'
	if len(taken) > escapeAt {
		v, known, err := Fold(taken[escapeAt])
		if err != nil || !known || utf8.RuneCountInString(v.Text) > 1 {
			return b.fail(sqlerr.New(sqlerr.WrongArguments, "Incorrect arguments to ESCAPE"))
		}
		if !v.Null && v.Text != "" {
			escape, _ = utf8.DecodeRuneInString(v.Text)
		}
		taken[escapeAt] = textLiteral(string(escape))
	}
	order := collation.Bin
	if coercibilityOf(taken[2]) < coercible {
		order = collationOf(taken[2].Type())
	}
	return b.scalar(spec{result: value.JSONType, nulls: mayBeNull, collation: order, kernel: func(args []value.Value) (value.Value, error) {
		every, err := b.wantsAll(args[1])
		var within []jsondoc.Path
		for i := escapeAt + 1; i < len(args) && err == nil; i++ {
			var path jsondoc.Path
			path, err = paths.path(args, i)
			within = append(within, path)
		}
		if err != nil {
			return value.NullValue, err
		}
		var found []jsondoc.Doc
		pattern := order.Pattern(args[2].Text, escape)
		pattern.Done = b.Done
		for _, path := range docOf(args[0]).Search(within, pattern.Match) {
			found = append(found, jsondoc.NewString(path))
		}
		if pattern.GaveUp() {
			return value.NullValue, context.Canceled
		}
		return foundDocuments(found, every && len(found) > 1), nil
	}}, taken...)
}
