package udf

import (
	"slices"
	"strings"

	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/timewindow"
	"bourse/plan/value"
	"bourse/storage"
)

const (
	// maxOverlap bounds the windows that hold one row, since each is a copy of it.
	maxOverlap = 10_000
	// shortestMonth is the last day that every month has.
	shortestMonth = 28
)

var (
	windowData    = Parameter{Name: "data", Kind: TableParameter, Required: true, Summary: "the rows to put into windows"}
	windowTime    = Parameter{Name: "time_column", Kind: ColumnParameter, Required: true, Summary: "each row's time"}
	windowSize    = Parameter{Name: "size", Required: true, Summary: "a window's length, such as '10m'"}
	windowOrigin  = Parameter{Name: "origin", Summary: "a time at which a window starts"}
	windowsByName = map[string]*Signature{
		"tumble": {Function: "tumble", Positional: 4, Parameters: []Parameter{windowData, windowTime, windowSize, windowOrigin}},
		"hop": {Function: "hop", Positional: 5, Parameters: []Parameter{
			windowData, windowTime, windowSize, {Name: "slide", Required: true, Summary: "from one window's start to the next's"}, windowOrigin,
		}},
		"session": {Function: "session", Positional: 4, Parameters: []Parameter{
			windowData, windowTime, {Name: "gap", Required: true, Summary: "the silence that ends a session"},
			{Name: "partition_by", Kind: ColumnParameter, Summary: "columns whose values each have their own sessions"},
		}},
	}
)

func init() {
	for name, about := range map[string][2]string{
		"tumble":  {"Puts each row into one window of a fixed length.", "'2d'"},
		"hop":     {"Puts each row into every overlapping window that holds it.", "'2d', '1d'"},
		"session": {"Puts rows into windows that a silence ends.", "'2d', 'ticker'"},
	} {
		Register(&Function{
			Signature: windowsByName[name], Summary: about[0], Page: "windows.md", Returns: "the table's columns, window_start and window_end",
			Example: WithPrices + "SELECT * FROM " + name + "(TABLE prices, 'ts', " + about[1] + ")",
		})
	}
}

// IsWindow reports whether a table function puts rows into windows. Those expand into the plan, and run no Go.
func IsWindow(function string) bool { return windowsByName[function] != nil }

// MatchWindow checks a call of tumble(), hop() or session(). It returns the window without its plans, and the position of
// its table in the call. While a statement is only prepared, lengths may be NULL.
func MatchWindow(function string, call Call, prepared bool) (*timewindow.Window, int, error) {
	arguments, err := windowsByName[function].Match(call)
	if err == nil && !prepared {
		err = arguments.Ready()
	}
	if err != nil {
		return nil, 0, err
	}
	position, fields := arguments.Table(windowData.Name)
	c := windowCall{Arguments: arguments, fields: fields, window: &timewindow.Window{}}
	switch err = c.matchTime(); {
	case err != nil:
	case function == "session":
		err = c.matchSession()
	case function == "hop":
		err = c.matchSlide("slide", call.Arguments[arguments.slot("slide").position].Name != "")
	default:
		err = c.matchSlide(windowSize.Name, false)
	}
	return c.window, position, arguments.signature.explain(err)
}

type windowCall struct {
	Arguments
	fields []storage.Field
	window *timewindow.Window
}

func (c windowCall) column(name string) (int, error) {
	position := findColumn(c.fields, strings.TrimSpace(name))
	if position == absent {
		return 0, badArgument("the table has no column '%.64s'", name)
	}
	return position, nil
}

func (c windowCall) matchTime() (err error) {
	for _, added := range []string{timewindow.StartName, timewindow.EndName} {
		if findColumn(c.fields, added) != absent {
			return badArgument("the table already has a column %s: rename it, as in TABLE (SELECT %[1]s AS ts, … FROM t)", added)
		}
	}
	if !c.Has(windowTime.Name) {
		c.window.Time = slices.IndexFunc(c.fields, func(f storage.Field) bool { return f.Type.HasDate() })
	}
	if c.Has(windowTime.Name) || c.window.Time == absent {
		if c.window.Time, err = c.column(c.Text(windowTime.Name)); err != nil {
			return err
		}
	}
	if field := c.fields[c.window.Time]; !field.Type.HasDate() {
		return badArgument("column %s must be a DATETIME, TIMESTAMP or DATE, not %s", field.Name, field.Type)
	}
	return nil
}

// length also returns its text. One that has no value yet is a minute.
func (c windowCall) length(name string) (calendar.Interval, string, error) {
	text := "1m"
	if c.Has(name) {
		text = c.Text(name)
	}
	buckets, ok := calendar.ParseBuckets(text)
	if !ok {
		return buckets.Width, "", badArgument("%s must be a length of time such as '30s', '1m', '1h' or '1d', not %s", name, quote(c.Constant(name)))
	}
	return buckets.Width, text, nil
}

func (c windowCall) matchSession() (err error) {
	if c.window.Size, _, err = c.length("gap"); err != nil {
		return err
	}
	if c.window.Size.Months != 0 {
		return badArgument("gap must be a fixed length of time, which months and years are not")
	}
	for name := range strings.FieldsFuncSeq(c.Text("partition_by"), func(r rune) bool { return r == ',' }) {
		key, err := c.column(name)
		if err != nil {
			return err
		}
		c.window.Keys = append(c.window.Keys, key)
	}
	return nil
}

// matchSlide takes a slide longer than the size only by name. By position it is more likely that the two were swapped.
func (c windowCall) matchSlide(name string, mayLeaveGaps bool) (err error) {
	w := c.window
	var slide string
	if w.Size, _, err = c.length(windowSize.Name); err != nil {
		return err
	}
	if w.Step, slide, err = c.length(name); err != nil {
		return err
	}
	w.Slide = []plan.Expr{plan.NewLiteral(value.OfText(slide), value.LongText)}
	_, size := w.Size.Lengths()
	switch step, _ := w.Step.Lengths(); {
	case !c.Has(name) || !c.Has(windowSize.Name):
		w.Size = w.Step
	case step > size && !mayLeaveGaps:
		return badArgument("the slide is longer than the size, which comes first; to leave gaps between windows, write slide => '%s'", slide)
	case w.Overlap() > maxOverlap:
		return badArgument("each row would be in %d windows, and the most is %d: use a longer slide", w.Overlap(), maxOverlap)
	}
	if !c.Has(windowOrigin.Name) {
		return nil
	}
	written := c.Constant(windowOrigin.Name)
	switch origin, loss := value.Convert(written.Value, written.Type, instantType); {
	case loss != value.None:
		return badArgument("origin must be a date and time at which a window starts, not %s", quote(written))
	case w.Step.Months != 0 && calendar.At(origin.Int).Day() > shortestMonth:
		return badArgument("origin must be on a day that every month has")
	}
	w.Slide = append(w.Slide, plan.NewLiteral(written.Value, written.Type))
	return nil
}
