package builtin

import (
	"bourse/plan"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/sqlerr"
)

func init() {
	define("datediff", 2, 2, func(b *builder) plan.Expr {
		return b.scalar(spec{result: value.BigInt, form: "$1 - $2", kernel: givesInt(func(args []value.Value) int64 {
			return args[0].Int - args[1].Int
		})}, b.take(asDay)...)
	})
	define("timestampdiff", 3, 3, buildTimestampDiff)
	define("timediff", 2, 2, buildTimeDiff)
	simple("period_add", value.BigInt, "", func(args []value.Value) (value.Value, error) {
		months, err := monthsOfPeriod(args[0].Int)
		months += min(args[1].Int, mostPeriodMonths)
		if err == nil && (months < 0 || months >= mostPeriodMonths) {
			err = sqlerr.New(sqlerr.OutOfRange, "The result of period_add is out of range")
		}
		if months == 0 {
			return value.OfInt(0), err
		}
		return value.OfInt(int64(calendar.FullYear(int(months/12)))*100 + months%12 + 1), err
	}, asInt, asInt)
	simple("period_diff", value.BigInt, "", func(args []value.Value) (value.Value, error) {
		later, err := monthsOfPeriod(args[0].Int)
		if err != nil {
			return value.NullValue, err
		}
		earlier, err := monthsOfPeriod(args[1].Int)
		return value.OfInt(later - earlier), err
	}, asInt, asInt)
}

// mostPeriodMonths keeps a period within a BIGINT.
const mostPeriodMonths = 1e18

// monthsOfPeriod reads YYYYMM or YYMM.
func monthsOfPeriod(period int64) (int64, error) {
	month := period % 100
	if month < 1 || month > 12 {
		return 0, sqlerr.New(sqlerr.WrongArguments, "%d is not a period of the form YYYYMM or YYMM", period)
	}
	return int64(calendar.FullYear(int(period/100)))*12 + month - 1, nil
}

func buildTimestampDiff(b *builder) plan.Expr {
	unit := b.intervalUnit(b.args[0])
	if len(unit) > 1 {
		return b.fail(sqlerr.New(sqlerr.Syntax, "TIMESTAMPDIFF counts in one unit"))
	}
	step := unit.Smallest()
	s := spec{result: value.BigInt, kernel: givesInt(func(args []value.Value) int64 { return step.Between(args[1].Int, args[2].Int) })}
	if step.Months == 0 {
		s.form = form("(epoch_us($3) - epoch_us($2)) // %d", step.Micros)
	}
	return b.scalar(s, b.take(asIs, asDated)...)
}

// buildTimeDiff gives NULL for two values of different kinds.
func buildTimeDiff(b *builder) plan.Expr {
	sides := b.take(asReadable)
	left, right := sides[0].Type(), sides[1].Type()
	wantsDate := left.HasDate() || right.HasDate()
	result := clockType(max(clockScaleOf(b.args[0]), clockScaleOf(b.args[1])))
	return b.scalar(spec{result: result, nulls: mayBeNull, kernel: func(args []value.Value) (value.Value, error) {
		later, err := b.readTemporal(args[0], left, wantsDate)
		if err != nil {
			return value.NullValue, err
		}
		earlier, err := b.readTemporal(args[1], right, wantsDate)
		if err != nil || later.kind != earlier.kind || later.kind == value.Null {
			return value.NullValue, err
		}
		return b.clampedTime(later.micros - earlier.micros)
	}}, sides...)
}
