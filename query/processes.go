package query

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"bourse/plan/value"
	"bourse/progress"
	"bourse/query/syntax"
	"bourse/query/system"
	"bourse/secret"
	"bourse/sqlerr"
)

// activity is the part of a session that others see.
type activity struct {
	lock           sync.Mutex
	database, text string
	since          time.Time
	// interrupt is nil between statements.
	interrupt context.CancelCauseFunc
	tasks     progress.Board
}

func (a *activity) work(text string, interrupt context.CancelCauseFunc) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.text, a.since, a.interrupt = text, time.Now(), interrupt
}

func (a *activity) rest(database string) {
	a.work("", nil)
	a.use(database)
}

func (a *activity) use(database string) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.database = database
}

// shownText is a statement as others may read it: not too long, and cut off before any secret.
func shownText(parsed syntax.Parsed, err error) string {
	const longest = 8 << 10
	text := parsed.Text[:min(len(parsed.Text), longest)]
	switch parsed.Statement.(type) {
	case *syntax.Query, *syntax.Insert, *syntax.Update, *syntax.Delete:
		if err == nil {
			return strings.ToValidUTF8(strings.Clone(text), "\uFFFD")
		}
	}
	if safe := secret.SafeLength(text); safe < len(text) {
		text = text[:safe] + " …"
	}
	lower := []byte(text)
	for i := range lower {
		lower[i] |= 0x20
	}
	for _, word := range []string{"identified", "password", system.TokenPrefix} {
		if at := strings.Index(string(lower), word); at >= 0 && at+len(word) < len(text) {
			text = text[:at+len(word)] + " …"
			lower = lower[:at]
		}
	}
	return strings.ToValidUTF8(strings.Clone(text), "\uFFFD")
}

func (e *Engine) processes() []system.Process {
	e.sessionsLock.Lock()
	defer e.sessionsLock.Unlock()
	var processes []system.Process
	for _, s := range e.sessions {
		a := &s.activity
		a.lock.Lock()
		process := system.Process{
			ID: s.login.ID, User: s.login.User, Host: s.login.Host, Database: a.database, Command: "Sleep", Time: time.Since(a.since),
		}
		if a.interrupt != nil {
			process.Command, process.State, process.Info = "Query", cmp.Or(a.tasks.String(), "executing"), a.text
		}
		a.lock.Unlock()
		processes = append(processes, process)
	}
	slices.SortFunc(processes, func(a, b system.Process) int { return cmp.Compare(a.ID, b.ID) })
	return processes
}

func (x *execution) kill(statement *syntax.Kill) error {
	given, err := x.evaluateOne(statement.ID)
	if err != nil {
		return err
	}
	id, loss := value.Convert(given.Value, given.Type, value.Type{Kind: value.Int, Size: 4, Unsigned: true})
	x.engine.sessionsLock.Lock()
	target := x.engine.sessions[uint32(id.Int)]
	x.engine.sessionsLock.Unlock()
	switch {
	case target == nil || loss != value.None:
		return sqlerr.New(sqlerr.UnknownThread, "Unknown thread id: %s", value.Excerpt(given.Value, given.Type))
	case target.login.Account != x.login.Account && x.engine.system.Require(x.login.Account, system.Super, "", "") != nil:
		return sqlerr.New(sqlerr.KillDenied, "You are not owner of thread %d", id.Int)
	case !statement.QueryOnly:
		target.login.Disconnect()
	}
	target.activity.lock.Lock()
	defer target.activity.lock.Unlock()
	if target.activity.interrupt != nil {
		target.activity.interrupt(sqlerr.New(sqlerr.Interrupted, "Query execution was interrupted"))
	}
	return context.Cause(x.ctx)
}
