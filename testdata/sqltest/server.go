package sqltest

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"bourse/query"
	"bourse/server"
	"bourse/server/client"
)

// Server is a server in the test's process, on a port and directories of its own.
type Server struct {
	Data, Files string
	t           testing.TB
	http        string
	running     *server.Server
}

// Start starts a server that lasts until the end of the test.
func Start(t testing.TB) *Server {
	t.Helper()
	return startNew(t, "")
}

// StartWithPortal is Start, for a server that also speaks HTTP.
func StartWithPortal(t testing.TB) *Server {
	t.Helper()
	return startNew(t, "127.0.0.1:0")
}

// PortalURL returns where the portal is, with a final slash.
func (s *Server) PortalURL() string { return s.running.PortalURL() }

func startNew(t testing.TB, http string) *Server {
	t.Helper()
	s := &Server{Data: t.TempDir(), Files: t.TempDir(), t: t, http: http}
	s.start()
	t.Cleanup(s.Stop)
	return s
}

func (s *Server) start() {
	s.t.Helper()
	var err error
	s.running, err = server.Start(s.t.Context(), server.Config{
		Config: query.Config{Data: s.Data, Files: s.Files}, Listen: "127.0.0.1:0", HTTP: s.http,
	})
	check(s.t, err)
}

// Stop stops the server, if it is running.
func (s *Server) Stop() {
	if running := s.running; running != nil {
		s.running = nil
		check(s.t, running.Close())
	}
}

// Restart stops the server and starts it on the same directories, and on a new port.
func (s *Server) Restart() {
	s.Stop()
	s.start()
}

// Root says how to connect as root.
func (s *Server) Root() client.Config {
	return client.Config{Address: s.running.Address(), User: "root"}
}

// Connect opens a session of root's, in no database.
func (s *Server) Connect() *Conn {
	s.t.Helper()
	return Connect(s.t, s.Root())
}

// Pool returns root's connections to a database, for tests that need parameters or database/sql.
func (s *Server) Pool(database string) *sql.DB {
	s.t.Helper()
	config := s.Root()
	config.Database = database
	pool, err := config.Pool()
	check(s.t, err)
	s.t.Cleanup(func() { pool.Close() })
	return pool
}

// Append adds text to a file under Files, which it makes if need be.
func (s *Server) Append(name, text string) {
	s.t.Helper()
	check(s.t, writeFile(filepath.Join(s.Files, name), os.O_APPEND, text))
}

func (s *Server) stage() stage { return stage{root: s.Root, restart: s.Restart, files: s.Files} }
