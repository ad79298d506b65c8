package system

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"net/netip"
	"slices"
	"strings"
	"time"

	"bourse/catalog"
	"bourse/plan/calendar"
	"bourse/plan/value"
	"bourse/sqlerr"
)

// TokenPrefix starts every token's secret, so that one can be told and kept out of logs.
const TokenPrefix = "brs-"

const maxTokens = 100

var errByToken = sqlerr.New(sqlerr.PrivilegeRequired, "Access denied; a token cannot make tokens, users or passwords: log in with a password")

// apiToken stands for an account's password over HTTP. The secret is random, so a plain hash of it gives nothing away.
type apiToken struct {
	Name    string    `json:"name"`
	Hash    []byte    `json:"hash"`
	Created time.Time `json:"created"`
	Expires time.Time `json:"expires,omitzero"`
	// Endpoint, unless it is zero, is all that the token is good for.
	Endpoint catalog.EndpointName `json:"endpoint,omitzero"`
}

// Bearer is whom a token lets in.
type Bearer struct {
	Account    catalog.Account
	RequireTLS bool
	// Endpoint, unless it is zero, is all that the token is good for.
	Endpoint catalog.EndpointName
}

func hashOfToken(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}

func (t apiToken) hasHash(hash []byte) bool { return subtle.ConstantTimeCompare(t.Hash, hash) == 1 }

// TokenLogin finds the account of a token that has not expired, unless that is locked or may not come from the address.
func (s *System) TokenLogin(secret, clientIP string) (Bearer, bool) {
	address, _ := netip.ParseAddr(clientIP)
	hash := hashOfToken(secret)
	for _, a := range s.accounts.Load().List {
		for _, t := range a.Tokens {
			if t.hasHash(hash) && (t.Expires.IsZero() || time.Now().Before(t.Expires)) && !a.Locked && a.fit(address.Unmap()) != noFit {
				return Bearer{a.Account, a.RequireTLS, t.Endpoint}, true
			}
		}
	}
	return Bearer{}, false
}

func (st *statement) createToken(orReplace bool) (*Result, error) {
	ifNotExists := st.accept("IF NOT EXISTS")
	secret, holder := TokenPrefix+rand.Text(), st.session.account
	token := apiToken{Name: "token_" + strings.ToLower(rand.Text()[:8]), Hash: hashOfToken(secret), Created: time.Now().UTC()}
	if !st.atEnd() && !st.before("FOR", "ON", "EXPIRES") {
		token.Name = st.nameOrQuoted()
	}
	for !st.atEnd() {
		switch {
		case st.accept("ON ENDPOINT", "FOR ENDPOINT", "ON"):
			token.Endpoint = st.endpointName()
		case st.accept("FOR"):
			holder = st.tokenHolder()
		case st.accept("EXPIRES"):
			token.Expires = st.expiry(token.Created)
		default:
			st.expected("FOR user, ON ENDPOINT name, EXPIRES IN '30d' or EXPIRES AT '2030-01-01'")
		}
	}
	result := newResult("Token:64!," + tokenFields)
	return result, st.changeAccounts(func(all *accounts) error {
		a, err := st.session.tokenAccount(all, holder)
		if err != nil {
			return err
		}
		others := slices.DeleteFunc(slices.Clone(a.Tokens), func(t apiToken) bool { return strings.EqualFold(t.Name, token.Name) })
		switch exists := len(others) < len(a.Tokens); {
		case exists && ifNotExists:
			return nil
		case exists && !orReplace:
			return sqlerr.New(sqlerr.TableExists, "Token '%s' of %s already exists", token.Name, label(holder))
		case len(others) >= maxTokens:
			return sqlerr.New(sqlerr.UserLimitReached, "An account may have %d tokens: drop one", maxTokens)
		case token.Name == "" || len(token.Name) > 64 || strings.HasPrefix(token.Name, TokenPrefix):
			return sqlerr.New(sqlerr.WrongArguments, "A token's name has 1 to 64 bytes, and does not start with %s", TokenPrefix)
		case token.Endpoint.Name != "" && !slices.ContainsFunc(st.session.system.Endpoints(st.session.account, st.world.Catalog),
			func(e VisibleEndpoint) bool { return e.FullName.Is(token.Endpoint) }):
			return NoSuchEndpoint(token.Endpoint)
		}
		a.Tokens = slices.Concat(others, []apiToken{token})
		result.Rows = []row{append(texts(secret), st.session.tokenRow(a, token)...)}
		return nil
	})
}

func (st *statement) tokenHolder() catalog.Account {
	if !st.before("USER (") {
		st.accept("USER")
	}
	return st.account(st.session.account)
}

// tokenAccount finds an account whose tokens the session may manage: its own, or any whose password it could set.
func (s *Session) tokenAccount(all *accounts, name catalog.Account) (*account, error) {
	a := all.find(name)
	if name != s.account {
		if err := s.mayManage(a, createUser); err != nil {
			return nil, err
		}
	}
	if a == nil {
		return nil, sqlerr.New(sqlerr.NoSuchAccount, "There is no account %s", label(name))
	}
	return a, nil
}

// expiry reads what follows EXPIRES: NEVER, IN '30d', IN 30 DAY, or AT a time in the session's zone.
func (st *statement) expiry(now time.Time) (at time.Time) {
	if st.accept("NEVER") {
		return at
	}
	st.accept("AT", "IN", "AFTER", "=")
	st.accept("INTERVAL")
	written := st.next()
	if written.IsNumber() {
		written.Text += " " + strings.ToLower(st.name())
	}
	if length, ok := catalog.ParseLength(written.Text); ok {
		at = now.Add(length)
	} else if months := catalog.Period(written.Text).Months; months > 0 {
		at = now.AddDate(0, int(months), 0)
	} else if wall, loss := value.Convert(text(written.Text), value.LongText, value.DateTimeType(value.MaxTimeScale)); loss == value.None {
		at, _ = time.ParseInLocation(time.DateTime, calendar.At(wall.Int).Format(time.DateTime), st.session.zone())
	}
	if !at.After(now) {
		st.fail(sqlerr.New(sqlerr.WrongArguments, "EXPIRES takes a length such as '30d', or a time still to come"))
	}
	return at.UTC()
}

func (s *Session) zone() *time.Location { return cmp.Or(s.Settings().Zone, time.UTC) }

// dropToken takes a name, or the secret of a token that has leaked. The user's own comes before others' of that name.
func (st *statement) dropToken() error {
	ifExists, name := st.accept("IF EXISTS"), st.nameOrQuoted()
	var holder catalog.Account
	if st.accept("FOR", "FROM") {
		holder = st.tokenHolder()
	}
	isNamed := func(t apiToken) bool { return strings.EqualFold(t.Name, name) || t.hasHash(hashOfToken(name)) }
	return st.changeAccounts(func(all *accounts) error {
		holders, err := st.session.tokenAccounts(all, holder)
		holders = slices.DeleteFunc(holders, func(a *account) bool { return !slices.ContainsFunc(a.Tokens, isNamed) })
		if own := all.find(st.session.account); slices.Contains(holders, own) {
			holders = []*account{own}
		}
		switch {
		case err != nil || len(holders) == 0 && ifExists:
			return err
		case len(holders) == 0:
			return sqlerr.New(sqlerr.DoesNotExist, "That TOKEN does not exist; SHOW TOKENS lists those that do")
		case len(holders) > 1:
			return sqlerr.New(sqlerr.WrongArguments, "%d users have a token of that name: add FOR user", len(holders))
		}
		holders[0].Tokens = slices.DeleteFunc(holders[0].Tokens, isNamed)
		return nil
	})
}

// tokenAccounts returns one account or, for a zero name, all whose tokens the session may manage.
func (s *Session) tokenAccounts(all *accounts, name catalog.Account) ([]*account, error) {
	if name == (catalog.Account{}) {
		return all.findAll(func(a *account) bool {
			return len(a.Tokens) > 0 && (a.Account == s.account || s.mayManage(a, createUser) == nil)
		}), nil
	}
	a, err := s.tokenAccount(all, name)
	if err != nil {
		return nil, err
	}
	return []*account{a}, nil
}

const tokenFields = "Name:64!,User:32!,Host:255!,Endpoint:255,Created:datetime,Expires:datetime"

func (s *Session) tokenRow(a *account, t apiToken) row {
	moment := func(at time.Time) value.Value {
		return pick(at.IsZero(), null, value.OfWallClock(at.Truncate(time.Second).In(s.zone())))
	}
	return append(texts(t.Name, a.User, a.Host), pick(t.Endpoint.Name == "", null, text(t.Endpoint.String())), moment(t.Created), moment(t.Expires))
}

func (s show) apiTokens() (*Result, error) {
	var holder catalog.Account
	if s.accept("FOR") {
		holder = s.tokenHolder()
	}
	holders, err := s.session.tokenAccounts(s.session.system.accounts.Load(), holder)
	if err != nil {
		return nil, err
	}
	result := newResult(tokenFields)
	for _, a := range holders {
		for _, t := range a.Tokens {
			result.Rows = append(result.Rows, s.session.tokenRow(a, t))
		}
	}
	return s.filter(result)
}
