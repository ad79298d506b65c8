package query

import (
	"context"
	"time"

	"bourse/guard"
	"bourse/query/syntax"
	"bourse/sqlerr"
)

// runInTime stops any statement at max_statement_time. A panic becomes its error here, so that it is logged and metered as one.
func (x *execution) runInTime(parsed syntax.Parsed) error {
	run := func() error { return guard.Run(func() error { return x.runWithinLimits(parsed) }) }
	limit := x.system.StatementTime()
	if limit == 0 {
		return run()
	}
	late := sqlerr.New(sqlerr.QueryTimeout, "The statement was interrupted: max_statement_time is %g seconds", limit.Seconds())
	if _, sets := parsed.Statement.(*syntax.Set); sets {
		limit = max(limit, time.Second) // However short the limit, it can be lifted.
	}
	return x.runUntil(func(ctx context.Context) (context.Context, context.CancelFunc) {
		return context.WithTimeoutCause(ctx, limit, late)
	}, run)
}
