package system

import (
	"cmp"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// userChange is an account in CREATE USER or ALTER USER, with its IDENTIFIED clause.
type userChange struct {
	name       catalog.Account
	identified bool
	// plugin is empty to keep the account's own.
	plugin string
	secret string
	hashed bool
	// replaces, if given, must be the present password.
	replaces *string
}

// accountOption is a clause that applies to every account of its statement.
type accountOption func(*account)

func (st *statement) userChanges() []userChange {
	var users []userChange
	for more := true; more; more = st.accept(",") {
		u := userChange{name: st.account(st.session.account)}
		if st.accept("IDENTIFIED") {
			st.identified(&u)
		}
		users = append(users, u)
	}
	return users
}

func (st *statement) identified(u *userChange) {
	u.identified = true
	if st.accept("WITH") {
		if u.plugin = strings.ToLower(st.nameOrQuoted()); u.plugin != sha2Plugin && u.plugin != nativePlugin {
			st.fail(sqlerr.New(sqlerr.UnknownPlugin, "Plugin '%s' is not loaded; there are %s and %s", u.plugin, sha2Plugin, nativePlugin))
		}
	}
	switch {
	case st.accept("BY RANDOM PASSWORD"):
		st.fail(sqlerr.Unsupported("random passwords"))
	case st.accept("BY"):
		st.plainPassword(u)
	case u.plugin == "":
		st.expected("BY or WITH")
	case st.accept("AS"):
		u.secret, u.hashed = st.quotedOrHex(), true
	}
}

func (st *statement) plainPassword(u *userChange) {
	u.identified, u.secret = true, st.quoted()
	if st.accept("REPLACE") {
		u.replaces = new(st.quoted())
	}
	if st.accept("RETAIN CURRENT PASSWORD") {
		st.fail(sqlerr.Unsupported("second passwords"))
	}
}

func (u userChange) apply(a *account, options []accountOption) (err error) {
	for _, option := range options {
		option(a)
	}
	switch plugin := cmp.Or(u.plugin, a.Password.Plugin); {
	case u.replaces != nil && !a.Password.verify(*u.replaces):
		err = sqlerr.New(sqlerr.WrongPassword, "The password after REPLACE is not the present one")
	case u.hashed:
		a.Password, err = hashedPassword(plugin, u.secret)
	case u.identified:
		a.Password, err = hashPassword(plugin, u.secret)
	}
	return err
}

// defaultPolicies ask for what every account has anyway. SHOW CREATE USER writes some of them.
var defaultPolicies = []string{
	"PASSWORD EXPIRE DEFAULT", "PASSWORD EXPIRE NEVER", "PASSWORD HISTORY DEFAULT", "PASSWORD REUSE INTERVAL DEFAULT",
	"PASSWORD REQUIRE CURRENT DEFAULT", "PASSWORD REQUIRE CURRENT OPTIONAL",
}

// lockingOptions are accepted as 0, which turns them off.
var lockingOptions = []string{"FAILED_LOGIN_ATTEMPTS", "PASSWORD_LOCK_TIME"}

func (st *statement) accountOptions() []accountOption {
	var options []accountOption
	for !st.atEnd() {
		if limit := st.limitOption(); limit != nil {
			options = append(options, limit)
			continue
		}
		switch word := st.peek().Keyword; {
		case st.accept("REQUIRE NONE"):
			options = append(options, func(a *account) { a.RequireTLS = false })
		case st.accept("REQUIRE SSL"):
			options = append(options, func(a *account) { a.RequireTLS = true })
		case st.accept("ACCOUNT LOCK"):
			options = append(options, func(a *account) { a.Locked = true })
		case st.accept("ACCOUNT UNLOCK"):
			options = append(options, func(a *account) { a.Locked = false })
		case st.accept("COMMENT"):
			comment := st.quoted()
			options = append(options, func(a *account) { a.Comment = comment })
		case st.accept(defaultPolicies...), st.accept("WITH"):
		case st.accept(lockingOptions...):
			if st.number() != 0 {
				st.fail(sqlerr.Unsupported("%s", word))
			}
		case st.accept("REQUIRE", "PASSWORD"):
			st.fail(sqlerr.Unsupported("%s %s", word, strings.ToUpper(st.name())))
		case st.accept("ATTRIBUTE"):
			st.fail(sqlerr.Unsupported("account attributes other than COMMENT"))
		default:
			st.expected("an account option")
		}
	}
	return options
}
