package system

import (
	"fmt"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// visibleAccount finds an account, or nil. Anyone may look at their own.
func (s *Session) visibleAccount(all *accounts, name catalog.Account) (*account, error) {
	if name != s.account && !s.has(Select, mysqlSchema, "user") {
		return nil, denied(s.account, Select, mysqlSchema, "user")
	}
	return all.find(name), nil
}

func (s show) grants() (*Result, error) {
	name, using := s.session.account, []catalog.Account(nil)
	if s.accept("FOR") {
		name = s.account(name)
	}
	if s.accept("USING") {
		using = s.accounts(name)
	}
	all := s.session.system.accounts.Load()
	a, err := s.session.visibleAccount(all, name)
	if err != nil {
		return nil, err
	}
	if a == nil {
		return nil, level{}.notGranted(name)
	}
	if err := a.checkHasRoles(using); err != nil {
		return nil, err
	}
	holders := []*account{a}
	for _, r := range a.Roles {
		if slices.Contains(using, r.Account) || using == nil && name == s.session.account {
			holders = append(holders, all.withRoles(all.find(r.Account))...)
		}
	}
	lines := s.session.quoter().grants(a, mergedGrants(holders))
	lines = append(lines, s.session.quoter().endpointGrants(holders)...)
	result := newResult("Grants:text!", mapped(lines, func(line string) row { return texts(line) })...)
	result.Fields[0].Name = "Grants for " + name.User + "@" + name.Host
	return result, s.finish()
}

func (q quoter) grants(a *account, grants []grant) []string {
	to := " TO " + q.account(a.Account)
	lines := mapped(listed(grants), func(g grant) string {
		privileges, on := strings.Join(g.names(), ", "), "*.*"
		if g.Database != "" {
			privileges = pick(g.Privileges|grantOption == g.grantable(), "ALL PRIVILEGES", privileges)
			on = q.name(g.Database) + "." + pick(g.Table == "", "*", q.name(g.Table))
		}
		return "GRANT " + privileges + " ON " + on + to + pick(g.Privileges.includes(grantOption), " WITH GRANT OPTION", "")
	})
	for _, admin := range []bool{false, true} {
		var names []string
		for _, r := range a.Roles {
			if r.Admin == admin {
				names = append(names, q.account(r.Account))
			}
		}
		if slices.Sort(names); len(names) > 0 {
			lines = append(lines, "GRANT "+strings.Join(names, ",")+to+pick(admin, " WITH ADMIN OPTION", ""))
		}
	}
	return lines
}

func (s show) userDefinition() (*Result, error) {
	name := s.account(s.session.account)
	a, err := s.session.visibleAccount(s.session.system.accounts.Load(), name)
	if err != nil {
		return nil, err
	}
	if a == nil {
		return nil, sqlerr.New(sqlerr.AccountChangeFailed, "There is no account %s", label(name))
	}
	words := clauses{"CREATE USER", s.session.quoter().account(name), "IDENTIFIED WITH", quoteText(a.Password.Plugin)}
	words.addIf(!a.Password.empty(), "AS "+s.session.showHash(a.Password))
	words = append(words, pick(a.RequireTLS, "REQUIRE SSL", "REQUIRE NONE"))
	words.addIf(len(a.Limits) > 0, a.limitClauses())
	words = append(words, "PASSWORD EXPIRE DEFAULT",
		pick(a.Locked, "ACCOUNT LOCK", "ACCOUNT UNLOCK"),
		"PASSWORD HISTORY DEFAULT PASSWORD REUSE INTERVAL DEFAULT PASSWORD REQUIRE CURRENT DEFAULT")
	words.addIf(a.Comment != "", "COMMENT "+quoteText(a.Comment))
	result := newResult("User:text!", texts(words.String()))
	result.Fields[0].Name = "CREATE USER for " + name.User + "@" + name.Host
	return result, s.finish()
}

func (s *Session) showHash(p password) string {
	switch {
	case !s.has(Select, mysqlSchema, "user"):
		return "'<secret>'"
	case slices.ContainsFunc(p.Hash, func(b byte) bool { return b < ' ' || b > '~' }):
		return fmt.Sprintf("0x%X", p.Hash)
	default:
		return quoteText(string(p.Hash))
	}
}

func (s show) privileges() (*Result, error) {
	result := newResult("Privilege:64!,Context:64!,Comment:255!")
	for _, name := range slices.Sorted(slices.Values(append([]string{"USAGE"}, privilegeNames...))) {
		p, _ := privilegeNamed(name)
		context := "Server Admin"
		if p&tablePrivileges != 0 {
			context = "Tables"
		} else if p&databasePrivileges != 0 {
			context = "Databases"
		}
		result.Rows = append(result.Rows, texts(name[:1]+strings.ToLower(name[1:]), context, ""))
	}
	return result, s.finish()
}
