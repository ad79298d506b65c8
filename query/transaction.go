package query

import (
	"strings"

	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/sqlerr"
)

// characteristics are how a transaction runs. Until they are chosen, the session's variables decide.
type characteristics struct{ chosen, readOnly, readCommitted bool }

func (s *Session) characteristics() characteristics {
	if s.conn.InTransaction() {
		return s.transaction
	}
	if s.next.chosen {
		return s.next
	}
	settings := s.system.Settings()
	return characteristics{readOnly: settings.ReadOnly, readCommitted: settings.ReadCommitted}
}

func (s *Session) characterizeNext(variable, setting string) error {
	if s.conn.InTransaction() {
		return sqlerr.New(sqlerr.TransactionInProgress, "Transaction characteristics can't be changed while a transaction is in progress")
	}
	s.next = s.characteristics()
	s.next.chosen = true
	if variable == "transaction_read_only" {
		s.next.readOnly = setting == "ON"
	} else {
		s.next.readCommitted = strings.HasPrefix(setting, "READ-")
	}
	return nil
}

func (s *Session) requireWritable() error {
	if s.characteristics().readOnly {
		return sqlerr.New(sqlerr.ReadOnlyTransaction, "Cannot execute statement in a READ ONLY transaction.")
	}
	return nil
}

func (s *Session) open(how characteristics) {
	s.transaction, s.next = how, characteristics{}
	s.conn.Begin()
}

// touchTables opens a transaction if autocommit is off, as the first statement to use a table does.
func (s *Session) touchTables() {
	if !s.conn.InTransaction() && !s.system.Settings().Autocommit {
		s.open(s.characteristics())
	}
}

func (s *Session) commit() error {
	if !s.conn.InTransaction() {
		return nil
	}
	return s.conn.Commit()
}

func (x *execution) begin(statement *syntax.Begin) error {
	if err := x.commit(); err != nil {
		return err
	}
	x.conn.Unpin()
	x.pinned = false
	how := x.characteristics()
	how.readOnly = statement.ReadOnly || how.readOnly && !statement.ReadWrite
	x.open(how)
	if !statement.Snapshot {
		return nil
	}
	return x.inStore(func() error { return x.statement.TakeSnapshot(x.ctx) })
}

func (x *execution) end(statement *syntax.End) error {
	how, end := x.characteristics(), x.conn.Rollback
	if statement.Commit {
		end = x.conn.Commit
	}
	x.next = characteristics{}
	if statement.Release {
		return sqlerr.Unsupported("RELEASE after COMMIT or ROLLBACK; close the connection instead")
	}
	if !statement.Commit {
		x.warnOfIrreversible("")
	}
	if err := end(); err != nil {
		return err
	}
	if statement.Chain {
		x.open(how)
	}
	return nil
}

func (x *execution) warnOfIrreversible(savepoint string) {
	if x.conn.HasIrreversible(savepoint) {
		x.warned.warn(sqlerr.New(sqlerr.IncompleteRollback,
			"Some non-transactional changed tables couldn't be rolled back: writes to HBase are atomic by row only, and stay"))
	}
}

func (x *execution) savepoint(statement *syntax.Savepoint) error {
	switch {
	case statement.RollBack:
		x.warnOfIrreversible(statement.Name)
		return x.conn.RollbackTo(statement.Name)
	case statement.Release:
		return x.conn.Release(statement.Name)
	default:
		x.touchTables()
		x.conn.Savepoint(statement.Name)
		return nil
	}
}

// lockTables keeps other writers out. Readers need no keeping out: each has its own snapshot.
func (x *execution) lockTables(statement *syntax.LockTables) error {
	if len(statement.Tables) > 0 || x.pinned {
		if err := x.commit(); err != nil {
			return err
		}
	}
	x.conn.Unpin()
	if x.pinned = len(statement.Tables) > 0; !x.pinned {
		return nil
	}
	return x.inStore(func() error {
		binder := x.binder()
		for _, name := range statement.Tables {
			table, err := binder.Find(name, system.Select|system.LockTables)
			if err != nil {
				return err
			}
			if _, _, err := binder.Read(table); err != nil {
				return err
			}
		}
		if err := x.lock(binder.Trace.Tables); err != nil {
			return err
		}
		x.statement.Pin()
		return nil
	})
}
