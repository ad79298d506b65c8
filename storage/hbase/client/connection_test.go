package client

import (
	"encoding/binary"
	"io"
	"math"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/tsuna/gohbase/pb"
	"github.com/tsuna/gohbase/region"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

func frameOf(t *testing.T, parts ...proto.Message) []byte {
	var body []byte
	for _, part := range parts {
		data, err := proto.Marshal(part)
		if err != nil {
			t.Fatal(err)
		}
		body = protowire.AppendBytes(body, data)
	}
	return append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...)
}

func TestAnswersThatEndAConnection(t *testing.T) {
	// As HBase's ServerRpcConnection answers simple authentication on a secure cluster.
	denied := &pb.ResponseHeader{CallId: proto.Uint32(math.MaxUint32), Exception: &pb.ExceptionResponse{
		ExceptionClassName: new("org.apache.hadoop.hbase.security.AccessDeniedException"), StackTrace: new("Authentication is required"),
	}}
	missingCells := &pb.ResponseHeader{CallId: proto.Uint32(1), CellBlockMeta: &pb.CellBlockMeta{Length: proto.Uint32(9)}}
	for name, test := range map[string]struct {
		answer []byte
		cause  string
	}{
		"a secure cluster":      {frameOf(t, denied), "Kerberos"},
		"another call's answer": {frameOf(t, &pb.ResponseHeader{CallId: proto.Uint32(7)}, &pb.ScanResponse{}), "malformed"},
		"missing cells":         {frameOf(t, missingCells, &pb.ScanResponse{}), "malformed"},
		"a web server":          {[]byte("HTTP/1.1 400 Bad Request\r\n"), "malformed"},
		"silence":               {nil, "did not answer"},
	} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			if socket, err := listener.Accept(); err == nil {
				_, _ = socket.Write(test.answer) // A failure shows as the wrong cause.
				_, _ = io.Copy(io.Discard, socket)
				socket.Close()
			}
		}()
		table := &Table{Cluster: NewCluster(nil, ""), Timeout: time.Minute}
		if test.answer == nil {
			table.Timeout = time.Second
		}
		call := message{method: "Scan", request: &pb.ScanRequest{}, response: &pb.ScanResponse{}}
		_, err = table.send(t.Context(), endpoint{listener.Addr().String(), region.RegionClient}, call)
		if err == nil || !strings.Contains(err.Error(), test.cause) || isPassing(err) || len(table.Cluster.open) > 0 {
			t.Errorf("%s gave %v, and left %d connections", name, err, len(table.Cluster.open))
		}
		listener.Close()
	}
}
