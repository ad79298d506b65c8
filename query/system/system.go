// Package system is what a MySQL server says about itself: system variables, accounts and privileges, SHOW, and the
// databases information_schema, mysql and performance_schema.
package system

import (
	"sync"
	"sync/atomic"
	"time"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/usage"
)

// Version is the server's version. Drivers choose their behaviour by the MySQL release that it starts with.
const Version = mysqlRelease + "-Bourse"

const mysqlRelease = "8.4.2"

// Config is what a System starts from.
type Config struct {
	// Accounts is what SaveAccounts was last given. Nil means one account: root, with no password.
	Accounts []byte
	// SaveAccounts stores the accounts. If it fails, so does the statement that would have changed them.
	SaveAccounts func([]byte) error
	// Files is the directory that SQL may use, or empty if there is none.
	Files string
}

// System is the accounts and global variables of one server. It is safe for concurrent use.
type System struct {
	save     func([]byte) error
	started  time.Time
	sessions atomic.Int64

	// Readers load an immutable value and never wait. Writers replace it, one at a time.
	writing  sync.Mutex
	accounts atomic.Pointer[accounts]
	globals  atomic.Pointer[assignments]
	hours    usage.Hours[catalog.Account]
	// accountChanges counts the times that accounts was replaced.
	accountChanges atomic.Uint64
}

// Open returns a System with its variables at their defaults.
func Open(config Config) (*System, error) {
	loaded, err := loadAccounts(config.Accounts)
	if err != nil {
		return nil, err
	}
	s := &System{save: config.SaveAccounts, started: time.Now()}
	s.accounts.Store(loaded)
	s.globals.Store(&assignments{})
	if config.Files != "" {
		s.Report("secure_file_priv", value.OfText(config.Files))
	}
	return s, nil
}

// Session is one connection's view of a System. One goroutine uses it at a time.
type Session struct {
	system  *System
	account catalog.Account
	// values starts as a copy of the global variables, which it does not follow afterwards.
	values   assignments
	settings *Settings
}

// NewSession returns the session of a connection that has logged in.
func (s *System) NewSession(id uint32, a catalog.Account) *Session {
	s.sessions.Add(1)
	return &Session{
		system: s, account: a,
		values: s.globals.Load().with("pseudo_thread_id", value.OfInt(int64(id))),
	}
}

// NewDefaultSession returns a session for the server's own work, which no global variable changes.
func (s *System) NewDefaultSession(a catalog.Account) *Session {
	return &Session{system: s, account: a, values: assignments{}}
}

func (s *Session) require(p Privilege, database, table string) error {
	return s.system.Require(s.account, p, database, table)
}

func (s *Session) has(p Privilege, database, table string) bool {
	return s.system.held(s.account, database, table).includes(p)
}
