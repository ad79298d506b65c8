package udf

import (
	"context"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/risk"
)

// positionMaxRows bounds the positions or trades that are held in memory.
const positionMaxRows = 5_000_000

var (
	positionQuantity = riskExact("quantity", "qty", "shares", "position", "units", "size")
	positionCurrency = KeyColumn("currency", "ccy").IfPresent()
)

// riskExact declares a column of numbers that never pass through a float.
func riskExact(name string, synonyms ...string) Column {
	return Column{Name: name, Synonyms: synonyms, Holds: "numbers", ReadAs: readAsExact}
}

// riskRational returns a DECIMAL, or nil for NULL.
func riskRational(v value.Typed) *big.Rat {
	if v.Value.Null {
		return nil
	}
	return new(big.Rat).SetFrac(v.Value.Decimal.BigInt(), decimal128.GetScaleMultiplier(v.Type.Scale).BigInt())
}

// heldAccount is an account and its holdings, in order of ticker.
type heldAccount struct {
	name     value.Typed
	holdings []*accountHolding

	byTicker map[string]*accountHolding
	currency value.Typed
}

// accountHolding is one account's dealings in one ticker.
type accountHolding struct {
	risk.Position
	ticker value.Typed
	trades []positionTrade
	// mark is the price that the table of positions itself gives, or nil.
	mark *big.Rat
}

func (h *accountHolding) unpriced() error {
	return badArgument("ticker %s is held, but has no price", quote(h.ticker))
}

// readAccounts gives each row of a table of positions to its holding, and returns the accounts in order.
func readAccounts(ctx context.Context, table *Table, source storage.Source, tickerKey func(value.Typed) string,
	take func(*accountHolding, arrow.RecordBatch, int) error,
) (accounts []*heldAccount, err error) {
	if source.Rows > positionMaxRows {
		return nil, badArgument("%s has %d rows, and the most is %d", table.Name, source.Rows, positionMaxRows)
	}
	accountKey, currencyKey, byName := riskKeys("account", table), riskKeys("currency", table), map[string]*heldAccount{}
	err = eachRow(ctx, table.Name, source, func(batch arrow.RecordBatch, row int) error {
		name, ticker, currency := table.Cell(batch, row, "account"), table.Cell(batch, row, "ticker"), table.Cell(batch, row, "currency")
		if ticker.Value.Null {
			return badArgument("ticker must not be NULL")
		}
		account := byName[accountKey(name)]
		if account == nil {
			account = &heldAccount{name: riskKept(name), currency: riskKept(currency), byTicker: map[string]*accountHolding{}}
			byName[accountKey(name)] = account
		}
		if currencyKey(currency) != currencyKey(account.currency) {
			return badArgument("one account has amounts in %s and in %s: convert them to one currency first", quote(account.currency), quote(currency))
		}
		holding := account.byTicker[tickerKey(ticker)]
		if holding == nil {
			holding = &accountHolding{ticker: riskKept(ticker)}
			account.byTicker[tickerKey(ticker)] = holding
		}
		leastSpelling(&account.name, name)
		leastSpelling(&holding.ticker, ticker)
		return take(holding, batch, row)
	})
	for _, account := range byName {
		account.holdings = slices.SortedFunc(maps.Values(account.byTicker), func(a, b *accountHolding) int { return compareSpellings(a.ticker, b.ticker) })
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *heldAccount) int { return compareSpellings(a.name, b.name) }), err
}

// leastSpelling keeps a name's spelling from depending on the order of rows.
func leastSpelling(kept *value.Typed, other value.Typed) {
	if other.Value.Text < kept.Value.Text {
		*kept = riskKept(other)
	}
}

func compareSpellings(a, b value.Typed) int {
	if order := value.Compare(a.Value, b.Value, a.Type); order != 0 {
		return order
	}
	return strings.Compare(a.Value.Text, b.Value.Text)
}
