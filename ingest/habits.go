package ingest

import (
	"cmp"

	"bourse/plan/value"
	"bourse/storage/tabular/spelling"
)

// habits is what the lines of a file have ruled out so far. It decides how 1.234 and 01/02/2024 are read. If all is
// ruled out the file is not consistent, and only cells with one reading are taken.
type habits struct {
	NotMarks  spelling.Mark  `json:"not_marks,omitempty"`
	NotOrders spelling.Order `json:"not_orders,omitempty"`
}

func (h *habits) learn(m *mapping, cells []string) {
	for i, cell := range m.cells {
		switch t := &m.fields[i].Type; {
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

// keep goes back to earlier habits where later lines have contradicted them. Those lines are the odd ones.
func (h *habits) keep(earlier habits) {
	if h.NotMarks == spelling.EitherMark && earlier.NotMarks != 0 {
		h.NotMarks = earlier.NotMarks
	}
	if h.NotOrders == spelling.AnyOrder && earlier.NotOrders != 0 {
		h.NotOrders = earlier.NotOrders
	}
}

// style completes what the options say. Where a point is usual, 1.234 is read with one unless the file has shown
// decimal commas alone.
func (h habits) style(given spelling.Style, usualMark spelling.Mark) spelling.Style {
	shown := spelling.EitherMark &^ h.NotMarks
	if given.Mark == 0 && shown != spelling.EitherMark {
		given.Mark = shown
	}
	given.PlainPoint = usualMark == spelling.Point
	given.Order = cmp.Or(given.Order, spelling.AnyOrder&^h.NotOrders)
	return given
}
