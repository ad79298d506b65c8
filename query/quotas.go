package query

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/plan"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/storage"
	"bourse/usage"
)

// graceTime bounds each statement that a user who has reached a limit may still run.
const graceTime = 5 * time.Second

func (s *Session) limits() usage.Limits {
	if s.login.Unlimited {
		return nil
	}
	return s.engine.system.Limits(s.login.Account)
}

// admitSession holds a new session to its account's limits on connections. The caller has sessionsLock.
func (e *Engine) admitSession(s *Session) error {
	limits, account := s.limits(), s.login.Account
	if len(limits) == 0 || !s.isClient() || e.system.MayLiftLimits(account) {
		return nil
	}
	if limit, limited := limits[usage.Connections]; limited && e.connectionsOf(account) >= limit {
		return limits.Exceeded(account.User, usage.Connections)
	}
	if s.login.Service != "" { // HTTP has a session for each request.
		return nil
	}
	if spent, ok := e.system.Hours().Take(account, limits, time.Now(), usage.ConnectionsPerHour); !ok {
		return limits.Exceeded(account.User, spent)
	}
	return nil
}

func (s *Session) isClient() bool { return s.login.Service != ServiceEvent }

// connectionsOf counts an account's open sessions. The caller has sessionsLock.
func (e *Engine) connectionsOf(account catalog.Account) (count int64) {
	for _, s := range e.sessions {
		if s.login.Account == account && s.isClient() {
			count++
		}
	}
	return count
}

// runWithinLimits runs a statement if its user's limits leave room, and stops it where they end.
func (x *execution) runWithinLimits(parsed syntax.Parsed) error {
	limits := x.limits()
	if len(limits) == 0 {
		return x.runParsed(parsed)
	}
	statement := parsed.Statement
	if named, ok := statement.(*syntax.Execute); ok {
		statement = x.prepared[strings.ToLower(named.Name)].Statement
	}
	if x.refusal = x.tab.Admit(); x.refusal == nil {
		if spent, ok := x.engine.system.Hours().Take(x.login.Account, limits, x.started, hourlyCost(statement)...); !ok {
			x.refusal = x.tab.Exceeded(spent)
		}
	}
	run := func() error { return x.runParsed(parsed) }
	switch {
	case x.refusal == nil:
		return x.runUntil(x.tab.Timed, run)
	case x.isAlwaysAllowed(statement):
		return x.runUntil(func(ctx context.Context) (context.Context, context.CancelFunc) {
			return context.WithTimeoutCause(ctx, graceTime, x.refusal)
		}, run)
	default:
		return x.refusal
	}
}

// runUntil runs work in a context that limit may end early.
func (x *execution) runUntil(limit func(context.Context) (context.Context, context.CancelFunc), work func() error) error {
	outer := x.ctx
	ctx, cancel := limit(outer)
	defer func() { cancel(); x.ctx = outer }()
	x.ctx = ctx
	err := work()
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func hourlyCost(statement syntax.Statement) []usage.Resource {
	updates := false
	switch s := statement.(type) {
	case *syntax.Insert, *syntax.Update, *syntax.Delete, *syntax.LoadData, syntax.Definition:
		updates = true
	case *syntax.Administer:
		updates = !s.Reads
	}
	if updates {
		return []usage.Resource{usage.QueriesPerHour, usage.UpdatesPerHour}
	}
	return []usage.Resource{usage.QueriesPerHour}
}

// isAlwaysAllowed picks what it takes to connect, end one's work, see one's usage and lift a limit. Of the queries,
// mayRead and mayAnswer let only those few through.
func (x *execution) isAlwaysAllowed(statement syntax.Statement) bool {
	switch s := statement.(type) {
	case *syntax.Query, *syntax.Set, *syntax.Use, *syntax.End, *syntax.Kill, *syntax.Prepare, *syntax.Deallocate:
		return true
	case *syntax.Administer:
		return s.Diagnoses || !s.Reads && x.engine.system.MayLiftLimits(x.login.Account)
	default:
		return false
	}
}

// mayRead keeps a user who has reached a limit to the tables of usage.
func (x *execution) mayRead(table *catalog.Table) error {
	if system.IsUsageTable(table.Database, table.Name) && !table.Temporary {
		x.readsUsage = true
		return nil
	}
	return x.mayUseData()
}

// mayUseData is asked before any other table is read, or a table function called.
func (x *execution) mayUseData() error {
	if x.readsData = true; x.maintaining {
		return nil
	}
	return x.refusal
}

// mayAnswer refuses such a user a bound query, unless it reads usage, or system variables as a driver does on connecting.
func (x *execution) mayAnswer(q *syntax.Query) error {
	if x.refusal == nil || x.readsUsage {
		return nil
	}
	if body, ok := q.Body.(*syntax.Select); ok && body.From == nil && !slices.ContainsFunc(body.Items, func(item syntax.Item) bool {
		variable, ok := item.Expr.(*syntax.Variable)
		return !ok || !variable.System
	}) {
		return nil
	}
	return x.refusal
}

// maySend stops a result before the rows that would pass the quota.
func (x *execution) maySend(rows int64) error {
	if x.refusal == nil && (x.readsData || !x.readsUsage) {
		return x.tab.TakeRows(rows)
	}
	return nil
}

// streamOut is stream for rows that go to a file, which count as those sent to a client do.
func (x *execution) streamOut(node plan.Node, emit storage.Emit) error {
	return x.stream(node, func(batch arrow.RecordBatch) error {
		if err := x.maySend(batch.NumRows()); err != nil {
			return err
		}
		return emit(batch)
	})
}
