package client

import (
	"cmp"
	"math"
	"slices"

	"github.com/tsuna/gohbase/filter"
	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/proto"
)

// answerBytes is about the most that a server sends for one call of a scan.
const answerBytes = 2 << 20

// Column names a cell of a row.
type Column struct{ Family, Qualifier string }

// Query says which cells to read. A row that has none of them is not returned.
type Query struct {
	// Columns and whole Families are read, or every cell if both are empty.
	Columns  []Column
	Families []string
	Filter   filter.Filter
	// Since and Until keep the cells with Since <= timestamp < Until. An Until of 0 is no bound.
	Since, Until int64
	// Versions is how many versions of a cell to read, newest first. 0 means 1.
	Versions int
	// Raw also reads tombstones, and the cells that they hide. HBase refuses it together with Columns.
	Raw bool
	// RowsPerCall, if set, keeps a server from reading far ahead of a visitor that may stop early.
	RowsPerCall int
	// Cache lets the servers keep the blocks that they read, which a long scan should not.
	Cache bool
	// backward is set by ScanBackward.
	backward bool
}

func (q Query) proto(keys Range) (*pb.Scan, error) {
	scan := &pb.Scan{
		StartRow: []byte(keys.Start), StopRow: []byte(keys.Stop), Column: q.columns(), TimeRange: q.timeRange(),
		MaxVersions: new(uint32(min(max(q.Versions, 1), math.MaxInt32))), MaxResultSize: proto.Uint64(answerBytes), CacheBlocks: &q.Cache,
	}
	if q.backward {
		reverse(scan)
	}
	if q.Raw {
		scan.Attribute = []*pb.NameBytesPair{{Name: new("_raw_"), Value: []byte{0xFF}}}
	}
	var err error
	if q.Filter != nil {
		scan.Filter, err = q.Filter.ConstructPBFilter()
	}
	return scan, err
}

func (q Query) columns() []*pb.Column {
	var columns []*pb.Column
	for _, family := range q.Families {
		columns = append(columns, &pb.Column{Family: []byte(family)})
	}
	for _, c := range q.Columns {
		i := slices.IndexFunc(columns, func(listed *pb.Column) bool { return string(listed.Family) == c.Family })
		if i < 0 {
			i, columns = len(columns), append(columns, &pb.Column{Family: []byte(c.Family)})
		}
		if i >= len(q.Families) {
			columns[i].Qualifier = append(columns[i].Qualifier, []byte(c.Qualifier))
		}
	}
	return columns
}

func (q Query) timeRange() *pb.TimeRange {
	if q.Since == 0 && q.Until == 0 {
		return nil
	}
	return &pb.TimeRange{From: new(uint64(max(q.Since, 0))), To: new(uint64(max(cmp.Or(q.Until, math.MaxInt64), q.Since, 0)))}
}

func (q Query) rowsPerCall() uint32 {
	return uint32(min(cmp.Or(q.RowsPerCall, math.MaxInt32), math.MaxInt32))
}
