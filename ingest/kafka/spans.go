package kafka

import "bourse/ingest"

// Spans implements ingest.Partitioned.
func (r *reader) Spans() map[int32]ingest.Span {
	s, spans := r.surveyed.Load(), map[int32]ingest.Span{}
	for partition, end := range s.end {
		spans[partition] = ingest.Span{Next: max(r.place.Partitions[partition].Next, s.first[partition]), End: max(end, r.ends[partition])}
	}
	return spans
}
