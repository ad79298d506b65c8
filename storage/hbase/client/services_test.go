//go:build services

package client

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/types/known/emptypb"
)

// The rows are so wide that an answer ends in the middle of one.
const (
	testRows  = 60
	rowCells  = 7
	cellBytes = 50_000
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func keyOf(i int) string { return fmt.Sprintf("%03d", i) }

func wideRows(fill byte) (rows []Cells) {
	for i := range testRows {
		var row Cells
		for cell := range rowCells {
			row = row.Append(keyOf(i), "f", fmt.Sprint(cell), bytes.Repeat([]byte{fill}, cellBytes))
		}
		rows = append(rows, row)
	}
	return rows
}

func wideTable(t *testing.T) *Table {
	quorum := strings.Split(cmp.Or(os.Getenv("BOURSE_HBASE"), "127.0.0.1:2181"), ",")
	table := &Table{
		Cluster: NewCluster(quorum, "/hbase"), Name: Name{DefaultNamespace, fmt.Sprintf("test_%x", rand.Uint64())},
		Timeout: time.Minute, Retry: time.Minute,
	}
	t.Cleanup(table.Cluster.Close)
	must(t, table.Create(t.Context(), &Schema{Families: map[string]map[string]string{"f": nil}}, []string{keyOf(40)}))
	t.Cleanup(func() { must(t, table.Drop(context.Background())) })
	must(t, table.Put(t.Context(), wideRows('a')))
	return table
}

// scanWhole checks that every row arrives once, whole and in order, though disturb runs at the third.
func scanWhole(t *testing.T, table *Table, fill byte, disturb func()) {
	t.Helper()
	seen := 0
	must(t, table.Scan(t.Context(), Range{}, Query{}, func(row Cells) error {
		filled := 0
		for cell := range row.All() {
			filled += bytes.Count(cell.Value, []byte{fill})
		}
		if string(row.Row()) != keyOf(seen) || filled != rowCells*cellBytes {
			return fmt.Errorf("row %d is %s, with %d bytes", seen, row.Row(), filled)
		}
		if seen++; seen == 3 {
			disturb()
		}
		return nil
	}))
	if seen != testRows {
		t.Errorf("%d rows, want %d", seen, testRows)
	}
}

func dropConnections(c *Cluster) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for connection := range c.open {
		connection.Close()
	}
}

// another is the table as a second client sees it, so that the first learns nothing from its calls.
func another(t *testing.T, table *Table) *Table {
	other := *table
	other.Cluster = NewCluster(table.Cluster.quorum, table.Cluster.znode)
	t.Cleanup(other.Cluster.Close)
	return &other
}

// split cuts the first region in two. gohbase lacks the message: a RegionInfo, then the row.
func split(t *testing.T, table *Table, at string) {
	var info []byte
	s := scanner{table: table, left: Range{table.Name.String() + ",,", table.Name.String() + ",0,"}}
	s.query.Columns = []Column{{"info", "regioninfo"}}
	s.visit = func(row Cells) error {
		for cell := range row.All() {
			info = bytes.Clone(bytes.TrimPrefix(cell.Value, protobufMagic))
		}
		return nil
	}
	must(t, s.scanMeta(t.Context()))
	fields := protowire.AppendBytes(protowire.AppendTag(nil, 1, protowire.BytesType), info)
	request := &emptypb.Empty{}
	request.ProtoReflect().SetUnknown(protowire.AppendString(protowire.AppendTag(fields, 2, protowire.BytesType), at))
	must(t, table.runProcedure(t.Context(), "SplitRegion", request))
}

func TestScanSurvives(t *testing.T) {
	table := wideTable(t)
	other := another(t, table)
	t.Run("a dropped connection", func(t *testing.T) { scanWhole(t, table, 'a', func() { dropConnections(table.Cluster) }) })
	t.Run("a reopened region", func(t *testing.T) {
		scanWhole(t, table, 'a', func() {
			must(t, other.disable(t.Context()))
			must(t, other.runProcedure(t.Context(), "EnableTable", &pb.EnableTableRequest{TableName: table.Name.proto()}))
		})
	})
	t.Run("a split", func(t *testing.T) {
		scanWhole(t, table, 'a', func() { split(t, other, keyOf(20)) })
		if ranges, err := table.Partition(t.Context()); err != nil || len(ranges) != 3 {
			t.Errorf("regions %q, %v", ranges, err)
		}
	})
}

func TestPutFollowsASplit(t *testing.T) {
	table := wideTable(t)
	split(t, another(t, table), keyOf(20))
	must(t, table.Put(t.Context(), wideRows('b')))
	dropConnections(table.Cluster)
	scanWhole(t, table, 'b', func() {})
}

func TestFailuresAreErrors(t *testing.T) {
	table, ctx := wideTable(t), t.Context()
	ignore := func(Cells) error { return nil }

	err := table.Put(ctx, []Cells{Cells{}.Append("x", "f", "q", nil), Cells{}.Append("y", "absent", "q", nil)})
	if !threw(err, "NoSuchColumnFamilyException") {
		t.Errorf("a put to an unknown family gave %v", err)
	}

	cancelled, cancel := context.WithCancel(ctx)
	if err := table.Scan(cancelled, Range{}, Query{}, func(Cells) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled scan gave %v", err)
	}

	stalled, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer stalled.Close()
	impatient := another(t, table)
	p, err := impatient.place(ctx)
	must(t, err)
	impatient.Timeout, p.regions[1].server.address = time.Second, stalled.Addr().String()
	if err := impatient.Put(ctx, wideRows('a')[40:]); err == nil || !strings.Contains(err.Error(), "did not answer") {
		t.Errorf("a stalled server gave %v", err)
	}
	impatient.Timeout, impatient.Retry = time.Minute, time.Second
	must(t, impatient.Scan(ctx, Range{}, Query{}, ignore))

	must(t, table.disable(ctx))
	if err := impatient.Scan(ctx, Range{}, Query{}, ignore); !threw(err, "NotServingRegionException") {
		t.Errorf("a disabled table gave %v", err)
	}
}
