package suggest

import (
	"fmt"
	"regexp"
	"slices"

	"bourse/catalog/ontology"
	"bourse/storage/tabular/spelling"
)

var numericDate = regexp.MustCompile(`^\d\d?([-/.])\d\d?[-/.]\d{4}$`)

// reading returns the SQL that reads a column as its target, and a remark if that needs one. A mapping rejects a text
// that has two readings, such as 01/02/2024, so the expression says which of them the rest of the column shows.
func (c *column) reading(target *ontology.Column, name string) (expression, remark string) {
	if !c.Type.IsText() || len(c.present) == 0 {
		return name, ""
	}
	switch target.Kind {
	case ontology.Date, ontology.DateTime:
		return c.readingOfDates(name)
	case ontology.Money, ontology.Price, ontology.Quantity, ontology.Rate:
		return c.readingOfNumbers(name)
	default:
		return name, ""
	}
}

func (c *column) readingOfDates(name string) (expression, remark string) {
	orders, separator, uniform := spelling.DayFirst|spelling.MonthFirst, "", true
	for _, text := range c.present {
		date, ok := spelling.ScanDate(text)
		if parts := numericDate.FindStringSubmatch(text); ok && parts != nil {
			uniform = uniform && (separator == "" || separator == parts[1])
			orders, separator = orders&date.Orders, parts[1]
		} else if ok {
			uniform = false
		}
	}
	switch {
	case separator == "":
		return name, ""
	case uniform && orders == spelling.DayFirst:
		return fmt.Sprintf("STR_TO_DATE(%s, '%%d%s%%m%[2]s%%Y')", name, separator), "; its dates have the day first"
	case uniform && orders == spelling.MonthFirst:
		return fmt.Sprintf("STR_TO_DATE(%s, '%%m%s%%d%[2]s%%Y')", name, separator), "; its dates have the month first"
	default:
		return name, "; its values do not show whether the day or the month is first, so say which with STR_TO_DATE"
	}
}

func (c *column) readingOfNumbers(name string) (expression, remark string) {
	inDoubt := slices.ContainsFunc(c.present, func(text string) bool {
		n, ok := spelling.ScanNumber(text)
		return ok && n.Marked && n.Marks == spelling.EitherMark
	})
	return name, unless(!inDoubt, "; a value such as 1,234 has two readings and will be a reject, unless you add a REPLACE and a CAST")
}
