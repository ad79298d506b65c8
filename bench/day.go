package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
)

const dayCommand = "trading-day"

// dayOptions are the flags of the trading day. docs/trading-day.md has the method.
type dayOptions struct {
	duration, refresh                  time.Duration
	seed                               uint64
	tickRate, changeRate, writeRate    int64
	dashboards, contracts, memoryLimit int64
	// data is the server's directory, or empty for a temporary one.
	data string
	// onlyAnswers leaves out the claims about time and space, which mean nothing in a short run.
	onlyAnswers bool
	// disturb runs beside the feed until its context ends, and must leave every service up. Clients then outlive their errors.
	disturb func(context.Context, *day) error
}

func (o *dayOptions) declare(flags *flag.FlagSet) {
	flags.DurationVar(&o.duration, "duration", 20*time.Minute, "how long the feed runs")
	flags.Uint64Var(&o.seed, "seed", 1, "the seed of every tick and change")
	flags.Int64Var(&o.tickRate, "ticks", 2000, "ticks a second")
	flags.Int64Var(&o.changeRate, "changes", 200, "inserts, updates and deletes of orders a second")
	flags.Int64Var(&o.writeRate, "writes", 2, "SQL writes a second")
	flags.Int64Var(&o.dashboards, "dashboards", 50, "dashboard connections")
	flags.DurationVar(&o.refresh, "refresh", time.Second, "the time between a dashboard's queries")
	flags.Int64Var(&o.contracts, "contracts", 10_000, "options in the heavy user's book")
	flags.Int64Var(&o.memoryLimit, "memory-limit", 1000, "the server's limit in `MB`")
	flags.StringVar(&o.data, "data", "", "a new `directory` in which to leave the server's data (default: a temporary one)")
	flags.BoolVar(&o.onlyAnswers, "only-answers", false, "check no claim about time or space")
}

func dayMain(ctx context.Context, args []string) (err error) {
	l, flags := &lab{ctx: ctx}, flag.NewFlagSet(dayCommand, flag.ExitOnError)
	defer l.close()
	var o dayOptions
	o.declare(flags)
	var faults faultPlan
	faults.declare(flags)
	l.declareServices(flags)
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 || min(o.duration, o.refresh) <= 0 || min(o.tickRate, o.changeRate, o.writeRate, o.dashboards, o.contracts, o.memoryLimit) < 1 {
		return errors.New("the trading day takes only flags, whose times and counts must be above 0")
	}
	if l.bourse == "" {
		if l.bourse, err = l.build(); err != nil {
			return err
		}
	}
	claims, err := faults.tradingDay(l, o)
	return errors.Join(err, claims.print(os.Stdout))
}

// day is one run: a server, what feeds it, and what its clients saw.
type day struct {
	*lab
	dayOptions
	daemon *daemon
	// Each pool connects again after a restart.
	root, quant, clerk *engine
	viewers            []*engine
	ticks, orders      *stream
	market             *market
	book               *orderBook
	journal            journal
	opening            time.Time

	waits, freshness latencies
	// failures are the errors that clients outlived.
	failures failures
	pricings int
	usage    []footprint
}

func (l *lab) tradingDay(o dayOptions) (claims, error) {
	d := &day{lab: l, dayOptions: o, market: newMarket(o.seed, o.tickRate), book: newOrderBook(o.seed)}
	if err := d.open(); err != nil {
		return nil, err
	}
	log.Printf("Trading for %v on %s: %d ticks, %d changes and %d SQL writes a second, %d dashboards, seed %d",
		o.duration, d.daemon.address, o.tickRate, o.changeRate, o.writeRate, o.dashboards, o.seed)
	if err := d.trade(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, d.daemon.lastWords())
	}
	if o.onlyAnswers {
		return d.checkAnswers(), nil
	}
	closing := time.Now()
	if err := d.watchDashboards(l.ctx, closing, o.duration/40, func(time.Time) phase { return noFeed }); err != nil {
		return nil, err
	}
	found := append(d.checkAnswers(), d.checkTimes()...)
	space, err := d.checkSpace()
	return append(found, space...), err
}

// trade returns once all that was sent has arrived.
func (d *day) trade() error {
	d.opening = time.Now()
	group, ctx := errgroup.WithContext(d.ctx)
	hours, cancel := context.WithDeadline(ctx, d.opening.Add(d.duration))
	defer cancel()
	for _, s := range []*stream{d.ticks, d.orders} {
		group.Go(func() error { return s.produce(ctx, d.opening) })
	}
	group.Go(func() error { return d.watchArrivals(ctx) })
	group.Go(func() error { return d.watchDashboards(ctx, d.opening, d.duration, d.phaseAt) })
	group.Go(func() error { return d.priceBook(hours) })
	group.Go(func() error { return d.writeJournal(hours) })
	group.Go(func() error { return d.watchFootprint(hours) })
	if d.disturb != nil {
		group.Go(func() error { return d.disturb(hours, d) })
	}
	return group.Wait()
}

// outlive returns the error of a client, unless the day has faults that explain it.
func (d *day) outlive(err error) error {
	if err == nil || d.disturb == nil {
		return err
	}
	d.failures.add(err)
	return nil
}

// sleepUntil reports whether the time came before the context ended.
func sleepUntil(ctx context.Context, due time.Time) bool {
	if wait := time.Until(due); wait > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(wait):
		}
	}
	return ctx.Err() == nil
}
