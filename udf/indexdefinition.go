package udf

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/udf/index"
)

var actionKind = Parameter{Name: "kind", Choices: []string{string(index.Split), string(index.Dividend)}}

const (
	maxIndices = 10_000
	// maxIndexEvents bounds the memberships and actions of several indices together, as each has its own copy.
	maxIndexEvents = 5_000_000
)

// indexDefinition is all the indices of a call.
type indexDefinition struct {
	// indices are in order of key.
	indices   []*namedIndex
	collation collation.Name
	// seats has the tickers that are ever members, by collation key.
	seats  map[string][]seat
	events int
}

// namedIndex is one index under one method.
type namedIndex struct {
	index.Definition
	// key is empty in a call that has only one. It is part of the stored format.
	key string
	// name is the least of its spellings, or NULL.
	name value.Typed
	// tickers are their names, by number.
	tickers []string
}

// seat is a ticker's number in one index.
type seat struct {
	index  *namedIndex
	number int
}

// define reads the members, and then any actions.
func (c *indexCall) define(ctx context.Context, inputs []storage.Source) (*indexDefinition, error) {
	if err := c.arguments.Ready(); err != nil {
		return nil, err
	}
	d := &indexDefinition{collation: strictestCollation("ticker", c.actions, c.members, c.ticks), seats: map[string][]seat{}}
	r := &memberReader{indexCall: c, definition: d, nameKey: riskKeys("index_name", c.members), byKey: map[string]*namedIndex{}, numbers: map[memberKey]int{}}
	err := eachRow(ctx, c.members.Name, inputs[0], func(batch arrow.RecordBatch, row int) error {
		return r.add(func(column string) value.Typed { return c.members.Cell(batch, row, column) })
	})
	slices.SortFunc(d.indices, func(a, b *namedIndex) int { return strings.Compare(a.key, b.key) })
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

func (d *indexDefinition) countEvent() error {
	if d.events++; d.events > maxIndexEvents && len(d.indices) > 1 {
		return badArgument("the indices have more than %d memberships and actions together, which is the most", maxIndexEvents)
	}
	return nil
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

func (d *indexDefinition) addAction(row cells) error {
	if err := row.require("ticker", "ex_ts", "kind"); err != nil {
		return err
	}
	kind, err := actionKind.accept(row("kind"))
	if err != nil {
		return err
	}
	action := index.Action{Time: row("ex_ts").Value.Int, Kind: index.Dividend}
	if action.Value, err = row.amount("value"); err != nil {
		return err
	}
	if kind.Text == string(index.Split) {
		if action.Kind = index.Split; action.Value.Sign() == 0 {
			return badArgument("the value of a split must be above 0")
		}
	}
	for _, s := range d.seats[d.key(row("ticker").Value.Text)] {
		action.Ticker = s.number
		s.index.Actions = append(s.index.Actions, action)
		if err := d.countEvent(); err != nil {
			return err
		}
	}
	return nil
}

// explain puts the names and the time into an error of an index's calculator.
func (c *indexCall) explain(x *namedIndex, err error) error {
	problem, ok := errors.AsType[*index.Error](err)
	if !ok {
		return err
	}
	subject, when := "the index", ""
	if !x.name.Value.Null {
		subject = "index " + quote(x.name)
	}
	if problem.Ticker != index.NoTicker {
		subject = "ticker " + quote(value.Typed{Value: value.OfText(x.tickers[problem.Ticker]), Type: value.LongText})
		if !x.name.Value.Null {
			subject += " of index " + quote(x.name)
		}
	}
	if problem.Time != index.Always {
		when = "at " + value.Format(value.OfInt(problem.Time), value.DateTimeType(c.timeType().Scale)) + ", "
	}
	return indexSignature.Errorf("%s%s %s", when, subject, problem.Problem)
}
