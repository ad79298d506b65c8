// Package ledger draws up financial statements from a general ledger's daily totals and a chart of accounts. It knows
// no SQL. Every amount is exact, and is a debit if it is positive until a statement presents it.
package ledger

import (
	"embed"
	"encoding/csv"
	"slices"
	"strings"
	"unicode"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
	"golang.org/x/text/unicode/norm"
)

// Scale is the digits after the point of an Amount.
const Scale = 4

// Amount is money, unscaled.
type Amount = decimal128.Num

// Category is what kind of account an account is.
type Category string

// The categories. Statistical accounts are in no statement but the trial balance.
const (
	Asset        Category = "asset"
	Liability    Category = "liability"
	Equity       Category = "equity"
	Revenue      Category = "revenue"
	Expense      Category = "expense"
	OCI          Category = "oci"
	Statistical  Category = "statistical"
	Unclassified Category = "unclassified"
)

func (c Category) isProfit() bool { return c == Revenue || c == Expense }

func (c Category) isIncome() bool { return c.isProfit() || c == OCI }

// suits lets a discount be an expense on the line of revenue.
func (c Category) suits(other Category) bool { return c == other || c.isProfit() && other.isProfit() }

var categoryNames = map[Category][]string{
	Asset:       {"asset", "actif"},
	Liability:   {"liability", "liabilities", "passif", "dette"},
	Equity:      {"equity", "capitaux propres"},
	Revenue:     {"revenue", "income", "produit"},
	Expense:     {"expense", "expenditure", "cost", "charge"},
	Statistical: {"statistical", "balances", "flow", "memo", "off balance", "off balance sheet"},
}

func categoryNamed(text string) Category {
	name := plain(text)
	for category, names := range categoryNames {
		if slices.ContainsFunc(names, func(n string) bool { return plain(n) == name }) {
			return category
		}
	}
	return ""
}

// Item is a line of the balance sheet or of the income statement.
type Item struct {
	Key, Label, Section string
	category            Category
	// flow is the line of the cash flow statement that shows the item's movements.
	flow  string
	order int
}

//go:embed items.csv charts
var files embed.FS

// records returns the rows of a shipped file, without its header.
func records(path string) [][]string {
	file, err := files.Open(path)
	if err != nil {
		panic(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil {
		panic(err)
	}
	return rows[1:]
}

var items, itemsByName = readItems()

func readItems() (byKey map[string]Item, byName map[string][]Item) {
	byKey, byName = map[string]Item{}, map[string][]Item{}
	for order, r := range records("items.csv") {
		item := Item{Key: r[0], category: Category(r[1]), Section: r[2], flow: r[3], Label: r[4], order: order}
		byKey[item.Key] = item
		for _, name := range append(strings.Split(r[5], "|"), item.Key, item.Label) {
			if name != "" {
				byName[plain(name)] = append(byName[plain(name)], item)
			}
		}
	}
	return byKey, byName
}

// itemNamed finds an item by its key, its label or a synonym. An empty category suits any.
func itemNamed(text string, category Category) (Item, bool) {
	for _, item := range itemsByName[plain(text)] {
		if category == "" || category.suits(item.category) {
			return item, true
		}
	}
	return Item{}, false
}

// words cuts a text into words in lower case, without accents.
func words(text string) []string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	return strings.FieldsFunc(bare, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// plain is the form in which names are compared: spacing, plurals and "and" do not count.
func plain(text string) string {
	var joined strings.Builder
	for _, word := range words(text) {
		if word != "and" {
			joined.WriteString(strings.TrimSuffix(word, "s"))
		}
	}
	return joined.String()
}
