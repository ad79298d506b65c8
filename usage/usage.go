// Package usage counts what each user's statements take, by day and by service, and holds users to their limits.
package usage

import (
	"time"

	"bourse/sqlerr"
)

// Day is a day of UTC, counted from 1970.
type Day int64

const dayLength = 24 * time.Hour

// DayOf returns the day in which an instant falls.
func DayOf(t time.Time) Day { return Day(t.Unix() / int64(dayLength/time.Second)) }

// Start returns the day's first instant.
func (d Day) Start() time.Time { return time.Unix(int64(d)*int64(dayLength/time.Second), 0).UTC() }

// Key says who used something, and by what way.
type Key struct {
	User    string `json:"user"`
	Service string `json:"service"`
	// Function is empty for whole statements. Otherwise the amount is the part of them that a table function took.
	Function string `json:"function,omitempty"`
}

// Amount is what was used.
type Amount struct {
	Queries int64 `json:"queries"`
	Errors  int64 `json:"errors,omitempty"`
	// Rows were returned or changed.
	Rows     int64         `json:"rows,omitempty"`
	RowsRead int64         `json:"rows_read,omitempty"`
	Paths    int64         `json:"paths,omitempty"`
	Time     time.Duration `json:"nanoseconds"`
}

func (a Amount) plus(b Amount) Amount {
	return Amount{
		Queries: a.Queries + b.Queries, Errors: a.Errors + b.Errors, Rows: a.Rows + b.Rows, RowsRead: a.RowsRead + b.RowsRead,
		Paths: a.Paths + b.Paths, Time: a.Time + b.Time,
	}
}

// Entry is one line of a day's usage.
type Entry struct {
	Day Day `json:"-"`
	Key
	Amount
}

// Resource is the name of a limit, as CREATE USER writes it but in lower case.
type Resource string

// MySQL's limits, and then the daily quotas.
const (
	QueriesPerHour     Resource = "max_queries_per_hour"
	UpdatesPerHour     Resource = "max_updates_per_hour"
	ConnectionsPerHour Resource = "max_connections_per_hour"
	Connections        Resource = "max_user_connections"
	QueriesPerDay      Resource = "max_queries_per_day"
	RowsPerDay         Resource = "max_rows_per_day"
	SecondsPerDay      Resource = "max_seconds_per_day"
	PathsPerDay        Resource = "max_paths_per_day"
)

// Resources lists all that can be limited.
var Resources = []Resource{QueriesPerHour, UpdatesPerHour, ConnectionsPerHour, Connections, QueriesPerDay, RowsPerDay, SecondsPerDay, PathsPerDay}

// Limits is what an account may use. A resource that is absent has no limit.
type Limits map[Resource]int64

// Exceeded is the refusal of a user who has reached a limit.
func (l Limits) Exceeded(user string, resource Resource) error {
	return sqlerr.New(sqlerr.UserLimitReached, "User '%s' has exceeded the '%s' resource (current value: %d); see bourse.quotas",
		user, resource, l[resource])
}
