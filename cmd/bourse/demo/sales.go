package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"time"
)

// Customers and products are listed from the largest down.
var (
	customers = []struct{ name, region, country string }{
		{"Hoshizora Glass", "Asia", "Japan"}, {"Arden Tools", "Americas", "United States"}, {"Eisvogel Optik", "Europe", "Germany"},
		{"Blue Heron Foods", "Americas", "Canada"}, {"Fjordlys Marine", "Europe", "Norway"}, {"Indigo Spice Traders", "Asia", "India"},
		{"Costa Verde Paper", "Americas", "Brazil"}, {"Brume Parfums", "Europe", "France"}, {"Ginkgo Textiles", "Asia", "Japan"},
		{"Juniper Flats Dairy", "Americas", "United States"}, {"Kranich Werke", "Europe", "Germany"}, {"Monsoon Looms", "Asia", "India"},
	}
	products = []struct {
		name, category string
		medianCents    float64
	}{
		{"Pumps", "Equipment", 210_000}, {"Sensors", "Components", 95_000}, {"Maintenance", "Services", 120_000},
		{"Motors", "Equipment", 180_000}, {"Valves", "Components", 70_000}, {"Installation", "Services", 140_000},
		{"Bearings", "Components", 60_000}, {"Training", "Services", 80_000},
	}
)

// pastInvoices is the number that setup.sql never trims.
const pastInvoices = 20_000

// billing issues three years of invoices, and then one every few seconds.
type billing struct {
	random *rand.Rand
	issued int
	last   time.Time
}

func (b *billing) appendInvoices(csv []byte, until time.Time) []byte {
	const days, gap = 3 * 365, 3 * time.Second
	for b.issued < pastInvoices {
		csv = b.appendInvoice(csv, until.AddDate(0, 0, b.issued*days/pastInvoices-days))
	}
	if until.Sub(b.last) >= gap {
		csv, b.last = b.appendInvoice(csv, until), until
	}
	return csv
}

func (b *billing) appendInvoice(csv []byte, day time.Time) []byte {
	customer, product := customers[b.favourFirst(len(customers))], products[b.favourFirst(len(products))]
	amount := cents(product.medianCents * math.Exp(0.8*b.random.NormFloat64()))
	b.issued++
	return fmt.Appendf(csv, "%d,%s,%s,%s,%s,%s,%s,%s\n", b.issued, customer.name, customer.region, customer.country,
		product.category, product.name, day.UTC().Format(time.DateOnly), amount)
}

func (b *billing) favourFirst(count int) int {
	return int(float64(count) * math.Pow(b.random.Float64(), 1.4))
}
