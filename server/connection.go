package server

import (
	"context"
	"errors"
	"net"
	"time"

	"bourse/guard"
	"bourse/query"
	"bourse/server/wire"
	"bourse/sqlerr"
)

// maxLoginPacket has room for the 64 KB of attributes that a client may send.
const maxLoginPacket = 128 << 10

// connection is one client. One goroutine runs it; any may call disconnect.
type connection struct {
	server *Server
	id     uint32
	socket net.Conn
	wire   *wire.Conn
	// ctx is every statement's context. disconnect cancels it and closes the socket.
	ctx        context.Context
	disconnect context.CancelFunc
	watch      *hangupWatch

	host         string
	local        bool
	salt         []byte
	capabilities wire.Capabilities

	session       *query.Session
	statements    map[uint32]*statement
	lastStatement uint32
}

func newConnection(s *Server, socket net.Conn, local bool) *connection {
	c := &connection{
		server: s, id: s.engine.NextSessionID(), socket: socket, wire: wire.NewConn(socket, maxLoginPacket),
		host: localHost, local: local, statements: map[uint32]*statement{},
	}
	if address, ok := socket.RemoteAddr().(*net.TCPAddr); ok {
		c.host = address.IP.String()
	}
	c.ctx, c.disconnect = context.WithCancel(s.stopping)
	context.AfterFunc(c.ctx, func() { socket.Close() })
	return c
}

// run serves the client until it leaves or can no longer be understood.
func (c *connection) run() error {
	defer c.closeSession()
	if err := c.logIn(c.greet); err != nil {
		return c.sendError(err)
	}
	c.wire.MaxPacket = int(c.server.limit("max_allowed_packet"))
	for c.ctx.Err() == nil {
		packet, err := c.readCommand()
		if _, refused := errors.AsType[*sqlerr.Error](err); refused {
			return c.sendError(err)
		}
		if err != nil {
			return err
		}
		r := wire.NewReader(packet)
		switch command := wire.Command(r.Uint(1)); command {
		case wire.ComQuit:
			return nil
		case wire.ComChangeUser:
			if err := c.logIn(func() (wire.Login, error) { return wire.ParseChangeUser(r, c.capabilities) }); err != nil {
				return c.sendError(err)
			}
		default:
			if err := c.answer(command, r); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *connection) readCommand() ([]byte, error) {
	status := c.session.Status()
	c.wire.WriteTimeout = status.WriteTimeout
	if err := c.socket.SetReadDeadline(deadline(status.IdleTimeout)); err != nil {
		return nil, err
	}
	return c.wire.ReadCommand()
}

func deadline(timeout time.Duration) time.Time {
	if timeout <= 0 {
		return time.Time{}
	}
	return time.Now().Add(timeout)
}

// answer runs a command and sends its reply. It fails only if the connection has.
func (c *connection) answer(command wire.Command, r *wire.Reader) error {
	c.server.commands.Add(1)
	if err := guard.Run(func() error { return c.dispatch(command, r) }); err != nil {
		return c.sendError(err)
	}
	return c.wire.Flush()
}

func (c *connection) closeSession() {
	c.closeStatements()
	if c.session != nil {
		c.session.Close()
		c.session = nil
	}
}

// clientCharset returns what the client sends. One that Bourse lacks is read as UTF-8, so that SET NAMES can undo it.
func (c *connection) clientCharset() wire.Charset {
	charset, _ := wire.CharsetNamed(c.session.Status().ClientCharset)
	return charset
}

func (c *connection) decode(text []byte) string { return c.clientCharset().Decode(text) }

// encode returns a message in the character set of results, or else in UTF-8.
func (c *connection) encode(message string) string {
	if c.session == nil {
		return message
	}
	charset, _ := wire.CharsetNamed(c.session.Status().ResultsCharset)
	return charset.Encode(message)
}

func (c *connection) status() wire.Status {
	var bits wire.Status
	status := c.session.Status()
	if status.Autocommit {
		bits |= wire.Autocommit
	}
	if status.InTransaction {
		bits |= wire.InTransaction
	}
	if status.InTransaction && status.ReadOnly {
		bits |= wire.InReadOnlyTransaction
	}
	if status.NoBackslashEscapes {
		bits |= wire.NoBackslashEscapes
	}
	return bits
}

// writeOK queues ok, with the session's status added to its own.
func (c *connection) writeOK(ok wire.OK) error {
	ok.Status |= c.status()
	return c.wire.End(ok.Append(c.wire.Begin()))
}

// writeEnd queues the end of a list of rows or columns.
func (c *connection) writeEnd(extra wire.Status, warnings int) error {
	return c.wire.End(wire.AppendEnd(c.wire.Begin(), c.capabilities, c.status()|extra, warnings))
}

func (c *connection) sendError(err error) error {
	if sqlerr.CodeOf(err) == sqlerr.Unknown && errors.Is(err, context.Canceled) {
		err = sqlerr.New(sqlerr.Interrupted, "The statement was interrupted")
	}
	return c.wire.Send(wire.AppendError(c.wire.Begin(), sqlerr.CodeOf(err), c.encode(err.Error())))
}
