package value

import "time"

// Moment is a date or time that was read from text or from a number.
type Moment struct {
	// Micros is a DateTime or a Time.
	Micros int64
	// Scale is how many digits of a second were given, at most 6.
	Scale int
	// HasDate and HasClock say which parts were given.
	HasDate, HasClock bool
	// Zoned is set if an offset was given. Micros is then in UTC.
	Zoned bool
}

// In returns the moment's DateTime on the clocks of zone.
func (m Moment) In(zone *time.Location) int64 {
	if !m.Zoned || zone == nil {
		return m.Micros
	}
	return OfWallClock(time.UnixMicro(m.Micros).In(zone)).Int
}

// scanner walks over text.
type scanner struct {
	text string
	at   int
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func isPunctuation(c byte) bool {
	letter := c|0x20 >= 'a' && c|0x20 <= 'z'
	return c > ' ' && c <= '~' && !isDigit(c) && !letter
}

// peek returns the byte that is ahead bytes on, or 0 past the end.
func (s *scanner) peek(ahead int) byte {
	if s.at+ahead < len(s.text) {
		return s.text[s.at+ahead]
	}
	return 0
}

func (s *scanner) take(c byte) bool {
	found := s.peek(0) == c
	if found {
		s.at++
	}
	return found
}

func (s *scanner) skipSpaces() {
	for isSpace(s.peek(0)) {
		s.at++
	}
}

func (s *scanner) digits() string {
	start := s.at
	for isDigit(s.peek(0)) {
		s.at++
	}
	return s.text[start:s.at]
}

// number reads at most width digits. A very large number stays large without overflowing.
func (s *scanner) number(width int) (n int64) {
	for ; width > 0 && isDigit(s.peek(0)); width, s.at = width-1, s.at+1 {
		n = min(n*10+int64(s.text[s.at]-'0'), 1e15)
	}
	return n
}

// fraction reads the digits of a second, rounding them to microseconds.
func (s *scanner) fraction() (micros int64, scale int) {
	start := s.at
	micros = s.number(MaxTimeScale)
	scale = s.at - start
	micros *= powersOfTen[MaxTimeScale-scale]
	if rest := s.digits(); rest != "" && rest[0] >= '5' {
		micros++
	}
	return micros, scale
}

// end says whether anything but spaces is left.
func (s *scanner) end() Loss {
	if s.skipSpaces(); s.at < len(s.text) {
		return Truncated
	}
	return None
}

// offset reads ±HH:MM if it is all that is left.
func (s *scanner) offset() (micros int64, found bool) {
	rest := scanner{text: s.text, at: s.at + 1}
	sign := s.peek(0)
	if sign != '+' && sign != '-' || s.peek(3) != ':' || !isDigit(s.peek(5)) {
		return 0, false
	}
	hours := rest.number(2)
	rest.take(':')
	minutes := rest.number(2)
	if rest.end() != None || minutes > 59 || hours*60+minutes > 14*60 {
		return 0, false
	}
	s.at = rest.at
	if sign == '-' {
		return -clockMicros(hours, minutes, 0), true
	}
	return clockMicros(hours, minutes, 0), true
}

// dateFields is the year, month, day, hour, minute and second as they were written.
type dateFields struct {
	parts             [6]int64
	count, yearDigits int
	delimited, spaced bool
}

func (s *scanner) dateFields() (f dateFields, ok bool) {
	run := 0
	for isDigit(s.peek(run)) || s.peek(run) == 'T' {
		run++
	}
	yearWidth, width := len(s.text), len(s.text)
	if s.at+run == len(s.text) || s.peek(run) == '.' {
		yearWidth, width = 2, 2
		if run == 4 || run == 8 || run >= 14 {
			yearWidth = 4
		}
	}
	start := s.at
	f.parts[0] = s.number(yearWidth)
	f.yearDigits = s.at - start
	for f.count = 1; f.count < len(f.parts); f.count++ {
		if f.count != 3 || !s.take('T') {
			for c := s.peek(0); isPunctuation(c) || isSpace(c); c = s.peek(0) {
				if isSpace(c) && f.count != 3 {
					return f, f.count > 3 && s.end() == None
				}
				f.delimited, f.spaced = true, f.spaced || isSpace(c)
				s.at++
			}
		}
		if !isDigit(s.peek(0)) {
			break
		}
		f.parts[f.count] = s.number(width)
	}
	return f, f.count >= 3
}

func (f *dateFields) moment() (Moment, bool) {
	year, hour, minute, second := f.parts[0], f.parts[3], f.parts[4], f.parts[5]
	if f.yearDigits == 2 {
		year = fullYear(year)
	}
	days, ok := DaysOf(int(year), int(f.parts[1]), int(f.parts[2]))
	micros := days*MicrosPerDay + clockMicros(hour, minute, second)
	return Moment{Micros: micros, HasDate: true, HasClock: f.count > 3}, ok && hour < 24 && minute < 60 && second < 60
}

// ParseDateTime reads a date, with or without a time, in any of MySQL's relaxed forms. The loss is Truncated if
// something else follows it, and Invalid if it is no date or a zero date.
func ParseDateTime(text string) (Moment, Loss) {
	m, _, loss := parseDateTime(text)
	return m, loss
}

func parseDateTime(text string) (Moment, dateFields, Loss) {
	s := scanner{text: text}
	if s.skipSpaces(); !isDigit(s.peek(0)) {
		return Moment{}, dateFields{}, Invalid
	}
	fields, complete := s.dateFields()
	m, valid := fields.moment()
	if fields.count == len(fields.parts) {
		if s.take('.') {
			var fraction int64
			fraction, m.Scale = s.fraction()
			m.Micros += fraction
		}
		var offset int64
		offset, m.Zoned = s.offset()
		m.Micros -= offset
		valid = valid && s.peek(0) != '+' && s.peek(0) != '-' // a malformed offset
	}
	if !complete || !valid || m.Micros >= (MaxDate+1)*MicrosPerDay {
		return Moment{}, fields, Invalid
	}
	return m, fields, s.end()
}

// ParseTime reads a TIME: [-][D ]HH:MM[:SS], HHMMSS, or a date with a time, of which it keeps the time.
func ParseTime(text string) (Moment, Loss) {
	s := scanner{text: text}
	s.skipSpaces()
	negative := s.take('-')
	if rest := text[s.at:]; len(rest) >= 12 {
		m, fields, loss := parseDateTime(rest)
		if fields.count >= 3 && (fields.spaced || !fields.delimited) {
			_, m.Micros = SplitDay(m.Micros)
			return m, loss
		}
	}
	if !isDigit(s.peek(0)) && s.peek(0) != '.' {
		return Moment{}, Invalid
	}
	hours, minutes, seconds := s.clockFields()
	if minutes > 59 || seconds > 59 {
		return Moment{}, Invalid
	}
	m := Moment{HasClock: true}
	if s.take('.') {
		m.Micros, m.Scale = s.fraction()
	}
	if s.peek(0)|0x20 == 'e' && (isDigit(s.peek(1)) || (s.peek(1) == '-' || s.peek(1) == '+') && isDigit(s.peek(2))) {
		return Moment{}, Invalid // a number with an exponent
	}
	m.Micros += clockMicros(min(hours, 1000), minutes, seconds)
	loss := s.end()
	if m.Micros > MaxTime {
		m.Micros, loss = MaxTime, OutOfRange
	}
	if negative {
		m.Micros = -m.Micros
	}
	return m, loss
}

func (s *scanner) clockFields() (hours, minutes, seconds int64) {
	first := s.number(len(s.text))
	afterFirst := s.at
	s.skipSpaces()
	switch {
	case s.at > afterFirst && isDigit(s.peek(0)) && s.peek(1) != 0:
		hours = first*24 + s.number(len(s.text))
	case s.peek(0) == ':' && isDigit(s.peek(1)):
		hours = first
	default:
		return first / 10000, first / 100 % 100, first % 100
	}
	for _, field := range []*int64{&minutes, &seconds} {
		if s.peek(0) == ':' && isDigit(s.peek(1)) {
			s.at++
			*field = s.number(len(s.text))
		}
	}
	return hours, minutes, seconds
}

// dateTimeOfNumber reads [YY]YYMMDD[HHMMSS].
func dateTimeOfNumber(n int64) (Moment, bool) {
	f := dateFields{count: 3, yearDigits: 4}
	if n > 99991231 {
		f.count = 6
		f.parts[3], f.parts[4], f.parts[5] = n/10000%100, n/100%100, n%100
		n /= 1000000
	}
	if n <= 991231 {
		f.yearDigits = 2
	}
	f.parts[0], f.parts[1], f.parts[2] = n/10000, n/100%100, n%100
	return f.moment()
}
