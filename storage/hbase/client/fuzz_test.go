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
