package client

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/tsuna/gohbase/pb"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

const (
	// preamble is HBase's magic, version 0 and simple authentication.
	preamble  = "HBas\x00\x50"
	hbaseUser = "bourse"
	cellCodec = "org.apache.hadoop.hbase.codec.KeyValueCodec"
	// maxAnswerBytes is far above what HBase sends, and keeps another program's bytes from being taken for a length.
	maxAnswerBytes = 1 << 30
)

// connection carries one call at a time, so a slow or abandoned call holds up no other. A frame is its length (4),
// a header and a message, each after its length as a varint, and then cells.
type connection struct {
	net.Conn
	to     endpoint
	reader *bufio.Reader
	// unsent is the greeting before the first call, and afterwards room for a request.
	unsent []byte
	calls  uint32
}

// lost is a failure of the network.
type lost struct{ error }

func (l lost) Unwrap() error { return l.error }

func newConnection(socket net.Conn, to endpoint) (*connection, error) {
	greeting, err := proto.Marshal(&pb.ConnectionHeader{
		UserInfo: &pb.UserInformation{EffectiveUser: new(hbaseUser)}, ServiceName: new(string(to.service)), CellBlockCodecClass: new(cellCodec),
	})
	unsent := append(binary.BigEndian.AppendUint32([]byte(preamble), uint32(len(greeting))), greeting...)
	return &connection{Conn: socket, to: to, reader: bufio.NewReader(socket), unsent: unsent}, err
}

// exchange makes a call. After an error other than an exception, the connection is of no more use.
func (c *connection) exchange(m message, timeout time.Duration) (cells []byte, err error) {
	if err := c.SetDeadline(time.Now().Add(timeout)); err != nil {
		return nil, lost{err}
	}
	if err := c.write(m, timeout); err != nil {
		return nil, err
	}
	return c.read(m)
}

func (c *connection) write(m message, timeout time.Duration) (err error) {
	c.calls++
	// Told the timeout, a server whose filter finds nothing for long still answers within half of it.
	header := &pb.RequestHeader{CallId: &c.calls, MethodName: &m.method, RequestParam: new(true), Timeout: new(uint32(timeout.Milliseconds()))}
	if len(m.cells) > 0 {
		header.CellBlockMeta = &pb.CellBlockMeta{Length: new(uint32(len(m.cells)))}
	}
	start, frame := len(c.unsent), binary.BigEndian.AppendUint32(c.unsent, 0)
	for _, part := range []proto.Message{header, m.request} {
		frame = protowire.AppendVarint(frame, uint64(proto.Size(part)))
		if frame, err = (proto.MarshalOptions{UseCachedSize: true}).MarshalAppend(frame, part); err != nil {
			return err
		}
	}
	binary.BigEndian.PutUint32(frame[start:], uint32(len(frame)-start-4+len(m.cells)))
	c.unsent = frame[:0]
	if _, err := (&net.Buffers{frame, m.cells}).WriteTo(c.Conn); err != nil {
		return lost{err}
	}
	return nil
}

func (c *connection) read(m message) (cells []byte, err error) {
	frame, err := c.readFrame(m.room)
	if err != nil {
		return nil, err
	}
	var header pb.ResponseHeader
	if frame, err = cutMessage(frame, &header); err != nil {
		return nil, err
	}
	thrown := header.GetException()
	switch {
	case thrown != nil && header.GetCallId() != c.calls:
		return nil, c.refusal(thrown)
	case thrown != nil:
		return nil, newException(thrown.GetExceptionClassName(), thrown.GetStackTrace())
	}
	cells, err = cutMessage(frame, m.response)
	if err != nil || header.GetCallId() != c.calls || len(cells) != int(header.GetCellBlockMeta().GetLength()) {
		return nil, errBadAnswer
	}
	return cells, nil
}

func (c *connection) readFrame(room []byte) ([]byte, error) {
	var length [4]byte
	if _, err := io.ReadFull(c.reader, length[:]); err != nil {
		return nil, lost{err}
	}
	size := int(binary.BigEndian.Uint32(length[:]))
	if size > maxAnswerBytes {
		return nil, errBadAnswer
	}
	frame := slices.Grow(room[:0], size)[:size]
	if _, err := io.ReadFull(c.reader, frame); err != nil {
		return nil, lost{err}
	}
	return frame, nil
}

// refusal explains an exception that is about the connection itself.
func (c *connection) refusal(thrown *pb.ExceptionResponse) error {
	cause := newException(thrown.GetExceptionClassName(), thrown.GetStackTrace()).Error()
	if strings.Contains(cause, "Authentication is required") {
		cause = "it requires Kerberos, which Bourse does not support"
	}
	return fmt.Errorf("the HBase server %s refused the connection: %s", c.to.address, cause)
}

func cutMessage(frame []byte, into proto.Message) (rest []byte, err error) {
	data, length := protowire.ConsumeBytes(frame)
	if length < 0 || proto.Unmarshal(data, into) != nil {
		return nil, errBadAnswer
	}
	return frame[length:], nil
}
