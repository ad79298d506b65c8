package system

import (
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	"bourse/catalog"
	"bourse/usage"
)

// Limits returns what an account may use. The caller must not change it.
func (s *System) Limits(a catalog.Account) usage.Limits {
	if found := s.accounts.Load().find(a); found != nil && len(found.Limits) > 0 {
		return found.Limits
	}
	return nil
}

// Hours returns the counts towards the hourly limits.
func (s *System) Hours() *usage.Hours[catalog.Account] { return &s.hours }

// MayLiftLimits reports whether an account can change its own limits, so that they must not keep it from doing so.
func (s *System) MayLiftLimits(a catalog.Account) bool {
	return s.Require(a, createUser, "", "") == nil
}

// AllLimits returns the limits of every account that has some.
func (s *System) AllLimits() map[catalog.Account]usage.Limits {
	limits := map[catalog.Account]usage.Limits{}
	for _, a := range s.accounts.Load().List {
		if len(a.Limits) > 0 {
			limits[a.Account] = a.Limits
		}
	}
	return limits
}

// limitOption reads a clause such as MAX_QUERIES_PER_HOUR 10, or returns nil. A limit of 0 is none.
func (st *statement) limitOption() accountOption {
	for _, resource := range usage.Resources {
		if !st.accept(strings.ToUpper(string(resource))) {
			continue
		}
		st.accept("=")
		limit := st.count()
		return func(a *account) {
			changed := usage.Limits{}
			maps.Copy(changed, a.Limits)
			if changed[resource] = limit; limit == 0 {
				delete(changed, resource)
			}
			a.Limits = changed
			st.session.system.hours.Reset(a.Account)
		}
	}
	return nil
}

// count reads a whole number, which may be written like 1e9.
func (st *statement) count() int64 {
	const most = 1 << 53
	n, err := strconv.ParseFloat(st.peek().Text, 64)
	if err != nil || !st.peek().IsNumber() || n != math.Trunc(n) || n >= most {
		st.expected("a whole number below 9e15")
	}
	st.next()
	return int64(n)
}

// limitClauses writes an account's limits for SHOW CREATE USER.
func (a *account) limitClauses() string {
	words := clauses{"WITH"}
	for _, resource := range usage.Resources {
		words.addIf(a.Limits[resource] > 0, fmt.Sprint(strings.ToUpper(string(resource)), " ", a.Limits[resource]))
	}
	return words.String()
}

// Holds reports whether an account was granted a privilege, which Require does not ask of tables that everyone may read.
func (s *System) Holds(a catalog.Account, p Privilege, database, table string) bool {
	return s.held(a, database, table).includes(p)
}

// IsUsageTable reports whether a table shows everyone their own usage.
func IsUsageTable(database, table string) bool {
	table = strings.ToLower(table)
	return strings.EqualFold(database, "bourse") && (table == "usage" || table == "function_usage" || table == "quotas")
}
