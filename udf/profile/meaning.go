package profile

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"bourse/plan/value"
	"bourse/storage/tabular/spelling"
)

// Meaning is what a column stands for.
type Meaning string

// The meanings. A column that has no value is Unknown.
const (
	Time       Meaning = "time"
	Category   Meaning = "category"
	Identifier Meaning = "identifier"
	Place      Meaning = "place"
	Amount     Meaning = "amount"
	Text       Meaning = "text"
	Unknown    Meaning = "unknown"
)

// Words that the names of columns have.
const (
	timeWords       = "ts time timestamp date day dt at epoch year yr month period"
	latitudeWords   = "lat latitude"
	longitudeWords  = "lon lng long longitude"
	placeWords      = "country nation city town region province county district territory continent address street zip zipcode postal postcode geohash location pays ville"
	identifierWords = "id key uuid guid no num number nr seq sequence ref reference isin cusip sedol iban lei"
	amountWords     = "amount amt price px size qty quantity volume vol total sum value cost fee balance debit credit rate count shares units discount open high low close bid ask weight salary revenue pnl age"
	categoryWords   = "ticker symbol sym sector industry exchange currency ccy category class group code flag level rating " + eventWords
	eventWords      = "event type kind action status state side op operation"
	proseWords      = "note notes comment comments description memo text body message remarks headline"

	// fewValues is the most that a column of integers has if it is a category.
	fewValues = 20
	// inspected is how many distinct texts are looked at.
	inspected = 500
)

var (
	nameWord = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\pL+`)
	// countries has the English names and ISO 3166 codes.
	countries = sync.OnceValue(func() map[string]bool {
		names := map[string]bool{"UK": true}
		for _, region := range display.Values.Regions() {
			if region.IsCountry() && region == region.Canonicalize() && region != language.MustParseRegion("ZZ") {
				names[region.String()], names[region.ISO3()], names[display.English.Regions().Name(region)] = true, true, true
			}
		}
		return names
	})
)

func (c *Column) words() []string { return nameWord.FindAllString(c.Name, -1) }

func isAmong(word, list string) bool {
	return slices.Contains(strings.Fields(list), strings.ToLower(word))
}

func (c *Column) named(list string) bool {
	return slices.ContainsFunc(c.words(), func(word string) bool { return isAmong(word, list) })
}

func (c *Column) endsIn(list string) bool {
	words := c.words()
	return len(words) > 0 && isAmong(words[len(words)-1], list)
}

func (c *Column) within(least, most float64) bool {
	return c.Type.IsNumber() && c.Number(c.Min) >= least && c.Number(c.Max) <= most
}

// IsLatitude reports whether the column holds degrees north.
func (c *Column) IsLatitude() bool {
	return c.named(latitudeWords) && !c.named(amountWords) && c.within(-90, 90)
}

// IsLongitude reports whether the column holds degrees east.
func (c *Column) IsLongitude() bool {
	return c.named(longitudeWords) && !c.named(amountWords) && c.within(-180, 360)
}

// IsGeohash reports whether the column holds geohashes.
func (c *Column) IsGeohash() bool { return c.Type.Kind == value.Text && c.named("geohash") }

// IsEventType reports whether the column tells kinds of event apart.
func (c *Column) IsEventType() bool { return c.Meaning == Category && c.named(eventWords) }

func meaningOf(c *Column) Meaning {
	switch {
	case c.Present == 0:
		return Unknown
	case c.Type.IsTemporal() || c.Type.Kind == value.Year:
		return Time
	case c.Type.Kind == value.JSON:
		return Text
	case c.IsLatitude() || c.IsLongitude():
		return Place
	case c.Type.IsNumber():
		return meaningOfNumbers(c)
	default:
		return meaningOfTexts(c)
	}
}

func meaningOfNumbers(c *Column) Meaning {
	whole := !c.Type.IsFloat() && c.Type.Scale == 0
	isMoment := c.within(1900, 2200) || c.within(190001, 220012) || c.within(19000101, 22001231) || c.within(1e8, 5e18)
	switch {
	case c.endsIn(timeWords) && isMoment, c.endsIn("ms us ns millis") && c.named(timeWords) && isMoment:
		return Time
	case whole && c.endsIn(identifierWords):
		return Identifier
	case !whole || c.named(amountWords):
		return Amount
	case c.named("zip zipcode postal postcode"):
		return Place
	case c.named(categoryWords), c.Distinct <= fewValues && 2*c.Distinct <= c.Present:
		return Category
	case c.named("account acct customer client user"), c.NearlyUnique() && c.Number(c.Max)-c.Number(c.Min) < 20*float64(c.Distinct) && c.Number(c.Min) >= 0:
		return Identifier
	default:
		return Amount
	}
}

func meaningOfTexts(c *Column) Meaning {
	repeats := 2*c.Distinct <= c.Present
	switch {
	case c.mostly(isDate):
		return Time
	case c.named(placeWords) && !c.named("ip email mail mac"), c.endsIn("state") && c.mostly(isStateCode):
		return Place
	case c.endsIn(identifierWords):
		return Identifier
	case c.named(proseWords) || c.mostly(isProse):
		return Text
	case c.named(categoryWords) && (!c.named("code") || repeats):
		return Category
	case c.Distinct >= 3 && c.mostly(func(text string) bool { return countries()[text] }):
		return Place
	case c.mostly(isAmount):
		return Amount
	case repeats && c.Distinct <= 10_000, c.Type.Kind == value.Enum, c.Type.Kind == value.Set, c.Distinct <= fewValues && !c.NearlyUnique():
		return Category
	case c.mostly(func(text string) bool { return !strings.Contains(text, " ") }) && !c.named("name"):
		return Identifier
	default:
		return Text
	}
}

// mostly reports whether nine in ten of the distinct texts pass a test.
func (c *Column) mostly(test func(string) bool) bool {
	var seen, passed int
	for i := 0; i < len(c.Frequencies); i += len(c.Frequencies)/inspected + 1 {
		if text := strings.TrimSpace(c.Frequencies[i].Value.Text); text != "" {
			if seen++; test(text) {
				passed++
			}
		}
	}
	return seen > 0 && 10*passed >= 9*seen
}

func isDate(text string) bool {
	_, date := spelling.ScanDate(text)
	_, clock := spelling.ScanClock(text)
	return date || clock
}

func isAmount(text string) bool {
	number, ok := spelling.ScanNumber(text)
	return ok && !number.Code && (number.Marked || number.Unit != "")
}

func isStateCode(text string) bool { return len(text) == 2 && text == strings.ToUpper(text) }

// isProse also knows scripts that put no spaces between words, whose characters take three bytes.
func isProse(text string) bool {
	characters := utf8.RuneCountInString(text)
	return strings.Count(text, " ") >= 4 || characters > 80 || characters >= 12 && len(text) > 2*characters
}
