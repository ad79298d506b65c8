package system

import (
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

func (st *statement) grant() error {
	if name, found := st.onEndpoint(); found {
		return st.grantEndpoint(name)
	}
	if !st.namesPrivileges("TO") {
		return st.grantRoles()
	}
	g := st.privilegesOn()
	st.expect("TO")
	holders := st.accounts(st.session.account)
	if st.accept("WITH GRANT OPTION") {
		g.Privileges |= grantOption
	}
	return st.changeAccounts(func(all *accounts) error {
		if err := st.session.mayGrant(g); err != nil {
			return err
		}
		if g.Table != "" && !g.Privileges.includes(Create) {
			if _, err := st.world.findTable(g.Database, g.Table); err != nil {
				return err
			}
		}
		for _, name := range holders {
			a := all.find(name)
			if a == nil {
				return grantToNobody(name)
			}
			a.setGranted(g.level, a.granted(g.level)|g.Privileges)
		}
		return nil
	})
}

func grantToNobody(name catalog.Account) error {
	return sqlerr.New(sqlerr.GrantToNobody, "There is no account %s, and GRANT does not create one", label(name))
}

func (st *statement) revoke() error {
	if !st.before("TOKEN FROM", "TOKEN ,") && st.accept("TOKEN") {
		return st.dropToken()
	}
	ifExists := st.accept("IF EXISTS")
	if name, found := st.onEndpoint(); found {
		return st.revokeEndpoint(name, ifExists)
	}
	if !st.namesPrivileges("FROM") {
		if st.accept("ALL PRIVILEGES , GRANT OPTION", "ALL , GRANT OPTION") {
			return st.revokeEverything()
		}
		return st.revokeRoles(ifExists)
	}
	g := st.privilegesOn()
	allowed := func(*accounts) error { return st.session.mayGrant(g) }
	return st.revokeFrom(allowed, g.notGranted, func(a *account) error {
		before := a.granted(g.level)
		if before == 0 && g.Database != "" && !ifExists {
			return g.notGranted(a.Account)
		}
		if g.Database == "" && g.Privileges == globalPrivileges&^grantOption {
			a.Grants, a.Endpoints, before = nil, nil, before&grantOption // In MySQL, ALL ON *.* reaches every level.
		}
		a.setGranted(g.level, before&^g.Privileges)
		return nil
	})
}

func (st *statement) revokeEverything() error {
	allowed := func(*accounts) error { return st.session.require(createUser, "", "") }
	missing := func(name catalog.Account) error {
		return sqlerr.New(sqlerr.CannotRevoke, "There is no account %s to revoke from", label(name))
	}
	return st.revokeFrom(allowed, missing, func(a *account) error {
		a.Grants, a.Endpoints = nil, nil
		return nil
	})
}

// revokeFrom reads the end of any REVOKE, and takes something from each account that it names.
func (st *statement) revokeFrom(allowed func(*accounts) error, missing func(catalog.Account) error, take func(*account) error) error {
	st.expect("FROM")
	holders := st.accounts(st.session.account)
	ignoreUnknown := st.accept("IGNORE UNKNOWN USER")
	return st.changeAccounts(func(all *accounts) error {
		err := allowed(all)
		for i := 0; err == nil && i < len(holders); i++ {
			if a := all.find(holders[i]); a != nil {
				if err = st.session.mayTouch(a); err == nil {
					err = take(a)
				}
			} else if !ignoreUnknown {
				err = missing(holders[i])
			}
		}
		return err
	})
}

// namesPrivileges tells privileges from roles, by whether ON comes before the word that starts the accounts.
func (st *statement) namesPrivileges(stop string) bool {
	defer func(start int) { st.at = start }(st.at)
	for !st.atEnd() && !st.before("ON", stop) {
		st.next()
	}
	return st.before("ON")
}

// privilegesOn reads "privileges ON level".
func (st *statement) privilegesOn() grant {
	var privileges Privilege
	all := st.accept("ALL PRIVILEGES", "ALL")
	for more := !all; more; more = st.accept(",") {
		privileges |= st.privilege()
	}
	st.expect("ON")
	on := st.level()
	switch {
	case all:
		privileges = on.grantable() &^ grantOption
	case on.grantable().includes(privileges), on.Database == "":
	case on.Table == "":
		st.fail(sqlerr.New(sqlerr.WrongUsage, "%s can be granted only ON *.*", privileges&^on.grantable()))
	default:
		st.fail(sqlerr.New(sqlerr.IllegalTableGrant, "%s cannot be granted on a table", privileges&^on.grantable()))
	}
	return grant{on, privileges}
}

func (st *statement) privilege() Privilege {
	name := st.name()
	for st.peek().IsName() && !st.before("ON") {
		name += " " + st.name()
	}
	name = strings.ToUpper(name)
	p, known := privilegeNamed(name)
	switch {
	case st.before("("):
		st.fail(sqlerr.Unsupported("privileges on columns; grant a view of those columns instead"))
	case known || name == "USAGE":
	case name == "PROXY" || strings.Contains(name, "_"):
		st.fail(sqlerr.Unsupported("the privilege %s", name))
	default:
		st.expected("a privilege")
	}
	return p
}

func (st *statement) level() level {
	if !st.before("FUNCTION .", "PROCEDURE .", "FUNCTION TO", "FUNCTION FROM") && st.accept("FUNCTION", "PROCEDURE") {
		st.fail(sqlerr.Unsupported("privileges on stored routines"))
	}
	st.accept("TABLE")
	if st.accept("* . *") {
		return level{}
	}
	var on level
	if !st.accept("*") {
		if on.Table = st.name(); st.accept(". *") {
			on = level{Database: on.Table}
		} else if st.accept(".") {
			on = level{Database: on.Table, Table: st.name()}
		}
	}
	var err error
	if on.Database, err = st.world.orCurrent(on.Database); err != nil {
		st.fail(err)
	}
	return on
}

func (s *Session) mayGrant(g grant) error {
	if strings.EqualFold(g.Database, informationSchema) {
		return denied(s.account, grantOption, g.Database, "")
	}
	g.Privileges |= grantOption
	return s.holds(g)
}

// holds checks that the session has all of a grant.
func (s *Session) holds(g grant) error {
	missing := g.Privileges &^ s.system.granted(s.account, g.databases(), g.Table)
	switch {
	case missing == 0:
		return nil
	case g.Database == "":
		return sqlerr.New(sqlerr.AccessDenied, "Access denied for user %s, which lacks %s", label(s.account), missing)
	default:
		return denied(s.account, missing, g.Database, g.Table)
	}
}

func (l level) notGranted(name catalog.Account) error {
	if l.Table != "" {
		return sqlerr.New(sqlerr.NoSuchTableGrant, "%s has no such grant on table '%s'", label(name), l.Table)
	}
	return sqlerr.New(sqlerr.NoSuchGrant, "%s has no such grant", label(name))
}
