package write

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/storage"
	"bourse/txn"
)

// Add adds rows, which have an output for each of columns, in the session's zone. It converts, fills and checks them as
// INSERT does, but asks for no privilege and takes no lock. The table need not be in the catalog yet.
func (w *Writer) Add(ctx context.Context, table *catalog.Table, columns []int, rows plan.Node, conflict Conflict) (Result, error) {
	a := &addition{target: w.begin(conflict == Ignore).target(table), conflict: conflict, reserve: gapless}
	d := a.listed(columns, rows.Output())
	if a.Err != nil {
		return Result{}, a.Err
	}
	if err := a.add(ctx, a.results(d.over(rows))); err != nil {
		return Result{}, err
	}
	return a.result(true), nil
}

// addition adds rows to a table. They arrive as the table's Fields, then extras, then a verdict for each check.
type addition struct {
	*target
	conflict Conflict
	reserve  reserve
	// revision, if set, updates the row that a new one conflicts with. Extras are what it reads besides the two.
	revision *program
	extras   []storage.Field
	numbers  *numbering
	// lacking are the columns with neither a value nor a default, until the first row has reported them.
	lacking []int

	// Of the records that met their checks, copied were added or changed a row; touched met a row, and updated changed it.
	records, copied, deleted, touched, updated uint64
}

// listed returns the whole draft of rows that have an input for each of columns.
func (a *addition) listed(columns []int, inputs []*plan.Column) *draft {
	d := a.blank(inputs)
	for i, position := range columns {
		if a.conflict == Upsert {
			d.set(position, a.shown(inputs[i]))
		} else {
			d.set(position, inputs[i])
		}
	}
	a.complete(d, nil)
	if a.conflict == Upsert {
		a.reviseListed(columns)
	}
	return d
}

// complete ends the program that makes the new rows.
func (a *addition) complete(d *draft, extras []plan.Expr) {
	a.lacking = d.fill()
	d.generate()
	d.outputs = slices.Clone(d.cells)
	for _, extra := range extras {
		d.outputs, a.extras = append(d.outputs, d.let("extra", extra)), append(a.extras, storage.Field{Type: extra.Type()})
	}
	d.outputs = append(d.outputs, d.verdicts()...)
}

func (a *addition) add(ctx context.Context, drafts stream) (err error) {
	if a.numbers, err = a.numbering(ctx, a.reserve); err != nil {
		return err
	}
	fields := append(a.table.Fields(), a.extras...)
	rows := mapped(drafts, func(batch arrow.RecordBatch) (arrow.RecordBatch, error) { return a.screen(batch, fields) })
	isFew := a.reserve > 0 && a.reserve <= fewRows && !a.isInPlace()
	if len(a.keys) == 0 || a.conflict == Fail && a.revision == nil && !isFew {
		return a.addAll(ctx, rows, a.keys)
	}
	pending, err := a.spooled(ctx, fields, rows)
	if err != nil {
		return err
	}
	if a.overwrites(pending) {
		a.copied = uint64(pending.Rows)
		return a.send(ctx, txn.Change{Table: a.table, Inserted: pending})
	}
	if pending.Rows > fewRows {
		if free, err := a.isFree(ctx, pending); err != nil {
			return err
		} else if free {
			return a.addAll(ctx, pending.Each, nil)
		}
	}
	return a.merge(ctx, pending)
}

// screen applies NOT NULL and CHECK.
func (a *addition) screen(batch arrow.RecordBatch, fields []storage.Field) (arrow.RecordBatch, error) {
	for ; len(a.lacking) > 0 && batch.NumRows() > 0; a.lacking = a.lacking[1:] {
		if err := a.omit(&a.table.Columns[a.lacking[0]]); err != nil {
			return nil, err
		}
	}
	if err := a.checkNulls(true, func(position int) bool { return batch.Column(position).NullN() > 0 }); err != nil {
		return nil, err
	}
	if int(batch.NumCols()) == len(fields) {
		a.records += uint64(batch.NumRows())
		return batch, nil
	}
	kept, err := a.passing(batch, sequence(int(batch.NumRows())))
	a.records += uint64(len(kept))
	return subset(batch, fields, kept), err
}

// addAll adds every row in bulk, or none if one of keys would be repeated.
func (a *addition) addAll(ctx context.Context, rows stream, keys []*key) error {
	identify, err := a.Statement.Numberer(ctx, a.table)
	if err != nil {
		return err
	}
	if a.numbers != nil {
		rows = mapped(rows, a.numbers.fill)
	}
	rows = mapped(rows, func(batch arrow.RecordBatch) (arrow.RecordBatch, error) { return identify(batch), nil })
	inserted, err := a.spooled(ctx, a.table.RowFields(), rows)
	if err != nil {
		return err
	}
	if a.numbers != nil && !a.numbers.mayRepeat {
		keys = slices.DeleteFunc(slices.Clone(keys), func(k *key) bool { return k.hasAny(a.numbers.position) })
	}
	if duplicate, err := a.clash(ctx, keys, inserted, storage.Source{}); duplicate != nil || err != nil {
		return cmp.Or(err, duplicate)
	}
	a.copied = uint64(inserted.Rows)
	a.numbers.commit()
	return a.apply(ctx, txn.Change{Table: a.table, Inserted: inserted})
}

// isFree reports whether pending rows are sure to meet no conflict.
func (a *addition) isFree(ctx context.Context, pending storage.Source) (bool, error) {
	keys := a.keys
	if n := a.numbers; n != nil {
		var asking int64
		err := pending.Each(ctx, func(batch arrow.RecordBatch) error {
			for row := range int(batch.NumRows()) {
				if n.isAskedBy(storage.ValueAt(batch.Column(n.position), row)) {
					asking++
				}
			}
			return nil
		})
		if err != nil || asking > 0 && (asking < pending.Rows || plus(n.counter.Load(), uint64(asking)) >= n.greatest) {
			return false, err
		}
		keys = slices.DeleteFunc(slices.Clone(keys), func(k *key) bool { return asking > 0 && k.hasAny(n.position) })
	}
	duplicate, err := a.clash(ctx, keys, pending, storage.Source{})
	return duplicate == nil && err == nil, err
}

// result counts as MySQL does. Only a statement that may have several rows has an info string.
func (a *addition) result(withInfo bool) Result {
	result := Result{Affected: a.copied + a.deleted + a.updated, Matched: a.copied + a.deleted + a.touched}
	switch n := a.numbers; {
	case n != nil && n.first != 0:
		result.InsertID, result.Generated = n.first, true
	case n != nil && a.copied > 0:
		result.InsertID = n.latest
	}
	if withInfo {
		duplicates := a.deleted + a.updated
		if a.ignore {
			duplicates = a.records - a.copied
		}
		result.Info = fmt.Sprintf("Records: %d  Duplicates: %d  Warnings: %d", a.records, duplicates, a.warnings.Load())
	}
	return result
}
