package system

import (
	"context"
	"strings"

	"github.com/dolthub/vitess/go/vt/sqlparser"

	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// Result is the rows of a SHOW statement.
type Result struct {
	Fields []storage.Field
	Rows   [][]value.Value
	// Where, if not nil, is a condition on the fields that the caller has yet to apply.
	Where sqlparser.Expr
}

// Handles reports whether a statement is one for Run.
func Handles(stmt sqlparser.Statement) bool {
	switch stmt := stmt.(type) {
	case *sqlparser.Show, *sqlparser.ShowGrants, *sqlparser.ShowPrivileges, *sqlparser.Flush,
		*sqlparser.CreateUser, *sqlparser.RenameUser, *sqlparser.DropUser, *sqlparser.CreateRole, *sqlparser.DropRole,
		*sqlparser.GrantPrivilege, *sqlparser.GrantRole, *sqlparser.GrantProxy,
		*sqlparser.RevokePrivilege, *sqlparser.RevokeRole, *sqlparser.RevokeProxy:
		return true
	case *sqlparser.DDL:
		return stmt.User.Name != ""
	case *sqlparser.Set:
		// The stock grammar takes SET PASSWORD = '…' for an assignment.
		first := stmt.Exprs[0]
		return first.Scope == sqlparser.SetScope_None && strings.EqualFold(first.Name.String(), "password")
	default:
		return false
	}
}

// Run runs a statement that Handles accepts, given with its own text. The result is nil if it has no columns.
func (s *Session) Run(ctx context.Context, world World, _ sqlparser.Statement, text string) (*Result, error) {
	result, handled, err := s.RunText(ctx, world, text)
	if !handled {
		return nil, sqlerr.New(sqlerr.Syntax, "You have an error in your SQL syntax")
	}
	return result, err
}

// RunText runs a statement if it is of this package's kinds, whether or not the stock parser can read it.
func (s *Session) RunText(ctx context.Context, world World, text string) (result *Result, handled bool, err error) {
	st := &statement{s, world, newCursor(text, s.Settings().HasMode("ANSI_QUOTES"))}
	switch {
	case st.accept("SHOW"):
		result, err = st.show(ctx)
		return result, true, err
	case st.accept("DESCRIBE", "DESC", "EXPLAIN"):
		return st.describe()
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

// flush has nothing to do: no cache or log of ours waits for it.
func (st *statement) flush() error {
	st.accept("NO_WRITE_TO_BINLOG", "LOCAL")
	if st.accept("TABLES", "TABLE") {
		for more := !st.atEnd() && !st.before("WITH"); more; more = st.accept(",") {
			st.qualifiedName()
		}
		if st.accept("WITH READ LOCK", "FOR EXPORT") {
			return sqlerr.Unsupported("locking by FLUSH TABLES; a transaction reads one consistent snapshot")
		}
	} else {
		for more := true; more; more = st.accept(",") {
			if !st.accept("PRIVILEGES", "STATUS", "LOGS", "BINARY LOGS", "ENGINE LOGS", "ERROR LOGS", "GENERAL LOGS",
				"RELAY LOGS", "SLOW LOGS", "HOSTS", "OPTIMIZER_COSTS", "USER_RESOURCES") {
				st.expected("what to flush")
			}
		}
	}
	if err := st.finish(); err != nil {
		return err
	}
	return st.session.require(reload, "", "")
}
