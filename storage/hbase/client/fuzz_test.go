package client

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"bourse/testdata/fuzztest"
)

var twoCells = Cells{}.Append("t,,1", "info", "regioninfo", []byte("PBUF\x08\x01\x12\x06\x0a\x01d\x12\x01t")).Append("t,,1", "info", "server", []byte("h:1"))

func FuzzCellBlocks(f *testing.F) {
	fuzztest.Among(f, []int{1, 2, 3}, []string{string(twoCells)}, func(t *testing.T, count int, block string) {
		cells, rest, err := cutCells([]byte(block), count)
		if err != nil {
			return
		}
		found := 0
		for range cells.All() {
			found++
		}
		if found != count || string(cells)+string(rest) != block {
			t.Errorf("%d cells are cut as %d", count, found)
		}
		parseRegion(cells)
	})
}

func FuzzAnswers(f *testing.F) {
	body := func(parts ...proto.Message) (frame []byte) {
		for _, part := range parts {
			frame = protowire.AppendBytes(frame, fuzztest.Must(proto.Marshal(part)))
		}
		return frame
	}
	withCells := &pb.ResponseHeader{CallId: new(uint32(1)), CellBlockMeta: &pb.CellBlockMeta{Length: new(uint32(len(twoCells)))}}
	thrown := &pb.ExceptionResponse{ExceptionClassName: new("org.apache.hadoop.hbase.NotServingRegionException"), StackTrace: new("a.B: c\n\tat d")}
	seeds := []string{
		string(body(withCells, &pb.ScanResponse{CellsPerResult: []uint32{2}, PartialFlagPerResult: []bool{false}})) + string(twoCells),
		string(body(&pb.ResponseHeader{CallId: new(uint32(1)), Exception: thrown})), "\xff\x00\x00\x00\x01xPBUF\x0a\x05\x0a\x01h\x10\x01",
	}
	fuzztest.Text(f, seeds, func(t *testing.T, frame string) {
		parseAddress([]byte(frame))
		stream := append(binary.BigEndian.AppendUint32(nil, uint32(len(frame))), frame...)
		c := &connection{reader: bufio.NewReader(bytes.NewReader(stream)), calls: 1}
		if cells, err := c.read(message{response: new(pb.ScanResponse)}); !bytes.HasSuffix(stream, cells) || err != nil && err.Error() == "" {
			t.Errorf("%q gives the cells %q and %v", frame, cells, err)
		}
	})
}

func FuzzMultiReplies(f *testing.F) {
	reply := func(second *pb.ResultOrException) string {
		first := &pb.ResultOrException{Index: new(uint32(1)), Result: &pb.Result{AssociatedCellCount: new(int32(2))}}
		return string(fuzztest.Must(proto.Marshal(&pb.RegionActionResult{ResultOrException: []*pb.ResultOrException{first, second}})))
	}
	busy := &pb.NameBytesPair{Name: new("org.apache.hadoop.hbase.RegionTooBusyException"), Value: []byte("a.B: c\n\tat d")}
	seeds := [][2]string{
		{reply(&pb.ResultOrException{Index: new(uint32(0)), Result: &pb.Result{Exists: new(true)}}), string(twoCells)},
		{reply(&pb.ResultOrException{Index: new(uint32(0)), Exception: busy}), string(twoCells)},
	}
	fuzztest.Pair(f, seeds, func(t *testing.T, encoded, block string) {
		outcome, actions := new(pb.RegionActionResult), []*action{{}, {}}
		if proto.Unmarshal([]byte(encoded), outcome) != nil {
			return
		}
		err := settle(actions, outcome, []byte(block))
		for i, a := range actions {
			if err == nil && !a.done || !bytes.Contains([]byte(block), a.found) {
				t.Errorf("action %d is %+v, with the error %v", i, a, err)
			}
			for cell := range a.found.All() {
				if len(cell.Value) > len(block) {
					t.Errorf("action %d has a value of %d bytes", i, len(cell.Value))
				}
			}
		}
	})
}
