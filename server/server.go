// Package server serves a data directory over the MySQL protocol, and starts the HTTP interface beside it.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"bourse/guard"
	"bourse/plan/value"
	"bourse/query"
	"bourse/server/web"
	"bourse/server/wire"
	"bourse/sqlerr"
)

// DefaultAddress is where a server listens, and clients look for it, unless they are told otherwise.
const DefaultAddress = "127.0.0.1:3307"

// Config says what to serve, and where.
type Config struct {
	query.Config
	// Listen is a host and port. If it is empty, the only way in is Local.
	Listen string
	// HTTP is the host and port of the portal and the API, or empty for none. HTTPMayMove takes a free port if it is in use.
	HTTP        string
	HTTPMayMove bool
	// HTTPHosts are further names by which browsers may call the server.
	HTTPHosts []string
	// Init is a file of SQL to run as root before anyone can connect.
	Init string
	// TLSCert and TLSKey are PEM files. Without them, a self-signed pair is kept in the data directory.
	TLSCert, TLSKey string
}

// Server is a running server.
type Server struct {
	config   Config
	engine   *query.Engine
	listener net.Listener
	identity identity
	digests  digestCache
	started  time.Time

	web         *web.Server
	portalMoved bool

	// stopping ends every connection, and running counts their goroutines and the listener's.
	stopping context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup

	connections, statements, commands atomic.Int64
}

// Start opens the data directory, runs the init file, and listens. ctx limits only the start.
func Start(ctx context.Context, config Config) (*Server, error) {
	engine, err := query.Open(config.Config)
	if err != nil {
		return nil, err
	}
	s := &Server{config: config, engine: engine, started: time.Now()}
	s.stopping, s.stop = context.WithCancel(context.Background())
	if err = s.clearCursorFiles(); err == nil && config.Init != "" {
		err = s.runInit(ctx)
	}
	if err == nil && config.Listen != "" {
		err = s.listen()
	}
	if err == nil && config.HTTP != "" {
		err = s.listenHTTP()
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// permitted resolves an address to listen on, which only this machine may reach while root has no password.
func (s *Server) permitted(hostAndPort string) (*net.TCPAddr, error) {
	address, err := net.ResolveTCPAddr("tcp", hostAndPort)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", hostAndPort, err)
	}
	if !address.IP.IsLoopback() && !s.engine.System().RootHasPassword() {
		return nil, fmt.Errorf("refusing to listen on %s while root has no password: "+
			"set one with ALTER USER, over loopback or in the --init file", hostAndPort)
	}
	return address, nil
}

func (s *Server) listen() error {
	address, err := s.permitted(s.config.Listen)
	if err != nil {
		return err
	}
	if s.identity, err = loadIdentity(s.config); err != nil {
		return err
	}
	if s.listener, err = s.engine.Hosts().Listen(address); err != nil {
		return err
	}
	s.report()
	s.running.Go(s.accept)
	return nil
}

// report fills in the variables that say where the server is.
func (s *Server) report() {
	address, variables := s.listener.Addr().(*net.TCPAddr), s.engine.System()
	variables.Report("datadir", value.OfText(s.config.Data))
	variables.Report("port", value.OfInt(int64(address.Port)))
	variables.Report("bind_address", value.OfText(address.IP.String()))
	if name, err := os.Hostname(); err == nil {
		variables.Report("hostname", value.OfText(name))
	}
}

// Address returns the host and port that the server listens on.
func (s *Server) Address() string { return s.listener.Addr().String() }

// Close cancels running statements, ends every session and closes the data directory.
func (s *Server) Close() error {
	s.stop()
	if s.listener != nil {
		s.listener.Close()
	}
	if s.web != nil {
		s.web.Close()
	}
	s.running.Wait()
	return s.engine.Close()
}

// Local returns a connection from inside this process. It is root's, with no password asked: whoever can open the
// data directory has all of it already.
func (s *Server) Local() net.Conn {
	ours, theirs := net.Pipe()
	s.running.Go(func() { s.serve(ours, true) })
	return theirs
}

func (s *Server) accept() {
	for {
		socket, err := s.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			// The process is out of descriptors, most likely, until some connection ends.
			slog.Warn("cannot accept a connection", "error", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		s.running.Go(func() { s.serve(socket, false) })
	}
}

func (s *Server) serve(socket net.Conn, local bool) {
	c := newConnection(s, socket, local)
	defer c.disconnect()
	release, err := s.occupy()
	if err != nil {
		_ = c.wire.Send(wire.AppendRefusal(c.wire.Begin(), sqlerr.CodeOf(err), err.Error()))
		return
	}
	defer release()
	// A connection that fails has told its client why, if it could.
	_ = guard.Run(c.run)
}

// occupy takes one of max_connections.
func (s *Server) occupy() (release func(), err error) {
	release = func() { s.connections.Add(-1) }
	if limit := s.limit("max_connections"); s.connections.Add(1) > limit {
		release()
		return nil, sqlerr.New(sqlerr.TooManyConnections, "Too many connections: max_connections is %d", limit)
	}
	return release, nil
}

// limit returns a global variable that is a number.
func (s *Server) limit(name string) int64 { return s.engine.System().Global(name).Value.Int }

func (s *Server) statistics() string {
	uptime, commands := time.Since(s.started).Seconds(), s.commands.Load()
	return fmt.Sprintf("Uptime: %.0f  Threads: %d  Questions: %d  Queries per second avg: %.3f",
		uptime, s.connections.Load(), commands, float64(commands)/uptime)
}
