// Package wire is the MySQL client/server protocol's framing and encodings. It keeps no state but a connection's buffers.
package wire

import (
	"bufio"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"slices"
	"time"

	"bourse/sqlerr"
)

const (
	headerSize = 4
	// maxFrame is the most that one frame holds. A longer packet goes on in the next.
	maxFrame = 1<<24 - 1
	// flushSize is how much output is gathered before it is sent.
	flushSize = 128 << 10
	// maxKeptBuffer stops one huge packet from holding memory for the life of a connection.
	maxKeptBuffer = 1 << 20
	// maxDiscarded is how much of a packet that is too long is read, so that its sender gets to read the refusal.
	maxDiscarded = 1 << 30
)

// Conn reads and writes packets.
type Conn struct {
	socket   net.Conn
	input    *bufio.Reader
	in, out  []byte
	sequence uint8
	// writeErr is kept, since nothing may follow a packet that was sent in part.
	writeErr error

	// MaxPacket is the longest packet that Read accepts.
	MaxPacket int
	// WriteTimeout, if not 0, limits each write to the socket.
	WriteTimeout time.Duration
}

// NewConn returns a connection that accepts packets of up to maxPacket bytes.
func NewConn(socket net.Conn, maxPacket int) *Conn {
	return &Conn{socket: socket, input: bufio.NewReaderSize(socket, 16<<10), MaxPacket: maxPacket}
}

// bufferedSocket gives TLS the bytes that were read ahead with the packet that asked for it.
type bufferedSocket struct {
	net.Conn
	input io.Reader
}

func (b bufferedSocket) Read(p []byte) (int, error) { return b.input.Read(p) }

// StartTLS runs the server's side of a TLS handshake, and encrypts all that follows.
func (c *Conn) StartTLS(config *tls.Config) error {
	secure := tls.Server(bufferedSocket{c.socket, c.input}, config)
	c.socket, c.input = secure, bufio.NewReader(secure)
	c.writeErr = secure.Handshake()
	return c.writeErr
}

// TLS returns nil until StartTLS.
func (c *Conn) TLS() *tls.ConnectionState {
	if secure, ok := c.socket.(*tls.Conn); ok {
		return new(secure.ConnectionState())
	}
	return nil
}

// ReadCommand reads the packet that starts a new exchange.
func (c *Conn) ReadCommand() ([]byte, error) {
	c.sequence = 0
	return c.Read()
}

// Read returns the next packet, which is valid until the next call.
func (c *Conn) Read() ([]byte, error) {
	packet := c.in[:0]
	for {
		size, err := c.readHeader()
		if err != nil {
			return nil, err
		}
		if len(packet)+size > c.MaxPacket {
			c.discard(size)
			return nil, sqlerr.New(sqlerr.PacketTooLarge, "The packet is longer than max_allowed_packet (%d bytes)", c.MaxPacket)
		}
		if size == maxFrame && len(packet) == 0 {
			packet = make([]byte, 0, 2*maxFrame) // Another frame follows, and fresh pages cost nothing until it comes.
		}
		packet = slices.Grow(packet, size)[:len(packet)+size]
		if _, err := io.ReadFull(c.input, packet[len(packet)-size:]); err != nil {
			return nil, err
		}
		if size < maxFrame {
			c.in = keep(packet)
			return packet, nil
		}
	}
}

func keep(buffer []byte) []byte {
	if cap(buffer) > maxKeptBuffer {
		return nil
	}
	return buffer[:0]
}

func (c *Conn) readHeader() (size int, err error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(c.input, header[:]); err != nil {
		return 0, err
	}
	if header[3] != c.sequence {
		return 0, sqlerr.New(sqlerr.PacketsOutOfOrder, "Packets came out of order")
	}
	c.sequence++
	return int(header[0]) | int(header[1])<<8 | int(header[2])<<16, nil
}

// discard drops the rest of a packet, from a frame of the given size on.
func (c *Conn) discard(size int) {
	for range maxDiscarded / maxFrame {
		if _, err := c.input.Discard(size); err != nil || size < maxFrame {
			return
		}
		var err error
		if size, err = c.readHeader(); err != nil {
			return
		}
	}
}

// AwaitClose blocks until reading fails, and returns why. It consumes nothing, so it gives up, returning nil, if the
// peer sends more than the buffer holds.
func (c *Conn) AwaitClose() error {
	for {
		if _, err := c.input.Peek(c.input.Buffered() + 1); errors.Is(err, bufio.ErrBufferFull) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// Begin starts a packet. Append its payload to the result, and pass that to End.
func (c *Conn) Begin() []byte { return append(c.out, 0, 0, 0, 0) }

// End queues the packet that Begin started, and sends the queue if it has grown large.
func (c *Conn) End(buffer []byte) error {
	start := len(c.out)
	size := len(buffer) - start - headerSize
	if size >= maxFrame {
		return c.endLong(buffer[start+headerSize:])
	}
	c.putHeader(buffer[start:], size)
	if c.out = buffer; len(buffer) >= flushSize {
		return c.Flush()
	}
	return nil
}

// Send queues the packet that Begin started, and sends the queue.
func (c *Conn) Send(buffer []byte) error {
	if err := c.End(buffer); err != nil {
		return err
	}
	return c.Flush()
}

func (c *Conn) putHeader(header []byte, size int) {
	header[0], header[1], header[2], header[3] = byte(size), byte(size>>8), byte(size>>16), c.sequence
	c.sequence++
}

func (c *Conn) endLong(payload []byte) error {
	c.write(c.out)
	c.out = nil
	for {
		size := min(len(payload), maxFrame)
		var header [headerSize]byte
		c.putHeader(header[:], size)
		c.write(header[:])
		c.write(payload[:size])
		if payload = payload[size:]; size < maxFrame {
			return c.writeErr
		}
	}
}

// Flush sends all queued packets.
func (c *Conn) Flush() error {
	c.write(c.out)
	c.out = keep(c.out)
	return c.writeErr
}

func (c *Conn) write(data []byte) {
	if c.writeErr == nil && c.WriteTimeout > 0 {
		c.writeErr = c.socket.SetWriteDeadline(time.Now().Add(c.WriteTimeout))
	}
	if c.writeErr == nil && len(data) > 0 {
		_, c.writeErr = c.socket.Write(data)
	}
}
