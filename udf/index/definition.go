// Package index computes a stock index from a stream of ticks, in exact arithmetic.
//
// Times are counts of any one unit. Tickers are numbers from 0, which the caller assigns.
package index

import (
	"cmp"
	"math"
	"math/big"
	"slices"

	"github.com/apache/arrow-go/v18/arrow/decimal128"
)

// Method is how members are weighted.
type Method string

// The methods, for prices p and index shares q.
const (
	// Cap is sum(p q) over a divisor.
	Cap Method = "cap"
	// Price is sum(p) over a divisor.
	Price Method = "price"
	// Equal gives each member the same value at the base and at each change of members.
	Equal Method = "equal"
	// Sum is sum(p q), with no divisor and no base level.
	Sum Method = "sum"
)

// UsesShares reports whether the method needs Membership.Shares.
func (m Method) UsesShares() bool { return m == Cap || m == Sum }

// HasDivisor reports whether the method gives Row.Divisor.
func (m Method) HasDivisor() bool { return m == Cap || m == Price }

// HasTotalReturn reports whether the method gives Row.TotalReturn.
func (m Method) HasTotalReturn() bool { return m == Cap }

// The ends of an open Membership.
const (
	Always  = math.MinInt64
	Forever = math.MaxInt64
)

// Membership makes a ticker a member while From <= t < To.
type Membership struct {
	Ticker int
	// Shares is the count at From, and not negative. It may be nil if the method does not use it.
	Shares   *big.Rat
	From, To int64
}

// ActionKind is a kind of corporate action.
type ActionKind string

// The corporate actions.
const (
	// Split has the new shares for each old one, above 0, as its value.
	Split ActionKind = "split"
	// Dividend has the cash for each share as its value.
	Dividend ActionKind = "dividend"
)

// Action is a corporate action that takes effect at Time.
type Action struct {
	Ticker int
	Time   int64
	Kind   ActionKind
	Value  *big.Rat
}

// Definition is all that an index needs besides its ticks.
type Definition struct {
	Method Method
	// Base is the level of the first row, above 0.
	Base *big.Rat
	// PriceScale is the digits after the point in the ticks' prices.
	PriceScale int
	// HighestWins makes the highest price count, of the ticks for one ticker and time. Otherwise the last does.
	HighestWins bool
	// Tickers is how many tickers are numbered.
	Tickers     int
	Memberships []Membership
	Actions     []Action
}

// Decimals is the digits after the point in a Row's numbers.
const Decimals = 10

// Row is the index at one instant. Its numbers are scaled by 10^Decimals and rounded half up, or are TooLarge.
type Row struct {
	Time int64
	// Divisor and TotalReturn are 0 for a method that has none.
	Value, Divisor, TotalReturn decimal128.Num
}

// NoTicker is the Ticker of an Error that concerns the whole index.
const NoTicker = -1

// Error is input from which no level follows.
type Error struct {
	Ticker int
	// Time may be Always.
	Time int64
	// Problem completes a sentence about the ticker, or about the index.
	Problem string
}

func (e *Error) Error() string { return e.Problem }

// eventKind is in the order in which the events of one instant apply. Its ticks come last.
type eventKind uint8

const (
	splits eventKind = iota
	leaves
	joins
	pays
)

type event struct {
	time   int64
	kind   eventKind
	ticker int
	value  *big.Rat
}

func (d *Definition) events() ([]event, error) {
	var events []event
	for _, m := range d.Memberships {
		if m.From > m.To {
			return nil, &Error{m.Ticker, m.To, "leaves before it joins"}
		}
		if m.From == m.To {
			continue
		}
		events = append(events, event{m.From, joins, m.Ticker, cmp.Or(m.Shares, new(big.Rat))})
		if m.To != Forever {
			events = append(events, event{m.To, leaves, m.Ticker, nil})
		}
	}
	for _, a := range d.Actions {
		kind := splits
		if a.Kind == Dividend {
			kind = pays
		}
		events = append(events, event{a.Time, kind, a.Ticker, a.Value})
	}
	slices.SortFunc(events, func(a, b event) int {
		return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.kind, b.kind), cmp.Compare(a.ticker, b.ticker))
	})
	return events, d.checkOverlaps(events)
}

func (d *Definition) checkOverlaps(events []event) error {
	member := make([]bool, d.Tickers)
	for _, e := range events {
		if e.kind == joins && member[e.ticker] {
			return &Error{e.ticker, e.time, "has two memberships that overlap"}
		}
		if e.kind == joins || e.kind == leaves {
			member[e.ticker] = e.kind == joins
		}
	}
	return nil
}
