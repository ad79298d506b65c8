// Package demo invents the data that `bourse demo` serves.
package demo

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// The database that the setup makes, and what Generate writes.
const (
	Database  = "demo"
	SetupFile = "setup.sql"
	FeedDir   = "feed"
)

//go:embed setup.sql
var setup []byte

// Queries is what a newcomer is told to try.
//
//go:embed queries.sql
var Queries string

// Feeds are the files of ticks and invoices that the demo's sources follow.
type Feeds struct{ ticks, invoices feed }

// Generate writes the setup's SQL and its data to dir, with ticks and invoices up to now. The feeds go on from there.
func Generate(dir string, now time.Time) (*Feeds, error) {
	feedDir := filepath.Join(dir, FeedDir)
	if err := os.MkdirAll(feedDir, 0o700); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(1, 2))
	trading, selling := &market{random: random, moves: make([]float64, len(stocks))}, &billing{random: random}
	feeds := &Feeds{
		ticks: feed{dir: feedDir, name: "ticks", header: "ticker,ts,price,size", appendUntil: trading.appendTicks},
		invoices: feed{
			dir: feedDir, name: "invoices", header: "id,customer,region,country,category,product,issued,amount", appendUntil: selling.appendInvoices,
		},
	}
	write := func(name string, content []byte) error { return os.WriteFile(filepath.Join(dir, name), content, 0o600) }
	return feeds, errors.Join(write(SetupFile, setup), write("members.csv", members()), feeds.write(now))
}

func (f *Feeds) write(now time.Time) error {
	return errors.Join(f.ticks.write(now), f.invoices.write(now))
}

// Trade appends ticks and invoices as their time comes, until ctx ends.
func (f *Feeds) Trade(ctx context.Context) error {
	for clock := time.Tick(time.Second); ; {
		select {
		case <-ctx.Done():
			return nil
		case now := <-clock:
			if err := f.write(now); err != nil {
				return err
			}
		}
	}
}

// cents is an amount of money.
type cents int64

func (c cents) String() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }
