package udf

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/udf/risk"
)

type positionTrade struct {
	time                 int64
	seq                  value.Value
	quantity, price, fee *big.Rat
}

// valuedHolding is a holding at its market price. Amounts are rounded to the valuation's money, so that they add up.
type valuedHolding struct {
	*accountHolding
	price, marketValue, averageCost *big.Rat
	// These are nil if the positions have no cost.
	cost, realized, unrealized, profit *big.Rat
}

// bind makes a function from what gives the rows of one account.
func (v *valuation) bind(fields []storage.Field, describe func(*heldAccount, []valuedHolding, *risk.Concentration) ([][]value.Value, error)) *Bound {
	inputs := []Input{v.positions.Input}
	if v.prices != nil {
		inputs = append(inputs, v.prices.Input)
	}
	return riskComputed(v.arguments, fields, inputs, func(ctx context.Context, sources []storage.Source) ([][]value.Value, error) {
		key, latest := riskKeys("ticker", v.positions, v.marks()), map[string]*big.Rat{}
		accounts, err := readAccounts(ctx, v.positions, sources[0], key, v.readTrade)
		if err == nil && v.prices != nil {
			err = v.readPrices(ctx, sources[1], func(ticker, price value.Typed) { latest[key(ticker)] = riskRational(price) })
		}
		if err != nil {
			return nil, err
		}
		rows := make([][][]value.Value, len(accounts))
		err = riskEach(ctx, len(accounts), "accounts", func(i int) error {
			var holdings []valuedHolding
			var worths []*big.Rat
			for _, h := range accounts[i].holdings {
				if len(h.trades) == 0 {
					continue
				}
				valued, err := v.value(ctx, h, cmp.Or(h.mark, latest[key(h.ticker)]))
				if err != nil {
					return err
				}
				holdings, worths = append(holdings, valued), append(worths, valued.marketValue)
			}
			var err error
			if len(holdings) > 0 {
				rows[i], err = describe(accounts[i], holdings, risk.Concentrate(worths))
			}
			return err
		})
		return slices.Concat(rows...), err
	})
}

// readPrices gives each ticker's latest price to take.
func (v *valuation) readPrices(ctx context.Context, source storage.Source, take func(ticker, price value.Typed)) error {
	ticker, price := value.Typed{Value: value.NullValue}, value.Typed{Value: value.NullValue}
	err := v.prices.each(ctx, source, func(r *riskRow) error {
		if r.first {
			take(ticker, price)
			ticker, price.Value = riskKept(r.ticker), value.NullValue
		}
		if r.time <= v.asOf && !math.IsNaN(r.number) {
			price = v.prices.Cell(r.batch, r.row, "price")
		}
		return nil
	})
	take(ticker, price)
	return err
}

func (v *valuation) readTrade(h *accountHolding, batch arrow.RecordBatch, row int) (err error) {
	cell := func(column string) value.Typed { return v.positions.Cell(batch, row, column) }
	for _, column := range []string{"ts", "cost"} {
		if v.positions.Position(column) != absent && cell(column).Value.Null {
			return badArgument("%s must not be NULL", column)
		}
	}
	t := positionTrade{time: riskMicros(cell("ts")), seq: riskKept(cell("seq")).Value, price: riskRational(cell("cost")), fee: riskRational(cell("fee"))}
	if t.quantity, err = v.sides.signedQuantity(batch, row, "quantity"); err != nil || t.time > v.asOf && !cell("ts").Value.Null {
		return err
	}
	h.trades = append(h.trades, t)
	mark := riskRational(cell("price"))
	if v.valued {
		mark = big.NewRat(1, 1)
	}
	if mark != nil && h.mark != nil && mark.Cmp(h.mark) != 0 {
		return badArgument("ticker %s has two market prices in one account: pass the prices as a second table", quote(h.ticker))
	}
	h.mark = cmp.Or(mark, h.mark)
	return nil
}

func (v *valuation) value(ctx context.Context, h *accountHolding, price *big.Rat) (valuedHolding, error) {
	zero, seqType := new(big.Rat), riskField(v.positions, "seq").Type
	slices.SortFunc(h.trades, func(a, b positionTrade) int {
		if order := cmp.Or(cmp.Compare(a.time, b.time), value.Compare(a.seq, b.seq, seqType)); order != 0 {
			return order
		}
		return cmp.Or(b.quantity.Cmp(a.quantity), cmp.Or(a.price, zero).Cmp(cmp.Or(b.price, zero)))
	})
	h.FIFO = v.arguments.Text("method") == "fifo"
	for _, t := range h.trades {
		if ctx.Err() != nil {
			return valuedHolding{}, context.Cause(ctx)
		}
		h.Trade(t.quantity, cmp.Or(t.price, zero), cmp.Or(t.fee, zero))
	}
	if price == nil && h.Quantity.Sign() != 0 {
		return valuedHolding{}, h.unpriced()
	}
	worth := new(big.Rat).Mul(&h.Quantity, cmp.Or(price, zero))
	valued := valuedHolding{accountHolding: h, price: price, marketValue: v.rounded(worth)}
	if v.positions.Position("cost") != absent {
		valued.averageCost, valued.cost, valued.profit = risk.Ratio(h.Cost(), &h.Quantity), v.rounded(h.Cost()), v.rounded(h.Profit(worth))
		valued.unrealized = new(big.Rat).Sub(valued.marketValue, valued.cost)
		valued.realized = new(big.Rat).Sub(valued.profit, valued.unrealized)
	}
	return valued, nil
}

func (v *valuation) rounded(amount *big.Rat) *big.Rat {
	unit := decimal128.GetScaleMultiplier(v.money.Scale).BigInt()
	return new(big.Rat).SetFrac(risk.Round(amount, unit), unit)
}

// valuationRow returns the first values followed by the numbers, in the types of fields. A nil number is NULL.
func valuationRow(fields []storage.Field, first []value.Value, numbers ...*big.Rat) ([]value.Value, error) {
	row := first
	for _, number := range numbers {
		if number == nil {
			row = append(row, value.NullValue)
			continue
		}
		field := fields[len(row)]
		digits := risk.Round(number, decimal128.GetScaleMultiplier(field.Type.Scale).BigInt())
		if digits.CmpAbs(decimal128.GetMaxValue(value.MaxPrecision).BigInt()) > 0 {
			return nil, sqlerr.New(sqlerr.OutOfRange, "%s does not fit in %s", field.Name, field.Type)
		}
		row = append(row, value.OfDecimal(decimal128.FromBigInt(digits)))
	}
	return row, nil
}
