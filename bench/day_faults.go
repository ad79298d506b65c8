package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// longestFault stays below the time after which HBase's own ZooKeeper would give it up for dead.
	longestFault     = 20 * time.Second
	recoveryPatience = 2 * time.Minute
)

// fault is something that goes wrong for a while.
type fault struct {
	name, title string
	// begin starts it, and returns what ends it.
	begin func(*day) (end func() error, _ error)
	// meanwhile returns an error unless what the fault should spare still works.
	meanwhile func(context.Context, *day) error
}

// faultPlan is the faults of a day, and how each went.
type faultPlan struct {
	names     []string
	smallDisk string
	// recoveries are the times from the end of each fault until the server had caught up, by its name.
	recoveries map[string][]time.Duration
	failures   map[string]error
}

func (p *faultPlan) declare(flags *flag.FlagSet) {
	flags.BoolFunc("faults", "trade through faults: all of them, or some, as in -faults=kill,kafka,hbase,disk", func(list string) error {
		if p.names = strings.Split(list, ","); list == "true" {
			p.names = []string{"kill", "kafka", "hbase", "disk"}
		} else if list == "false" {
			p.names = nil
		}
		return nil
	})
	flags.StringVar(&p.smallDisk, "small-disk", "", "the mount `point` of a small, empty file system, to hold the data and be filled (default: a limit on file size stands in)")
}

// tradingDay runs a day with the plan's faults, if it has any.
func (p *faultPlan) tradingDay(l *lab, o dayOptions) (claims, error) {
	if len(p.names) == 0 {
		return l.tradingDay(o)
	}
	faults, err := p.prepare(l, &o)
	if err != nil {
		return nil, err
	}
	p.recoveries, p.failures = map[string][]time.Duration{}, map[string]error{}
	var traded *day
	o.onlyAnswers, o.disturb = true, func(hours context.Context, d *day) error {
		traded = d
		return p.disturb(hours, d, faults)
	}
	found, err := l.tradingDay(o)
	if traded != nil {
		traded.failures.log()
	}
	for _, f := range faults {
		found = append(found, p.claimOn(f))
	}
	return found, err
}

var quotedStatement = regexp.MustCompile(`".*": `)

// log tells what clients met, whichever statement met it.
func (f *failures) log() {
	counts := map[string]int{}
	for text, count := range f.counts {
		counts[quotedStatement.ReplaceAllString(text, "")] += count
	}
	for _, text := range slices.Sorted(maps.Keys(counts)) {
		log.Printf("%5d times: %s", counts[text], text)
	}
}

// disturb goes through the faults in rounds. The seed fixes their order, their lengths and the calm between them.
func (p *faultPlan) disturb(hours context.Context, d *day, faults []fault) error {
	if err := d.root.exec("CREATE TABLE pulse (at DATETIME(6))"); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(d.seed, 3))
	longest := min(longestFault, d.duration/time.Duration(4*len(faults)))
	draw := func() time.Duration { return longest/2 + time.Duration(random.Int64N(int64(longest/2)+1)) }
	for round := 0; ; round++ {
		for _, i := range random.Perm(len(faults)) {
			// Each fault comes at least once, even if that takes until after the feed.
			if calm := time.Now().Add(draw()); !sleepUntil(hours, calm) && round > 0 || d.ctx.Err() != nil {
				return d.ctx.Err()
			}
			if err := p.inflict(d, faults[i], draw()); err != nil {
				p.failures[faults[i].name] = err
				return fmt.Errorf("%s: %w", faults[i].title, err)
			}
		}
	}
}

func (p *faultPlan) inflict(d *day, f fault, length time.Duration) error {
	began := time.Now()
	end, err := f.begin(d)
	if err != nil {
		return err
	}
	// The first half is for the fault to take hold.
	from := time.Now()
	if sleepUntil(d.ctx, from.Add(length/2)) && f.meanwhile != nil {
		ctx, cancel := context.WithTimeout(d.ctx, longestFault)
		if err := f.meanwhile(ctx, d); err != nil {
			p.failures[f.name] = fmt.Errorf("meanwhile: %w", err)
		}
		cancel()
	}
	sleepUntil(d.ctx, from.Add(length))
	ending := time.Now()
	if err := end(); err != nil {
		return err
	}
	ended := time.Now()
	ctx, cancel := context.WithTimeout(d.ctx, recoveryPatience)
	defer cancel()
	if err := errors.Join(d.awaitWrite(ctx), d.awaitArrivals(ctx, 0, 1, 2, 3)); err != nil {
		return err
	}
	// A server's start is part of its recovery, and a service's is not.
	if f.name == "kill" {
		ended = ending
	}
	p.recoveries[f.name] = append(p.recoveries[f.name], time.Since(ended))
	log.Printf("%s at %.0f s, for %.1f s: caught up after %.1f s", f.title, began.Sub(d.opening).Seconds(), ended.Sub(began).Seconds(), time.Since(ended).Seconds())
	return nil
}

func (p *faultPlan) claimOn(f fault) claim {
	name, times := "Recovers unaided: "+f.title, slices.Sorted(slices.Values(p.recoveries[f.name]))
	if err := p.failures[f.name]; err != nil {
		return claimOf(name, "", err)
	} else if len(times) == 0 {
		return claim{name, "it never came", false}
	}
	return claim{name, fmt.Sprintf("median %.1f s, worst %.1f s, of %d", times[len(times)/2].Seconds(), times[len(times)-1].Seconds(), len(times)), true}
}

// retry returns the last error of try that the end of ctx did not cause, or nil once it succeeds.
func retry(ctx context.Context, try func() error) error {
	err := try()
	for err != nil && sleepUntil(ctx, time.Now().Add(retryPause)) {
		if next := try(); next == nil || ctx.Err() == nil {
			err = next
		}
	}
	return err
}

func (d *day) awaitWrite(ctx context.Context) error {
	return retry(ctx, func() error { return d.root.within(ctx).exec("INSERT INTO pulse VALUES (NOW(6))") })
}

// awaitArrivals returns once the counts at some positions of arrivalNames have all that is due by now.
func (d *day) awaitArrivals(ctx context.Context, positions ...int) error {
	streams, elapsed := d.feeds(), time.Since(d.opening)
	return retry(ctx, func() (behind error) {
		err := eachRow(d.root.within(ctx), arrivals, func(counts []int64) {
			for _, i := range positions {
				if due := min(int64(elapsed.Seconds()*float64(streams[i].rate)), streams[i].messages); counts[i] < due {
					behind = fmt.Errorf("%s: only %d of %d", arrivalNames[i], counts[i], due)
				}
			}
		})
		return errors.Join(err, behind)
	})
}

// readTiles runs each dashboard query that does not read HBase itself.
func (d *day) readTiles(ctx context.Context) error {
	for _, tile := range statementsOf(dayTiles) {
		if strings.Contains(tile, "tick_archive") {
			continue
		}
		query := strings.ReplaceAll(tile, "$TICKER", quote(tickerName(0)))
		if err := retry(ctx, func() error { return eachRow(d.root.within(ctx), query, func([]ignored) {}) }); err != nil {
			return fmt.Errorf("%s: %w", query, err)
		}
	}
	return nil
}
