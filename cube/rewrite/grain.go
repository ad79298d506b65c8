package rewrite

import (
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/calendar"
	"bourse/plan/value"
)

var (
	years    = calendar.Buckets{Width: calendar.Interval{Months: 12}}
	quarters = calendar.Buckets{Width: calendar.Interval{Months: 3}}
	months   = calendar.Buckets{Width: calendar.Interval{Months: 1}}
	days     = every(calendar.Day)
)

func every(micros int64) calendar.Buckets {
	return calendar.Buckets{Width: calendar.Interval{Micros: micros}}
}

// isMadeOf reports whether each coarse bucket is a whole number of fine ones. Months count from January.
func isMadeOf(coarse, fine calendar.Buckets) bool {
	switch {
	case fine.Width.Months != 0:
		return coarse.Width.Months != 0 && coarse.Width.Months%fine.Width.Months == 0
	case coarse.Width.Months != 0:
		return isMadeOf(days, fine)
	default:
		return coarse.Width.Micros%fine.Width.Micros == 0 && (coarse.Origin-fine.Origin)%fine.Width.Micros == 0
	}
}

// subjectOf strips a date or a time of its conversions, and returns the steps in which the converted value moves.
func subjectOf(e plan.Expr) (subject plan.Expr, steps calendar.Buckets) {
	t := e.Type()
	if call := callNamed(e, "date", plan.OpCast, "cast_value"); call != nil && call.Args[0].Type().HasDate() {
		if t.Kind == value.Date {
			subject, _ = subjectOf(call.Args[0])
			return subject, days
		}
		if t.Kind == value.DateTime && t.Scale >= call.Args[0].Type().Scale {
			return subjectOf(call.Args[0])
		}
	}
	if t.Kind == value.Date {
		return e, days
	}
	micros := calendar.Second
	for range t.Scale {
		micros /= 10
	}
	return e, every(micros)
}

var partBuckets = map[string]calendar.Buckets{
	"year": years, "quarter": quarters, "month": months, "monthname": months, "extract_year_month": months, "last_day": months,
	"day": days,
}

// truncation returns the date or time that e reads, if e has one value in each of some buckets of it.
func truncation(e plan.Expr) (subject plan.Expr, buckets calendar.Buckets) {
	call, ok := e.(*plan.Call)
	if !ok || len(call.Args) == 0 {
		return nil, buckets
	}
	moment := call.Args[0]
	switch buckets, ok = partBuckets[call.Name]; call.Name {
	case "date", plan.OpCast, "cast_value":
		buckets, ok = days, call.Result.Kind == value.Date
	case "date_format":
		buckets, ok = layoutBuckets(textOf(call.Args[1]))
	case "time_bucket":
		moment = call.Args[1]
		buckets, ok = calendar.ParseBuckets(textOf(call.Args[0]))
		ok = ok && len(call.Args) == 2
	case "hour":
		if length := callNamed(moment, "duration"); length != nil && callNamed(length.Args[0], "time") != nil {
			moment, buckets, ok = plan.Operands(length.Args[0])[0], every(calendar.Hour), true
		}
	}
	if !ok || !moment.Type().HasDate() {
		return nil, buckets
	}
	subject, steps := subjectOf(moment)
	if !isMadeOf(buckets, steps) {
		return nil, buckets
	}
	return subject, buckets
}

// textOf returns a constant text, or "".
func textOf(e plan.Expr) string {
	if literal, ok := e.(*plan.Literal); ok {
		return literal.Value.Text
	}
	return ""
}

// layoutBuckets returns the finest field that a layout of DATE_FORMAT shows.
func layoutBuckets(layout string) (calendar.Buckets, bool) {
	codes := []string{"Yy%", "mcbM", "deDjaWwUuVvXx", "HhIklp", "i"}
	finest := 0
	for c, isCode := range calendar.Codes(layout) {
		for isCode && finest < len(codes) && !strings.ContainsRune(strings.Join(codes[:finest+1], ""), rune(c)) {
			finest++
		}
	}
	if finest == len(codes) || layout == "" {
		return calendar.Buckets{}, false
	}
	return []calendar.Buckets{years, months, days, every(calendar.Hour), every(calendar.Minute)}[finest], true
}

// grain says that each cell holds the rows of one bucket of a date or a time.
type grain struct {
	subject signature
	buckets calendar.Buckets
	// start is that of a cell's bucket, from the keys in columns.
	start   plan.Expr
	columns []int
}

// part is a year, a quarter, a month or a day of the month that a key gives.
type part struct {
	value  plan.Expr
	column int
}

func (m *match) findGrains() {
	parts, subjects := map[signature]map[string]part{}, []signature{}
	for _, key := range m.rollup.Keys {
		subject, buckets := truncation(key.Expr)
		if subject == nil {
			continue
		}
		signed, cell := m.theirs.sign(subject), m.scan.Columns[key.Column]
		if call := key.Expr.(*plan.Call); call.Result.HasDate() && call.Name != "last_day" {
			m.grains = append(m.grains, &grain{signed, buckets, cell, []int{key.Column}})
			continue
		}
		if parts[signed] == nil {
			parts[signed], subjects = map[string]part{}, append(subjects, signed)
		}
		for name, e := range m.partsOf(key.Expr.(*plan.Call), cell) {
			parts[signed][name] = part{e, key.Column}
		}
	}
	for _, subject := range subjects {
		m.addCalendarGrains(subject, parts[subject])
	}
}

// partsOf reads the fields of a date back from a key.
func (m *match) partsOf(key *plan.Call, cell plan.Expr) map[string]plan.Expr {
	switch key.Name {
	case "extract_year_month":
		return map[string]plan.Expr{"year": m.Call("div", cell, plan.Integer(100)), "month": m.Call("%", cell, plan.Integer(100))}
	case "last_day":
		return map[string]plan.Expr{"year": m.Call("year", cell), "month": m.Call("month", cell)}
	case "date_format":
		return m.partsOfText(textOf(key.Args[1]), cell)
	default:
		return map[string]plan.Expr{key.Name: cell}
	}
}

// partsOfText reads as far as the layout's fields have fixed places.
func (m *match) partsOfText(layout string, cell plan.Expr) map[string]plan.Expr {
	parts, place := map[string]plan.Expr{}, int64(1)
	for c, isCode := range calendar.Codes(layout) {
		name, width := map[byte]string{'Y': "year", 'm': "month", 'd': "day"}[c], int64(2)
		switch {
		case !isCode && c < 0x80:
			place++
			continue
		case !isCode || name == "":
			return parts
		case c == 'Y':
			width = 4
		}
		parts[name] = m.Keep(m.Builtins.Cast(m.Call("substring", cell, plan.Integer(place), plan.Integer(width)), value.BigInt))
		place += width
	}
	return parts
}

// addCalendarGrains puts the coarsest first, so that an expression reads no more keys than it needs.
func (m *match) addCalendarGrains(subject signature, parts map[string]part) {
	year, quarter, month, day, first := parts["year"], parts["quarter"], parts["month"], parts["day"], plan.Integer(1)
	if year.value == nil {
		return
	}
	add := func(buckets calendar.Buckets, month, day plan.Expr, columns ...int) {
		start := builtin.DateOfParts(m.Convert(year.value, value.BigInt), m.Convert(month, value.BigInt), day)
		m.grains = append(m.grains, &grain{subject, buckets, start, append(columns, year.column)})
	}
	add(years, first, first)
	if quarter.value != nil {
		add(quarters, m.Call("-", m.Call("*", quarter.value, plan.Integer(3)), plan.Integer(2)), first, quarter.column)
	}
	if month.value != nil {
		add(months, month.value, first, month.column)
	}
	if month.value != nil && day.value != nil {
		add(days, month.value, day.value, month.column, day.column)
	}
}

// overBucket computes e from the start of a cell's bucket, if e has one value in the whole bucket. Otherwise it is nil.
func (m *match) overBucket(e plan.Expr) plan.Expr {
	if len(m.grains) == 0 {
		return nil
	}
	subject, buckets := truncation(e)
	fits := func(g *grain) bool { return isMadeOf(buckets, g.buckets) }
	if bounded, ok := intervalOf(e); ok {
		subject, fits = bounded.subject, func(g *grain) bool { return bounded.whole(g.buckets) == bounded.bounds }
	} else if test := callNamed(e, plan.OpIsNull); test != nil {
		subject, fits = test.Args[0], func(*grain) bool { return true }
	} else if subject == nil && e.Type().Kind == value.Date {
		subject, buckets = e, days
	}
	for _, g := range m.grains {
		if subject != nil && g.subject == m.ours.sign(subject) && fits(g) {
			start := m.slotFor(m.ours.all.of("start", g.subject, g.buckets), "bucket", m.startOf(g, subject), subject)
			return replaced(e, subject, start)
		}
	}
	return nil
}

// startOf returns the start of a cell's bucket, held as the subject is.
func (m *match) startOf(g *grain, subject plan.Expr) plan.Expr {
	for _, column := range g.columns {
		m.used[column] = true
	}
	if t := subject.Type(); t.Kind != value.Date {
		return m.Convert(g.start, value.DateTimeType(max(t.Scale, g.start.Type().Scale)))
	}
	return m.Call("date", g.start)
}
