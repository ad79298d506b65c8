package udf

import (
	"maps"
	"slices"
)

var registered = map[string]*Function{}

// Register makes a function known to SQL, to bourse.functions and to the reference page. Its file calls it from init.
func Register(f *Function) {
	if f.Name == "" {
		f.Name = f.Signature.Function
	}
	for _, name := range append([]string{f.Name}, f.Synonyms...) {
		if registered[name] != nil {
			panic("udf: " + name + " is registered twice")
		}
		registered[name] = f
	}
}

// Find returns the function that has a name or synonym, or nil.
func Find(name string) *Function { return registered[name] }

// Registered returns the functions in order of name.
func Registered() (all []*Function) {
	for _, name := range slices.Sorted(maps.Keys(registered)) {
		if f := registered[name]; f.Name == name {
			all = append(all, f)
		}
	}
	return all
}

// WithPrices starts an Example with a small table, prices(ticker, ts, price).
const WithPrices = `WITH prices (ticker, ts, price) AS (VALUES
  ROW('A', DATE '2024-01-02', 10.0), ROW('A', DATE '2024-01-03', 10.4), ROW('A', DATE '2024-01-04', 10.1), ROW('A', DATE '2024-01-05', 10.9),
  ROW('B', DATE '2024-01-02', 50.0), ROW('B', DATE '2024-01-03', 51.0), ROW('B', DATE '2024-01-04', 49.5), ROW('B', DATE '2024-01-05', 52.0))
`
