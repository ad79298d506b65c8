package system

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// privatePrivileges leave out GRANT OPTION, and EVENT, which would let any user reach other hosts.
const privatePrivileges = tablePrivileges&^(grantOption|trigger) | CreateTemporary | LockTables

var unfitForName = regexp.MustCompile(`[^a-z0-9]+`)

// PrivateDatabase returns the name of an account's private database, or the one that it would get now.
func (s *System) PrivateDatabase(name catalog.Account, snapshot *catalog.Snapshot) string {
	return s.accounts.Load().privateDatabase(name, snapshot)
}

// ClaimPrivateDatabase settles that name, and grants the account the use of it. It does not create the database.
func (s *System) ClaimPrivateDatabase(name catalog.Account, snapshot *catalog.Snapshot) (database string, err error) {
	if a := s.accounts.Load().find(name); a != nil && a.Private != "" {
		return a.Private, nil
	}
	err = s.changeAccounts(func(all *accounts) error {
		a := all.find(name)
		if a == nil {
			return sqlerr.New(sqlerr.NoSuchAccount, "There is no account %s", label(name))
		}
		database = all.privateDatabase(name, snapshot)
		a.Private = database
		a.setGranted(level{Database: strings.ReplaceAll(database, "_", `\_`)}, privatePrivileges)
		return nil
	})
	return database, err
}

// privateDatabase chooses a name that no database has, and that no account has claimed or has a grant on.
func (all *accounts) privateDatabase(name catalog.Account, snapshot *catalog.Snapshot) string {
	if a := all.find(name); a != nil && a.Private != "" {
		return a.Private
	}
	base := "private_" + unfitForName.ReplaceAllString(strings.ToLower(name.User), "_")
	for n, candidate := 2, base; ; n, candidate = n+1, fmt.Sprint(base, "_", n) {
		namesIt := func(g grant) bool { return g.databases().spelling() == candidate }
		if snapshot.Database(candidate) == nil &&
			!slices.ContainsFunc(all.List, func(a *account) bool { return a.Private == candidate || slices.ContainsFunc(a.Grants, namesIt) }) {
			return candidate
		}
	}
}

// reaches keeps a grant on a pattern out of private databases. Only one that spells out the name counts there.
func (all *accounts) reaches(g grant, databases pattern) bool {
	if !g.databases().covers(databases) {
		return false
	}
	name := databases.spelling()
	return g.databases().spelling() == name || !slices.ContainsFunc(all.List, func(a *account) bool { return a.Private == name })
}

// spelling returns the name that a pattern looks like, since few people escape the _ in a grant.
func (p pattern) spelling() string {
	return string(mapped(p, func(r rune) rune { return pick(r == anyLetter, '_', r) }))
}
