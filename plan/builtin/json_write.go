package builtin

import (
	"bourse/plan"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

func init() {
	define("json_array", 0, many, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.JSONType, nulls: neverNull, kernel: func(args []value.Value) (value.Value, error) {
			items := make([]jsondoc.Doc, len(args))
			for i, arg := range args {
				items[i] = docOf(arg)
			}
			return builtDocument(jsondoc.NewArray(items))
		}}, b.take(asDocumentPart)...)
	})
	define("json_object", 0, many, buildJSONObject)
	defineJSONEdit("json_set", jsondoc.Doc.Set)
	defineJSONEdit("json_insert", jsondoc.Doc.Insert)
	defineJSONEdit("json_replace", jsondoc.Doc.Replace)
	defineJSONEdit("json_array_append", jsondoc.Doc.Append)
	defineJSONEdit("json_array_insert", jsondoc.Doc.InsertItem)
	define("json_remove", 2, many, buildJSONRemove)
	define("json_merge_preserve json_merge", 2, many, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.JSONType, kernel: func(args []value.Value) (value.Value, error) {
			merged := docOf(args[0])
			for _, arg := range args[1:] {
				merged = merged.MergePreserve(docOf(arg))
			}
			return builtDocument(merged)
		}}, b.take(asDocument)...)
	})
	define("json_merge_patch", 2, many, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.JSONType, nulls: seesNull, kernel: mergePatches}, b.take(asDocument)...)
	})
}

// takePairs reads the arguments after the first few as pairs of a text and a value.
func (b *builder) takePairs(first ...plan.Expr) []plan.Expr {
	rest := b.args[len(first):]
	if len(rest)%2 != 0 {
		b.fail(sqlerr.New(sqlerr.ArgumentCount, "Incorrect parameter count in the call to native function '%s'", b.name))
	}
	for i, arg := range rest {
		first = append(first, [...]parameter{asText, asDocumentPart}[i%2](b, arg))
	}
	return first
}

func buildJSONObject(b *builder) plan.Expr {
	for i := 0; i < len(b.args); i += 2 {
		if b.args[i].Type().Kind == value.Binary {
			return b.fail(errBinaryJSON)
		}
	}
	return b.scalar(spec{result: value.JSONType, nulls: neverNull, kernel: func(args []value.Value) (value.Value, error) {
		members := make([]jsondoc.Member, len(args)/2)
		for i := range members {
			if args[2*i].Null {
				return value.NullValue, sqlerr.New(sqlerr.JSONNullKey, "JSON documents may not contain NULL member names")
			}
			members[i] = jsondoc.Member{Key: args[2*i].Text, Value: docOf(args[2*i+1])}
		}
		return builtDocument(jsondoc.NewObject(members))
	}}, b.takePairs()...)
}

func defineJSONEdit(name string, edit func(jsondoc.Doc, jsondoc.Path, jsondoc.Doc) jsondoc.Doc) {
	define(name, 3, many, func(b *builder) plan.Expr {
		paths := b.pathReaders()
		return b.scalar(spec{result: value.JSONType, nulls: seesNull, kernel: func(args []value.Value) (value.Value, error) {
			document := docOf(args[0])
			for i := 1; i < len(args); i += 2 {
				if args[0].Null || args[i].Null {
					return value.NullValue, nil
				}
				path, err := paths.place(args, i)
				if err == nil && name == "json_array_insert" && !path.EndsInCell() {
					err = sqlerr.New(sqlerr.JSONPathNotCell, "The path does not lead to a cell in an array")
				}
				if err != nil {
					return value.NullValue, err
				}
				document = edit(document, path, docOf(args[i+1]))
			}
			return builtDocument(document)
		}}, b.takePairs(asDocument(b, b.args[0]))...)
	})
}

func buildJSONRemove(b *builder) plan.Expr {
	paths := b.pathReaders()
	return b.scalar(spec{result: value.JSONType, kernel: func(args []value.Value) (value.Value, error) {
		document := docOf(args[0])
		for i := 1; i < len(args); i++ {
			path, err := paths.place(args, i)
			if err == nil && len(path) == 0 {
				err = sqlerr.New(sqlerr.JSONPathIsRoot, "The path '$' is not allowed in json_remove")
			}
			if err != nil {
				return value.NullValue, err
			}
			document = document.Remove(path)
		}
		return value.OfText(string(document)), nil
	}}, b.take(asDocument, asText)...)
}

// mergePatches knows the result after a NULL again once a patch replaces the whole document.
func mergePatches(args []value.Value) (value.Value, error) {
	merged := args[0]
	for _, patch := range args[1:] {
		switch {
		case patch.Null || docOf(patch).Kind() != jsondoc.Object:
			merged = patch
		case !merged.Null:
			merged.Text = string(docOf(merged).MergePatch(docOf(patch)))
		}
	}
	return merged, nil
}
