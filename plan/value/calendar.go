package value

import "time"

// The units and limits of dates and times.
const (
	MicrosPerSecond = 1_000_000
	// MaxTimeScale is the most digits that a fraction of a second has.
	MaxTimeScale = 6
	// MaxTime is 838:59:59, the greatest TIME.
	MaxTime = (838*3600 + 59*60 + 59) * MicrosPerSecond
	// MinDate and MaxDate are 0000-01-01 and 9999-12-31.
	MinDate = -719528
	MaxDate = 2932896
	// MinTimestamp and MaxTimestamp bound a TIMESTAMP column.
	MinTimestamp = MicrosPerSecond
	MaxTimestamp = 1<<31*MicrosPerSecond - 1
)

// SplitDay parts a DateTime into its Date and its time of day.
func SplitDay(micros int64) (days, clock int64) {
	days, clock = micros/MicrosPerDay, micros%MicrosPerDay
	if clock < 0 {
		return days - 1, clock + MicrosPerDay
	}
	return days, clock
}

// Civil returns the year, month and day of a Date.
func Civil(days int64) (year, month, day int) {
	y, m, d := time.Unix(days*86400, 0).UTC().Date()
	return y, int(m), d
}

// DaysOf returns the Date with that year, month and day, or false if there is none.
func DaysOf(year, month, day int) (int64, bool) {
	// MySQL's year 0 has no leap day.
	if year < 0 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31 || year == 0 && month == 2 && day > 28 {
		return 0, false
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return date.Unix() / 86400, day <= 28 || date.Day() == day
}

// RoundMicros rounds a DateTime to scale digits of a second, half up.
func RoundMicros(micros int64, scale int) int64 {
	unit := powersOfTen[MaxTimeScale-scale]
	micros += unit / 2
	return micros - (micros%unit+unit)%unit
}

// roundTime rounds a Time to scale digits of a second, half away from zero.
func roundTime(micros int64, scale int) int64 {
	if micros < 0 {
		return -RoundMicros(-micros, scale)
	}
	return RoundMicros(micros, scale)
}

func clockMicros(hours, minutes, seconds int64) int64 {
	return (hours*3600 + minutes*60 + seconds) * MicrosPerSecond
}

// fullYear reads a year of two digits.
func fullYear(year int64) int64 {
	if year < 70 {
		return year + 2000
	}
	return year + 1900
}
