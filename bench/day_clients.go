package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// phase is what else the server was doing when a request fell due.
type phase string

const (
	heavy phase = "with the heavy user"
	idle  phase = "idle"
	// settling starts each rest, and counts as neither, since the heavy user's backlog would flatter the comparison.
	settling phase = "settling"
	noFeed   phase = "with no feed"
)

// The heavy user rests for the middle fifth of each of these spells, so that both phases meet tables of every size.
const spells = 5

func (d *day) rest(spell int) (from, until time.Time) {
	length := d.duration / spells
	from = d.opening.Add(time.Duration(spell)*length + length*2/5)
	return from, from.Add(length / 5)
}

func (d *day) phaseAt(due time.Time) phase {
	from, until := d.rest(int(due.Sub(d.opening) / (d.duration / spells)))
	switch {
	case due.Before(from) || !due.Before(until):
		return heavy
	case due.Sub(from) < until.Sub(from)/10:
		return settling
	}
	return idle
}

// watchDashboards has each connection go round the tiles. A query is timed from when it was due, so a stall counts for all that it delays.
func (d *day) watchDashboards(ctx context.Context, from time.Time, length time.Duration, phaseAt func(time.Time) phase) error {
	tiles := statementsOf(dayTiles)
	group, ctx := errgroup.WithContext(ctx)
	for i, viewer := range d.viewers {
		group.Go(func() error {
			due := from.Add(d.refresh * time.Duration(i) / time.Duration(len(d.viewers)))
			for turn := i; due.Sub(from) < length && sleepUntil(ctx, due); turn, due = turn+1, due.Add(d.refresh) {
				query := strings.ReplaceAll(tiles[turn%len(tiles)], "$TICKER", quote(tickerName(int64(i)%tickers)))
				if err := eachRow(viewer.within(ctx), query, func([]ignored) {}); err == nil {
					d.waits.add(string(phaseAt(due)), time.Since(due))
				} else if d.outlive(err) != nil {
					return fmt.Errorf("%s: %w", query, err)
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}

func (e engine) within(ctx context.Context) *engine {
	e.ctx = ctx
	return &e
}

const (
	pricing = `SELECT SUM(price) FROM mc_option_price(TABLE book, spot => 100, maturity => 1, rate => 0.05, volatility => 0.2,
		style => 'asian', method => 'plain', steps => 12, paths => %d)`
	retryPause = 100 * time.Millisecond
)

// priceBook prices the book again and again, never twice with the same paths. A rest cuts a pricing short.
func (d *day) priceBook(hours context.Context) error {
	for spell := 0; hours.Err() == nil; spell++ {
		from, until := d.rest(spell)
		work, cancel := context.WithDeadline(hours, from)
		err := d.priceUntilDone(work)
		if cancel(); err != nil {
			return err
		}
		sleepUntil(hours, until)
	}
	return nil
}

func (d *day) priceUntilDone(ctx context.Context) error {
	for {
		err := eachRow(d.quant.within(ctx), fmt.Sprintf(pricing, 20_000+2*d.pricings), func([]ignored) {})
		switch {
		case ctx.Err() != nil:
			return nil //nolint:nilerr // The end of the spell cancels the pricing.
		case err == nil:
			d.pricings++
		case d.outlive(err) != nil:
			return err
		default:
			time.Sleep(retryPause)
		}
	}
}

// journal says of each SQL write, by its id, whether the server acknowledged it. One that failed may be stored or not.
type journal []bool

func (d *day) writeJournal(hours context.Context) error {
	for id := int64(0); sleepUntil(hours, d.opening.Add(time.Duration(id)*time.Second/time.Duration(d.writeRate))); id++ {
		err := d.clerk.exec(fmt.Sprintf("INSERT INTO journal VALUES (%d, %s)", id, money(id)))
		if d.journal = append(d.journal, err == nil); d.outlive(err) != nil {
			return err
		}
	}
	return nil
}
