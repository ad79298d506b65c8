package udf

import (
	"context"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/pattern"
	"bourse/udf/risk"
)

const (
	maxPatternLength = 100_000
	// maxPatternWork bounds the rows times the pattern's length, and patternTaskWork is the same for one task.
	maxPatternWork  = 100_000_000_000
	patternTaskWork = 1 << 21
)

var patternSignature = func() Signature {
	s := riskSignature("match_pattern", 2,
		Parameter{Name: "pattern", Kind: TableParameter, Synonyms: []string{"query", "template"}, Summary: "ts, price: the stretch to look for"},
		Parameter{
			Name: "top", Kind: IntegerParameter, Default: "10", Range: Range{Min: 1, Max: 100_000},
			Synonyms: []string{"k", "n", "top_k", "top_n", "limit", "matches", "count"}, Summary: "the most matches to give",
		},
		Parameter{Name: "shape", Summary: "the pattern as a text, such as '1, 3, 2'; it may stand in pattern's place"},
		Parameter{
			Name: "normalize", Default: string(pattern.ZScore), Choices: []string{string(pattern.ZScore), string(pattern.Raw)},
			Synonyms: []string{"normalise", "method", "metric"}, Summary: "'zscore' compares shapes, and 'none' the values themselves",
			Spellings: map[string]string{"z_score": "zscore", "z": "zscore", "shape": "zscore", "correlation": "zscore", "raw": "none"},
		},
		Parameter{Name: "overlap", Kind: BoolParameter, Default: "FALSE", Synonyms: []string{"overlapping"}, Summary: "let matches share rows"})
	s.Parameters[0].Name, s.Parameters[0].Synonyms = "series", []string{"prices", "data", "ticks"}
	return s
}()

func init() {
	Register(&Function{
		Signature: &patternSignature, Page: "patterns.md", Results: patternFields(value.LongText, instantType), Bind: bindMatchPattern,
		Summary: "Finds the stretches of each ticker's series that are most like a given one.",
		Returns: "One row for each match, the best first.",
		Example: WithPrices + "SELECT * FROM match_pattern(TABLE prices, '1, 3, 2', top => 2)",
	})
}

func patternFields(ticker, time value.Type) []storage.Field {
	return append([]storage.Field{
		{Name: "rank", Type: value.BigInt}, {Name: "ticker", Type: ticker}, {Name: "start_ts", Type: time}, {Name: "end_ts", Type: time},
	}, riskDoubles("distance", "correlation")...)
}

// patternCall is a bound call of match_pattern(). It has no example if the pattern is a text.
type patternCall struct {
	arguments       Arguments
	series, example *riskHistory
}

func bindMatchPattern(_ context.Context, call Call) (*Bound, error) {
	arguments, err := riskMatch(&patternSignature, respellPatternCall(call))
	if err != nil {
		return nil, err
	}
	if arguments.Given("pattern") == arguments.Given("shape") {
		return nil, patternSignature.Errorf("pattern must be given once: as a table, written TABLE name, or as numbers in a text, such as '1, 3, 2'")
	}
	c := &patternCall{arguments: arguments}
	if c.series, err = matchPatternSeries(arguments, "series"); err != nil {
		return nil, err
	}
	inputs := []Input{c.series.Input}
	if arguments.Given("pattern") {
		if c.example, err = matchPatternSeries(arguments, "pattern"); err != nil {
			return nil, err
		}
		inputs = append(inputs, c.example.Input)
	}
	fields := patternFields(riskField(c.series.Table, "ticker").Type, riskField(c.series.Table, "ts").Type)
	return riskComputed(arguments, fields, inputs, c.compute), nil
}

// respellPatternCall lets the pattern be a text or a JSON array, and normalize a truth value.
func respellPatternCall(call Call) Call {
	call.Arguments = slices.Clone(call.Arguments)
	for i := range call.Arguments {
		written := &call.Arguments[i]
		switch at := patternSignature.find(written.Name); {
		case written.Table != nil:
		case at == patternSignature.find("pattern"), written.Name == "" && i == 1 && strings.ContainsAny(written.Constant.Value.Text, ", "):
			if written.Name = "shape"; written.Constant.Type.Kind == value.JSON {
				written.Constant.Type = value.LongText
			}
		case at == patternSignature.find("normalize") && !written.Constant.Value.Null:
			if truth, err := strconv.ParseBool(value.Format(written.Constant.Value, written.Constant.Type)); err == nil {
				scaling := map[bool]pattern.Scaling{true: pattern.ZScore, false: pattern.Raw}[truth]
				written.Constant = value.Typed{Value: value.OfText(string(scaling)), Type: value.LongText}
			}
		}
	}
	return call
}

// matchPatternSeries takes a table that is ordered by time or by a whole number.
func matchPatternSeries(arguments Arguments, table string) (*riskHistory, error) {
	_, fields := arguments.Table(table)
	order := riskTime
	order.Holds = "times or whole numbers that order its rows"
	if !slices.ContainsFunc(fields, func(f storage.Field) bool { return f.Type.HasDate() }) {
		order.Synonyms = slices.Concat(order.Synonyms, []string{"pos", "position", "step", "seq", "t", "i", "idx", "n", "id"})
		order.Obvious = func(t value.Type) bool { return t.Kind == value.Int && len(fields) == 2 }
	}
	order.ReadAs = func(t value.Type) (value.Type, bool) {
		if t.Kind == value.Int {
			return value.BigInt, true
		}
		return riskTime.ReadAs(t)
	}
	h, err := matchRiskHistory(riskColumnsIn(arguments, table, "ticker", "ts", "price", "seq"), table, order)
	if err != nil {
		return nil, err
	}
	if h.anySign, h.eachSeq = true, true; h.Type("ts").Kind == value.Int && h.every != nil {
		if h.every = nil; table == "series" {
			return nil, patternSignature.Errorf("every needs a column of times, and series is ordered by a number")
		}
	}
	return h, nil
}

// patternSeries is every series, one after another.
type patternSeries struct {
	risk.Series
	tickers []value.Typed
	starts  []int
}

func loadPatternSeries(ctx context.Context, h *riskHistory, source storage.Source) (*patternSeries, error) {
	s := &patternSeries{}
	return s, h.each(ctx, source, func(r *riskRow) error {
		if r.first {
			s.tickers, s.starts = append(s.tickers, riskKept(r.ticker)), append(s.starts, len(s.Values))
		}
		if !math.IsNaN(r.number) {
			s.Times, s.Values = append(s.Times, r.time), append(s.Values, r.number)
		}
		return riskCheckSize(len(s.Values))
	})
}

func (c *patternCall) values(ctx context.Context, inputs []storage.Source) (values []float64, _ error) {
	if c.example != nil {
		s, err := loadPatternSeries(ctx, c.example, inputs[1])
		if err == nil && len(s.tickers) > 1 {
			err = badArgument("pattern must be one series, and has both %s and %s", quote(s.tickers[0]), quote(s.tickers[1]))
		}
		return s.Values, err
	}
	text := strings.Trim(c.arguments.Text("shape"), "[]() \t\r\n")
	items := strings.Fields(text)
	if strings.Contains(text, ",") {
		items = strings.Split(text, ",")
	}
	for i, item := range items {
		x, err := strconv.ParseFloat(strings.TrimSpace(item), 64)
		if err != nil || riskCheckNumber("pattern", x, false) != nil {
			return nil, badArgument("item %d of pattern must be a number from -1e30 to 1e30, not '%.40s'", i+1, strings.TrimSpace(item))
		}
		values = append(values, x)
	}
	return values, nil
}

func (c *patternCall) compute(ctx context.Context, inputs []storage.Source) (rows [][]value.Value, _ error) {
	values, err := c.values(ctx, inputs)
	if err != nil {
		return nil, err
	}
	if len(values) < 2 || len(values) > maxPatternLength {
		return nil, badArgument("pattern must have from 2 to %d values, not %d", maxPatternLength, len(values))
	}
	p, ok := pattern.New(values, pattern.Scaling(c.arguments.Text("normalize")))
	if !ok {
		return nil, badArgument("pattern's values are all the same, so it has no shape; write normalize => 'none' to compare the values themselves")
	}
	s, err := loadPatternSeries(ctx, c.series, inputs[0])
	if err != nil {
		return nil, err
	}
	distances, err := s.distances(ctx, p)
	if err != nil {
		return nil, err
	}
	apart := p.Len()
	if c.arguments.Bool("overlap") {
		apart = 1
	}
	for i, match := range pattern.Nearest(distances, int(c.arguments.Integer("top")), apart) {
		end := match.Start + p.Len()
		rows = append(rows, []value.Value{
			value.OfInt(int64(i + 1)), s.tickers[sort.SearchInts(s.starts, match.Start+1)-1].Value,
			c.series.timeValue(s.Times[match.Start]), c.series.timeValue(s.Times[end-1]),
			value.OfFloat(match.Distance), riskDouble(p.Correlation(s.Values[match.Start:end])),
		})
	}
	return rows, nil
}

// distances are infinite for a stretch that would run from one series into the next.
func (s *patternSeries) distances(ctx context.Context, p *pattern.Pattern) ([]float64, error) {
	if len(s.Values)*p.Len() > maxPatternWork {
		return nil, badArgument("the %d rows of series times the %d of pattern must be at most %d: filter the table, or write every => '1m'",
			len(s.Values), p.Len(), maxPatternWork)
	}
	distances, step := make([]float64, max(len(s.Values)-p.Len()+1, 0)), patternTaskWork/p.Len()
	task := progress.Start(ctx, int64(len(distances)), "stretches")
	defer task.End()
	err := risk.InParallel(ctx, (len(distances)+step-1)/step, func(i int) error {
		part := distances[i*step : min((i+1)*step, len(distances))]
		p.Distances(part, s.Values[i*step:])
		task.Add(int64(len(part)))
		return nil
	})
	marked := 0
	for _, start := range s.starts {
		for marked = max(marked, start-p.Len()+1); marked < min(start, len(distances)); marked++ {
			distances[marked] = math.Inf(1)
		}
	}
	return distances, err
}
