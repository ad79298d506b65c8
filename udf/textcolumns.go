package udf

import (
	"context"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

var (
	documentsParameter = Parameter{Name: "documents", Kind: TableParameter, Required: true,
		Synonyms: []string{"data", "docs", "table"}, Summary: "a text in each row"}
	proseParameter = Parameter{Name: "text", Kind: ColumnParameter, Synonyms: []string{"column", "columns", "text_column", "text_col"},
		Summary: "the columns to read; by default those with a name such as text, title, headline or body"}
	proseNames = []string{"text", "title", "headline", "subject", "summary", "body", "content", "description", "message", "标题", "内容", "正文"}
)

// withNews starts an Example with a small table, news(id, text).
const withNews = `WITH news (id, text) AS (VALUES
  ROW(1, 'Bank profits beat forecasts'), ROW(2, 'Oil did not recover as the bank warned'), ROW(3, '银行股大涨'))
`

// proseTable is a table whose columns all pass through, and some of which hold its text.
type proseTable struct {
	input  Input
	fields []storage.Field
	prose  []int
}

func matchProse(arguments Arguments) (t proseTable, err error) {
	t.input.Argument, t.fields = arguments.Table(documentsParameter.Name)
	if t.prose, err = arguments.Columns(proseParameter.Name, documentsParameter.Name); err != nil {
		return t, err
	}
	var named, texts []int
	for i, f := range t.fields {
		t.input.Columns = append(t.input.Columns, InputColumn{Field: i, Type: f.Type})
		if !f.Type.IsText() && f.Type.Kind != value.Null {
			if slices.Contains(t.prose, i) {
				return t, arguments.signature.Errorf("text must name a column of text, and %s is %s", f.Name, f.Type)
			}
			continue
		}
		if texts = append(texts, i); slices.Contains(proseNames, strings.ToLower(f.Name)) {
			named = append(named, i)
		}
	}
	switch {
	case t.prose != nil:
	case named != nil:
		t.prose = named
	case len(texts) == 1:
		t.prose = texts
	default:
		err = arguments.signature.Errorf("documents needs a column of text; write text => 'name' to pick one of %s", fieldNames(t.fields))
	}
	return t, err
}

// text joins a row's columns as sentences. It is false if they are all NULL.
func (t proseTable) text(batch arrow.RecordBatch, row int) (text string, present bool) {
	for _, column := range t.prose {
		switch cell := storage.ValueAt(batch.Column(column), row); {
		case cell.Null:
		case present:
			text += ". " + cell.Text
		default:
			text, present = cell.Text, true
		}
	}
	return text, present
}

// lazyRows is a source that makes each of its rows, in order, only as it is read.
func lazyRows(fields []storage.Field, count int, row func(int) []value.Value) storage.Source {
	split := func(ctx context.Context, emit storage.Emit) error {
		rows, held := storage.NewBuilder(fields), 0
		for i := range count {
			values := row(i)
			for _, v := range values {
				held += len(v.Text)
			}
			if rows.Append(values...); rows.Len() < storage.BatchRows && held < 16<<20 {
				continue
			}
			if err := rows.Flush(emit); err != nil {
				return err
			}
			if held = 0; ctx.Err() != nil {
				return context.Cause(ctx)
			}
		}
		return rows.Flush(emit)
	}
	return storage.Source{Fields: fields, Splits: []storage.Split{split}, Ordered: true, Rows: int64(count)}
}
