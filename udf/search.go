package udf

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unsafe"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/prose"
)

const (
	maxSearchTerms = 256
	// maxSearchBytes bounds the matches, which are held to be ranked.
	maxSearchBytes = 1 << 30
)

var searchSignature = Signature{Function: "search", Positional: 4, Parameters: []Parameter{
	documentsParameter,
	{Name: "query", Required: true, Synonyms: []string{"q", "terms", "keywords"}, Summary: "the words to look for; a row needs only one of them"},
	proseParameter,
	{Name: "top", Kind: IntegerParameter, Range: Range{Min: 1, Max: 1e9}, Synonyms: []string{"k", "n", "top_k", "top_n", "limit"},
		Summary: "the most rows to return; by default every match"},
	{Name: "k1", Kind: NumberParameter, Default: "1.2", Range: Range{Min: 0, Max: 100}, Summary: "how much a repeated word adds"},
	{Name: "b", Kind: NumberParameter, Default: "0.75", Range: Range{Min: 0, Max: 1}, Summary: "how much a long text is marked down"},
}}

var searchFields = []storage.Field{{Name: "score", Type: value.DoubleType, NotNull: true}, {Name: "ranking", Type: value.BigInt, NotNull: true}}

func init() {
	Register(&Function{
		Signature: &searchSignature, Synonyms: []string{"bm25"}, Page: "text.md", Results: searchFields, Bind: bindSearch,
		Summary: "Ranks the rows of a table by how well their text matches some words, by BM25.",
		Returns: "the rows that match, best first, with all their own columns",
		Example: withNews + "SELECT * FROM search(TABLE news, 'bank profits')",
	})
}

// searchOrder lets the column come before the query, as it does in hop(), and top directly after the query.
func searchOrder(written []Argument) []Argument {
	if len(written) < 2 || written[1].Name != "" {
		return written
	}
	isColumn := func(a Argument) bool {
		first, _, _ := strings.Cut(a.Constant.Value.Text, ",")
		return a.Bare || findColumn(written[0].Table, first) != absent
	}
	ordered := slices.Clone(written)
	switch {
	case slices.ContainsFunc(written, func(a Argument) bool { return searchSignature.find(a.Name) == 1 }):
		ordered[1].Name = proseParameter.Name
	case len(written) == 2 || written[2].Name != "":
	case written[2].Constant.Type.IsNumber():
		ordered[2].Name = "top"
	case isColumn(written[1]) && !written[2].Bare:
		ordered[1], ordered[2] = written[2], written[1]
	}
	return ordered
}

type textSearch struct {
	proseTable
	Arguments
}

type searchHit struct {
	row   []value.Value
	score float64
}

func bindSearch(_ context.Context, call Call) (*Bound, error) {
	call.Arguments = searchOrder(call.Arguments)
	arguments, err := searchSignature.Match(call)
	if err != nil {
		return nil, err
	}
	table, err := matchProse(arguments)
	if err != nil {
		return nil, err
	}
	fields := passThrough(table.fields, searchFields)
	return &Bound{Fields: fields, Inputs: []Input{table.input}, Open: func(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
		hits, err := textSearch{table, arguments}.run(ctx, inputs[0])
		return lazyRows(fields, len(hits), func(i int) []value.Value {
			better, _ := slices.BinarySearchFunc(hits, hits[i].score, func(h searchHit, score float64) int { return cmp.Compare(score, h.score) })
			return append(slices.Clip(hits[i].row), value.OfFloat(hits[i].score), value.OfInt(int64(better+1)))
		}), err
	}}, nil
}

// run reads the table twice: to score it, and then to fetch the best rows.
func (s textSearch) run(ctx context.Context, source storage.Source) ([]searchHit, error) {
	if err := s.Ready(); err != nil {
		return nil, err
	}
	query := prose.NewQuery(s.Text("query"))
	if query.Terms() == 0 || query.Terms() > maxSearchTerms {
		return nil, searchSignature.Errorf("query must hold from 1 to %d different words, not %d", maxSearchTerms, query.Terms())
	}
	numbers, scores, err := s.score(ctx, source, query)
	if err != nil || len(scores) == 0 {
		return nil, err
	}
	top, least := len(scores), 0.0
	if s.Has("top") && int(s.Integer("top")) < top {
		top = int(s.Integer("top"))
		least = slices.Sorted(slices.Values(scores))[len(scores)-top]
	}
	var hits []searchHit
	number, held := -1, 0
	err = eachRow(ctx, documentsParameter.Name, source, func(batch arrow.RecordBatch, row int) error {
		if number++; len(numbers) == 0 || numbers[0] != number {
			return nil
		}
		hit := searchHit{score: scores[0]}
		if numbers, scores = numbers[1:], scores[1:]; hit.score < least {
			return nil
		}
		hit.row = make([]value.Value, len(s.fields))
		for i, column := range batch.Columns() {
			hit.row[i] = storage.ValueAt(column, row)
			hit.row[i].Text = strings.Clone(hit.row[i].Text)
			held += len(hit.row[i].Text) + int(unsafe.Sizeof(hit.row[i]))
		}
		if hits = append(hits, hit); held > maxSearchBytes {
			return badArgument("the matches take more than %d GiB; ask for the best with top => 1000", maxSearchBytes>>30)
		}
		return nil
	})
	if err != nil {
		return nil, searchSignature.explain(err)
	}
	slices.SortFunc(hits, s.compare)
	return hits[:top], nil
}

// score returns the numbers and scores of the rows that match.
func (s textSearch) score(ctx context.Context, source storage.Source, query *prose.Query) (numbers []int, scores []float64, err error) {
	task := progress.Start(ctx, source.Rows, "documents")
	defer task.End()
	ranking, first := prose.NewRanking(query, s.Number("k1"), s.Number("b")), 0
	var matches []prose.Counts
	err = source.Each(ctx, func(batch arrow.RecordBatch) error {
		counts, err := mapRows(ctx, int(batch.NumRows()), func(row int) *prose.Counts {
			if text, present := s.text(batch, row); present {
				return new(query.Count(text))
			}
			return nil
		})
		for row, c := range counts {
			if c == nil {
				continue
			}
			if ranking.Add(*c); c.Matches() {
				numbers, matches = append(numbers, first+row), append(matches, *c)
			}
		}
		first += len(counts)
		task.Add(batch.NumRows())
		return err
	})
	for _, c := range matches {
		scores = append(scores, ranking.Score(c))
	}
	return numbers, scores, err
}

// compare settles a tie by the rows' own values, so that their order in the table is of no account.
func (s textSearch) compare(a, b searchHit) int {
	order := cmp.Compare(b.score, a.score)
	for i := 0; order == 0 && i < len(s.fields); i++ {
		order = cmp.Or(value.Compare(a.row[i], b.row[i], s.fields[i].Type), strings.Compare(a.row[i].Text, b.row[i].Text))
	}
	return order
}
