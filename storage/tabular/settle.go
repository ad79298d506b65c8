package tabular

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage/tabular/spelling"
)

// habits is what all the columns of a file agree on. It decides for a column that shows nothing by itself.
type habits struct {
	marks, usualMark spelling.Mark
	orders           spelling.Order
}

// Types leave room to spare, so that a table made from one file takes the next one too.
const (
	shortDigits = 18
	maxScale    = 30
	shortText   = 255
	longText    = 4000
)

var truthType = value.Type{Kind: value.Int, Size: 1, Length: 1}

// settle gives the column its type and style.
func (c *column) settle(file habits) error {
	switch c.kind {
	case Number:
		if err := cmp.Or(c.stray(numberCell, "is not a number"), c.checkUnits(), c.settleMark(file)); err != nil {
			return err
		}
		return c.numberType()
	case Date:
		if err := cmp.Or(c.stray(dateCell, "is not a date"), c.settleMark(file), c.settleOrder(file)); err != nil {
			return err
		}
		return c.dateType()
	case truth:
		c.Type = truthType
	case timeOfDay:
		c.Type = value.Type{Kind: value.Time, Scale: c.secondScale}
	default:
		c.Type = textType(c.longest)
	}
	return nil
}

func textType(longest int) value.Type {
	switch {
	case longest <= shortText:
		return value.VarChar(shortText)
	case longest <= longText:
		return value.VarChar(longText)
	default:
		return value.LongText
	}
}

// clash reports two cells that cannot both be right, at the later one.
func (c *column) clash(a, b example, code sqlerr.Code, what string) error {
	if a.line > b.line {
		a, b = b, a
	}
	return c.faultAt(b, code, fmt.Sprintf("has another %s than %s on line %d: correct it, or set the option types to '%s text'",
		what, spelling.Quote(a.text), a.line, c.Name))
}

func (c *column) checkUnits() error {
	units := slices.SortedFunc(maps.Values(c.units), func(a, b *tally) int { return cmp.Compare(a.line, b.line) })
	if c.units["%"] != nil && c.has(unitless) {
		units = append(units, &c.cells[unitless])
	}
	if len(units) > 1 {
		return c.clash(units[0].example, units[1].example, sqlerr.WrongColumnValue, "unit")
	}
	return nil
}

func (c *column) settleMark(file habits) error {
	own := c.marks()
	switch {
	case c.style.Mark == spelling.Point && c.has(onlyComma):
		return c.readAgain(onlyComma)
	case c.style.Mark == spelling.Comma && c.has(onlyPoint):
		return c.readAgain(onlyPoint)
	case c.style.Mark != 0:
	case own == 0:
		return c.clash(c.cells[onlyPoint].example, c.cells[onlyComma].example, sqlerr.WrongColumnValue, "decimal mark")
	case own != spelling.EitherMark:
		c.style.Mark = own
	case file.marks == spelling.Point || file.marks == spelling.Comma:
		c.style.Mark = file.marks
	case c.has(eitherComma):
		return c.readAgain(eitherComma)
	case c.has(eitherPoint) && (file.marks == 0 || file.usualMark == 0):
		return c.readAgain(eitherPoint)
	default:
		c.style.Mark = spelling.Point
	}
	return nil
}

// readAgain returns the error, if any, that reading the first cell of a sort gives.
func (c *column) readAgain(s sort) error {
	field := c.Field
	if field.Type = value.DoubleType; c.kind == Date {
		field.Type = value.DateTimeType(value.MaxTimeScale)
	}
	if _, err := c.style.Read(c.cells[s].text, &field); err != nil {
		return atLine(c.cells[s].line, err)
	}
	return nil
}

func (c *column) numberType() error {
	need := c.byPoint
	if c.style.Mark == spelling.Comma {
		need = c.byComma
	}
	switch precision := need.whole + need.scale; {
	case need.scale == 0 && precision <= shortDigits:
		c.Type = value.BigInt
	case precision <= shortDigits-2:
		c.Type = value.DecimalType(shortDigits, need.scale)
	case precision <= value.MaxPrecision && need.scale <= maxScale:
		c.Type = value.DecimalType(value.MaxPrecision, need.scale)
	case c.has(scientific):
		c.Type = value.DoubleType
	default:
		return sqlerr.New(sqlerr.OutOfRange, "column '%s' needs %d digits before the point and %d after it, which no "+
			"DECIMAL holds: set the option types to '%[1]s text'", c.Name, need.whole, need.scale)
	}
	return nil
}

func (c *column) settleOrder(file habits) error {
	own := c.orders()
	switch {
	case c.style.Order != 0 && own&c.style.Order == 0:
		return c.readAgain(map[spelling.Order]sort{
			spelling.DayFirst: notDayFirst, spelling.MonthFirst: notMonthFirst, spelling.YearFirst: notYearFirst,
		}[c.style.Order])
	case c.style.Order != 0:
		return nil
	case own == 0:
		return c.clash(c.cells[notDayFirst].example, c.cells[notMonthFirst].example, sqlerr.WrongTemporal,
			"order of day and month")
	}
	c.style.Order = cmp.Or(own&file.orders, own)
	for _, pair := range orderPairs {
		if c.style.Order&pair.orders == pair.orders && c.has(pair.differing) {
			return c.readAgain(pair.differing)
		}
	}
	return nil
}

func (c *column) dateType() error {
	if c.has(zoned) && c.count(zoned) < c.count(dateCell) {
		return c.fault(zoned, sqlerr.WrongTemporal, "has a time zone, and others there have none: "+
			"correct them, or set the option types to '%s text'", c.Name)
	}
	c.Type = value.DateTimeType(c.secondScale)
	switch counted := c.has(numberCell) && c.style.Epoch != ""; {
	case counted && c.style.Epoch == spelling.Excel && c.has(amount):
		c.Type.Scale = max(c.Type.Scale, 3)
	case counted && c.style.Epoch != spelling.Excel:
		finer := map[spelling.Epoch]int{spelling.UnixMillis: 3, spelling.UnixMicros: 6}[c.style.Epoch]
		c.Type.Scale = min(max(c.Type.Scale, finer+max(c.byPoint.scale, c.byComma.scale)), value.MaxTimeScale)
	case !c.has(withClock) && (counted || c.byPoint.whole <= len("20240131")):
		c.Type = value.DateType
	}
	if c.has(numberCell) {
		return c.readAgain(numberCell)
	}
	return nil
}
