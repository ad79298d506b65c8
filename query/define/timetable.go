package define

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

var errBadInterval = sqlerr.New(sqlerr.EventBadInterval, "INTERVAL is either not positive or too big")

func (d *Definer) timetable(ctx context.Context, s *syntax.Schedule, now time.Time) (t catalog.Timetable, err error) {
	t.TimeZone, t.Starts = d.Settings.ZoneName, now
	if s.Every == nil {
		t.Starts, err = d.moment(ctx, s.Starts, "AT")
		return t, err
	}
	if err := d.setStep(ctx, &t, s); err != nil {
		return t, err
	}
	if s.Starts != nil {
		if t.Starts, err = d.moment(ctx, s.Starts, "STARTS"); err != nil {
			return t, err
		}
	}
	if s.Ends != nil {
		if t.Ends, err = d.moment(ctx, s.Ends, "ENDS"); err == nil && !t.Ends.After(t.Starts) {
			err = sqlerr.New(sqlerr.EventEndsEarly, "ENDS is either invalid or before STARTS")
		}
	}
	return t, err
}

func (d *Definer) constant(ctx context.Context, e syntax.Expr) (value.Typed, error) {
	relation, err := d.Binder.Query(&syntax.Query{Body: &syntax.Select{Items: []syntax.Item{{Expr: e}}}})
	if err != nil {
		return value.Typed{}, err
	}
	rows, err := d.Statement.Rows(ctx, relation.Node)
	if err != nil {
		return value.Typed{}, err
	}
	return value.Typed{Value: rows[0][0], Type: relation.Columns[0].Value.Type()}, nil
}

func (d *Definer) moment(ctx context.Context, e syntax.Expr, clause string) (time.Time, error) {
	given, err := d.constant(ctx, e)
	if err != nil {
		return time.Time{}, err
	}
	wall, loss := value.Convert(given.Value, given.Type, value.DateTimeType(6))
	if wall.Null || loss != value.None || wall.Int <= 0 {
		return time.Time{}, sqlerr.New(sqlerr.WrongLiteral, "Incorrect %s value: '%s'", clause, value.Excerpt(given.Value, given.Type))
	}
	return calendar.At(calendar.ToUTC(wall.Int, d.Settings.Zone)).Truncate(time.Second), nil
}

func (d *Definer) setStep(ctx context.Context, t *catalog.Timetable, s *syntax.Schedule) error {
	given, err := d.constant(ctx, s.Every)
	if err != nil {
		return err
	}
	text, _ := value.Convert(given.Value, given.Type, value.LongText)
	t.Unit = strings.ToUpper(s.Unit)
	switch unit, _ := calendar.ParseUnit(s.Unit); {
	case text.Null:
		return errBadInterval
	case s.Unit == "":
		t.Step = catalog.Period(text.Text)
		t.Amount, t.Unit = inWholeUnits(t.Step)
	case len(unit) > 1:
		t.Step, _ = unit.Parse(text.Text)
		numbers := strings.FieldsFunc(text.Text, func(r rune) bool { return r < '0' || r > '9' })
		t.Amount = "'" + strings.Join(numbers, ":") + "'"
	default:
		count, loss := value.Convert(given.Value, given.Type, value.BigInt)
		step, fits := unit.Smallest().Times(count.Int)
		if !fits || loss != value.None && !given.Type.IsNumber() {
			return errBadInterval
		}
		t.Step, t.Amount = step, strconv.FormatInt(count.Int, 10)
	}
	switch {
	case strings.Contains(t.Unit, "MICROSECOND") || t.Step.Micros%calendar.Second != 0:
		return sqlerr.Unsupported("fractions of a second in an event's interval")
	case t.Step.Micros+t.Step.Months <= 0:
		return errBadInterval
	}
	return nil
}

// inWholeUnits spells an interval in the largest unit that it has a whole number of.
func inWholeUnits(step calendar.Interval) (amount, unit string) {
	if step.Months != 0 {
		return fmt.Sprint(step.Months), "MONTH"
	}
	for _, unit = range []string{"day", "hour", "minute", "second"} {
		length := catalog.Period(unit).Micros
		if amount = fmt.Sprint(step.Micros / length); step.Micros%length == 0 {
			break
		}
	}
	return amount, strings.ToUpper(unit)
}

// CheckPeriod refuses what is not a length of time, or is too short for background work.
func CheckPeriod(clause, width string) error {
	const shortest = calendar.Second / 10
	if period := catalog.Period(width); period.Months == 0 && period.Micros < shortest {
		return sqlerr.New(sqlerr.WrongArguments, "%s takes a period of 100ms or more, such as '30s', '5m', '1h', '7d' or '1mo', not '%.40s'", clause, width)
	}
	return nil
}
