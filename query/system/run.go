package system

import (
	"context"

	"bourse/plan/value"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/storage"
)

// Result is the rows of a SHOW statement.
type Result struct {
	Fields []storage.Field
	Rows   [][]value.Value
}

// RunText runs a statement if it is of this package's kinds. The result is nil if it has no columns. The WHERE of a
// SHOW is the caller's to cut off and apply.
func (s *Session) RunText(_ context.Context, world World, text string) (result *Result, handled bool, err error) {
	st := &statement{s, world, newCursor(text, syntax.ModeOf(s.Settings().SQLMode))}
	switch {
	case st.accept("SHOW"):
		result, err = st.show()
		return result, true, err
	case st.accept("DESCRIBE", "DESC", "EXPLAIN"):
		return st.describe()
	case world.ByToken && st.before("CREATE TOKEN", "CREATE OR REPLACE TOKEN", "CREATE USER", "ALTER USER", "SET PASSWORD"):
		return nil, true, errByToken
	case st.accept("CREATE TOKEN"):
		result, err = st.createToken(false)
		return result, true, err
	case st.accept("CREATE OR REPLACE TOKEN"):
		result, err = st.createToken(true)
		return result, true, err
	}
	for phrase, run := range commands {
		if st.accept(phrase) {
			return nil, true, run(st)
		}
	}
	return nil, false, nil
}

// statement is one statement while it is read and run.
type statement struct {
	session *Session
	world   World
	*cursor
}

// commands are the statements that return no rows, by their first words.
var commands = map[string]func(*statement) error{
	"CREATE USER":      (*statement).createUser,
	"ALTER USER":       (*statement).alterUser,
	"RENAME USER":      (*statement).renameUser,
	"DROP USER":        (*statement).dropUser,
	"SET PASSWORD":     (*statement).setPassword,
	"CREATE ROLE":      (*statement).createRole,
	"DROP ROLE":        (*statement).dropRole,
	"SET ROLE":         (*statement).setRole,
	"SET DEFAULT ROLE": (*statement).setDefaultRole,
	"DROP TOKEN":       (*statement).dropToken,
	"GRANT":            (*statement).grant,
	"REVOKE":           (*statement).revoke,
	"FLUSH":            (*statement).flush,
}

// changeAccounts runs edit if the whole statement was well formed. Privileges are checked inside it, so that they
// cannot be revoked between the check and the change.
func (st *statement) changeAccounts(edit func(*accounts) error) error {
	if err := st.finish(); err != nil {
		return err
	}
	return st.session.system.changeAccounts(edit)
}

// flush only starts the hourly counts again: no cache or log of ours waits for it.
func (st *statement) flush() error {
	st.accept("NO_WRITE_TO_BINLOG", "LOCAL")
	recounts := false
	if st.accept("TABLES", "TABLE") {
		for more := !st.atEnd() && !st.before("WITH"); more; more = st.accept(",") {
			st.qualifiedName()
		}
		if st.accept("WITH READ LOCK", "FOR EXPORT") {
			return sqlerr.Unsupported("locking by FLUSH TABLES; a transaction reads one consistent snapshot")
		}
	} else {
		for more := true; more; more = st.accept(",") {
			recounts = recounts || st.before("PRIVILEGES", "USER_RESOURCES")
			if !st.accept("PRIVILEGES", "STATUS", "LOGS", "BINARY LOGS", "ENGINE LOGS", "ERROR LOGS", "GENERAL LOGS",
				"RELAY LOGS", "SLOW LOGS", "HOSTS", "OPTIMIZER_COSTS", "USER_RESOURCES") {
				st.expected("what to flush")
			}
		}
	}
	if err := st.finish(); err != nil {
		return err
	}
	err := st.session.require(reload, "", "")
	if err == nil && recounts {
		st.session.system.hours.ResetAll()
	}
	return err
}
