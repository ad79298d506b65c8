package udf

import (
	"context"
	"errors"
	"math/big"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/index"
)

var actionKind = Parameter{Name: "kind", Choices: []string{string(index.Split), string(index.Dividend)}}

// indexDefinition is an index, with the names of its tickers.
type indexDefinition struct {
	index.Definition
	collation collation.Name
	// numbers has the tickers that are ever members, by collation key, and names has them by number.
	numbers  map[string]int
	names    []string
	timeType value.Type
}

// define reads the members, and then any actions.
func (c *indexCall) define(ctx context.Context, inputs []storage.Source) (*indexDefinition, error) {
	if err := c.arguments.Ready(); err != nil {
		return nil, err
	}
	written := c.arguments.Constant("base")
	base, _ := value.Convert(written.Value, written.Type, inexactAs)
	d := &indexDefinition{
		Definition: index.Definition{
			Method: c.method(), Base: fraction(base.Decimal, inexactAs.Scale),
			PriceScale: c.ticks.Input.Columns[c.ticks.Position("price")].Type.Scale,
		},
		collation: strictestCollation("ticker", c.actions, c.members, c.ticks), numbers: map[string]int{}, timeType: value.DateTimeType(c.fields[0].Type.Scale),
	}
	err := eachRow(ctx, c.members.Name, inputs[0], func(batch arrow.RecordBatch, row int) error {
		return d.addMember(func(column string) value.Typed { return c.members.Cell(batch, row, column) })
	})
	if err == nil && c.actions != nil {
		err = eachRow(ctx, c.actions.Name, inputs[1], func(batch arrow.RecordBatch, row int) error {
			return d.addAction(func(column string) value.Typed { return c.actions.Cell(batch, row, column) })
		})
	}
	return d, indexSignature.explain(err)
}

func (d *indexDefinition) key(ticker string) string {
	return string(d.collation.AppendKey(nil, ticker))
}

// number returns index.NoTicker for a ticker that is never a member.
func (d *indexDefinition) number(ticker string) int { return d.numberOfKey(d.key(ticker)) }

func (d *indexDefinition) numberOfKey(key string) int {
	if number, ok := d.numbers[key]; ok {
		return number
	}
	return index.NoTicker
}

// cells reads one row by column name.
type cells func(column string) value.Typed

func (row cells) require(columns ...string) error {
	for _, column := range columns {
		if row(column).Value.Null {
			return badArgument("%s must not be NULL", column)
		}
	}
	return nil
}

// amount reads a number that is not negative.
func (row cells) amount(column string) (*big.Rat, error) {
	cell := row(column)
	if cell.Value.Null || cell.Value.Decimal.Sign() < 0 {
		return nil, badArgument("%s must be a number from 0 up, not %s", column, quote(cell))
	}
	return fraction(cell.Value.Decimal, cell.Type.Scale), nil
}

func (row cells) timeOr(column string, open int64) int64 {
	if cell := row(column).Value; !cell.Null {
		return cell.Int
	}
	return open
}

func fraction(unscaled decimal128.Num, scale int) *big.Rat {
	return new(big.Rat).SetFrac(unscaled.BigInt(), decimal128.GetScaleMultiplier(scale).BigInt())
}

func (d *indexDefinition) addMember(row cells) (err error) {
	if err := row.require("ticker"); err != nil {
		return err
	}
	name := row("ticker").Value.Text
	m := index.Membership{
		Ticker: d.number(name), From: row.timeOr("valid_from", index.Always), To: row.timeOr("valid_to", index.Forever),
	}
	if d.Method.UsesShares() || !row("shares").Value.Null {
		if m.Shares, err = row.amount("shares"); err != nil {
			return err
		}
	}
	if m.Ticker == index.NoTicker {
		m.Ticker, d.numbers[d.key(name)] = d.Tickers, d.Tickers
		d.names = append(d.names, strings.Clone(name))
		d.Tickers++
	}
	d.Memberships = append(d.Memberships, m)
	return nil
}

func (d *indexDefinition) addAction(row cells) error {
	if err := row.require("ticker", "ex_ts", "kind"); err != nil {
		return err
	}
	kind, err := actionKind.accept(row("kind"))
	if err != nil {
		return err
	}
	action := index.Action{Ticker: d.number(row("ticker").Value.Text), Time: row("ex_ts").Value.Int, Kind: index.Dividend}
	if action.Value, err = row.amount("value"); err != nil {
		return err
	}
	if kind.Text == string(index.Split) {
		if action.Kind = index.Split; action.Value.Sign() == 0 {
			return badArgument("the value of a split must be above 0")
		}
	}
	if action.Ticker != index.NoTicker {
		d.Actions = append(d.Actions, action)
	}
	return nil
}

// explain puts the ticker's name and the time into an error of the calculator.
func (d *indexDefinition) explain(err error) error {
	problem, ok := errors.AsType[*index.Error](err)
	if !ok {
		return err
	}
	subject, when := "the index", ""
	if problem.Ticker != index.NoTicker {
		subject = "ticker " + quote(value.Typed{Value: value.OfText(d.names[problem.Ticker]), Type: value.LongText})
	}
	if problem.Time != index.Always {
		when = "at " + value.Format(value.OfInt(problem.Time), d.timeType) + ", "
	}
	return indexSignature.Errorf("%s%s %s", when, subject, problem.Problem)
}
