package udf

import (
	"context"
	"slices"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/risk"
)

// valuationExample starts an Example with prices and positions.
const valuationExample = WithPrices + `, positions (account, ticker, quantity, cost) AS (VALUES ROW('fund', 'A', 100, 9.5), ROW('fund', 'B', -10, 53.0))
`

var positionSignature = valuationSignature("position_pnl")

func positionFields(account, ticker, quantity, price, money value.Type) []storage.Field {
	return slices.Concat([]storage.Field{
		{Name: "account", Type: account}, {Name: "ticker", Type: ticker}, {Name: "quantity", Type: value.DecimalType(value.MaxPrecision, quantity.Scale)},
		{Name: "average_cost", Type: value.DecimalType(value.MaxPrecision, max(money.Scale, valuationRatio.Scale))}, {Name: "price", Type: price},
	}, storage.FieldsTyped(money, "cost_basis", "market_value", "realized_pnl", "unrealized_pnl", "pnl"), storage.FieldsTyped(valuationRatio, "weight"))
}

func init() {
	money := value.DecimalType(value.MaxPrecision, 2)
	Register(&Function{
		Signature: &positionSignature, Synonyms: []string{"pnl", "profit_and_loss"}, Page: "risk.md", Bind: bindPositionPnL,
		Results: positionFields(value.LongText, value.LongText, value.BigInt, money, money),
		Returns: "One row for each account and ticker. Money has the decimals of a quantity times a price.",
		Summary: "Values positions or trades at the latest prices, exactly, with realized and unrealized profit and each one's weight in its account.",
		Example: valuationExample + "SELECT * FROM position_pnl(TABLE positions, TABLE prices)",
	})
}

func bindPositionPnL(_ context.Context, call Call) (*Bound, error) {
	v, err := matchValuation(&positionSignature, call, true)
	if err != nil {
		return nil, err
	}
	typeOf := func(column string) value.Type { return riskField(v.positions, column).Type }
	fields := positionFields(typeOf("account"), typeOf("ticker"), typeOf("quantity"), riskField(v.marks(), "price").Type, v.money)
	return v.bind(fields, func(account *heldAccount, holdings []valuedHolding, c *risk.Concentration) (rows [][]value.Value, err error) {
		for _, h := range holdings {
			row, err := valuationRow(fields, []value.Value{account.name.Value, h.ticker.Value},
				&h.Quantity, h.averageCost, h.price, h.cost, h.marketValue, h.realized, h.unrealized, h.profit, c.Weight(h.marketValue))
			if err != nil {
				return nil, err
			}
			rows = append(rows, row)
		}
		return rows, nil
	}), nil
}
