package ingest

import (
	"cmp"
	"slices"

	"bourse/plan/value"
)

// Step is some records in their order, numbered from 0. A record gives any number of rows.
type Step struct {
	Records int
	// Changes are applied in order, in one transaction.
	Changes []Change
	// Faults are the records that could not be read, in order.
	Faults []Fault
	// Bytes is how much input the records came from.
	Bytes int64
	// Describe says where a record came from, and Text returns it as it was read. Both run beside the reader's Next.
	Describe, Text func(record int) string
	// PlaceAfter returns the reader's place, as JSON, once that many records are stored. It never runs after the
	// following Next.
	PlaceAfter func(records int) ([]byte, error)
	// Whole says that there is no place between the records.
	Whole bool
}

// Fault is why a record, or a row of it, is not stored.
type Fault struct {
	Record int
	Err    error
	// Key, in a mirror, is the record's primary key if that could be read. The stored row that has it stays.
	Key []value.Value
}

func (s *Step) isDivisible() bool { return !s.Whole && !s.mirrors() }

func (s *Step) mirrors() bool {
	return slices.ContainsFunc(s.Changes, func(c Change) bool { return c.Action == Mirror })
}

// part returns the changes and faults of the records from first up to end.
func (s *Step) part(first, end int) (changes []Change, faults []Fault) {
	if first == 0 && end == s.Records {
		return slices.Clone(s.Changes), slices.Clone(s.Faults)
	}
	for _, c := range s.Changes {
		if c = c.between(first, end); c.Rows.Rows > 0 || c.Action == Truncate && first <= c.First && c.First < end {
			changes = append(changes, c)
		}
	}
	return changes, slices.DeleteFunc(slices.Clone(s.Faults), func(f Fault) bool { return f.Record < first || f.Record >= end })
}

// maxRejectBytes is how much of a record is kept.
const maxRejectBytes = 64 << 10

// rejects returns one for each record that has faults.
func (s *Step) rejects(faults []Fault) (rejects []Reject) {
	slices.SortStableFunc(faults, func(a, b Fault) int { return cmp.Compare(a.Record, b.Record) })
	for i, f := range faults {
		if i > 0 && faults[i-1].Record == f.Record {
			if last := &rejects[len(rejects)-1]; len(last.Reason) < maxRejectBytes {
				last.Reason += "; " + f.Err.Error()
			}
			continue
		}
		text := s.Text(f.Record)
		rejects = append(rejects, Reject{Place: s.Describe(f.Record), Record: text[:min(len(text), maxRejectBytes)], Reason: f.Err.Error()})
	}
	return rejects
}
