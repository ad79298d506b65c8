package query

import (
	"strings"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/sqlerr"
)

// SessionCall binds the functions that ask about the session.
func (e environment) SessionCall(name string, args []plan.Expr) (plan.Expr, error) {
	if name == "last_insert_id" && len(args) == 1 {
		return e.setLastInsertID(args[0])
	}
	if _, isLock := lockParameters[name]; isLock {
		return e.lockCall(name, args)
	}
	answer, known := e.sessionValue(name)
	switch {
	case !known:
		return nil, nil
	case len(args) > 0:
		return nil, argumentCount(name)
	default:
		return plan.NewLiteral(answer.Value, answer.Type), nil
	}
}

func argumentCount(function string) error {
	return sqlerr.New(sqlerr.ArgumentCount, "Incorrect parameter count in the call to native function '%s'", strings.ToUpper(function))
}

func (s *Session) sessionValue(name string) (value.Typed, bool) {
	text := func(s string) (value.Typed, bool) {
		const longestName = 288
		return value.Typed{Value: value.Value{Text: s, Null: s == ""}, Type: value.VarChar(longestName)}, true
	}
	switch name {
	case "database", "schema":
		return text(s.database)
	case "user", "session_user", "system_user":
		return text(s.login.User + "@" + s.login.Host)
	case "current_user":
		return text(s.login.Account.User + "@" + s.login.Account.Host)
	case "current_role":
		return text(s.system.CurrentRole())
	case "version":
		return text(system.Version)
	case "connection_id":
		return value.Typed{Value: value.OfInt(int64(s.login.ID)), Type: value.BigUnsigned}, true
	case "last_insert_id":
		return value.Typed{Value: value.OfInt(int64(s.lastInsertID)), Type: value.BigUnsigned}, true
	case "row_count":
		return value.Typed{Value: value.OfInt(s.rowCount), Type: value.BigInt}, true
	case "found_rows":
		return value.Typed{Value: value.OfInt(s.foundRows), Type: value.BigInt}, true
	default:
		return value.Typed{}, false
	}
}

// setLastInsertID binds LAST_INSERT_ID(x), which gives x and remembers it.
func (e environment) setLastInsertID(arg plan.Expr) (plan.Expr, error) {
	arg, err := builtin.Defaults().Cast(arg, value.BigUnsigned)
	if err != nil {
		return nil, err
	}
	remember := func(args []value.Value) (value.Value, error) {
		e.chosenInsertID.Store(new(uint64(args[0].Int)))
		return args[0], nil
	}
	return &plan.Call{Typing: plan.TypingOf(arg), Name: "last_insert_id", Args: []plan.Expr{arg}, Kernel: remember, Varies: plan.ByRow}, nil
}
