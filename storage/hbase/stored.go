package hbase

import (
	"context"
	"errors"
	"slices"
	"sort"
	"strings"

	"github.com/tsuna/gohbase/filter"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// getsPerProbe is about how many gets cost as much as asking whether a region is empty.
const getsPerProbe = 500

// errEnough stops a reading that has found what it was after.
var errEnough = errors.New("no more rows are needed")

// Get emits, for each of rows in turn, the stored row with its key, if there is one. Both have all the fields.
func (t *Table) Get(ctx context.Context, rows storage.Source, emit storage.Emit) error {
	_, out := t.rewriting().newOutput(t.everyField(), emit)
	err := t.eachRoundOfKeys(ctx, rows, func(keys []string, query client.Query) error {
		found, err := t.remote.GetCells(ctx, keys, query)
		for i := 0; i < len(found) && err == nil; i++ {
			if len(found[i]) > 0 {
				err = out.add(found[i])
			}
		}
		return out.explain(ctx, err)
	})
	if err != nil {
		return err
	}
	return out.flush()
}

// FirstTaken returns the first of rows, which have all the fields, whose key a stored row has, or nil.
func (t *Table) FirstTaken(ctx context.Context, rows storage.Source) (taken []value.Value, err error) {
	var takenKey string
	err = t.eachRoundOfKeys(ctx, rows, func(keys []string, query client.Query) error {
		first, err := t.remote.FirstTaken(ctx, keys, query)
		if err != nil || first < 0 {
			return t.explain(ctx, err)
		}
		takenKey = keys[first]
		return errEnough
	})
	if !errors.Is(err, errEnough) {
		return nil, err
	}
	return t.rowWithKey(ctx, rows, takenKey)
}

func (t *Table) rowWithKey(ctx context.Context, rows storage.Source, wanted string) (found []value.Value, err error) {
	var key []byte
	err = t.eachRow(ctx, rows, func(row []value.Value) (err error) {
		if key, err = t.appendKey(key[:0], row); err != nil || string(key) != wanted && !slices.Contains(t.layout.otherKeys(row), wanted) {
			return err
		}
		found = slices.Clone(row)
		for i := range found {
			found[i].Text = strings.Clone(found[i].Text)
		}
		return errEnough
	})
	if found != nil {
		return found, nil
	}
	return nil, err
}

func (t *Table) everyField() []int {
	fields := make([]int, len(t.definition.Fields))
	for i := range fields {
		fields[i] = i
	}
	return fields
}

// eachRoundOfKeys passes get the keys of rows, in order, but for some that no stored row has.
func (t *Table) eachRoundOfKeys(ctx context.Context, rows storage.Source, get func(keys []string, query client.Query) error) error {
	empty, err := t.emptyRegions(ctx, rows.Rows)
	if err != nil {
		return t.explain(ctx, err)
	}
	query := t.presence()
	gets := rounds{limit: getRoundRows, send: func(round []client.Cells) error { return get(asKeys(round), query) }}
	ask := func(key string) error {
		if after := sort.Search(len(empty), func(i int) bool { return empty[i].Start > key }); after > 0 && empty[after-1].Contains(key) {
			return nil
		}
		return gets.add(append(gets.buffer, key...), nil)
	}
	var key []byte
	return gets.finish(t.eachRow(ctx, rows, func(row []value.Value) (err error) {
		if key, err = t.appendKey(key[:0], row); err != nil {
			return err
		}
		for _, other := range t.layout.otherKeys(row) {
			if err := ask(other); err != nil {
				return err
			}
		}
		return ask(viewAsText(key))
	}))
}

// presence chooses the cells that make up a row.
func (t *Table) presence() client.Query {
	if !t.InPlace() {
		return client.Query{}
	}
	query, _ := t.layout.reader(t.everyField())
	return client.Query{Columns: query.Columns, Families: query.Families}
}

// emptyRegions spares a table's first load its gets. It returns none if there are too few keys to be worth asking.
func (t *Table) emptyRegions(ctx context.Context, keys int64) (empty []client.Range, err error) {
	if keys < getsPerProbe {
		return nil, nil
	}
	regions, err := t.remote.Partition(ctx)
	if err != nil || keys < int64(len(regions))*getsPerProbe {
		return nil, err
	}
	anyCell := client.Query{Filter: filter.NewList(filter.MustPassAll, filter.NewFirstKeyOnlyFilter(), filter.NewKeyOnlyFilter(false)), RowsPerCall: 1}
	for _, region := range regions {
		if err := t.remote.Scan(ctx, region, anyCell, func(client.Cells) error { return errEnough }); err == nil {
			empty = append(empty, region)
		} else if !errors.Is(err, errEnough) {
			return nil, err
		}
	}
	return empty, nil
}
