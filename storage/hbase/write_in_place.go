package hbase

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage/hbase/client"
)

// putInPlace writes rows in another writer's encoding. Those whose keys are in carried get the cells that it has.
func (t *Table) putInPlace(ctx context.Context, carried map[string]client.Cells, each func(pairVisitor) error) error {
	changes := rounds{limit: getRoundRows, send: func(round []client.Cells) error { return t.explain(ctx, t.putVisibly(ctx, round)) }}
	wholes := rounds{limit: getRoundRows, send: func(round []client.Cells) error { return t.explain(ctx, t.putWhole(ctx, round)) }}
	return changes.finish(wholes.finish(each(func(old, row []value.Value) error {
		fresh, err := t.layout.encodeRow(row)
		if err != nil {
			return err
		}
		if cells, moves := carried[fresh.key]; moves {
			fresh.cells = cells
		}
		if err := t.checkStorable(fresh.cells); err != nil {
			return err
		}
		if old != nil {
			// A row that cannot be encoded as it was read is written whole.
			if stored, err := t.layout.encodeRow(old); err == nil && stored.key == fresh.key {
				if cells := appendChanges(changes.buffer, stored, fresh); len(cells) > len(changes.buffer) {
					return changes.add(cells, nil)
				}
				return nil
			}
		}
		return wholes.add(append(wholes.buffer, fresh.cells...), nil)
	})))
}

func (t *Table) checkStorable(row client.Cells) error {
	if len(row) == 0 {
		return sqlerr.New(sqlerr.NullInRequired, "A row of '%s' needs a value outside its key, as HBase has no row without a cell", t.definition.Label)
	}
	return checkRowSize(len(row))
}

// appendChanges leaves out the cells whose values stay, so that they keep their spelling, their age and any later write.
func appendChanges(dst client.Cells, stored, fresh encodedRow) client.Cells {
	for cell := range fresh.cells.All() {
		if old, found := cellLike(stored.cells, cell); !found || !bytes.Equal(old.Value, cell.Value) {
			dst = dst.Append(fresh.key, string(cell.Family), string(cell.Qualifier), cell.Value)
		}
	}
	for cell := range stored.cells.All() {
		if _, stays := cellLike(fresh.cells, cell); !stays {
			dst = dst.AppendDeletion(fresh.key, string(cell.Family), string(cell.Qualifier))
		}
	}
	return dst
}

// cellLike finds the cell in the column of another.
func cellLike(cells client.Cells, other client.Cell) (client.Cell, bool) {
	for cell := range cells.All() {
		if bytes.Equal(cell.Qualifier, other.Qualifier) && bytes.Equal(cell.Family, other.Family) {
			return cell, true
		}
	}
	return client.Cell{}, false
}

// putWhole also deletes the mapped cells that a stored row has, and the new one lacks.
func (t *Table) putWhole(ctx context.Context, round []client.Cells) error {
	stored, err := t.remote.GetCells(ctx, keysOf(round), t.presence())
	if err != nil {
		return err
	}
	for i, row := range round {
		round[i] = t.appendRemovals(row, stored[i])
	}
	return t.putVisibly(ctx, round)
}

// appendRemovals adds to a row the deletion of each mapped cell of stored that it lacks.
func (t *Table) appendRemovals(row, stored client.Cells) client.Cells {
	for cell := range stored.All() {
		if _, stays := cellLike(row, cell); !stays && t.isMapped(cell) {
			row = row.AppendDeletion(viewAsText(stored.Row()), string(cell.Family), string(cell.Qualifier))
		}
	}
	return row
}

// deleteInPlace takes only the mapped cells, unless any cell makes a row of the table.
func (t *Table) deleteInPlace(ctx context.Context, keys []string) error {
	query := t.presence()
	if t.at.isPhoenix() || len(query.Columns)+len(query.Families) == 0 {
		if err := t.remote.Delete(ctx, keys); err != nil {
			return err
		}
		return t.checkVisible(ctx, keys, func(int, client.Cell) bool { return true })
	}
	stored, err := t.remote.GetCells(ctx, keys, query)
	if err != nil {
		return err
	}
	var removals []client.Cells
	for _, cells := range stored {
		if err := t.checkRemovable(cells); err != nil {
			return err
		}
		if len(cells) > 0 {
			removals = append(removals, t.appendRemovals(nil, cells))
		}
	}
	return t.putVisibly(ctx, removals)
}

func (t *Table) checkRemovable(row client.Cells) error {
	for cell := range row.All() {
		if !t.isMapped(cell) {
			return sqlerr.New(sqlerr.NotSupported, "row %.200q would stay, as its cell %s:%s is in a mapped family but is not mapped itself",
				row.Row(), cell.Family, cell.Qualifier)
		}
	}
	return nil
}

func (t *Table) putVisibly(ctx context.Context, round []client.Cells) error {
	if err := t.remote.Put(ctx, round); err != nil {
		return err
	}
	return t.checkVisible(ctx, keysOf(round), func(row int, later client.Cell) bool {
		written, found := cellLike(round[row], later)
		return found && (written.Deletion || !bytes.Equal(written.Value, later.Value))
	})
}

// checkVisible fails if a cell that another writer has dated in the future hides a write: HBase says nothing of that.
func (t *Table) checkVisible(ctx context.Context, keys []string, hides func(row int, later client.Cell) bool) error {
	// What others write while the gets are under way is not dated in the future.
	query := t.presence()
	query.Since = time.Now().UnixMilli() + 1
	rows, err := t.remote.GetCells(ctx, keys, query)
	answered := time.Now().UnixMilli()
	for i, cells := range rows {
		for cell := range cells.All() {
			if cell.Timestamp > answered && hides(i, cell) {
				return fmt.Errorf("row %.200q keeps its cell %s:%s, whose timestamp %d is later than the clock of HBase",
					keys[i], cell.Family, cell.Qualifier, cell.Timestamp)
			}
		}
	}
	return err
}

func keysOf(rows []client.Cells) []string {
	keys := make([]string, len(rows))
	for i, row := range rows {
		keys[i] = viewAsText(row.Row())
	}
	return keys
}

func (t *Table) isMapped(cell client.Cell) bool {
	format, ok := t.layout.(*mapped)
	return ok && slices.ContainsFunc(format.entries, func(e entry) bool {
		return e.place == inGroup && e.group().holds(cell) ||
			e.place == inCell && e.Qualifier == string(cell.Qualifier) && e.Family == string(cell.Family)
	})
}

// rewriting returns the table as it is read by a statement that may change the rows that it finds.
func (t *Table) rewriting() *Table {
	format, ok := t.layout.(*mapped)
	if !ok {
		return t
	}
	table, strict := *t, *format
	table.layout, strict.definition.Rewriting = &strict, func() bool { return true }
	return &table
}
