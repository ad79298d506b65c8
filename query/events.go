package query

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/query/system"
	"bourse/schedule"
	"bourse/sqlerr"
	"bourse/storage"
)

// How an event's last run stands.
const (
	eventRunning   = "running"
	eventSucceeded = "ok"
	eventFailed    = "failed"
)

func (e *Engine) eventJob(event *catalog.Event) schedule.Job {
	due := func(last time.Time) time.Time {
		next := cmp.Or(event.NextRun(e.timed.started), time.Now()) // One that has run its course is retired at once.
		return slices.MaxFunc([]time.Time{next, last.Truncate(time.Second).Add(time.Second)}, time.Time.Compare)
	}
	return schedule.Job{ID: event.ID, Due: due, Run: func(ctx context.Context) {
		if e.system.Global("event_scheduler").Value.Text != "ON" {
			return
		}
		if err := e.runEvent(ctx, event); err != nil && ctx.Err() == nil {
			slog.Error("cannot record the run of an event", "event", event.Label(), "error", err)
		}
	}}
}

// runEvent stores that a run has begun before it begins, so that no crash repeats it.
func (e *Engine) runEvent(ctx context.Context, event *catalog.Event) error {
	began, due := time.Now(), false
	err := e.reviseEvent(ctx, event, func(_ *execution, current *catalog.Event) error {
		next := current.NextRun(e.timed.started)
		if due = !current.Disabled && !next.IsZero() && !next.After(began); due {
			current.Executed, current.Status, current.Failure = began.UTC().Truncate(time.Second), eventRunning, ""
			event = current
		}
		return nil
	})
	if err != nil || !due {
		return err
	}
	status, failure := eventSucceeded, failureText(e.perform(ctx, event))
	if failure != "" {
		status = eventFailed
	}
	row := []value.Value{
		value.OfText(event.Database), value.OfText(event.Name), momentOrNull(began),
		value.OfDecimal(decimal128.FromI64(time.Since(began).Microseconds())), value.OfText(status), textOrNull(failure),
	}
	return e.reviseEvent(context.WithoutCancel(ctx), event, func(x *execution, current *catalog.Event) error {
		current.Status, current.Failure = status, failure
		return x.appendToLog(eventRunsTable.Name, [][]value.Value{row})
	})
}

// reviseEvent lets revise change a copy of an event, which it stores unless the event has been dropped. An event that
// is not running, and never will again, is dropped or disabled.
func (e *Engine) reviseEvent(ctx context.Context, event *catalog.Event, revise func(*execution, *catalog.Event) error) error {
	return e.runAlone(ctx, "event "+event.Label(), catalog.Account{}, "", func(x *execution) error {
		if err := x.statement.Lock(ctx, event.ID); err != nil {
			return err
		}
		stored := x.statement.Catalog().EventByID(event.ID)
		current := new(*cmp.Or(stored, event))
		current.Disabled = current.Disabled || stored == nil
		if err := revise(x, current); err != nil || stored == nil {
			return err
		}
		if begun := !current.Executed.Equal(stored.Executed); !begun && !current.Disabled && current.NextRun(e.timed.started).IsZero() {
			if current.Disabled = true; !current.Preserve {
				return x.statement.RemoveEvent(ctx, current)
			}
		}
		return x.statement.PutEvent(ctx, current)
	})
}

// perform runs an event's statements in a session of its definer, up to the first that fails.
func (e *Engine) perform(ctx context.Context, event *catalog.Event) error {
	if err := e.system.Require(event.Definer, system.Event, event.Database, ""); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	session, err := e.NewSession(Login{
		ID: e.NextSessionID(), Account: event.Definer, User: event.Definer.User, Host: event.Definer.Host, Service: ServiceEvent,
		Disconnect: func() { cancel(sqlerr.New(sqlerr.Interrupted, "Query execution was interrupted")) },
	})
	if err != nil {
		return err
	}
	defer session.Close()
	err = session.Use(event.Database)
	for name, setting := range map[string]string{"sql_mode": event.SQLMode, "time_zone": event.TimeZone, "autocommit": "ON"} {
		err = cmp.Or(err, session.system.SetVariable(system.SessionScope, name, &value.Typed{Value: value.OfText(setting), Type: value.LongText}))
	}
	var client eventClient
	for i := 0; i < len(event.Statements) && err == nil; i++ {
		_, _, err = session.Execute(ctx, Request{Text: event.Statements[i]}, &client)
	}
	if err == nil && session.conn.InTransaction() {
		err = errors.New("the event left a transaction open, which was rolled back")
	}
	return errors.Join(append(client.faults, err)...)
}

// eventClient drops an event's results, but keeps the faults that CHECK TABLE reports in them.
type eventClient struct {
	inspecting bool
	faults     []error
}

func (c *eventClient) Columns(columns []Column) error {
	c.inspecting = slices.EqualFunc(columns, inspectionFields, func(column Column, field storage.Field) bool {
		return column.Name == field.Name && column.Type.Equal(field.Type)
	})
	return nil
}

func (c *eventClient) Rows(batch arrow.RecordBatch) error {
	if !c.inspecting {
		return nil
	}
	for _, row := range storage.CopyRows(nil, batch) {
		if f := (finding{row[2].Text, row[3].Text}); strings.EqualFold(f.kind, "error") && f != foundCorrupt {
			c.faults = append(c.faults, fmt.Errorf("%s: %s", row[0].Text, f.text))
		}
	}
	return nil
}

func (*eventClient) LocalFile(string) (io.ReadCloser, error) {
	return nil, sqlerr.Unsupported("LOAD DATA LOCAL in an event, which has no client")
}

var eventColumns = []catalog.Column{
	{Name: "database_name", Type: nameType}, {Name: "name", Type: nameType}, {Name: "schedule", Type: labelType},
	{Name: "next_run_at", Type: momentType}, {Name: "last_run_at", Type: momentType}, {Name: "last_status", Type: nameType},
	{Name: "last_error", Type: value.LongText},
}

func (x *execution) eventRows() (rows [][]value.Value) {
	for _, event := range x.statement.Catalog().Events() {
		if !x.may(system.Event, event.Database, "") {
			continue
		}
		var next time.Time
		if !event.Disabled {
			next = event.NextRun(x.engine.timed.started)
		}
		status, failure := event.Status, event.Failure
		if status == eventRunning && event.Executed.Before(x.engine.timed.started.Truncate(time.Second)) {
			status, failure = eventFailed, "The server stopped during the run"
		}
		rows = append(rows, []value.Value{
			value.OfText(event.Database), value.OfText(event.Name), value.OfText(system.TimetableText(event.Timetable)),
			momentOrNull(next), momentOrNull(event.Executed), textOrNull(status), textOrNull(failure),
		})
	}
	return rows
}
