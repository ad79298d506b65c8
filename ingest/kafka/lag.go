package kafka

import (
	"context"
	"time"

	"bourse/ingest"
)

// hasCaughtUp reports whether every partition has been read to the end that its last fetch showed.
func (r *reader) hasCaughtUp() bool {
	for partition, end := range r.ends {
		if r.place.Partitions[partition].Next < end {
			return false
		}
	}
	return true
}

// Backlog counts offsets, so the markers of transactions are among its records. Its bytes are an estimate.
func (r *reader) Backlog() ingest.Backlog {
	s := r.surveyed.Load()
	left := ingest.Backlog{Fault: s.fault}
	for partition, end := range s.end {
		unread := max(end, r.ends[partition]) - max(r.place.Partitions[partition].Next, s.first[partition])
		if unread <= 0 {
			r.stamps[partition] = time.Now()
			continue
		}
		left.Records += unread
		if stamp := r.stamps[partition]; stamp.UnixMilli() > 0 {
			left.Behind = max(left.Behind, time.Since(stamp))
		}
	}
	left.Bytes = left.Records * r.messageBytes
	return left
}

// Measure implements ingest.Gauge.
func (r *reader) Measure(context.Context) (ingest.Backlog, error) { return r.Backlog(), nil }
