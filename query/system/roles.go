package system

import (
	"slices"

	"bourse/catalog"
	"bourse/sqlerr"
)

func (st *statement) createRole() error {
	ifNotExists := st.accept("IF NOT EXISTS")
	names := st.accounts(st.session.account)
	return st.changeAccounts(func(all *accounts) error {
		if err := st.session.mayManage(nil, createRole); err != nil {
			return err
		}
		for _, name := range names {
			if ifNotExists && all.find(name) != nil {
				continue
			}
			a, err := all.add(name, "CREATE ROLE")
			if err != nil {
				return err
			}
			a.Locked = true
		}
		return nil
	})
}

func (st *statement) dropRole() error { return st.dropAccounts("DROP ROLE", dropRole) }

func (st *statement) grantRoles() error {
	roles := st.accounts(st.session.account)
	st.expect("TO")
	holders := st.accounts(st.session.account)
	admin := st.accept("WITH ADMIN OPTION")
	return st.changeAccounts(func(all *accounts) error {
		if err := st.session.mayPassOn(all, roles); err != nil {
			return err
		}
		for _, name := range holders {
			a := all.find(name)
			if a == nil {
				return unknownRole(name)
			}
			if err := st.session.giveRoles(all, a, roles, admin); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Session) giveRoles(all *accounts, a *account, roles []catalog.Account, admin bool) error {
	if err := s.mayPassOn(all, roles); err != nil {
		return err
	}
	for _, name := range roles {
		if slices.Contains(all.withRoles(all.find(name)), a) {
			return sqlerr.New(sqlerr.RoleLoop, "Granting %s to %s would make a loop of roles", label(name), label(a.Account))
		}
		if i := a.roleIndex(name); i >= 0 {
			a.Roles[i].Admin = a.Roles[i].Admin || admin
		} else {
			a.Roles = append(a.Roles, role{name, admin})
		}
	}
	return nil
}

func (st *statement) revokeRoles(ifExists bool) error {
	roles := st.accounts(st.session.account)
	if ifExists {
		existing := st.session.system.accounts.Load()
		roles = slices.DeleteFunc(roles, func(name catalog.Account) bool { return existing.find(name) == nil })
	}
	allowed := func(all *accounts) error { return st.session.mayPassOn(all, roles) }
	return st.revokeFrom(allowed, unknownRole, func(a *account) error {
		for _, name := range roles {
			a.dropRole(name)
		}
		return nil
	})
}

// mayPassOn checks that the session has each role WITH ADMIN OPTION, or else SUPER and all that the role holds.
func (s *Session) mayPassOn(all *accounts, roles []catalog.Account) error {
	mine := all.withRoles(all.find(s.account))
	for _, name := range roles {
		if slices.ContainsFunc(mine, func(a *account) bool { return slices.Contains(a.Roles, role{name, true}) }) {
			continue
		}
		if err := s.require(Super, "", ""); err != nil {
			return err
		}
		if all.find(name) == nil {
			return unknownRole(name)
		}
		for _, g := range mergedGrants(all.withRoles(all.find(name))) {
			if err := s.holds(g); err != nil {
				return err
			}
		}
	}
	return nil
}

// setRole accepts only what is always so: that every role of the account is active.
func (st *statement) setRole() error {
	if st.accept("ALL EXCEPT") {
		return errInactiveRole
	}
	if st.accept("ALL", "DEFAULT") {
		return st.finish()
	}
	roles := st.defaultRoles()
	if err := st.checkDefaultRoles(roles, []catalog.Account{st.session.account}); err != nil {
		return err
	}
	for _, r := range st.session.roles() {
		if !slices.Contains(roles, r.Account) {
			return errInactiveRole
		}
	}
	return nil
}

var errInactiveRole = sqlerr.Unsupported("turning a role off: all the roles of an account are always active")

// roles returns the roles that the session's account was granted directly.
func (s *Session) roles() []role {
	if a := s.system.accounts.Load().find(s.account); a != nil {
		return a.Roles
	}
	return nil
}

func (st *statement) setDefaultRole() error {
	roles := st.defaultRoles()
	st.expect("TO")
	return st.checkDefaultRoles(roles, st.accounts(st.session.account))
}

func (st *statement) defaultRoles() []catalog.Account {
	if st.accept("ALL", "NONE") {
		return nil
	}
	return st.accounts(st.session.account)
}

// checkDefaultRoles changes nothing: under activate_all_roles_on_login, default roles have no effect in MySQL either.
func (st *statement) checkDefaultRoles(roles, holders []catalog.Account) error {
	if err := st.finish(); err != nil {
		return err
	}
	for _, name := range holders {
		if name != st.session.account {
			if err := st.session.require(createUser, "", ""); err != nil {
				return err
			}
		}
		a := st.session.system.accounts.Load().find(name)
		if a == nil {
			return unknownRole(name)
		}
		if err := a.checkHasRoles(roles); err != nil {
			return err
		}
	}
	return nil
}

func (a *account) checkHasRoles(roles []catalog.Account) error {
	for _, name := range roles {
		if a.roleIndex(name) < 0 {
			return sqlerr.New(sqlerr.RoleNotGranted, "%s is not granted to %s", label(name), label(a.Account))
		}
	}
	return nil
}

func unknownRole(name catalog.Account) error {
	return sqlerr.New(sqlerr.UnknownRole, "There is no user or role %s", label(name))
}
