package udf

import (
	"math/big"
	"strings"

	"bourse/plan/value"
	"bourse/udf/index"
)

// memberReader sorts the rows of members into indices.
type memberReader struct {
	*indexCall
	definition *indexDefinition
	nameKey    func(value.Typed) string
	byKey      map[string]*namedIndex
	numbers    map[memberKey]int
}

type memberKey struct{ index, ticker string }

func (r *memberReader) add(row cells) error {
	if err := row.require("ticker"); err != nil {
		return err
	}
	if r.members.Position("index_name") != absent && row("index_name").Value.Null {
		return badArgument("%s must not be NULL", r.labels[0].Name)
	}
	methods := r.methods
	if cell := row("method"); !cell.Value.Null {
		method, err := indexMethod.accept(cell)
		if err != nil {
			return err
		}
		methods = []index.Method{index.Method(strings.Clone(method.Text))}
	}
	base, err := r.base(row)
	for i := 0; err == nil && i < len(methods); i++ {
		var x *namedIndex
		if x, err = r.find(row("index_name"), methods[i], base); err == nil {
			err = r.join(x, row)
		}
	}
	return err
}

func (r *memberReader) base(row cells) (*big.Rat, error) {
	written := r.arguments.Constant("base")
	if cell := row("base"); !cell.Value.Null {
		if _, err := indexBase.accept(cell); err != nil {
			return nil, err
		}
		written = cell
	}
	base, _ := value.Convert(written.Value, written.Type, inexactAs)
	return fraction(base.Decimal, inexactAs.Scale), nil
}

// find returns the index that has a name, and starts it if it is new.
func (r *memberReader) find(name value.Typed, method index.Method, base *big.Rat) (*namedIndex, error) {
	key := r.nameKey(name)
	if len(r.methods) > 1 {
		key += "\x00" + string(method)
	}
	x := r.byKey[key]
	switch {
	case x == nil && len(r.byKey) == maxIndices:
		return nil, badArgument("there are more than %d indices, which is the most", maxIndices)
	case x == nil:
		priceScale := r.ticks.Input.Columns[r.ticks.Position("price")].Type.Scale
		x = &namedIndex{Definition: index.Definition{Method: method, Base: base, PriceScale: priceScale}, key: key, name: riskKept(name)}
		r.byKey[key], r.definition.indices = x, append(r.definition.indices, x)
	case x.Method != method || x.Base.Cmp(base) != 0:
		return nil, badArgument("every row of index %s must have the same method and base", quote(name))
	case name.Value.Text < x.name.Value.Text:
		x.name = riskKept(name)
	}
	return x, nil
}

func (r *memberReader) join(x *namedIndex, row cells) (err error) {
	m := index.Membership{From: row.timeOr("valid_from", index.Always), To: row.timeOr("valid_to", index.Forever)}
	if x.Method.UsesShares() || !row("shares").Value.Null {
		if m.Shares, err = row.amount("shares"); err != nil {
			return err
		}
	}
	d, name := r.definition, row("ticker").Value.Text
	key := memberKey{x.key, d.key(name)}
	var known bool
	if m.Ticker, known = r.numbers[key]; !known {
		m.Ticker, r.numbers[key] = x.Tickers, x.Tickers
		d.seats[key.ticker] = append(d.seats[key.ticker], seat{x, m.Ticker})
		x.tickers = append(x.tickers, strings.Clone(name))
		x.Tickers++
	}
	x.Memberships = append(x.Memberships, m)
	return d.countEvent()
}
