package system

import (
	"slices"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/sqlerr"
)

const (
	maxUserLength = 32
	maxHostLength = 255
)

func (st *statement) createUser() error {
	ifNotExists := st.accept("IF NOT EXISTS")
	users := st.userChanges()
	var roles []catalog.Account
	if st.accept("DEFAULT ROLE") {
		roles = st.accounts(st.session.account)
	}
	options := st.accountOptions()
	return st.changeAccounts(func(all *accounts) error {
		if err := st.session.require(createUser, "", ""); err != nil {
			return err
		}
		for _, u := range users {
			if ifNotExists && all.find(u.name) != nil {
				continue
			}
			a, err := all.add(u.name, "CREATE USER")
			if err == nil {
				err = u.apply(a, options)
			}
			if err == nil {
				err = st.session.giveRoles(all, a, roles, false)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (st *statement) alterUser() error {
	ifExists := st.accept("IF EXISTS")
	users := st.userChanges()
	if len(users) == 1 && st.accept("DEFAULT ROLE") {
		return st.checkDefaultRoles(st.defaultRoles(), []catalog.Account{users[0].name})
	}
	options := st.accountOptions()
	return st.changeUsers(users, options, func(name catalog.Account) error {
		if ifExists {
			return nil
		}
		return changeFailed("ALTER USER", name, "there is no such account")
	})
}

func (st *statement) setPassword() error {
	u := userChange{name: st.session.account}
	if st.accept("FOR") {
		u.name = st.account(st.session.account)
	}
	if st.accept("TO RANDOM") {
		return sqlerr.Unsupported("random passwords")
	}
	st.expect("=")
	st.plainPassword(&u)
	return st.changeUsers([]userChange{u}, nil, func(name catalog.Account) error {
		return sqlerr.New(sqlerr.NoSuchAccount, "There is no account %s", label(name))
	})
}

func (st *statement) changeUsers(users []userChange, options []accountOption, missing func(catalog.Account) error) error {
	return st.changeAccounts(func(all *accounts) error {
		for _, u := range users {
			a := all.find(u.name)
			if a == nil && u.name == (catalog.Account{User: localRoot.User, Host: anyHost}) {
				a = all.find(localRoot) // It is the account that root reaches from any host.
			}
			var err error
			if ownPassword := a != nil && a.Account == st.session.account && u.plugin == "" && len(options) == 0; !ownPassword {
				err = st.session.mayManage(a, createUser)
			}
			switch {
			case err == nil && a == nil:
				err = missing(u.name)
			case err == nil:
				err = u.apply(a, options)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (st *statement) renameUser() error {
	var renames [][2]catalog.Account
	for more := true; more; more = st.accept(",") {
		from := st.account(st.session.account)
		st.expect("TO")
		renames = append(renames, [2]catalog.Account{from, st.account(st.session.account)})
	}
	err := st.changeAccounts(func(all *accounts) error {
		for _, r := range renames {
			if err := st.session.rename(all, r[0], r[1]); err != nil {
				return err
			}
		}
		return nil
	})
	for i := 0; err == nil && st.world.PassOn != nil && i < len(renames); i++ {
		err = st.world.PassOn(renames[i][0], renames[i][1])
	}
	return err
}

func (s *Session) rename(all *accounts, from, to catalog.Account) error {
	a := all.find(from)
	if err := s.mayManage(a, createUser); err != nil {
		return err
	}
	if a == nil {
		return changeFailed("RENAME USER", from, "there is no such account")
	}
	if err := all.checkNewName(to, "RENAME USER"); err != nil {
		return err
	}
	a.Account = to
	all.sort()
	for _, holder := range all.holdersOf(from) {
		holder.Roles[holder.roleIndex(from)].Account = to
	}
	return nil
}

func (st *statement) dropUser() error { return st.dropAccounts("DROP USER", createUser) }

func (st *statement) dropAccounts(action string, needs Privilege) error {
	ifExists := st.accept("IF EXISTS")
	names := st.accounts(st.session.account)
	err := st.changeAccounts(func(all *accounts) error {
		for _, name := range names {
			a := all.find(name)
			required := needs
			if a != nil && !a.Locked {
				required = createUser // DROP ROLE alone does not reach an account that can log in.
			}
			if err := st.session.mayManage(a, required); err != nil {
				return err
			}
			if a == nil && !ifExists {
				return changeFailed(action, name, "there is no such account")
			}
			all.List = slices.DeleteFunc(all.List, func(other *account) bool { return other == a })
			for _, holder := range all.holdersOf(name) {
				holder.dropRole(name)
			}
		}
		return nil
	})
	for i := 0; err == nil && st.world.PassOn != nil && i < len(names); i++ {
		err = st.world.PassOn(names[i], catalog.Account{})
	}
	return err
}

// mayManage checks that the session may change an account, which may be nil. CREATE USER serves for any need.
func (s *Session) mayManage(a *account, needs Privilege) error {
	if !s.has(needs, "", "") && !s.has(createUser, "", "") {
		return denied(s.account, needs, "", "")
	}
	return s.mayTouch(a)
}

// mayTouch keeps administrators' accounts from lesser ones, as MySQL's SYSTEM_USER does.
func (s *Session) mayTouch(a *account) error {
	if a != nil && s.system.held(a.Account, "", "")&(Super|BackupAdmin) != 0 {
		return s.require(Super, "", "")
	}
	return nil
}

func (all *accounts) add(name catalog.Account, action string) (*account, error) {
	if err := all.checkNewName(name, action); err != nil {
		return nil, err
	}
	a := &account{Account: name, Password: noPassword}
	i, _ := slices.BinarySearchFunc(all.List, name, compareNames)
	all.List = slices.Insert(all.List, i, a)
	return a, nil
}

func (all *accounts) checkNewName(name catalog.Account, action string) error {
	switch {
	case name.User == "":
		return sqlerr.Unsupported("anonymous accounts")
	case !utf8.ValidString(label(name)):
		return sqlerr.New(sqlerr.AccountChangeFailed, "%s failed: the name is not valid UTF-8", action)
	case utf8.RuneCountInString(name.User) > maxUserLength || len(name.Host) > maxHostLength:
		return sqlerr.New(sqlerr.StringTooLong, "A user name may have at most %d characters, and a host %d", maxUserLength, maxHostLength)
	case all.find(name) != nil:
		return changeFailed(action, name, "it already exists")
	default:
		return nil
	}
}

func changeFailed(action string, name catalog.Account, reason string) error {
	return sqlerr.New(sqlerr.AccountChangeFailed, "Operation %s failed for %s: %s", action, label(name), reason)
}
