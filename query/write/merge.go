package write

import (
	"context"
	"slices"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/storage"
)

// maxUnsentRows is how many rows are held back from HBase for fear that a later one fails.
const maxUnsentRows = 100_000

// merger adds rows one at a time, each seeing what those before it did.
type merger struct {
	*addition
	ledger *ledger
	revise rowFunction
	checks []catalog.Check
}

func (a *addition) merge(ctx context.Context, pending storage.Source) error {
	m := &merger{addition: a, ledger: a.newLedger(), checks: a.enforcedChecks()}
	if a.revision != nil {
		m.revise = a.interpret(a.revision)
	}
	a.renews = !a.table.IsStored() && a.conflict == Replace
	// HBase cannot roll back. A source is exempt, since it sends the same rows again.
	holdsBack := !a.table.IsStored() && pending.Rows <= maxUnsentRows && (a.conflict == Fail || a.revision != nil && a.conflict != Upsert)
	err := eachChunk(ctx, pending, func(chunk [][]value.Value) error {
		if err := m.takeAll(ctx, chunk); err != nil || holdsBack {
			return err
		}
		return m.ledger.flush(ctx)
	})
	if err != nil || !holdsBack {
		return err
	}
	return m.ledger.flush(ctx)
}

func (m *merger) takeAll(ctx context.Context, chunk [][]value.Value) error {
	if n := m.numbers; n != nil {
		for _, row := range chunk {
			if n.isAskedBy(row[n.position]) {
				row[n.position] = value.NullValue
			}
		}
	}
	if err := m.ledger.prefetch(ctx, chunk); err != nil {
		return err
	}
	for _, row := range chunk {
		if err := context.Cause(ctx); err != nil {
			return err
		}
		if err := m.take(ctx, row); err != nil {
			return err
		}
	}
	m.numbers.commit()
	return nil
}

// take adds one row, which has the table's Fields and then the extras.
func (m *merger) take(ctx context.Context, row []value.Value) error {
	m.number(row)
	k, rival, err := m.ledger.rival(ctx, row, nil)
	// MySQL deletes each row in the way, but overwrites one that holds the last key, and does not count it if that
	// changes nothing.
	for ; rival != nil && m.conflict == Replace && k != m.keys[len(m.keys)-1]; k, rival, err = m.ledger.rival(ctx, row, nil) {
		m.ledger.set(rival, nil)
		m.deleted++
	}
	switch {
	case err != nil:
		return err
	case rival == nil:
		m.ledger.add(row)
	case m.conflict == Replace:
		if !m.isSame(rival.current, row) {
			m.deleted++
		}
		m.ledger.set(rival, row)
	default:
		if m.numbers != nil {
			m.numbers.reject()
		}
		if m.revise != nil && (m.conflict != Upsert || k.Name == catalog.PrimaryKeyName) {
			return m.update(ctx, rival, row)
		}
		return m.tolerate(m.ignore || m.conflict == Ignore, k.duplicate(pick(row, k.columns())))
	}
	m.copied++
	if n := m.numbers; n != nil {
		n.accept(row[n.position])
	}
	return nil
}

// number fills in AUTO_INCREMENT. A new number is above all in the table, so its keys need no search.
func (m *merger) number(row []value.Value) {
	n := m.numbers
	if n == nil {
		return
	}
	row[n.position] = n.number(row[n.position])
	for i, k := range m.keys {
		if n.generated != 0 && !n.mayRepeat && k.hasAny(n.position) {
			m.ledger.assumeFree(i, row)
		}
	}
}

func (m *merger) isSame(a, b []value.Value) bool {
	width := len(m.table.Columns)
	return slices.EqualFunc(a[:width], b[:width], sameValue)
}

// update revises the row that offered conflicts with.
func (m *merger) update(ctx context.Context, e *entry, offered []value.Value) error {
	old := e.current[:len(m.table.Columns)]
	row, err := m.revise(ctx, old, offered)
	if err != nil {
		return err
	}
	if err := m.checkNulls(false, func(position int) bool { return row[position].Null }); err != nil {
		return err
	}
	if n := m.numbers; n != nil {
		n.latest = uint64(row[n.position].Int)
	}
	if m.isSame(old, row) {
		m.touched++
		return nil
	}
	if ok, err := m.passes(m.checks, func(check int) value.Value { return row[len(old)+check] }); !ok {
		return err
	}
	if moved, err := m.ledger.move(ctx, e, row); !moved {
		return err
	}
	m.touched, m.updated, m.copied = m.touched+1, m.updated+1, m.copied+1
	if n := m.numbers; n != nil && row[n.position] != old[n.position] {
		n.accept(row[n.position])
		n.mayRepeat = true
	}
	return nil
}
