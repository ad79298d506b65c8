package query

import (
	"slices"
	"sync"
	"time"

	"bourse/catalog"
	"bourse/cube/rewrite"
	"bourse/query/system"
	"bourse/sqlerr"
)

// keptQueries is how many statements bourse.queries shows.
const keptQueries = 1000

// queryLog holds the latest statements.
type queryLog struct {
	lock    sync.Mutex
	lastID  int64
	entries []loggedQuery
}

type loggedQuery struct {
	id                 int64
	connection         uint32
	account            catalog.Account
	database, text     string
	started            time.Time
	took               time.Duration
	rowsRead, rowsSent int64
	failure            sqlerr.Code
	cached             bool
	wishes             []*rewrite.Wish
}

func (l *queryLog) add(x *execution, text string, err error) {
	entry := loggedQuery{
		connection: x.login.ID, account: x.login.Account, database: x.database, text: text, started: x.started,
		took: time.Since(x.started), rowsRead: x.rowsRead, rowsSent: x.rowsSent,
		cached: x.reuse.cached, wishes: append(x.rewriting.wishes(), x.reuse.wishes...),
	}
	if err != nil {
		entry.failure = sqlerr.CodeOf(err)
	}
	l.lock.Lock()
	defer l.lock.Unlock()
	l.lastID++
	entry.id = l.lastID
	l.entries = append(l.entries[max(0, len(l.entries)-keptQueries+1):], entry)
}

func (l *queryLog) recent() []loggedQuery {
	l.lock.Lock()
	defer l.lock.Unlock()
	return slices.Clone(l.entries)
}

// visibleQueries returns the user's own statements, or with PROCESS everyone's.
func (x *execution) visibleQueries() []loggedQuery {
	seesAll := x.may(system.ProcessPrivilege, "", "")
	return slices.DeleteFunc(x.engine.log.recent(), func(q loggedQuery) bool { return !seesAll && q.account != x.login.Account })
}
