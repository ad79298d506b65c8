package client

import (
	"context"
	"sort"

	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/encoding/protowire"
)

// The fields of HBase's Scan message that gohbase's copy of it lacks.
const (
	includeStartRow protowire.Number = 21
	includeStopRow  protowire.Number = 22
)

// ScanBackward is Scan from the last row of the range to its first.
func (t *Table) ScanBackward(ctx context.Context, keys Range, query Query, visit func(row Cells) error) error {
	query.backward = true
	s := scanner{table: t, query: query, left: keys, visit: visit}
	return s.persist(ctx, s.scanRegionsBackward)
}

func (s *scanner) scanRegionsBackward(ctx context.Context) error {
	for s.left.Contains(s.left.Start) {
		p, err := s.table.place(ctx)
		if err != nil {
			return err
		}
		r, err := p.regionBefore(s.left.Stop)
		if err != nil {
			return err
		}
		if err := s.scanRegion(ctx, r); err != nil {
			if len(s.last) > 0 {
				s.left.Stop = string(s.last)
			}
			return err
		}
		if r.Start == "" {
			break
		}
		s.left.Stop = r.Start
	}
	return nil
}

// regionBefore returns the region of the keys just below stop, which is empty for the end of the table.
func (p *placement) regionBefore(stop string) (*located, error) {
	after := sort.Search(len(p.regions), func(i int) bool { return stop != "" && p.regions[i].Start >= stop })
	if after == 0 {
		return nil, errUnassigned
	}
	if r := p.regions[after-1]; r.Stop == "" || stop != "" && stop <= r.Stop {
		return r, nil
	}
	return nil, errUnassigned
}

// reverse makes a scan read the same keys from their other end.
func reverse(scan *pb.Scan) {
	scan.StartRow, scan.StopRow, scan.Reversed = scan.StopRow, scan.StartRow, new(true)
	scan.LoadColumnFamiliesOnDemand = new(false) // HBase does so unasked under a cell filter, and cannot in reverse.
	fields := protowire.AppendTag(nil, includeStartRow, protowire.VarintType)
	fields = protowire.AppendVarint(fields, protowire.EncodeBool(len(scan.StartRow) == 0))
	fields = protowire.AppendTag(fields, includeStopRow, protowire.VarintType)
	scan.ProtoReflect().SetUnknown(protowire.AppendVarint(fields, protowire.EncodeBool(true)))
}
