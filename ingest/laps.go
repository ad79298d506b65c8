package ingest

import "bourse/view"

// Partitioned is a Reader whose records come in several sequences, each of which may lag by itself.
type Partitioned interface {
	Spans() map[int32]Span
}

// Span is the offsets of a partition that are known and not yet read.
type Span struct{ Next, End int64 }

// lap is what was unread when a reader last fell behind, or finished a lap.
type lap map[int32]Span

// progress tells how far a reader is after a step.
func (l *lap) progress(source Reader, left Backlog) view.Progress {
	partitioned, is := source.(Partitioned)
	if !is || left.Records == 0 {
		*l = nil
		return view.CaughtUp
	}
	spans := partitioned.Spans()
	if *l == nil {
		*l = spans
		return view.Behind
	}
	for partition, span := range spans {
		if span.Next < (*l)[partition].End {
			return view.Behind
		}
	}
	*l = spans
	return view.Lapped
}
