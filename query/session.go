package query

import (
	"crypto/tls"
	"fmt"
	"time"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/progress"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
	"bourse/txn"
	"bourse/udf"
)

// connectionPrefix starts the name by which a session is known to those that it keeps waiting.
const connectionPrefix = "connection "

// Login is who a session is for.
type Login struct {
	ID      uint32
	Account catalog.Account
	// User and Host are as the client gave them and came from, which the account may match by a pattern.
	User, Host string
	// TLS is nil on a connection in the clear.
	TLS *tls.ConnectionState
	// Service is the way that it came in, for bourse.usage. Empty is ServiceMySQL.
	Service string
	// Unlimited frees it from its account's quotas.
	Unlimited bool
	// ByToken is set if a token stood for the password.
	ByToken bool
	// Disconnect ends the connection. Any goroutine may call it.
	Disconnect func()
}

// Session runs one connection's statements, one at a time.
type Session struct {
	engine   *Engine
	login    Login
	database string
	activity activity
	// calling is set while an endpoint runs.
	calling *endpointCall
	// uploaded is set by Give.
	uploaded *udf.Function
	sessionState
}

// sessionState is all that a reset forgets.
type sessionState struct {
	conn      *txn.Conn
	system    *system.Session
	temporary map[int64]*catalog.Table
	variables map[string]value.Typed
	prepared  map[string]syntax.Parsed
	warnings  []system.Warning
	// transaction is how the open transaction runs, and next what SET TRANSACTION asked of the next one.
	transaction, next characteristics
	// pinned is set from LOCK TABLES until UNLOCK TABLES.
	pinned bool
	// restoring is what waits for foreign_key_checks to be on.
	restoring restoration
	// writtenInHBase has the HBase tables that the open transaction has written to.
	writtenInHBase []*catalog.Table

	lastInsertID        uint64
	rowCount, foundRows int64
}

// Status is what the protocol needs to know of a session.
type Status struct {
	Autocommit, InTransaction, ReadOnly, NoBackslashEscapes bool
	Database                                                string
	IdleTimeout, WriteTimeout                               time.Duration
	// ResultsCharset is empty if results are to be sent as they are.
	ClientCharset, ResultsCharset string
}

// NewSession returns the session of a connection that has logged in.
func (e *Engine) NewSession(login Login) (*Session, error) {
	s := &Session{engine: e, login: login}
	if err := s.Reset(); err != nil {
		return nil, err
	}
	s.activity.rest("")
	e.sessionsLock.Lock()
	defer e.sessionsLock.Unlock()
	if err := e.admitSession(s); err != nil {
		s.conn.Close()
		return nil, err
	}
	e.sessions[login.ID] = s
	return s, nil
}

// Reset rolls back, and forgets variables, temporary tables and prepared statements.
func (s *Session) Reset() error {
	conn, err := s.engine.store.Connect(fmt.Sprint(connectionPrefix, s.login.ID))
	if err != nil {
		return err
	}
	if s.conn != nil {
		s.conn.Close()
	}
	s.engine.userLocks.releaseAll(s.login.ID)
	s.sessionState = sessionState{
		conn: conn, system: s.engine.system.NewSession(s.login.ID, s.login.Account), temporary: map[int64]*catalog.Table{},
		variables: map[string]value.Typed{}, prepared: map[string]syntax.Parsed{}, rowCount: -1,
	}
	s.system.UseDatabase(s.engine.store.Catalog().Database(s.database))
	return nil
}

// Close rolls back and ends the session.
func (s *Session) Close() {
	s.conn.Close()
	s.engine.userLocks.releaseAll(s.login.ID)
	s.engine.sessionsLock.Lock()
	defer s.engine.sessionsLock.Unlock()
	if s.engine.sessions[s.login.ID] == s {
		delete(s.engine.sessions, s.login.ID)
	}
}

// Use makes a database the current one.
func (s *Session) Use(name string) error {
	account, database := s.login.Account, s.engine.store.Catalog().Database(name)
	switch {
	case !s.engine.system.Sees(account, name, ""):
		return sqlerr.New(sqlerr.DatabaseAccessDenied, "Access denied for user '%s'@'%s' to database '%s'", account.User, account.Host, name)
	case database != nil:
		name = database.Name
	case !system.IsSystemDatabase(name):
		return sqlerr.New(sqlerr.UnknownDatabase, "Unknown database '%s'", name)
	}
	s.database = name
	s.system.UseDatabase(database)
	s.activity.use(name)
	return nil
}

// SetNames takes the collation that a client asked for when it logged in, by its character set.
func (s *Session) SetNames(charset string) error { return s.system.SetNames(charset, "") }

// Status returns what the protocol needs to know.
func (s *Session) Status() Status {
	settings := s.system.Settings()
	status := Status{
		Autocommit: settings.Autocommit, InTransaction: s.conn.InTransaction(), ReadOnly: s.characteristics().readOnly,
		NoBackslashEscapes: s.mode().NoBackslashEscapes, Database: s.database,
		IdleTimeout: settings.IdleTimeout, WriteTimeout: settings.WriteTimeout,
		ClientCharset: settings.ClientCharset, ResultsCharset: settings.ResultsCharset,
	}
	// A writer that has walked away would hold up every other, and the sources of its tables.
	if s.conn.HoldsLocks() && settings.IdleTransactionTimeout > 0 {
		status.IdleTimeout = min(status.IdleTimeout, settings.IdleTransactionTimeout)
	}
	return status
}

func (s *Session) mode() syntax.Mode {
	if s.calling != nil {
		return syntax.ModeOf(s.calling.definition.SQLMode)
	}
	return syntax.ModeOf(s.system.Settings().SQLMode)
}

// Mode returns how the session reads SQL.
func (s *Session) Mode() syntax.Mode { return s.mode() }

// Autocommit turns autocommit on in a new session, whatever the server's default is.
func (s *Session) Autocommit() error {
	return s.system.SetVariable(system.SessionScope, "autocommit", &value.Typed{Value: value.OfInt(1), Type: value.BigInt})
}

// Warnings returns those of the latest statement.
func (s *Session) Warnings() []system.Warning { return s.warnings }

// Tasks returns the long work of whichever statement is running. Any goroutine may read it.
func (s *Session) Tasks() *progress.Board { return &s.activity.tasks }
