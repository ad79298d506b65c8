package udf

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/prose"
)

const (
	maxWordScore = 1e6
	// shownMatches bounds the column matched.
	shownMatches = 50
)

var sentimentSignature = Signature{Function: "sentiment", Positional: 3, Parameters: []Parameter{
	documentsParameter,
	proseParameter,
	{Name: "words", Kind: TableParameter, Synonyms: []string{"lexicon", "word_list", "wordlist", "dictionary"},
		Summary: "word, score and perhaps kind; it replaces sentiment_words()"},
	{Name: "negation", Kind: BoolParameter, Default: "true", Summary: "whether 'not' and the like reverse the next scored word"},
}}

var (
	sentimentFields = []storage.Field{
		{Name: "score", Type: value.DoubleType}, {Name: "polarity", Type: value.DoubleType}, {Name: "label", Type: value.VarChar(8)},
		{Name: "positive", Type: value.BigInt}, {Name: "negative", Type: value.BigInt}, {Name: "matched", Type: value.LongText},
	}
	sentimentWordFields = []storage.Field{
		{Name: "word", Type: value.VarChar(100), NotNull: true}, {Name: "score", Type: value.DoubleType, NotNull: true},
		{Name: "kind", Type: value.VarChar(8), NotNull: true},
	}
	sentimentWordsSignature = Signature{Function: "sentiment_words"}
)

func init() {
	Register(&Function{
		Signature: &sentimentSignature, Page: "text.md", Results: sentimentFields, Bind: bindSentiment, InExpression: sentimentScore,
		Summary: "Scores each row's text against a list of good and bad words.", Returns: "every row, with all its own columns",
		Example: withNews + "SELECT * FROM sentiment(TABLE news)",
	})
	Register(&Function{
		Signature: &sentimentWordsSignature, Page: "text.md", Results: sentimentWordFields, Bind: bindSentimentWords,
		Summary: "The word list that sentiment() uses unless it is given another.",
		Example: "SELECT * FROM sentiment_words() WHERE kind = 'negation'",
	})
}

func bindSentimentWords(_ context.Context, call Call) (*Bound, error) {
	if len(call.Arguments) > 0 {
		return nil, sentimentWordsSignature.Errorf("it takes no arguments")
	}
	return &Bound{Fields: sentimentWordFields, Open: func(context.Context, []storage.Source) (storage.Source, error) {
		entries := prose.BuiltIn()
		return lazyRows(sentimentWordFields, len(entries), func(i int) []value.Value {
			return []value.Value{value.OfText(entries[i].Word), value.OfFloat(entries[i].Score), value.OfText(string(entries[i].Kind))}
		}), nil
	}}, nil
}

func bindSentiment(_ context.Context, call Call) (*Bound, error) {
	// The word list may come before the column, or without it.
	if given := call.Arguments; len(given) > 1 && given[1].Name == "" && given[1].Table != nil {
		call.Arguments = slices.Clone(given)
		call.Arguments[1].Name = "words"
		if len(given) > 2 && given[2].Name == "" {
			call.Arguments[2].Name = proseParameter.Name
		}
	}
	arguments, err := sentimentSignature.Match(call)
	if err != nil {
		return nil, err
	}
	table, err := matchProse(arguments)
	if err != nil {
		return nil, err
	}
	bound := &Bound{Fields: passThrough(table.fields, sentimentFields), Inputs: []Input{table.input}}
	var words *Table
	if arguments.Given("words") {
		asText := func(t value.Type) (value.Type, bool) { return value.LongText, t.IsText() || t.Kind == value.Null }
		score := DoubleColumn("score", "weight", "polarity", "value", "sentiment", "label")
		score.ReadAs = func(t value.Type) (value.Type, bool) {
			return value.LongText, t.IsNumber() || t.IsText() || t.Kind == value.Null
		}
		words, err = arguments.MatchTable("words",
			Column{Name: "word", Synonyms: []string{"term", "phrase"}, Holds: "words or phrases", Obvious: value.Type.IsText, ReadAs: asText},
			score, Column{Name: "kind", Optional: true, Holds: "text", ReadAs: asText})
		if err != nil {
			return nil, err
		}
		bound.Inputs = append(bound.Inputs, words.Input)
	}
	bound.Open = func(ctx context.Context, inputs []storage.Source) (storage.Source, error) {
		lexicon, err := readLexicon(ctx, words, inputs[1:])
		scorer := sentimentScorer{proseTable: table, outputs: bound.Fields, lexicon: lexicon, negation: arguments.Bool("negation")}
		split := func(ctx context.Context, emit storage.Emit) error { return scorer.run(ctx, inputs[0], emit) }
		return storage.Source{Fields: bound.Fields, Splits: []storage.Split{split}, Ordered: true, Rows: inputs[0].Rows}, sentimentSignature.explain(err)
	}
	return bound, nil
}

// readLexicon gives a list that has no column kind the built-in negations, except those that it scores itself.
func readLexicon(ctx context.Context, words *Table, inputs []storage.Source) (*prose.Lexicon, error) {
	if words == nil {
		return builtInLexicon()
	}
	lexicon := &prose.Lexicon{}
	err := eachRow(ctx, words.Name, inputs[0], func(batch arrow.RecordBatch, row int) error {
		word, score := words.Cell(batch, row, "word"), words.Cell(batch, row, "score")
		entry := prose.Entry{Word: strings.Clone(word.Value.Text), Kind: prose.Scored}
		number, valid := wordScore(score.Value.Text)
		switch kind := prose.Kind(strings.ToLower(words.Cell(batch, row, "kind").Value.Text)); {
		case kind == prose.Negation || kind == prose.Contrast:
			entry.Kind = prose.Kind(strings.Clone(string(kind)))
		case kind != prose.Scored && kind != "":
			return badArgument("kind must be one of 'word', 'negation', 'contrast', not '%.64s'", kind)
		case !valid:
			return badArgument("score must be %s, 'positive' or 'negative', not %s", Range{Min: -maxWordScore, Max: maxWordScore}.describe("a number"), quote(score))
		default:
			entry.Score = number
		}
		if err := lexicon.Add(entry); err != nil {
			return badArgument("%v", err)
		}
		return nil
	})
	if err != nil || words.Position("kind") != absent {
		return lexicon, err
	}
	builtIn := slices.DeleteFunc(prose.BuiltIn(), func(e prose.Entry) bool { return e.Score != 0 })
	return lexicon, lexicon.AddUnlessCovered(builtIn)
}

func wordScore(text string) (float64, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if i := slices.Index([]string{"negative", "neutral", "positive"}, text); i >= 0 {
		return float64(i - 1), true
	}
	score, err := strconv.ParseFloat(text, 64)
	return score, err == nil && math.Abs(score) <= maxWordScore
}

type sentimentScorer struct {
	proseTable
	outputs  []storage.Field
	lexicon  *prose.Lexicon
	negation bool
}

func (s sentimentScorer) run(ctx context.Context, source storage.Source, emit storage.Emit) error {
	task := progress.Start(ctx, source.Rows, "documents")
	defer task.End()
	return source.Each(ctx, func(batch arrow.RecordBatch) error {
		results, err := mapRows(ctx, int(batch.NumRows()), func(row int) []value.Value { return s.score(batch, row) })
		if err != nil {
			return err
		}
		builder := storage.NewBuilder(sentimentFields)
		for _, result := range results {
			builder.Append(result...)
		}
		scored := array.NewRecordBatch(storage.Schema(s.outputs), slices.Concat(batch.Columns(), builder.Batch().Columns()), batch.NumRows())
		defer scored.Release()
		task.Add(batch.NumRows())
		return emit(scored)
	})
}

func (s sentimentScorer) score(batch arrow.RecordBatch, row int) []value.Value {
	text, present := s.text(batch, row)
	if !present {
		return slices.Repeat([]value.Value{value.NullValue}, len(sentimentFields))
	}
	found := s.lexicon.Score(text, s.negation)
	label, polarity := "neutral", 0.0
	if found.Score != 0 {
		if label, polarity = "positive", found.Score/found.Weight; polarity < 0 {
			label = "negative"
		}
	}
	var matched []string
	for _, m := range found.Matches[:min(len(found.Matches), shownMatches)] {
		matched = append(matched, m.Word+":"+strconv.FormatFloat(m.Score, 'f', -1, 64))
	}
	return []value.Value{value.OfFloat(found.Score), value.OfFloat(polarity), value.OfText(label),
		value.OfInt(int64(found.Positive)), value.OfInt(int64(found.Negative)), value.OfText(strings.Join(matched, ", "))}
}
