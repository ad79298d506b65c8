package udf

import (
	"context"
	"maps"
	"math/big"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/storage"
)

var varWorth = riskExact("market_value", "exposure", "notional", "value", "amount", "weight").IfPresent()

// varByAccount makes the account what tells the series apart, in a table of accounts' outcomes that has no tickers.
func varByAccount(a Arguments) (bool, error) {
	_, fields := a.Table("prices")
	hasTicker := a.Has("ticker") || riskHasColumn(fields, riskTicker)
	switch {
	case a.Given("positions"):
		return false, nil
	case a.Has("quantity") || a.Has("side") || a.Has("account") && hasTicker:
		return false, varSignature.Errorf("positions is missing; without it each ticker stands alone, and account, quantity and side have no use")
	case hasTicker:
		return false, nil
	}
	account, err := a.MatchTable("prices", riskAccount)
	if err != nil || account.Position("account") == absent {
		return false, err
	}
	a.choose("ticker", fields[account.Input.Columns[0].Field].Name)
	return true, nil
}

func (c *varCall) matchPositions() (err error) {
	_, fields := c.Table("positions")
	size := positionQuantity
	if !c.Has("quantity") && riskHasColumn(fields, varWorth) && (!riskHasColumn(fields, size) || c.history.holds != "price") {
		size = varWorth
	}
	arguments := riskColumnsIn(c.Arguments, "positions", "ticker")
	if c.positions, c.sides, err = matchPositions(arguments, riskAccount, riskTicker, size, positionSide, positionCurrency); err != nil {
		return err
	}
	switch {
	case c.history.holds == "pnl" || c.history.Position("ticker") == absent:
		return varSignature.Errorf("with positions, prices needs a column ticker, and one of prices or returns")
	case c.history.holds != "price" && size.Name == "quantity":
		return varSignature.Errorf("returns cannot value a quantity: give prices, or give positions a column market_value or weight")
	}
	return nil
}

// accounts nets each account's positions, exactly, and values quantities at their latest prices.
func (c *varCall) accounts(ctx context.Context, source storage.Source, all []*riskSeries) (books []*varBook, err error) {
	key, numbers := riskKeys("ticker", c.history.Table, c.positions), map[string]int{}
	for i, s := range all {
		if len(s.Values) > 0 {
			numbers[key(s.ticker)] = i
		}
	}
	size := "quantity"
	if c.positions.Position(size) == absent {
		size = varWorth.Name
	}
	accounts, err := readAccounts(ctx, c.positions, source, key, func(h *accountHolding, batch arrow.RecordBatch, row int) error {
		quantity, err := c.sides.signedQuantity(batch, row, size)
		if err == nil {
			h.Quantity.Add(&h.Quantity, quantity)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, account := range accounts {
		held := map[int]*big.Rat{}
		for _, h := range account.holdings {
			if number, priced := numbers[key(h.ticker)]; h.Quantity.Sign() != 0 && priced {
				held[number] = &h.Quantity
			} else if h.Quantity.Sign() != 0 {
				return nil, h.unpriced()
			}
		}
		book := &varBook{owner: account.name}
		for _, number := range slices.Sorted(maps.Keys(held)) {
			exposure, _ := held[number].Float64()
			if values := all[number].Values; size == "quantity" {
				exposure *= values[len(values)-1]
			}
			book.series, book.exposures = append(book.series, all[number].Series), append(book.exposures, exposure*c.Number("amount"))
		}
		books = append(books, book)
	}
	return books, nil
}
