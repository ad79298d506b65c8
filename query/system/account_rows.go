package system

import (
	"encoding/json"
	"math"
	"slices"
	"strings"

	"bourse/plan/value"
	"bourse/usage"
)

// knownAccounts returns every account to one who may read mysql.user, and to anyone else their own.
func (s *Session) knownAccounts() []*account {
	all := s.system.accounts.Load().List
	if s.has(Select, mysqlSchema, "user") {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(a *account) bool { return a.Account != s.account })
}

// listed returns an account's grants as listings have them: with a global one, even if it is empty.
func listed(grants []grant) []grant {
	if len(grants) > 0 && grants[0].Database == "" {
		return grants
	}
	return append([]grant{{}}, grants...)
}

// privilegeRows lists the grants at the level where those privileges are the grantable ones.
func privilegeRows(grantable Privilege) producer {
	return func(s *Session, _ World) []row {
		var rows []row
		for _, a := range s.knownAccounts() {
			for _, g := range listed(a.Grants) {
				if g.grantable() != grantable {
					continue
				}
				on := slices.DeleteFunc([]string{label(a.Account), catalogName.Text, g.Database, g.Table}, func(s string) bool { return s == "" })
				for _, name := range g.names() {
					rows = append(rows, append(texts(on...), text(name), yesNo(g.Privileges.includes(grantOption))))
				}
			}
		}
		return rows
	}
}

// names lists a grant's privileges without GRANT OPTION, which is shown apart.
func (g grant) names() []string {
	names := (g.Privileges &^ grantOption).names()
	return pick(len(names) > 0, names, []string{"USAGE"})
}

func (s *Session) userAttributeRows(World) []row {
	return mapped(s.knownAccounts(), func(a *account) row { return row{text(a.User), text(a.Host), a.attributes()} })
}

func (a *account) attributes() value.Value {
	comment, _ := json.Marshal(a.Comment)
	return pick(a.Comment != "", text(`{"comment": `+string(comment)+`}`), null)
}

func (s *Session) applicableRoleRows(World) []row { return s.roleRows(false) }

func (s *Session) administrableRoleRows(World) []row { return s.roleRows(true) }

func (s *Session) roleRows(adminOnly bool) []row {
	var rows []row
	all := s.system.accounts.Load()
	for _, holder := range all.withRoles(all.find(s.account)) {
		for _, r := range holder.Roles {
			if r.Admin || !adminOnly {
				names := texts(s.account.User, s.account.Host, holder.User, holder.Host, r.User, r.Host)
				rows = append(rows, append(names, yesNo(r.Admin), yesNo(false), yesNo(false)))
			}
		}
	}
	return rows
}

func (s *Session) enabledRoleRows(World) []row {
	return mapped(s.roles(), func(r role) row { return texts(r.User, r.Host, "NO", "NO") })
}

// CurrentRole returns the value of CURRENT_ROLE().
func (s *Session) CurrentRole() string {
	names := mapped(s.roles(), func(r role) string { return backticks.account(r.Account) })
	slices.Sort(names)
	return pick(len(names) > 0, strings.Join(names, ","), "NONE")
}

func flag(b bool) value.Value { return text(pick(b, "Y", "N")) }

func (p Privilege) flags(order ...Privilege) row {
	return mapped(order, func(one Privilege) value.Value { return flag(p.includes(one)) })
}

func userRows(a *account) []row {
	p, empty := a.granted(level{}), text("")
	limit := func(resource usage.Resource) value.Value { return number(min(a.Limits[resource], math.MaxUint32)) }
	r := texts(a.Host, a.User)
	for one := Select; one < createRole; one <<= 1 {
		r = append(r, flag(p.includes(one)))
	}
	attributes := a.attributes()
	attributes.Text = `{"metadata": ` + attributes.Text + `}`
	return []row{append(r,
		text(pick(a.RequireTLS, "ANY", "")), empty, empty, empty, limit(usage.QueriesPerHour), limit(usage.UpdatesPerHour),
		limit(usage.ConnectionsPerHour), limit(usage.Connections), text(a.Password.Plugin),
		text(strings.ToValidUTF8(string(a.Password.Hash), "?")), flag(false), null, null, flag(a.Locked),
		flag(p.includes(createRole)), flag(p.includes(dropRole)), null, null, null, attributes,
	)}
}

func databaseGrantRows(a *account) []row {
	var rows []row
	for _, g := range a.Grants {
		if g.grantable() == databasePrivileges {
			rows = append(rows, append(texts(a.Host, g.Database, a.User), g.Privileges.flags(
				Select, Insert, Update, Delete, Create, Drop, grantOption, References, Index, Alter, CreateTemporary,
				LockTables, CreateView, ShowView, createRoutine, alterRoutine, execute, Event, trigger,
			)...))
		}
	}
	return rows
}

func tableGrantRows(a *account) []row {
	spell := func(name string) string {
		name = strings.TrimSuffix(name, " OPTION")
		return pick(name == "CREATE VIEW", "Create View", name[:1]+strings.ToLower(name[1:]))
	}
	var rows []row
	for _, g := range a.Grants {
		if g.Table != "" {
			privileges := strings.Join(mapped(g.Privileges.names(), spell), ",")
			rows = append(rows, append(texts(a.Host, g.Database, a.User, g.Table, ""), null, text(privileges), text("")))
		}
	}
	return rows
}

func roleEdgeRows(a *account) []row {
	return mapped(a.Roles, func(r role) row { return append(texts(r.Host, r.User, a.Host, a.User), flag(r.Admin)) })
}
