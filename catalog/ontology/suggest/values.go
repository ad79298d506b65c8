package suggest

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/currency"

	"bourse/catalog/ontology"
	"bourse/plan/value"
	"bourse/storage/tabular/spelling"
)

// most is the share of a column's values that must fit, since real files have a few bad cells.
const most = 0.7

// column is a Column with what is known of it.
type column struct {
	Column
	name phrase
	// present are the values that are not empty, and distinct has each of them once.
	present  []string
	distinct map[string]bool
}

func newColumn(c Column, known vocabulary) *column {
	p := &column{Column: c, name: phraseOf(known.separate(split(c.Name))), distinct: map[string]bool{}}
	for _, text := range c.Values {
		if text != "" {
			p.present, p.distinct[text] = append(p.present, text), true
		}
	}
	return p
}

func (c *column) isUnnamed() bool { return unnamedPattern.MatchString(c.Name) }

func (c *column) mostly(fits func(string) bool) bool {
	count := 0
	for _, text := range c.present {
		if fits(text) {
			count++
		}
	}
	return count > 0 && float64(count) >= most*float64(len(c.present))
}

func (c *column) isUnique() bool { return len(c.Values) > 1 && len(c.distinct) == len(c.Values) }

func isNumber(text string) bool {
	n, ok := spelling.ScanNumber(text)
	return ok && n.Unit != "%"
}

func isDate(text string) bool {
	if _, ok := spelling.ScanDate(text); ok {
		return true
	}
	_, ok := spelling.ScanDigitDate(text, spelling.YearFirst)
	return ok && (strings.HasPrefix(text, "19") || strings.HasPrefix(text, "20"))
}

func isCurrency(text string) bool {
	_, err := currency.ParseISO(text)
	return err == nil
}

var (
	isWhole      = regexp.MustCompile(`^\d+$`).MatchString
	isFraction   = regexp.MustCompile(`^-?\d+[.,]\d*[1-9]\d*$`).MatchString
	isCode       = regexp.MustCompile(`^[^\s\p{Ll}]*\d\S*$|^\p{Ll}{1,4}[-_]?\d+$`).MatchString
	isCapitals   = regexp.MustCompile(`^\p{Lu}+$`).MatchString
	isProperNoun = regexp.MustCompile(`^\p{Lu}\p{Ll}{2,}$`).MatchString
	hasWord      = regexp.MustCompile(`\pL{2}`).MatchString
)

// holdsCodes reports whether the values are like C0042, or like ALFKI and all of one length.
func (c *column) holdsCodes() bool {
	return c.mostly(isCode) || len(c.distinct) > 2 && c.mostly(func(text string) bool { return isCapitals(text) && len(text) == len(c.present[0]) })
}

func (c *column) holdsWords() bool { return c.mostly(hasWord) && !c.holdsCodes() && !c.mostly(isDate) }

// mark returns the decimal marks under which all the numbers can be read.
func (c *column) mark() spelling.Mark {
	if c.Type.IsNumber() {
		return spelling.Point
	}
	marks := spelling.EitherMark
	for _, text := range c.present {
		if n, ok := spelling.ScanNumber(text); ok {
			marks &= n.Marks
		}
	}
	return marks
}

// numbers are rough, and serve only as evidence. A cell that is no number is 0.
func (c *column) numbers() []float64 {
	numbers, mark := make([]float64, len(c.Values)), spelling.Point
	if c.mark() == spelling.Comma {
		mark = spelling.Comma
	}
	for i, text := range c.Values {
		if n, ok := spelling.ScanNumber(text); ok {
			numbers[i], _ = strconv.ParseFloat(n.Plain(mark), 64)
		}
	}
	return numbers
}

// misfit says why the column cannot be the target, or nothing if it can.
func (c *column) misfit(target *ontology.Column) string {
	isDated := target.Kind == ontology.Date || target.Kind == ontology.DateTime
	if !isDated && c.Type.IsTemporal() || c.Type.Kind == value.Time || c.Type.Kind == value.JSON || c.Type.Kind == value.Binary {
		return "its type is " + c.Type.String()
	}
	if len(c.present) == 0 {
		return ""
	}
	switch target.Kind {
	case ontology.Date, ontology.DateTime:
		return unless(c.mostly(isDate), "its values are not dates")
	case ontology.Currency:
		return unless(c.mostly(isCurrency), "its values are not ISO currency codes")
	case ontology.Integer:
		return unless(c.mostly(isWhole), "its values are not whole numbers")
	case ontology.Money, ontology.Price, ontology.Quantity, ontology.Rate:
		if target.Name == "DISCOUNT" && slices.Max(c.numbers()) > 1 {
			return "it has values above 1, so it is a percentage or an amount, not a fraction"
		}
		return unless(c.mostly(isNumber), "its values are not numbers")
	case ontology.ID:
		return unless(!c.Type.IsNumber() || !slices.ContainsFunc(c.present, isFraction), "its values have fractions, unlike codes")
	default:
		isName := strings.HasSuffix(target.Name, "NAME") || target.Kind == ontology.Note
		return unless(!isName || !c.Type.IsNumber(), "its values are numbers")
	}
}

func unless(fits bool, fault string) string {
	if fits {
		return ""
	}
	return fault
}
