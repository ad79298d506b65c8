package tabular

import (
	"strings"

	"bourse/storage/tabular/spelling"
)

// example is a cell and its line, for a message.
type example struct {
	line int64
	text string
}

// tally counts the cells of one sort, and keeps the first.
type tally struct {
	count int64
	example
}

func (t *tally) add(cell example) {
	if t.count++; t.count == 1 {
		t.example = example{cell.line, strings.Clone(cell.text[:min(len(cell.text), 256)])}
	}
}

func (t *tally) merge(other tally) {
	if other.count > 0 && (t.count == 0 || other.line < t.line) {
		t.example = other.example
	}
	t.count += other.count
}

// sort is something that a cell can be. One cell can be of several.
type sort int

const (
	gapCell sort = iota
	// wordGap is a gap that may as well be a word, as NA is.
	wordGap
	boolCell
	clockCell
	textCell
	// codeText is text such as A17.
	codeText

	numberCell
	// codeNumber is a number such as 007.
	codeNumber
	// amount has a mark or a unit.
	amount
	scientific
	onlyPoint
	onlyComma
	// eitherPoint is such as 1.234, and eitherComma such as 1,234.
	eitherPoint
	eitherComma
	// digitDate is such as 20240131, and serialDate is what a spreadsheet holds for a date from 1954 to 2064.
	digitDate
	serialDate
	unitless

	dateCell
	withClock
	zoned
	notDayFirst
	notMonthFirst
	notYearFirst
	// dayOrMonth and so on are dates that differ under two orders.
	dayOrMonth
	dayOrYear
	monthOrYear

	sorts
)

// digits is how many a column needs before and after the point.
type digits struct{ whole, scale int }

func (d *digits) widen(whole, scale int) { d.whole, d.scale = max(d.whole, whole), max(d.scale, scale) }

// profile is what the cells of a column have shown. The profiles of parts merge into that of the whole.
type profile struct {
	cells                [sorts]tally
	byPoint, byComma     digits
	longest, secondScale int
	units                map[string]*tally
}

func (p *profile) count(s sort) int64 { return p.cells[s].count }

func (p *profile) has(s sort) bool { return p.cells[s].count > 0 }

func (p *profile) note(s sort, holds bool, cell example) {
	if holds {
		p.cells[s].add(cell)
	}
}

func (p *profile) add(cell example, style *spelling.Style) {
	text := cell.text
	if style.IsNull(text) {
		return
	}
	p.longest = max(p.longest, len(text))
	// Most cells are like the first, so its kind is tried first.
	if p.has(dateCell) && p.addDate(cell) || p.addNumber(cell) || p.addDate(cell) {
		return
	}
	if clock, ok := spelling.ScanClock(text); ok {
		p.cells[clockCell].add(cell)
		p.secondScale = max(p.secondScale, clock.Scale)
	} else if _, ok := spelling.ScanBool(text); ok {
		p.cells[boolCell].add(cell)
	} else if style.IsGap(text) {
		p.cells[gapCell].add(cell)
		p.note(wordGap, !strings.Contains(text, "/") && text != "NaN" && text[0] != '0', cell)
	} else {
		p.cells[textCell].add(cell)
		p.note(codeText, p.count(codeText) == p.count(textCell)-1 && isCode(text), cell)
	}
}

func isCode(text string) bool {
	return strings.ContainsAny(text, "0123456789") && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_/ ") == ""
}

func (p *profile) addNumber(cell example) bool {
	n, ok := spelling.ScanNumber(cell.text)
	if !ok {
		return false
	}
	p.cells[numberCell].add(cell)
	p.note(codeNumber, n.Code, cell)
	p.note(amount, n.Marked || n.Unit != "", cell)
	p.note(scientific, n.Scientific, cell)
	p.note(onlyPoint, n.Marks == spelling.Point, cell)
	p.note(onlyComma, n.Marks == spelling.Comma, cell)
	p.note(unitless, n.Unit == "", cell)
	if n.Marks == spelling.EitherMark && n.Marked {
		p.note(eitherPoint, strings.Contains(cell.text, "."), cell)
		p.note(eitherComma, !strings.Contains(cell.text, "."), cell)
	}
	whole := 0
	if n.Marks&spelling.Point != 0 {
		var scale int
		whole, scale = n.Digits(spelling.Point)
		p.byPoint.widen(whole, scale)
		if !n.Marked {
			p.byComma.widen(whole, scale)
		}
	}
	if n.Marks&spelling.Comma != 0 && n.Marked {
		var scale int
		whole, scale = n.Digits(spelling.Comma)
		p.byComma.widen(whole, scale)
	}
	p.note(serialDate, whole == 5 && cell.text >= "2" && cell.text < "6", cell)
	if len(cell.text) == 8 && p.count(digitDate) == p.count(numberCell)-1 {
		_, isDate := spelling.ScanDigitDate(cell.text, spelling.YearFirst)
		p.note(digitDate, isDate, cell)
	}
	if n.Unit != "" {
		p.unit(n.Unit).add(cell)
	}
	return true
}

func (p *profile) unit(name string) *tally {
	if p.units == nil {
		p.units = map[string]*tally{}
	}
	if p.units[name] == nil {
		p.units[name] = &tally{}
	}
	return p.units[name]
}

func (p *profile) addDate(cell example) bool {
	d, ok := spelling.ScanDate(cell.text)
	if !ok {
		return false
	}
	p.cells[dateCell].add(cell)
	p.secondScale = max(p.secondScale, d.Scale)
	p.note(withClock, d.Given, cell)
	p.note(zoned, d.Zoned, cell)
	p.note(notDayFirst, d.Orders&spelling.DayFirst == 0, cell)
	p.note(notMonthFirst, d.Orders&spelling.MonthFirst == 0, cell)
	p.note(notYearFirst, d.Orders&spelling.YearFirst == 0, cell)
	if _, settled := d.Micros(spelling.AnyOrder); !settled {
		for _, pair := range orderPairs {
			_, agree := d.Micros(pair.orders)
			p.note(pair.differing, !agree, cell)
		}
	}
	return true
}

var orderPairs = []struct {
	orders    spelling.Order
	differing sort
}{
	{spelling.DayFirst | spelling.MonthFirst, dayOrMonth},
	{spelling.DayFirst | spelling.YearFirst, dayOrYear},
	{spelling.MonthFirst | spelling.YearFirst, monthOrYear},
}

func (p *profile) merge(other *profile) {
	for s := range p.cells {
		p.cells[s].merge(other.cells[s])
	}
	p.byPoint.widen(other.byPoint.whole, other.byPoint.scale)
	p.byComma.widen(other.byComma.whole, other.byComma.scale)
	p.longest, p.secondScale = max(p.longest, other.longest), max(p.secondScale, other.secondScale)
	for name, t := range other.units {
		p.unit(name).merge(*t)
	}
}

// marks returns the decimal marks under which all the numbers are well formed.
func (p *profile) marks() spelling.Mark {
	marks := spelling.EitherMark
	if p.has(onlyPoint) {
		marks &^= spelling.Comma
	}
	if p.has(onlyComma) {
		marks &^= spelling.Point
	}
	return marks
}

// orders returns those under which all the dates are valid.
func (p *profile) orders() spelling.Order {
	orders := spelling.AnyOrder
	for i, ruledOut := range []sort{notDayFirst, notMonthFirst, notYearFirst} {
		if p.has(ruledOut) {
			orders &^= spelling.DayFirst << i
		}
	}
	return orders
}
