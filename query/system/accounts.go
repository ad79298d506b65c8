package system

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"bourse/catalog"
	"bourse/usage"
)

const accountsFormat = 1

const anyHost = "%"

var localRoot = catalog.Account{User: "root", Host: "localhost"}

// accounts is every user and role. It is stored as JSON, and never changes once it is published.
type accounts struct {
	Format int `json:"format"`
	// List is in the order of compareNames.
	List    []*account `json:"accounts"`
	isDraft bool
	// merged keeps the answers of effective.
	merged sync.Map
}

// account is a user or a role. As in MySQL, a role is only an account that starts out locked.
type account struct {
	catalog.Account
	Password   password `json:"password"`
	Locked     bool     `json:"locked,omitempty"`
	RequireTLS bool     `json:"require_tls,omitempty"`
	Comment    string   `json:"comment,omitempty"`
	Grants     []grant  `json:"grants,omitempty"`
	Roles      []role   `json:"roles,omitempty"`
	// Endpoints are those that it was granted, and Private is the database that its uploads go to.
	Endpoints []catalog.EndpointName `json:"endpoints,omitempty"`
	Tokens    []apiToken             `json:"tokens,omitempty"`
	Private   string                 `json:"private,omitempty"`
	// Limits is replaced, never changed, since copies of the account share it.
	Limits usage.Limits `json:"limits,omitempty"`
	// encoded is the account as it is stored. It is nil while the account belongs to a draft.
	encoded []byte
}

// role is a role that an account was granted. Admin lets the account pass it on.
type role struct {
	catalog.Account
	Admin bool `json:"admin,omitempty"`
}

// level is what a grant is on: everything, the databases that match a pattern, or one table.
type level struct {
	Database string `json:"database,omitempty"`
	Table    string `json:"table,omitempty"`
}

type grant struct {
	level
	Privileges Privilege `json:"privileges"`
}

func loadAccounts(stored []byte) (*accounts, error) {
	all := &accounts{Format: accountsFormat}
	if stored == nil {
		root := &account{Account: localRoot, Password: noPassword, Grants: []grant{{Privileges: globalPrivileges}}}
		all.List = []*account{root}
	} else if err := json.Unmarshal(stored, all); all.Format > accountsFormat {
		return nil, fmt.Errorf("the accounts are in format %d, and this version reads only %d", all.Format, accountsFormat)
	} else if err != nil {
		return nil, fmt.Errorf("the stored accounts are damaged: %w", err)
	}
	all.sort()
	return all, all.seal()
}

func compareNames(a *account, name catalog.Account) int {
	return cmp.Or(strings.Compare(a.Host, name.Host), strings.Compare(a.User, name.User))
}

func (all *accounts) sort() {
	slices.SortFunc(all.List, func(a, b *account) int { return compareNames(a, b.Account) })
}

func (all *accounts) find(name catalog.Account) *account {
	if i, found := slices.BinarySearchFunc(all.List, name, compareNames); found {
		return all.at(i)
	}
	return nil
}

// effective returns a published account's own grants with those of its roles.
func (all *accounts) effective(name catalog.Account) []grant {
	grants, known := all.merged.Load(name)
	if !known {
		grants, _ = all.merged.LoadOrStore(name, mergedGrants(all.withRoles(all.find(name))))
	}
	return grants.([]grant)
}

// holdersOf returns the accounts that were granted a role directly.
func (all *accounts) holdersOf(name catalog.Account) []*account {
	return all.findAll(func(a *account) bool { return a.roleIndex(name) >= 0 })
}

// withRoles returns an account, then its roles, their roles and so on. A nil account has none.
func (all *accounts) withRoles(a *account) []*account {
	if a == nil {
		return nil
	}
	found := []*account{a}
	for i := 0; i < len(found); i++ {
		for _, r := range found[i].Roles {
			if next := all.find(r.Account); next != nil && !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found
}

func mergedGrants(holders []*account) []grant {
	var merged account
	for _, holder := range holders {
		for _, g := range holder.Grants {
			merged.setGranted(g.level, merged.granted(g.level)|g.Privileges)
		}
	}
	return merged.Grants
}

// granted returns the privileges that the account was given at exactly that level.
func (a *account) granted(on level) Privilege {
	if i := slices.IndexFunc(a.Grants, on.isOf); i >= 0 {
		return a.Grants[i].Privileges
	}
	return 0
}

// setGranted keeps the grants in the order of SHOW GRANTS: global, databases, tables.
func (a *account) setGranted(on level, privileges Privilege) {
	a.Grants = slices.DeleteFunc(a.Grants, on.isOf)
	if privileges == 0 {
		return
	}
	a.Grants = append(a.Grants, grant{on, privileges})
	slices.SortFunc(a.Grants, func(x, y grant) int {
		return cmp.Or(cmp.Compare(y.grantable(), x.grantable()), cmp.Compare(x.Database, y.Database), cmp.Compare(x.Table, y.Table))
	})
}

func (a *account) roleIndex(name catalog.Account) int {
	return slices.IndexFunc(a.Roles, func(r role) bool { return r.Account == name })
}

func (a *account) dropRole(name catalog.Account) {
	a.Roles = slices.DeleteFunc(a.Roles, func(r role) bool { return r.Account == name })
}

func (l level) isOf(g grant) bool {
	return strings.EqualFold(l.Database, g.Database) && strings.EqualFold(l.Table, g.Table)
}

// grantable returns the privileges that exist at a level.
func (l level) grantable() Privilege {
	switch {
	case l.Database == "":
		return globalPrivileges
	case l.Table == "":
		return databasePrivileges
	default:
		return tablePrivileges
	}
}

// databases returns the databases that a level other than the global one is about.
func (l level) databases() pattern {
	if l.Table == "" {
		return wildcards(l.Database)
	}
	return literal(l.Database)
}

// label returns 'user'@'host'.
func label(a catalog.Account) string { return "'" + a.User + "'@'" + a.Host + "'" }
