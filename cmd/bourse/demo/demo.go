// Package demo invents the data that `bourse demo` serves.
package demo

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// The database that the setup makes, and the files that Generate writes.
const (
	Database  = "demo"
	SetupFile = "setup.sql"
	FeedFile  = "feed/ticks.csv"
)

//go:embed setup.sql
var setup []byte

// Queries is what a newcomer is told to try.
//
//go:embed queries.sql
var Queries string

// Generate writes the setup's SQL and its data to dir, with ticks up to now. The market goes on from there.
func Generate(dir string, now time.Time) (*Market, error) {
	const history = 2 * time.Hour
	random := rand.New(rand.NewPCG(1, 2))
	market := newMarket(filepath.Join(dir, FeedFile), random, now.Add(-history))
	if err := os.MkdirAll(filepath.Dir(market.path), 0o700); err != nil {
		return nil, err
	}
	write := func(name string, content []byte) error { return os.WriteFile(filepath.Join(dir, name), content, 0o600) }
	return market, errors.Join(
		write(SetupFile, setup),
		write("members.csv", market.members()),
		write("invoices.csv", invoices(random, now)),
		write(FeedFile, market.appendTicks([]byte("ticker,ts,price,size\n"), now)),
	)
}

var customers = []struct{ name, region string }{
	{"Arden Tools", "Americas"}, {"Blue Heron Foods", "Americas"}, {"Costa Verde Paper", "Americas"},
	{"Dufresne et Fils", "Europe"}, {"Eisvogel Optik", "Europe"}, {"Fjordlys Marine", "Europe"},
	{"Ginkgo Textiles", "Asia"}, {"Hoshizora Glass", "Asia"}, {"Indigo Spice Traders", "Asia"},
}

func invoices(random *rand.Rand, now time.Time) []byte {
	const count, days, medianCents = 20_000, 3 * 365, 120_000
	csv := []byte("id,customer,region,issued,amount\n")
	for i := range count {
		customer := customers[random.IntN(len(customers))]
		issued := now.AddDate(0, 0, i*days/count-days)
		amount := cents(medianCents * math.Exp(random.NormFloat64()))
		csv = fmt.Appendf(csv, "%d,%s,%s,%s,%s\n", i+1, customer.name, customer.region, issued.Format(time.DateOnly), amount)
	}
	return csv
}

// cents is an amount of money.
type cents int64

func (c cents) String() string { return fmt.Sprintf("%d.%02d", c/100, c%100) }
