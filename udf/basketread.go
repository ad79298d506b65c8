package udf

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/storage"
	"bourse/udf/basket"
)

// Baskets are held in memory, so these bound the cells that are read and their different values.
const (
	maxBasketCells  = 50_000_000
	maxBasketValues = 5_000_000
)

// basketData is a table's baskets. Items are numbered in the order of their values, whatever the order of the rows.
type basketData struct {
	sets []basket.Set
	// keys are the baskets' own values, if they were asked for.
	keys []value.Value
	// labels and values are by item. A range has its least value.
	labels []string
	values []value.Value
	// columns are the item's and the attributes'.
	columns []basketColumn
}

type basketColumn struct {
	field      storage.Field
	byIdentity map[string]*basketValue
}

type basketValue struct {
	value value.Value
	rows  int
	// number counts values as they are first seen, and item is known once all have been.
	number, item basket.Item
}

// read takes rows in order of basket. A row with no basket is left out, and a NULL is no item.
func (t basketTable) read(ctx context.Context, source storage.Source, bins int, keepKeys bool) (*basketData, error) {
	task := progress.Start(ctx, source.Rows, "rows")
	defer task.End()
	d, first := &basketData{}, 0
	if t.keyed {
		first = 1
	}
	for _, f := range t.fields[first:] {
		d.columns = append(d.columns, basketColumn{field: f, byIdentity: map[string]*basketValue{}})
	}
	var seen []*basketValue
	var identity, current []byte
	cells := 0
	err := eachRow(ctx, basketsParameter.Name, source, func(batch arrow.RecordBatch, row int) error {
		task.Add(1)
		if !t.keyed {
			d.sets = append(d.sets, nil)
		} else if key := storage.ValueAt(batch.Column(0), row); key.Null {
			return nil
		} else if identity = appendIdentity(identity[:0], key, t.fields[0].Type); d.sets == nil || !bytes.Equal(identity, current) {
			d.sets, current = append(d.sets, nil), append(current[:0], identity...)
			if keepKeys {
				d.keys = append(d.keys, ownValue(key))
			}
		} else if keepKeys {
			keepLeastSpelling(&d.keys[len(d.keys)-1], key)
		}
		for i, column := range d.columns {
			cell := storage.ValueAt(batch.Column(first+i), row)
			if cell.Null {
				continue
			}
			identity = appendIdentity(identity[:0], cell, column.field.Type)
			v := column.byIdentity[string(identity)]
			if v == nil {
				v = &basketValue{value: ownValue(cell), number: basket.Item(len(seen))}
				column.byIdentity[string(identity)], seen = v, append(seen, v)
			}
			v.rows++
			keepLeastSpelling(&v.value, cell)
			d.sets[len(d.sets)-1] = append(d.sets[len(d.sets)-1], v.number)
		}
		if cells += len(d.columns); cells > maxBasketCells || len(seen) > maxBasketValues {
			return badArgument("the most is %d items, of %d different values; pass a part of the table", maxBasketCells, maxBasketValues)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, column := range d.columns {
		d.numberItems(column, i > 0 || !t.hasItem, bins)
	}
	for i, set := range d.sets {
		for j, number := range set {
			set[j] = seen[number].item
		}
		slices.Sort(set)
		d.sets[i] = slices.Compact(set)
	}
	return d, context.Cause(ctx)
}

func ownValue(v value.Value) value.Value {
	v.Text = strings.Clone(v.Text)
	return v
}

// keepLeastSpelling picks between 'IBM' and 'ibm' in a way that does not depend on which came first.
func keepLeastSpelling(kept *value.Value, equal value.Value) {
	if equal.Text < kept.Text {
		*kept = ownValue(equal)
	}
}

func (d *basketData) numberItems(column basketColumn, isAttribute bool, bins int) {
	t, prefix := column.field.Type, ""
	values := slices.SortedFunc(maps.Values(column.byIdentity), func(a, b *basketValue) int { return value.Compare(a.value, b.value, t) })
	occurrences := make([]int, len(values))
	for i, v := range values {
		occurrences[i] = v.rows
	}
	if isAttribute {
		prefix = column.field.Name + "="
	}
	if !isAttribute || !t.IsNumber() && !t.IsTemporal() {
		bins = len(values)
	}
	start := 0
	for _, end := range basket.Ranges(occurrences, bins) {
		label := value.Format(values[start].value, t)
		if end-start > 1 {
			label = fmt.Sprintf("[%s..%s]", label, value.Format(values[end-1].value, t))
		}
		for _, v := range values[start:end] {
			v.item = basket.Item(len(d.labels))
		}
		d.labels, d.values = append(d.labels, strings.ToValidUTF8(prefix+label, "\ufffd")), append(d.values, values[start].value)
		start = end
	}
}
