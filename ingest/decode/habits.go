package decode

import (
	"cmp"
	"errors"
	"fmt"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage/tabular/spelling"
)

// Habits is what the lines of a file have ruled out so far. It decides how 1.234 and 01/02/2024 are read. If all is
// ruled out the file is not consistent, and only cells with one reading are taken.
type Habits struct {
	NotMarks  spelling.Mark  `json:"not_marks,omitempty"`
	NotOrders spelling.Order `json:"not_orders,omitempty"`
}

// Learn takes in a record.
func (h *Habits) Learn(m *Mapping, cells []string) {
	for i, cell := range m.Cells {
		switch t := &m.Fields[i].Type; {
		case t.HasDate():
			if d, ok := spelling.ScanDate(cells[cell]); ok {
				h.NotOrders |= spelling.AnyOrder &^ d.Orders
			}
		case t.Kind == value.Decimal || t.Kind == value.Int || t.IsFloat():
			if n, ok := spelling.ScanNumber(cells[cell]); ok {
				h.NotMarks |= spelling.EitherMark &^ n.Marks
			}
		}
	}
}

// Keep goes back to earlier habits where later lines have contradicted them. Those lines are the odd ones.
func (h *Habits) Keep(earlier Habits) {
	if h.NotMarks == spelling.EitherMark && earlier.NotMarks != 0 {
		h.NotMarks = earlier.NotMarks
	}
	if h.NotOrders == spelling.AnyOrder && earlier.NotOrders != 0 {
		h.NotOrders = earlier.NotOrders
	}
}

// Style completes what the options say. Where a point is usual, 1.234 is read with one unless the file has shown
// decimal commas alone.
func (h Habits) Style(given spelling.Style, usualMark spelling.Mark) spelling.Style {
	shown := spelling.EitherMark &^ h.NotMarks
	if given.Mark == 0 && shown != spelling.EitherMark {
		given.Mark = shown
	}
	given.PlainPoint = usualMark == spelling.Point
	given.Order = cmp.Or(given.Order, spelling.AnyOrder&^h.NotOrders)
	return given
}

// Doubts weighs the records that one option would mend against all others.
type Doubts struct {
	first   error
	balance int
}

// Add counts a record, whose fault may be nil.
func (d *Doubts) Add(line int64, fault error) {
	if _, doubt := errors.AsType[spelling.Doubt](fault); !doubt && sqlerr.CodeOf(fault) != sqlerr.InvalidCharacters {
		d.balance--
	} else if d.balance++; d.first == nil {
		d.first = fmt.Errorf("line %d: %w", line, fault)
	}
}

// Err returns the first such fault, if most records have one. A file is then better held back than rejected, since
// rejects are not read again.
func (d *Doubts) Err() error {
	if d.balance > 0 {
		return d.first
	}
	return nil
}
