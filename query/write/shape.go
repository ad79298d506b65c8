package write

import (
	"context"
	"slices"

	"bourse/catalog"
	"bourse/plan/value"
)

// shape takes the rows of a source that list the same columns, one at a time.
type shape struct {
	*merger
	columns []int
	// build makes a whole new row, and its verdicts, from the listed values.
	build rowFunction
	// key is the primary key if all of it is listed. Without it, a row is found by its values.
	key *key
	// listsKeys says that no key has a part that only build gives.
	listsKeys bool
}

func (f *Follower) newShape(columns []int) (*shape, error) {
	a := &addition{target: f.target, conflict: Upsert, numbers: f.numbers}
	d := a.listed(columns, newColumns(pick(f.table.Fields(), columns)))
	m := &merger{addition: a, ledger: f.ledger, checks: a.enforcedChecks(), revise: a.interpret(a.revision)}
	s := &shape{merger: m, columns: columns, build: a.interpret(d.program), listsKeys: true}
	for _, k := range f.keys {
		if slices.ContainsFunc(k.columns(), func(column int) bool { return !slices.Contains(columns, column) }) {
			s.listsKeys = false
		} else if k.Name == catalog.PrimaryKeyName {
			s.key = k
		}
	}
	return s, a.Err
}

// withKeys returns a row that has the keys which row would have as a new one.
func (s *shape) withKeys(ctx context.Context, row []value.Value) []value.Value {
	if !s.listsKeys {
		if built, err := s.build(ctx, pick(row, s.columns)); err == nil {
			return built
		}
	}
	return row
}

// holder returns the row that has the primary key of row, or nil.
func (s *shape) holder(ctx context.Context, row []value.Value) (*entry, error) {
	if s.key == nil {
		return nil, nil
	}
	return s.ledger.holder(ctx, 0, row)
}

// insert adds a row that no other has the listed primary key of.
func (s *shape) insert(ctx context.Context, listed []value.Value) error {
	if len(s.lacking) > 0 {
		return s.omit(&s.table.Columns[s.lacking[0]])
	}
	row, err := s.build(ctx, pick(listed, s.columns))
	if err != nil {
		return err
	}
	if err := s.checkNulls(true, func(position int) bool { return row[position].Null }); err != nil {
		return err
	}
	width := len(s.table.Columns)
	if ok, err := s.passes(s.checks, func(check int) value.Value { return row[width+check] }); !ok {
		return err
	}
	return s.take(ctx, row[:width])
}

// applyTo enters the amendment in the ledger, or leaves that as it was if the row is refused.
func (a amendment) applyTo(ctx context.Context, twins *twins) error {
	found, err := a.find(ctx, twins)
	if err != nil {
		return err
	}
	if a.fresh == nil {
		if found != nil {
			a.ledger.set(found, nil)
		}
		return nil
	}
	holder, err := a.holder(ctx, a.fresh)
	switch {
	case err != nil:
		return err
	case found == nil && holder == nil:
		return a.insert(ctx, a.fresh)
	case found == nil:
		return a.update(ctx, holder, a.fresh)
	case holder == nil || holder == found:
		defer twins.note(found)
		return a.update(ctx, found, a.fresh)
	}
	// The row moves to a key that is taken, as when changes are sent to HBase a second time.
	displaced := holder.current
	a.ledger.set(holder, nil)
	if err = a.update(ctx, found, a.fresh); err != nil {
		a.ledger.set(holder, displaced)
	}
	return err
}

// find returns the row that the old image stands for, or nil.
func (a amendment) find(ctx context.Context, twins *twins) (*entry, error) {
	switch {
	case a.old == nil:
		return nil, nil
	case a.key == nil:
		return twins.take(a.old), nil
	}
	for _, position := range a.key.columns() {
		if a.old[position].Null && a.table.Columns[position].NotNull {
			return nil, nullInRequired(&a.table.Columns[position])
		}
	}
	return a.holder(ctx, a.old)
}
