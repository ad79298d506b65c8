package query

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync/atomic"
	"time"

	"bourse/pace"
	"bourse/plan/value"
	"bourse/progress"
	"bourse/query/syntax"
	"bourse/sqlerr"
	"bourse/txn"
	"bourse/warehouse"
)

// Request is SQL to run.
type Request struct {
	Text       string
	Parameters []value.Typed
	// Multi lets Text hold more than one statement.
	Multi bool
	// MaxRows, unless it is 0, stops a query after that many rows and one more, which is free and shows that there are more.
	MaxRows int64
	// Service, if set, takes the place of the session's.
	Service string
	// ReadOnly refuses all but a SELECT that neither writes nor locks.
	ReadOnly bool
}

// execution is one statement while it runs.
type execution struct {
	*Session
	ctx        context.Context
	client     Client
	parameters []value.Typed
	maxRows    int64
	started    time.Time
	warned     warnings
	copying
	metered
	followed  followed
	rewriting rewriting
	reuse     reuse
	// text is the statement as others may read it.
	text string
	// sharedChanges are those that it has made to the definitions in HBase namespaces.
	sharedChanges []schemaChange
	// rewritten has the database and name of each table whose rows it may change or delete.
	rewritten [][2]string
	// statement is set while the execution is inside the store.
	statement *txn.Statement
	mapper    *warehouse.Keeper
	// warnsOfRejects is set by a statement that is about a mapping, rather than about its source.
	warnsOfRejects bool

	outcome            Outcome
	sentRows           bool
	rowsRead, rowsSent int64
	// chosenInsertID is what LAST_INSERT_ID(x) was last given.
	chosenInsertID atomic.Pointer[uint64]
}

// Execute runs the first statement of a request, and returns the text of those that follow it.
func (s *Session) Execute(ctx context.Context, request Request, client Client) (outcome Outcome, rest string, err error) {
	ctx, end := pace.Begin(ctx, s.login.Account.User)
	defer end()
	ctx, cancel := context.WithCancelCause(progress.WithBoard(ctx, &s.activity.tasks))
	defer cancel(nil)
	x := &execution{Session: s, ctx: ctx, client: client, parameters: request.Parameters, maxRows: request.MaxRows, started: time.Now()}
	x.openTab(request.Service)
	defer func() { x.closeTab(err) }()
	parsed, err := s.parse(request.Text, request.Multi)
	x.text = shownText(parsed, err)
	if err == nil && request.ReadOnly && !syntax.IsReadOnly(parsed.Statement) {
		err = syntax.ErrNotReadOnly
	}
	if s.calling != nil {
		x.text = "ENDPOINT " + s.calling.name.String() // Its caller may not read its query.
	}
	s.activity.work(x.text, cancel)
	defer func() { s.activity.rest(s.database) }()
	if err == nil {
		err = x.followOwnWrites(x.runInTime(parsed))
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	x.conclude(parsed.Statement, err)
	s.engine.log.add(x, x.text, err)
	return x.outcome, parsed.Rest, err
}

func (s *Session) parse(text string, multi bool) (syntax.Parsed, error) {
	parsed, err := syntax.ParsePacked(text, s.mode())
	if err == nil && parsed.Rest != "" && !multi {
		err = sqlerr.New(sqlerr.Syntax, "You have an error in your SQL syntax: only one statement may be sent at a time")
	}
	return parsed, err
}

func (x *execution) runParsed(parsed syntax.Parsed) error {
	if parsed.Parameters != len(x.parameters) {
		return sqlerr.New(sqlerr.Syntax, "You have an error in your SQL syntax: ? stands only in a prepared statement")
	}
	x.revises = revises(parsed.Statement)
	switch statement := parsed.Statement.(type) {
	case *syntax.Query:
		x.reuse.written = parsed.Text
		return x.query(statement)
	case *syntax.Insert, *syntax.Update, *syntax.Delete, *syntax.LoadData:
		return x.write(statement)
	case *syntax.Export:
		return x.export(statement)
	case *syntax.Do:
		_, err := x.evaluate(statement.Query)
		return err
	case *syntax.Set:
		return x.set(statement)
	case *syntax.Use:
		return x.Use(statement.Database)
	case *syntax.Begin:
		return x.begin(statement)
	case *syntax.End:
		return x.end(statement)
	case *syntax.Savepoint:
		return x.savepoint(statement)
	case *syntax.LockTables:
		return x.lockTables(statement)
	case *syntax.Backup:
		return x.backUp()
	case *syntax.Kill:
		return x.kill(statement)
	case *syntax.Explain:
		return x.explain(statement)
	case *syntax.Prepare:
		return x.prepareNamed(statement)
	case *syntax.Execute:
		return x.executeNamed(statement)
	case *syntax.Deallocate:
		return x.deallocate(statement)
	case *syntax.Administer:
		return x.administer(statement)
	case *syntax.Inspect:
		return x.inspect(statement)
	case syntax.Definition:
		return x.define(statement)
	default:
		return fmt.Errorf("internal error: cannot run %T", statement)
	}
}

// inStore runs work as one statement of the session's transaction, or as a transaction of its own.
func (x *execution) inStore(work func() error) error {
	const attempts = 5
	options := txn.Options{LockTimeout: x.system.Settings().LockWaitTimeout, ReadCommitted: x.characteristics().readCommitted}
	for attempt := 1; ; attempt++ {
		temporary := maps.Clone(x.temporary)
		err := x.conn.Run(x.ctx, options, func(statement *txn.Statement) error {
			x.statement, x.followed.done = statement, nil
			defer func() { x.rowsRead += statement.RowsRead() }()
			if err := work(); err != nil {
				return err
			}
			return x.settleMappings()
		})
		if err != nil {
			x.temporary = temporary
		}
		// A lone statement that met DDL half-way has done nothing, and can start again.
		if sqlerr.CodeOf(err) != sqlerr.DefinitionChanged || x.conn.InTransaction() || x.sentRows || attempt == attempts {
			return err
		}
	}
}

// conclude keeps what the next statement may ask about this one.
func (x *execution) conclude(statement syntax.Statement, err error) {
	x.outcome.Matched = max(x.outcome.Matched, x.outcome.Affected)
	if chosen := x.chosenInsertID.Load(); chosen != nil {
		x.lastInsertID, x.outcome.InsertID = *chosen, *chosen
	}
	x.rowCount = int64(x.outcome.Affected)
	if x.sentRows || err != nil {
		x.rowCount = -1
	}
	if administer, ok := statement.(*syntax.Administer); ok && administer.Diagnoses && err == nil {
		return
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		x.warned.add("Error", err)
	}
	x.warnings, x.outcome.Warnings = x.warned.kept, x.warned.count
	x.system.Record(x.lastInsertID, x.warnings)
}
