package udf

import (
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/storage"
)

var (
	basketsParameter = Parameter{Name: "baskets", Kind: TableParameter, Required: true,
		Synonyms: []string{"data", "table", "transactions", "orders"}, Summary: "a row for each item of each basket"}
	basketParameter = Parameter{Name: "basket", Kind: ColumnParameter, Synonyms: []string{"basket_column", "basket_id", "transaction", "transaction_id", "order_id", "id"},
		Summary: "the column that says which basket a row is in, such as an order or an account"}
	itemParameter = Parameter{Name: "item", Kind: ColumnParameter, Synonyms: []string{"item_column", "item_id", "product"},
		Summary: "the column of items"}
	attributesParameter = Parameter{Name: "columns", Kind: ColumnParameter, Synonyms: []string{"ranges", "numeric", "attributes", "features"},
		Summary: "columns whose values are items too, with numbers and times cut into ranges; alone, it makes each row a basket"}
	binsParameter = Parameter{Name: "bins", Kind: IntegerParameter, Default: "4", Range: Range{Min: 2, Max: 1000},
		Synonyms: []string{"buckets"}, Summary: "the ranges of each such column"}

	// These are tried in order, in any letter case, with or without an ending such as _id.
	basketNames = []string{"basket", "transaction", "txn", "tx", "tid", "order", "invoice", "receipt", "cart", "session", "portfolio", "account", "customer", "client", "user"}
	itemNames   = []string{"item", "product", "sku", "ticker", "symbol", "stock", "security", "fund"}
)

// withOrders starts an Example with a small table, orders(basket, item).
const withOrders = `WITH orders (basket, item) AS (VALUES
  ROW(1, 'bond'), ROW(1, 'gold'), ROW(2, 'bond'), ROW(2, 'gold'), ROW(3, 'bond'), ROW(4, 'oil'))
`

// basketTable says how the rows of a table make baskets.
type basketTable struct {
	input Input
	// fields are those of input: the basket if it is keyed, then the item if it has one, then the attributes.
	fields         []storage.Field
	keyed, hasItem bool
}

func findByStem(fields []storage.Field, stems []string, taken int) int {
	for _, stem := range stems {
		for _, ending := range []string{"", "id", "no", "number", "code", "key", "name"} {
			for i, f := range fields {
				if i != taken && strings.EqualFold(strings.NewReplacer("_", "", " ", "").Replace(f.Name), stem+ending) {
					return i
				}
			}
		}
	}
	return absent
}

func oneColumn(a Arguments, parameter string) (int, error) {
	positions, err := a.Columns(parameter, basketsParameter.Name)
	switch len(positions) {
	case 0:
		return absent, err
	case 1:
		return positions[0], nil
	}
	return absent, a.signature.Errorf("%s must name one column, not '%s'", parameter, a.Text(parameter))
}

// matchBaskets guesses the basket and the item, unless the call gives attributes and no item.
func matchBaskets(a Arguments, attributes []int) (t basketTable, err error) {
	position, fields := a.Table(basketsParameter.Name)
	key, err := oneColumn(a, basketParameter.Name)
	if err != nil {
		return t, err
	}
	item, err := oneColumn(a, itemParameter.Name)
	if err != nil {
		return t, err
	}
	if attributes == nil || item != absent {
		if key, item, err = guessBasketColumns(a, fields, key, item); err != nil {
			return t, err
		}
	}
	t = basketTable{input: Input{Argument: position}, keyed: key != absent, hasItem: item != absent}
	for _, i := range append([]int{key, item}, attributes...) {
		if i == absent {
			continue
		}
		if slices.ContainsFunc(t.input.Columns, func(c InputColumn) bool { return c.Field == i }) {
			return t, a.signature.Errorf("column %s can be only one of basket, item and columns", fields[i].Name)
		}
		t.fields = append(t.fields, fields[i])
		t.input.Columns = append(t.input.Columns, InputColumn{Field: i, Type: fields[i].Type})
	}
	if t.keyed {
		t.input.OrderBy = []int{0}
	}
	return t, nil
}

func guessBasketColumns(a Arguments, fields []storage.Field, key, item int) (_, _ int, err error) {
	if key == absent {
		key = findByStem(fields, basketNames, item)
	}
	if item == absent {
		item = findByStem(fields, itemNames, key)
	}
	switch {
	case key != absent && item != absent:
	case len(fields) == 2 && key != absent:
		item = 1 - key
	case len(fields) == 2 && item != absent:
		key = 1 - item
	default:
		hint := ""
		if a.namesColumn(attributesParameter.Name) {
			hint = "; if each row is a basket, list its items with columns => 'a,b'"
		}
		err = a.signature.Errorf("write basket => 'name', item => 'name' to pick two of %s%s", fieldNames(fields), hint)
	}
	return key, item, err
}

// appendIdentity appends bytes that are equal for values that SQL calls equal.
func appendIdentity(key []byte, v value.Value, t value.Type) []byte {
	switch {
	case t.IsText():
		return t.Collation.AppendKey(key, v.Text)
	case t.IsFloat() && v.Float == 0:
		return append(key, '0')
	}
	return value.AppendText(key, v, t)
}
