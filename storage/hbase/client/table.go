package client

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"sort"
	"strings"
	"time"

	"github.com/tsuna/gohbase/pb"
	"github.com/tsuna/gohbase/region"
	"google.golang.org/protobuf/proto"
)

const (
	// MaxKeyBytes leaves room, below HBase's limit, for the table's name in a region's name.
	MaxKeyBytes = 32_000
	// MaxTimeout is the most that Table.Timeout and Table.Retry may be.
	MaxTimeout = time.Hour
)

// Name is a table's name in HBase.
type Name struct{ Namespace, Table string }

// DefaultNamespace is left out of a table's full name.
const DefaultNamespace = "default"

func (n Name) String() string {
	if n.Namespace == DefaultNamespace {
		return n.Table
	}
	return n.Namespace + ":" + n.Table
}

func (n Name) proto() *pb.TableName {
	return &pb.TableName{Namespace: []byte(n.Namespace), Qualifier: []byte(n.Table)}
}

// Table is one table of a cluster. It may be used from many goroutines.
type Table struct {
	Cluster *Cluster
	Name    Name
	// Timeout is how long a server may take to answer one call.
	Timeout time.Duration
	// Retry is how long to go on trying while a region or a server is away.
	Retry time.Duration
	// Check, if set, approves the table before its rows are touched. A table that is dropped and made again has new
	// regions, so Check always sees the schema of the rows that a call reaches.
	Check func(*Schema) error
}

// Range is the row keys from Start up to, but without, Stop. An empty Stop is the end of the table.
type Range struct{ Start, Stop string }

// Contains reports whether key is in the range.
func (r Range) Contains(key string) bool { return key >= r.Start && (r.Stop == "" || key < r.Stop) }

// Intersect returns the keys in both ranges, or false if there are none.
func (r Range) Intersect(other Range) (Range, bool) {
	r.Start = max(r.Start, other.Start)
	if r.Stop == "" || other.Stop != "" && other.Stop < r.Stop {
		r.Stop = other.Stop
	}
	return r, r.Contains(r.Start)
}

// located is a region and its server, as hbase:meta last had them.
type located struct {
	Range
	name   string
	server endpoint
}

func (l *located) specifier() *pb.RegionSpecifier {
	return &pb.RegionSpecifier{Type: pb.RegionSpecifier_REGION_NAME.Enum(), Value: []byte(l.name)}
}

// placement is what is known of a table. It never changes: a failure makes the cluster forget it.
type placement struct {
	// regions are in key order. They have gaps while one is between servers.
	regions []*located
	schema  *Schema
}

var errUnassigned = passing{errors.New("a region of the table has no server")}

func (p *placement) regionOf(key string) (*located, error) {
	after := sort.Search(len(p.regions), func(i int) bool { return p.regions[i].Start > key })
	if after == 0 || !p.regions[after-1].Contains(key) {
		return nil, errUnassigned
	}
	return p.regions[after-1], nil
}

// Partition returns ranges that cover every key once, in order: one for each region, unless they have just changed.
func (t *Table) Partition(ctx context.Context) ([]Range, error) {
	var ranges []Range
	err := t.persist(ctx, func() (bool, error) {
		p, err := t.place(ctx)
		if err != nil {
			return false, err
		}
		start := ""
		for _, r := range p.regions {
			if r.Start > start {
				ranges, start = append(ranges, Range{start, r.Start}), r.Start
			}
		}
		ranges = append(ranges, Range{Start: start})
		return true, nil
	})
	return ranges, err
}

func (t *Table) place(ctx context.Context) (*placement, error) {
	c := t.Cluster
	c.mu.Lock()
	p := c.tables[t.Name]
	c.mu.Unlock()
	if p != nil && t.approve(p) == nil {
		return p, nil
	}
	// Regions first: if the table is replaced in between, they are gone, rather than read by the wrong schema.
	regions, err := t.listRegions(ctx)
	if err != nil {
		return nil, err
	}
	p = &placement{regions: regions}
	if p.schema, err = t.readSchema(ctx); err != nil {
		return nil, err
	}
	c.mu.Lock()
	c.tables[t.Name] = p
	c.mu.Unlock()
	return p, t.approve(p)
}

func (t *Table) approve(p *placement) error {
	if t.Check == nil {
		return nil
	}
	return t.Check(p.schema)
}

func (t *Table) forget() {
	t.Cluster.mu.Lock()
	defer t.Cluster.mu.Unlock()
	delete(t.Cluster.tables, t.Name)
}

func (t *Table) listRegions(ctx context.Context) ([]*located, error) {
	var regions []*located
	query := Query{Columns: []Column{{"info", "regioninfo"}, {"info", "server"}}, Cache: true}
	s := scanner{table: t, query: query, visit: func(row Cells) error {
		if r := parseRegion(row); r != nil {
			regions = append(regions, r)
		}
		return nil
	}}
	// hbase:meta orders its keys by table name first, and no name has a space.
	s.left = Range{t.Name.String() + ",,", t.Name.String() + " ,,"}
	err := s.scanMeta(ctx)
	slices.SortStableFunc(regions, func(a, b *located) int { return strings.Compare(a.Start, b.Start) })
	return regions, err
}

func (s *scanner) scanMeta(ctx context.Context) error {
	return s.table.askAnnounced(ctx, metaNode, func(address string) error {
		return s.scanRegion(ctx, &located{name: "hbase:meta,,1", server: endpoint{address, region.RegionClient}})
	})
}

// parseRegion reads a row of hbase:meta. It returns nil for a region that has been split, or has no server.
func parseRegion(row Cells) *located {
	var info pb.RegionInfo
	address := ""
	for cell := range row.All() {
		if string(cell.Qualifier) == "server" {
			address = string(cell.Value)
		} else if proto.Unmarshal(bytes.TrimPrefix(cell.Value, protobufMagic), &info) != nil {
			return nil
		}
	}
	if address == "" || info.TableName == nil || info.GetOffline() || info.GetSplit() {
		return nil
	}
	keys := Range{string(info.GetStartKey()), string(info.GetEndKey())}
	return &located{Range: keys, name: string(row.Row()), server: endpoint{address, region.RegionClient}}
}
