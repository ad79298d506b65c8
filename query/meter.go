package query

import (
	"cmp"
	"context"
	"log/slog"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/progress"
	"bourse/schedule"
	"bourse/sqlerr"
	"bourse/usage"
)

// The services by which statements arrive, as bourse.usage names them.
const (
	ServiceMySQL   = "mysql"
	ServiceHTTP    = "http"
	ServicePortal  = "portal"
	ServiceUpload  = "upload"
	ServiceChanges = "changes"
	ServiceEvent   = "event"
	serviceRefresh = "refresh"
)

// EndpointService names the service of one endpoint.
func EndpointService(database, name string) string { return "endpoint:" + database + "." + name }

// usageFlushPeriod bounds the usage that a crash loses.
const usageFlushPeriod = time.Second

// metering is the engine's count of what its users take.
type metering struct {
	ledger       *usage.Ledger
	flushFailure atomic.Pointer[error]
	observer     atomic.Pointer[func(Finished)]
}

// Finished is a statement that has ended.
type Finished struct {
	// Service is one of a fixed few: all endpoints count as one.
	Service string
	usage.Amount
	// Failure is 0 if it succeeded.
	Failure sqlerr.Code
}

// Observe has each statement reported as it ends, from its own goroutine.
func (e *Engine) Observe(observer func(Finished)) { e.metering.observer.Store(&observer) }

func (e *Engine) startMetering(config Config) (err error) {
	m := &e.metering
	if m.ledger, err = usage.Open(filepath.Join(config.Data, "usage"), time.Now); err != nil {
		return err
	}
	if config.SlowQueryTime != nil {
		e.system.Report("slow_query_log", value.OfBool(true))
		e.system.Report("long_query_time", value.OfFloat(config.SlowQueryTime.Seconds()))
	}
	e.scheduler.Sync("usage", []schedule.Job{{Due: schedule.Every(usageFlushPeriod), Run: func(context.Context) { m.flush() }}})
	return nil
}

// flush stores the usage so far, and logs the first of a run of failures.
func (m *metering) flush() {
	if err := m.ledger.Flush(); err == nil {
		m.flushFailure.Store(nil)
	} else if m.flushFailure.Swap(&err) == nil {
		slog.Error("cannot store usage", "error", err)
	}
}

// metered is a statement's standing with the meter.
type metered struct {
	service string
	tab     *usage.Tab
	// refusal is set if the user has reached a limit. The statement then runs only if it is of the few that still may.
	refusal               error
	readsUsage, readsData bool
}

// openTab has all that the execution simulates charged to its user.
func (x *execution) openTab(service string) {
	x.service = cmp.Or(service, x.login.Service, ServiceMySQL)
	x.tab = x.engine.metering.ledger.Begin(x.login.Account.User, x.service, x.limits())
	x.ctx = progress.WithMeter(x.ctx, x.tab)
}

// closeTab charges a statement, unless it was refused.
func (x *execution) closeTab(err error) {
	amount := usage.Amount{Queries: 1, Rows: x.rowsSent, RowsRead: x.rowsRead, Time: time.Since(x.started)}
	var failure sqlerr.Code
	if err != nil {
		amount.Errors, failure = 1, sqlerr.CodeOf(err)
	} else if !x.sentRows {
		amount.Rows = int64(x.outcome.Affected)
	}
	if x.refusal != nil && failure == sqlerr.UserLimitReached {
		x.tab.Close(usage.Amount{Errors: 1})
	} else {
		amount = x.tab.Close(amount)
	}
	x.observe(amount, failure)
	x.logStatement(amount, failure)
}

func (x *execution) observe(amount usage.Amount, failure sqlerr.Code) {
	if observer := x.engine.metering.observer.Load(); observer != nil {
		kind, _, _ := strings.Cut(x.service, ":")
		(*observer)(Finished{Service: kind, Amount: amount, Failure: failure})
	}
}

// logStatement leaves out an error's message, which may quote a secret or a row.
func (x *execution) logStatement(amount usage.Amount, failure sqlerr.Code) {
	level, message := slog.LevelDebug, "statement"
	if amount.Time.Seconds() > x.system.Settings().LongQuerySeconds && x.engine.system.Global("slow_query_log").Value.Int != 0 {
		level, message = slog.LevelWarn, "slow query"
	}
	if slog.Default().Enabled(x.ctx, level) {
		slog.Log(x.ctx, level, message, "user", x.login.Account.User, "host", x.login.Host, "connection", x.login.ID, "service", x.service,
			"database", x.database, "seconds", amount.Time.Seconds(), "rows", amount.Rows, "rows_read", amount.RowsRead, "paths", amount.Paths,
			"error_code", int(failure), "text", x.text)
	}
}

// meterStreamStep charges one step of a stream, which counts as no query, and keeps it from data once a daily quota is used up.
func (x *execution) meterStreamStep() (end func()) {
	x.openTab("")
	x.refusal = x.tab.Admit()
	return func() { x.tab.Close(usage.Amount{RowsRead: x.rowsRead, Time: time.Since(x.started)}) }
}

// CountRows charges rows that are to be sent outside any statement, as a stream's are, unless they would pass the quota.
func (s *Session) CountRows(rows int64) error {
	tab := s.engine.metering.ledger.Begin(s.login.Account.User, cmp.Or(s.login.Service, ServiceMySQL), s.limits())
	if err := tab.TakeRows(rows); err != nil {
		return err
	}
	tab.Close(usage.Amount{Rows: rows})
	return nil
}

// refreshMetered charges a periodic view's timed refresh to its definer, and holds it to the daily quotas.
func (x *execution) refreshMetered(table *catalog.Table) error {
	definer := table.Definition.Definer
	x.service = serviceRefresh
	x.tab = x.engine.metering.ledger.Begin(definer.User, x.service, x.engine.system.Limits(definer))
	x.ctx = progress.WithMeter(x.ctx, x.tab)
	var amount usage.Amount
	var failure sqlerr.Code
	defer func() { x.observe(x.tab.Close(amount), failure) }()
	err := x.tab.Admit()
	if err == nil {
		err = x.runUntil(x.tab.Timed, func() error { return x.refreshPeriodic(table) })
		amount = usage.Amount{Queries: 1, RowsRead: x.statement.RowsRead(), Time: time.Since(x.started)}
	}
	if err != nil {
		amount.Errors, failure = 1, sqlerr.CodeOf(err)
	}
	return err
}
