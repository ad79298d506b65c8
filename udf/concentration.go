package udf

import (
	"context"
	"math/big"
	"slices"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/risk"
)

var concentrationSignature = valuationSignature("concentration")

func concentrationFields(account, ticker, money value.Type) []storage.Field {
	return slices.Concat([]storage.Field{{Name: "account", Type: account}, {Name: "positions", Type: value.BigInt}, {Name: "largest_ticker", Type: ticker}},
		storage.FieldsTyped(valuationRatio, "largest_weight", "hhi"), storage.FieldsTyped(money, "market_value", "gross_exposure", "pnl"))
}

func init() {
	Register(&Function{
		Signature: &concentrationSignature, Page: "risk.md", Bind: bindConcentration,
		Results: concentrationFields(value.LongText, value.LongText, value.DecimalType(value.MaxPrecision, 2)), Returns: "One row for each account.",
		Summary: "Gives each account's largest position, Herfindahl index, exposure and profit.",
		Example: valuationExample + "SELECT * FROM concentration(TABLE positions, TABLE prices)",
	})
}

func bindConcentration(_ context.Context, call Call) (*Bound, error) {
	v, err := matchValuation(&concentrationSignature, call, false)
	if err != nil {
		return nil, err
	}
	fields := concentrationFields(riskField(v.positions, "account").Type, riskField(v.positions, "ticker").Type, v.money)
	return v.bind(fields, func(account *heldAccount, holdings []valuedHolding, c *risk.Concentration) ([][]value.Value, error) {
		var open int64
		var profit *big.Rat
		if holdings[0].profit != nil {
			profit = new(big.Rat)
		}
		for _, h := range holdings {
			if h.Quantity.Sign() != 0 {
				open++
			}
			if profit != nil {
				profit.Add(profit, h.profit)
			}
		}
		largest, ticker := holdings[c.Largest], value.NullValue
		if c.Gross.Sign() > 0 {
			ticker = largest.ticker.Value
		}
		row, err := valuationRow(fields, []value.Value{account.name.Value, value.OfInt(open), ticker},
			c.Weight(largest.marketValue), c.Herfindahl(), &c.Net, &c.Gross, profit)
		return [][]value.Value{row}, err
	}), nil
}
