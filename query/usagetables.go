package query

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/usage"
)

var (
	secondsType = value.DecimalType(18, 6)
	usageKey    = []catalog.Column{{Name: "user", Type: labelType}, {Name: "day", Type: value.DateType}, {Name: "service", Type: labelType}}
)

// usageTables get their rows from readUsage, which can fail.
func usageTables() []computedOwn {
	return []computedOwn{
		{"usage", "What each user has used, by day and service", slices.Concat(usageKey, []catalog.Column{
			{Name: "queries", Type: value.BigInt}, {Name: "rows", Type: value.BigInt}, {Name: "seconds", Type: secondsType},
			{Name: "paths", Type: value.BigInt}, {Name: "rows_read", Type: value.BigInt}, {Name: "errors", Type: value.BigInt},
		}), nil},
		{"function_usage", "The part of that which each table function took", slices.Concat(usageKey, []catalog.Column{
			{Name: "function_name", Type: nameType}, {Name: "queries", Type: value.BigInt}, {Name: "seconds", Type: secondsType},
			{Name: "paths", Type: value.BigInt},
		}), nil},
		{"quotas", "Each account's limits, and how much of them is used", []catalog.Column{
			{Name: "user", Type: labelType}, {Name: "host", Type: labelType}, {Name: "resource", Type: nameType},
			{Name: "allowed", Type: value.BigInt}, {Name: "used", Type: value.BigInt}, {Name: "resets_at", Type: momentType},
		}, nil},
	}
}

func (x *execution) readUsage(table string) ([][]value.Value, error) {
	switch table {
	case "usage":
		return x.entryRows(table, usageColumns)
	case "function_usage":
		return x.entryRows(table, functionUsageColumns)
	default:
		return x.quotaRows(), nil
	}
}

// seesUsageOf lets a grant of SELECT on one of the usage tables show everyone's rows in it.
func (x *execution) seesUsageOf(table string) func(user string) bool {
	all := x.engine.system.Holds(x.login.Account, system.Select, ownDatabase, table)
	return func(user string) bool { return all || user == x.login.Account.User }
}

// entryRows has, for each entry that the reader may see and that rest gives columns for, its key and those columns.
func (x *execution) entryRows(table string, rest func(usage.Entry) []value.Value) (rows [][]value.Value, _ error) {
	entries, err := x.engine.metering.ledger.Entries()
	if err != nil {
		return nil, err
	}
	slices.SortFunc(entries, func(a, b usage.Entry) int {
		return cmp.Or(cmp.Compare(a.Day, b.Day), cmp.Compare(a.User, b.User), cmp.Compare(a.Service, b.Service), cmp.Compare(a.Function, b.Function))
	})
	sees := x.seesUsageOf(table)
	for _, e := range entries {
		if columns := rest(e); columns != nil && sees(e.User) {
			rows = append(rows, append([]value.Value{value.OfText(e.User), value.OfInt(int64(e.Day)), value.OfText(e.Service)}, columns...))
		}
	}
	return rows, nil
}

func exactSeconds(d time.Duration) value.Value {
	return value.OfDecimal(decimal128.FromI64(d.Microseconds()))
}

func usageColumns(e usage.Entry) []value.Value {
	if e.Function != "" {
		return nil
	}
	return []value.Value{
		value.OfInt(e.Queries), value.OfInt(e.Rows), exactSeconds(e.Time), value.OfInt(e.Paths), value.OfInt(e.RowsRead), value.OfInt(e.Errors),
	}
}

func functionUsageColumns(e usage.Entry) []value.Value {
	if e.Function == "" {
		return nil
	}
	return []value.Value{value.OfText(e.Function), value.OfInt(e.Queries), exactSeconds(e.Time), value.OfInt(e.Paths)}
}

func (x *execution) quotaRows() (rows [][]value.Value) {
	all, sees := x.engine.system.AllLimits(), x.seesUsageOf("quotas")
	for _, account := range slices.SortedFunc(maps.Keys(all), func(a, b catalog.Account) int {
		return cmp.Or(cmp.Compare(a.User, b.User), cmp.Compare(a.Host, b.Host))
	}) {
		for _, resource := range usage.Resources {
			if limit, limited := all[account][resource]; limited && sees(account.User) {
				used, resets := x.engine.used(account, resource)
				rows = append(rows, []value.Value{
					value.OfText(account.User), value.OfText(account.Host), value.OfText(string(resource)), value.OfInt(limit),
					value.OfInt(used), momentOrNull(resets),
				})
			}
		}
	}
	return rows
}

func (e *Engine) used(account catalog.Account, resource usage.Resource) (used int64, resets time.Time) {
	switch resource {
	case usage.Connections:
		e.sessionsLock.Lock()
		defer e.sessionsLock.Unlock()
		return e.connectionsOf(account), time.Time{}
	case usage.QueriesPerHour, usage.UpdatesPerHour, usage.ConnectionsPerHour:
		return e.system.Hours().Used(account, resource, time.Now())
	default:
		today, ends := e.metering.ledger.Today(account.User)
		return today.Of(resource), ends
	}
}
