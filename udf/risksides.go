package udf

import (
	"math/big"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

var (
	positionSide          = KeyColumn("side", "buy_sell", "direction", "action", "trade_side", "order_side", "bs", "long_short", "买卖方向").IfPresent()
	positionSideParameter = Parameter{Name: "side", Kind: ColumnParameter, Summary: "the column that says 'buy' or 'sell', or 'long' or 'short'"}
	positionSigns         = map[string]int{
		"buy": 1, "b": 1, "bought": 1, "long": 1, "cover": 1, "1": 1, "买入": 1,
		"sell": -1, "s": -1, "sold": -1, "short": -1, "-1": -1, "卖出": -1,
	}
)

// positionSides gives positions their signs. If they have no side, its input ends with their other columns of text,
// named by suspects, so that a sale is never taken for a purchase.
type positionSides struct {
	table    *Table
	suspects []string
}

func matchPositions(a Arguments, columns ...Column) (*Table, positionSides, error) {
	table, err := a.MatchTable("positions", columns...)
	sides := positionSides{table: table}
	if err != nil || table.Position("side") != absent {
		return table, sides, err
	}
	_, fields := a.Table(table.Name)
	for _, i := range unreadTexts(a, table) {
		sides.suspects = append(sides.suspects, fields[i].Name)
		table.Input.Columns = append(table.Input.Columns, InputColumn{Field: i, Type: fields[i].Type})
	}
	return table, sides, nil
}

func positionSign(word string) int { return positionSigns[strings.ToLower(strings.TrimSpace(word))] }

// signedQuantity is negative for a sale or a short position.
func (s positionSides) signedQuantity(batch arrow.RecordBatch, row int, column string) (*big.Rat, error) {
	quantity := riskRational(s.table.Cell(batch, row, column))
	if quantity == nil {
		return nil, badArgument("%s must not be NULL", column)
	}
	for i, name := range s.suspects {
		// A letter or a number alone may be anything.
		word := storage.ValueAt(batch.Column(len(s.table.fields)+i), row).Text
		if len(word) > len("-1") && positionSign(word) < 0 && quantity.Sign() > 0 {
			return nil, badArgument("column %s says '%s' beside a positive %s: write side => '%[1]s', or leave that column out", name, word, column)
		}
	}
	if s.table.Position("side") == absent {
		return quantity, nil
	}
	side := s.table.Cell(batch, row, "side")
	switch sign := positionSign(value.Format(side.Value, side.Type)); {
	case side.Value.Null || sign == 0:
		return nil, badArgument("side must be 'buy', 'sell', 'long' or 'short', not %s", quote(side))
	case sign > 0 && quantity.Sign() < 0:
		return nil, badArgument("%s must not be negative where side is %s", column, quote(side))
	case sign < 0:
		return quantity.Neg(quantity.Abs(quantity)), nil
	default:
		return quantity, nil
	}
}
