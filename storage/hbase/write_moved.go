package hbase

import (
	"cmp"
	"context"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/hbase/client"
)

// maxCarriedBytes bounds the rows that one statement holds on their way to new keys.
const maxCarriedBytes = 256 << 20

// move is a row whose key changes, as its old and its new values encode.
type move struct{ from, to encodedRow }

// carrier collects, by their new keys, the moving rows whose cells are not just what their values encode to:
// some were rounded, did not decode, or are spelled otherwise.
type carrier struct {
	*Table
	pending      []move
	pendingBytes int
	rows         map[string]client.Cells
	size         int
}

// carry reads and checks every moving row before any is written, as one may move to the key of another.
func (t *Table) carry(ctx context.Context, before, after storage.Source) (map[string]client.Cells, error) {
	c := &carrier{Table: t, rows: map[string]client.Cells{}}
	if err := t.eachPair(ctx, before, after, func(old, row []value.Value) error { return c.add(ctx, old, row) }); err != nil {
		return nil, err
	}
	return c.rows, c.fetch(ctx)
}

func (c *carrier) add(ctx context.Context, old, row []value.Value) (err error) {
	var m move
	if m.from.key, err = c.layout.encodeKey(old); err != nil {
		return err
	}
	if m.to.key, err = c.layout.encodeKey(row); err != nil || m.from.key == m.to.key {
		return err
	}
	if c.at.isPhoenix() {
		return sqlerr.Unsupported("changing the key of a row of Phoenix's, which would lose its unmapped columns; INSERT and DELETE it")
	}
	if m.from, err = c.layout.encodeRow(old); err != nil {
		return err
	}
	if m.to, err = c.layout.encodeRow(row); err != nil {
		return err
	}
	c.pending, c.pendingBytes = append(c.pending, m), c.pendingBytes+len(m.from.cells)+len(m.to.cells)
	if len(c.pending) < getRoundRows && c.pendingBytes < maxRowBytes {
		return nil
	}
	return c.fetch(ctx)
}

func (c *carrier) fetch(ctx context.Context) error {
	if len(c.pending) == 0 {
		return nil
	}
	keys := make([]string, len(c.pending))
	for i, m := range c.pending {
		keys[i] = m.from.key
	}
	stored, err := c.remote.GetCells(ctx, keys, c.presence())
	if err != nil {
		return c.explain(ctx, err)
	}
	for i, m := range c.pending {
		cells := m.to.cells
		if len(stored[i]) > 0 {
			cells = m.applyTo(stored[i])
		}
		if err := cmp.Or(c.checkRemovable(stored[i]), c.checkStorable(cells)); err != nil {
			return c.explain(ctx, err)
		}
		if len(appendChanges(nil, m.to, encodedRow{key: m.to.key, cells: cells})) > 0 {
			c.rows[m.to.key], c.size = cells, c.size+len(cells)
		}
	}
	if c.pending, c.pendingBytes = c.pending[:0], 0; c.size > maxCarriedBytes {
		return sqlerr.New(sqlerr.NotSupported, "Over %d MB of cells would have to be carried to new keys; change fewer keys at a time", maxCarriedBytes>>20)
	}
	return nil
}

// applyTo returns the stored cells under the new key, with only the changes that the statement makes to their values.
func (m move) applyTo(stored client.Cells) (cells client.Cells) {
	changes := appendChanges(nil, m.from, m.to)
	for cell := range stored.All() {
		if _, changed := cellLike(changes, cell); !changed {
			cells = cells.Append(m.to.key, string(cell.Family), string(cell.Qualifier), cell.Value)
		}
	}
	for cell := range changes.All() {
		if !cell.Deletion {
			cells = cells.Append(m.to.key, string(cell.Family), string(cell.Qualifier), cell.Value)
		}
	}
	return cells
}
