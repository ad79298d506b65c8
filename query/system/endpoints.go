package system

import (
	"slices"
	"strings"

	"bourse/catalog"
	"bourse/sqlerr"
)

// VisibleEndpoint is an endpoint as one account may know it.
type VisibleEndpoint struct {
	*catalog.Endpoint
	FullName catalog.EndpointName
	Callable bool
	// Text is its query, or empty if the account may not read that.
	Text string
}

// NoSuchEndpoint is the error for an endpoint that does not exist.
func NoSuchEndpoint(name catalog.EndpointName) error {
	return sqlerr.New(sqlerr.DoesNotExist, "ENDPOINT %s does not exist", name)
}

// MayCall reports whether an account made an endpoint, which may be nil, or has EXECUTE on it or on its database.
func (s *System) MayCall(a catalog.Account, name catalog.EndpointName, endpoint *catalog.Endpoint) bool {
	if endpoint != nil && endpoint.Definition.Definer == a || s.held(a, name.Database, "").includes(execute) {
		return true
	}
	all := s.accounts.Load()
	return slices.ContainsFunc(all.withRoles(all.find(a)), func(holder *account) bool { return slices.ContainsFunc(holder.Endpoints, name.Is) })
}

// Endpoints returns those that an account may call or read, by name.
func (s *System) Endpoints(a catalog.Account, snapshot *catalog.Snapshot) (visible []VisibleEndpoint) {
	for _, database := range snapshot.Databases() {
		for _, endpoint := range database.Endpoints {
			v := VisibleEndpoint{Endpoint: endpoint, FullName: catalog.EndpointName{Database: database.Name, Name: endpoint.Name}}
			if endpoint.Definition.Definer == a || s.held(a, database.Name, "").includes(ShowView) {
				v.Text = endpoint.Definition.Text
			}
			if v.Callable = s.MayCall(a, v.FullName, endpoint); v.Callable || v.Text != "" {
				visible = append(visible, v)
			}
		}
	}
	return visible
}

// ForgetEndpoints removes the grants and the tokens for endpoints that the latest catalog lacks.
func (s *System) ForgetEndpoints(latest func() *catalog.Snapshot) error {
	isGone := func(name catalog.EndpointName) bool { return name.Name != "" && latest().Endpoint(name) == nil }
	isForGone := func(t apiToken) bool { return isGone(t.Endpoint) }
	isStale := func(a *account) bool {
		return slices.ContainsFunc(a.Endpoints, isGone) || slices.ContainsFunc(a.Tokens, isForGone)
	}
	if !slices.ContainsFunc(s.accounts.Load().List, isStale) {
		return nil
	}
	return s.changeAccounts(func(all *accounts) error {
		for _, a := range all.findAll(isStale) {
			a.Endpoints, a.Tokens = slices.DeleteFunc(a.Endpoints, isGone), slices.DeleteFunc(a.Tokens, isForGone)
		}
		return nil
	})
}

func (st *statement) endpointName() (name catalog.EndpointName) {
	database, table := st.qualifiedName()
	database, err := st.world.orCurrent(database)
	if err != nil {
		st.fail(err)
	}
	return catalog.EndpointName{Database: database, Name: table}
}

// onEndpoint reads "EXECUTE ON ENDPOINT name", or else nothing. The word ENDPOINT is needed only if a table has the name.
func (st *statement) onEndpoint() (name catalog.EndpointName, found bool) {
	start := st.at
	if st.accept("EXECUTE ON", "SELECT ON", "ALL PRIVILEGES ON", "ALL ON") {
		said := !st.before("ENDPOINT .", "ENDPOINT TO", "ENDPOINT FROM") && st.accept("ENDPOINT")
		if name = st.endpointName(); said || st.err == nil && st.world.Catalog.Endpoint(name) != nil && st.world.Catalog.Table(name.Database, name.Name) == nil {
			return name, true
		}
		st.at, st.err = start, nil
	}
	return name, false
}

func (st *statement) mayGrantEndpoint(name catalog.EndpointName) error {
	return st.session.require(execute|grantOption, name.Database, "")
}

func (st *statement) grantEndpoint(name catalog.EndpointName) error {
	st.expect("TO")
	holders := st.accounts(st.session.account)
	if st.accept("WITH GRANT OPTION") {
		return sqlerr.Unsupported("GRANT OPTION on one endpoint; grant EXECUTE on its database with it")
	}
	return st.changeAccounts(func(all *accounts) error {
		if err := st.mayGrantEndpoint(name); err != nil {
			return err
		}
		if st.world.Catalog.Endpoint(name) == nil {
			return NoSuchEndpoint(name)
		}
		for _, holder := range holders {
			a := all.find(holder)
			if a == nil {
				return grantToNobody(holder)
			}
			a.Endpoints = append(slices.DeleteFunc(a.Endpoints, name.Is), name)
		}
		return nil
	})
}

func (st *statement) revokeEndpoint(name catalog.EndpointName, ifExists bool) error {
	notGranted := func(holder catalog.Account) error {
		return sqlerr.New(sqlerr.NoSuchGrant, "%s has no grant on the endpoint '%s'", label(holder), name)
	}
	return st.revokeFrom(func(*accounts) error { return st.mayGrantEndpoint(name) }, notGranted, func(a *account) error {
		if !ifExists && !slices.ContainsFunc(a.Endpoints, name.Is) {
			return notGranted(a.Account)
		}
		a.Endpoints = slices.DeleteFunc(a.Endpoints, name.Is)
		return nil
	})
}

func (q quoter) endpointGrants(holders []*account) (lines []string) {
	for _, holder := range holders {
		for _, name := range holder.Endpoints {
			lines = append(lines, "GRANT EXECUTE ON ENDPOINT "+q.relative("", name.Database, name.Name)+" TO "+q.account(holders[0].Account))
		}
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// endpoints lists those of one database or, if none is named or current, of all.
func (s show) endpoints() (*Result, error) {
	database := s.from(s.world.Database)
	result := newResult("Name:64!,Db:64!,Path:text!,Parameters:text!,Definer:288!,Comment:text!")
	for _, e := range s.session.system.Endpoints(s.session.account, s.world.Catalog) {
		if definer := e.Definition.Definer; database == "" || strings.EqualFold(database, e.FullName.Database) {
			result.Rows = append(result.Rows, texts(e.Name, e.FullName.Database, e.FullName.Path(), e.Signature(), definer.User+"@"+definer.Host, e.Comment))
		}
	}
	return s.filter(result)
}

func (s show) createEndpoint() (*Result, error) {
	name := s.endpointName()
	for _, e := range s.session.system.Endpoints(s.session.account, s.world.Catalog) {
		if e.FullName.Is(name) && e.Text != "" {
			words := clauses{"CREATE ENDPOINT", s.session.quoter().relative(s.world.Database, e.FullName.Database, e.Name)}
			words.addIf(e.Comment != "", "COMMENT "+quoteText(e.Comment))
			return newResult("Endpoint:64!,Create Endpoint:text!", texts(e.Name, words.String()+" AS "+e.Text)), s.finish()
		}
	}
	if err := s.session.require(ShowView, name.Database, ""); err != nil {
		return nil, err
	}
	return nil, NoSuchEndpoint(name)
}
