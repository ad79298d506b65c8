package builtin

import (
	"encoding/hex"
	"slices"
	"strings"
	"unicode/utf8"

	"bourse/plan"
	"bourse/plan/value"
	"bourse/plan/value/jsondoc"
	"bourse/sqlerr"
)

// The aggregates that collect a group's values into one text.
func init() {
	aggregates.add("group_concat", 1, many, (*builder).groupConcat)
	aggregates.add("json_arrayagg", 1, 1, func(b *builder) plan.Expr {
		items := primitive(b.name, value.LongText, "string_agg(coalesce($1, 'null'), ', ')", "'[' || $1 || ']'", b.jsonValue(b.args[0]))
		return b.scalar(spec{result: value.JSONType, kernel: func(args []value.Value) (value.Value, error) {
			return args[0], jsondoc.CheckDepth(jsondoc.Doc(args[0].Text))
		}}, items)
	})
	aggregates.add("json_objectagg", 2, 2, (*builder).objectAggregate)
}

func (b *builder) objectAggregate() plan.Expr {
	member := b.scalar(spec{name: "json_member", result: value.LongText, nulls: neverNull, kernel: func(args []value.Value) (value.Value, error) {
		if args[0].Null {
			return value.NullValue, sqlerr.New(sqlerr.JSONNullKey, "JSON documents may not contain NULL member names.")
		}
		text := args[1].Text
		if args[1].Null {
			text = "null"
		}
		return value.OfText(string(jsondoc.NewString(args[0].Text)) + ": " + text), nil
	}}, asText(b, b.args[0]), b.jsonValue(b.args[1]))
	return b.scalar(spec{result: value.JSONType, kernel: func(args []value.Value) (value.Value, error) {
		object := jsondoc.NewObject(jsondoc.Doc(args[0].Text).Members())
		return value.OfText(string(object)), jsondoc.CheckDepth(object)
	}}, primitive(b.name, value.LongText, "string_agg($1, ', ')", "'{' || $1 || '}'", member))
}

func (b *builder) groupConcat() plan.Expr {
	limit, separator := b.GroupConcatMaxLen, ","
	if b.options.Separator != nil {
		separator = *b.options.Separator
	}
	if limit <= 0 {
		limit = value.LongBlob.Length
	}
	result := b.stringType(limit, b.args...)
	if anyOfKind(b.args, value.Bit) {
		result.Kind, result.Collation = value.Binary, ""
	}
	separatorArg := plan.NewLiteral(value.OfText(separator), value.LongText)
	collected, join := b.joinedInOrder(separatorArg), func(text string) string { return text }
	if b.options.Distinct || result.Kind == value.Binary {
		collected, join = b.packedEntries(), func(text string) string { return joinEntries(text, separator, b.options.Distinct) }
	}
	return b.scalar(spec{result: result, kernel: func(args []value.Value) (value.Value, error) {
		text := join(args[0].Text)
		if int64(len(text)) <= limit {
			return value.OfText(text), nil
		}
		end := limit
		for result.Kind == value.Text && end > 0 && !utf8.RuneStart(text[end]) {
			end--
		}
		return value.OfText(text[:end]), b.warn(sqlerr.New(sqlerr.GroupConcatCut, "A row was cut by GROUP_CONCAT()"))
	}}, collected, separatorArg)
}

func direction(key plan.SortKey) string {
	if key.Descending {
		return "DESC NULLS LAST"
	}
	return "ASC NULLS FIRST"
}

func (b *builder) joinedInOrder(separator plan.Expr) plan.Expr {
	args := append(b.take(asText), separator)
	sql := form("string_agg(%s, $%d", listForm(len(b.args), " || "), len(args))
	lead := " ORDER BY "
	for _, key := range b.options.OrderBy {
		if !isConstant(key.Expr) {
			args = append(args, SortKey(key.Expr))
			sql, lead = sql+form("%s$%d %s", lead, len(args), direction(key)), ", "
		}
	}
	return primitive(b.name, value.LongText, sql+")", "", args...)
}

// packedEntries collects each row as order:identity:bytes, all in hex. DuckDB cannot join bytes, nor drop the
// duplicates of one key while it sorts by another.
func (b *builder) packedEntries() plan.Expr {
	args := b.take(asBinary)
	sortable := func(keys []plan.SortKey) string {
		var terms string
		for _, key := range keys {
			args = append(args, SortKey(key.Expr))
			terms += form("$%d, '%s', ", len(args), direction(key))
		}
		// The last term makes the key a BLOB, however short the others are.
		return form("hex(create_sort_key(%s'', 'ASC NULLS FIRST'))", terms)
	}
	var identity []plan.SortKey
	if b.options.Distinct {
		for _, arg := range b.args {
			identity = append(identity, plan.SortKey{Expr: arg})
		}
	}
	sql := form("string_agg(%s || ':' || %s || ':' || hex(%s), ',')", sortable(b.options.OrderBy), sortable(identity), listForm(len(b.args), " || "))
	if !b.options.Distinct {
		return primitive(b.name, value.LongText, sql, "", args...)
	}
	// A materialized view stores this text and checks it, so the same rows must always give the same one.
	packed := primitive(b.name, value.LongText, sql, "array_to_string(list_sort(string_split($1, ',')), ',')", args...)
	distinct(packed)
	return packed
}

func joinEntries(packed, separator string, dropRepeats bool) string {
	entries := strings.Split(packed, ",")
	slices.SortStableFunc(entries, func(x, y string) int {
		if !dropRepeats {
			x, y = x[:strings.IndexByte(x, ':')], y[:strings.IndexByte(y, ':')]
		}
		return strings.Compare(x, y)
	})
	seen := map[string]bool{}
	var texts []string
	for _, entry := range entries {
		fields := strings.Split(entry, ":")
		if !dropRepeats || !seen[fields[1]] {
			seen[fields[1]] = true
			text, _ := hex.DecodeString(fields[2])
			texts = append(texts, string(text))
		}
	}
	return strings.Join(texts, separator)
}
