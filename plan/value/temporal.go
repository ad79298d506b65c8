package value

import "time"

// MomentOf reads any value as a date with a time of day. A TIME counts from the start of today in UTC.
func MomentOf(v Value, from Type) (Moment, Loss) {
	switch {
	case from.Kind == Date:
		return Moment{Micros: v.Int * MicrosPerDay, HasDate: true}, None
	case from.HasDate():
		return Moment{Micros: v.Int, Scale: from.Scale, HasDate: true, HasClock: true}, None
	case from.Kind == Time:
		today, _ := SplitDay(time.Now().UnixMicro())
		return Moment{Micros: today*MicrosPerDay + v.Int, Scale: from.Scale, HasDate: true, HasClock: true}, None
	case from.heldInText():
		return ParseDateTime(v.Text)
	}
	whole, fraction, ok := splitSeconds(v, from)
	m, valid := dateTimeOfNumber(whole)
	if !ok || !valid {
		return Moment{}, Invalid
	}
	if m.HasClock {
		m.Micros, m.Scale = m.Micros+fraction, min(from.Scale, MaxTimeScale)
	}
	return m, None
}

// splitSeconds parts a number into its whole and its millionths.
func splitSeconds(v Value, from Type) (whole, fraction int64, ok bool) {
	scaled, loss := toScaled(v, from, MaxTimeScale)
	if loss > Rounded || !fitsDigits(scaled, 14+MaxTimeScale) {
		return int64(scaled.Sign()), 0, false
	}
	nearest, _ := Rescale(scaled, MaxTimeScale, 0)
	whole, _ = asInt64(nearest)
	fraction, _ = asInt64(scaled.Sub(nearest.IncreaseScaleBy(MaxTimeScale)))
	if sign := int64(scaled.Sign()); fraction*sign < 0 {
		whole, fraction = whole-sign, fraction+sign*MicrosPerSecond
	}
	return whole, fraction, true
}

func toDated(v Value, from, to Type) (Value, Loss) {
	m, loss := MomentOf(v, from)
	if loss == Invalid {
		return NullValue, Invalid
	}
	micros := RoundMicros(m.Micros, to.Scale)
	days, clock := SplitDay(micros)
	outside := to.Kind == Timestamp && from.Kind != Timestamp && (micros < MinTimestamp || micros > MaxTimestamp)
	switch {
	case outside || days < MinDate || days > MaxDate:
		return NullValue, OutOfRange
	case to.Kind == Date:
		return OfInt(days), max(loss, lossIf(clock != 0 || micros != m.Micros, Rounded))
	default:
		return OfInt(micros), max(loss, lossIf(micros != m.Micros, Rounded))
	}
}

func toTime(v Value, from, to Type) (Value, Loss) {
	micros, loss := v.Int, None
	switch {
	case from.Kind == Time:
	case from.Kind == Date:
		micros = 0
	case from.HasDate():
		_, micros = SplitDay(v.Int)
	case from.heldInText():
		var m Moment
		m, loss = ParseTime(v.Text)
		micros = m.Micros
	default:
		micros, loss = timeOfNumber(v, from)
	}
	if loss == Invalid {
		return NullValue, Invalid
	}
	rounded := roundTime(micros, to.Scale)
	return OfInt(rounded), max(loss, lossIf(rounded != micros, Rounded))
}

// timeOfNumber reads HHMMSS, or the time of a number that is long enough to have a date too.
func timeOfNumber(v Value, from Type) (int64, Loss) {
	whole, fraction, ok := splitSeconds(v, from)
	if m, valid := dateTimeOfNumber(whole); ok && valid && whole >= 1e10 {
		_, clock := SplitDay(m.Micros)
		return clock + fraction, None
	}
	minutes, seconds := whole/100%100, whole%100
	switch {
	case !ok || whole > 8385959 || whole < -8385959:
		return max(min(whole, 1), -1) * MaxTime, OutOfRange
	case max(minutes, -minutes) > 59 || max(seconds, -seconds) > 59:
		return 0, Invalid
	default:
		return max(min(clockMicros(whole/10000, minutes, seconds)+fraction, MaxTime), -MaxTime), None
	}
}

func toYear(v Value, from Type) (Value, Loss) {
	var year int64
	loss := None
	if from.IsTemporal() {
		m, _ := MomentOf(v, from)
		year = int64(time.UnixMicro(m.Micros).UTC().Year())
	} else {
		var whole Value
		whole, loss = Convert(v, from, BigInt)
		year = whole.Int
	}
	switch {
	case loss == Invalid:
		return Value{}, Invalid
	case year == 0 && (!from.heldInText() || len(v.Text) == 4):
		return Value{}, loss
	case year >= 0 && year < 100:
		return OfInt(fullYear(year)), loss
	case year < 1901 || year > 2155:
		return Value{}, OutOfRange
	default:
		return OfInt(year), loss
	}
}
