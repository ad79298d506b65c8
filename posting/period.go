package posting

import (
	"cmp"
	"slices"
	"time"

	"bourse/catalog"
	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func fold(text string) string { return string(collation.Default.AppendKey(nil, text)) }

// Describe names a closed period in a message.
func Describe(c catalog.Closing) string {
	text := "period through " + c.Through.Format(time.DateOnly)
	if c.Entity != "" {
		text += " of the entity '" + c.Entity + "'"
	}
	return text
}

func overlap(a, b catalog.Closing) bool {
	return a.Entity == "" || b.Entity == "" || fold(a.Entity) == fold(b.Entity)
}

// RequireOpen refuses a closing that is made already, or whose entries would fall in a closed period.
func RequireOpen(closings []catalog.Closing, wanted catalog.Closing) error {
	for _, c := range slices.Backward(closings) {
		widens := c.Through.Equal(wanted.Through) && c.Entity != "" && wanted.Entity == ""
		if overlap(c, wanted) && !c.Through.Before(wanted.Through) && !widens {
			return sqlerr.New(sqlerr.WrongArguments, "The %s is closed already", Describe(c))
		}
	}
	return nil
}

// Reopenable returns the position of a closing, unless a later one rests on it.
func Reopenable(closings []catalog.Closing, wanted catalog.Closing) (int, error) {
	position := slices.IndexFunc(closings, func(c catalog.Closing) bool {
		return c.Through.Equal(wanted.Through) && fold(c.Entity) == fold(wanted.Entity)
	})
	if position < 0 {
		return 0, sqlerr.New(sqlerr.DoesNotExist, "No %s was closed: see SHOW CLOSED PERIODS", Describe(wanted))
	}
	for _, later := range slices.Backward(closings[position+1:]) {
		if overlap(later, wanted) {
			return 0, sqlerr.New(sqlerr.HasDependents, "The %s was closed later. Reopen that first", Describe(later))
		}
	}
	return position, nil
}

// Frozen gives a text over a row of a dataset that names the closed period which it is in, or is NULL. It is nil if none is closed.
func Frozen(dataset *catalog.Table, row []*plan.Column) (_ plan.Expr, err error) {
	if len(dataset.Closings) == 0 {
		return nil, nil
	}
	call := func(name string, args ...plan.Expr) plan.Expr {
		e, failure := builtin.Defaults().Call(name, args...)
		if err = cmp.Or(err, failure); failure != nil {
			return plan.Null(value.NullType)
		}
		return e
	}
	text := func(s string) plan.Expr { return plan.NewLiteral(value.OfText(s), value.LongText) }
	var cases []plan.Expr
	for _, c := range dataset.Closings {
		within := call(plan.OpLessEqual, row[dataset.ColumnNamed("post_date")], plan.NewLiteral(dateValue(c.Through), value.DateType))
		if c.Entity != "" {
			within = call(plan.OpAnd, within, call(plan.OpEqual, row[dataset.ColumnNamed("entity")], text(c.Entity)))
		}
		cases = append(cases, within, text("The "+Describe(c)+" is closed"))
	}
	reason := call("case", cases...)
	return reason, err
}

func dateValue(day time.Time) value.Value {
	days, _ := value.DaysOf(day.Year(), int(day.Month()), day.Day())
	return value.OfInt(days)
}
