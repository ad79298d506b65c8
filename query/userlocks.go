package query

import (
	"context"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"bourse/plan"
	"bourse/plan/builtin"
	"bourse/plan/value"
	"bourse/sqlerr"
)

const (
	longestLockName = 64
	mostUserLocks   = 10_000
)

// userLocks are the named locks of GET_LOCK, with which migration tools keep out of each other's way.
type userLocks struct {
	guard sync.Mutex
	held  map[string]*userLock
	// awaited is the lock that each waiting session wants.
	awaited map[uint32]string
}

type userLock struct {
	session uint32
	times   int64
	freed   chan struct{}
}

func newUserLocks() *userLocks {
	return &userLocks{held: map[string]*userLock{}, awaited: map[uint32]string{}}
}

// take gets the lock and returns nil, or else returns what to wait on.
func (l *userLocks) take(session uint32, name string) (<-chan struct{}, error) {
	l.guard.Lock()
	defer l.guard.Unlock()
	lock := l.held[name]
	switch {
	case lock == nil && len(l.held) >= mostUserLocks:
		return nil, sqlerr.Unsupported("more than %d named locks at once", mostUserLocks)
	case lock == nil:
		l.held[name] = &userLock{session: session, times: 1, freed: make(chan struct{})}
	case lock.session == session:
		lock.times++
	default:
		for next := lock; next != nil; next = l.held[l.awaited[next.session]] {
			if next.session == session {
				return nil, sqlerr.New(sqlerr.UserLockDeadlock, "Deadlock found when trying to get the named lock '%s'", name)
			}
		}
		l.awaited[session] = name
		return lock.freed, nil
	}
	delete(l.awaited, session)
	return nil, nil
}

// get waits for ever if seconds is negative.
func (l *userLocks) get(ctx context.Context, session uint32, name string, seconds int64) (value.Value, error) {
	defer func() {
		l.guard.Lock()
		defer l.guard.Unlock()
		delete(l.awaited, session)
	}()
	const longestSeconds = 1 << 31
	timeout := time.After(time.Duration(min(uint64(seconds), longestSeconds)) * time.Second)
	for {
		freed, err := l.take(session, name)
		if freed == nil {
			return value.OfInt(1), err
		}
		select {
		case <-freed:
		case <-timeout:
			return value.OfInt(0), nil
		case <-ctx.Done():
			return value.NullValue, nil
		}
	}
}

func (l *userLocks) release(session uint32, name string) value.Value {
	l.guard.Lock()
	defer l.guard.Unlock()
	lock := l.held[name]
	if lock == nil {
		return value.NullValue
	}
	if lock.session != session {
		return value.OfInt(0)
	}
	if lock.times--; lock.times == 0 {
		l.free(name)
	}
	return value.OfInt(1)
}

func (l *userLocks) releaseAll(session uint32) (times int64) {
	l.guard.Lock()
	defer l.guard.Unlock()
	for name, lock := range l.held {
		if lock.session == session {
			times += lock.times
			l.free(name)
		}
	}
	return times
}

func (l *userLocks) free(name string) {
	close(l.held[name].freed)
	delete(l.held, name)
}

func (l *userLocks) holder(name string) value.Value {
	l.guard.Lock()
	defer l.guard.Unlock()
	if lock := l.held[name]; lock != nil {
		return value.OfInt(int64(lock.session))
	}
	return value.NullValue
}

// lockParameters has the types of each function's arguments.
var lockParameters = map[string][]value.Type{
	"get_lock": {value.LongText, value.BigInt}, "release_lock": {value.LongText}, "release_all_locks": {},
	"is_free_lock": {value.LongText}, "is_used_lock": {value.LongText},
}

func (e environment) lockCall(function string, args []plan.Expr) (plan.Expr, error) {
	parameters := lockParameters[function]
	if len(args) != len(parameters) {
		return nil, argumentCount(function)
	}
	call := &plan.Call{Typing: plan.Typing{Result: value.BigInt}, Name: function, Varies: plan.ByRow}
	for i, arg := range args {
		converted, err := builtin.Defaults().Convert(arg, parameters[i])
		if err != nil {
			return nil, err
		}
		call.Args = append(call.Args, converted)
	}
	call.Kernel = func(args []value.Value) (value.Value, error) { return e.runLockCall(function, args) }
	return call, nil
}

func (e environment) runLockCall(function string, args []value.Value) (value.Value, error) {
	locks, session := e.engine.userLocks, e.login.ID
	if function == "release_all_locks" {
		return value.OfInt(locks.releaseAll(session)), nil
	}
	name := strings.ToLower(args[0].Text)
	switch {
	case name == "":
		return value.NullValue, sqlerr.New(sqlerr.BadUserLockName, "A named lock needs a name")
	case utf8.RuneCountInString(name) > longestLockName:
		return value.NullValue, sqlerr.New(sqlerr.UserLockNameTooLong, "A lock's name has at most %d characters", longestLockName)
	case function == "get_lock":
		return locks.get(e.ctx, session, name, args[1].Int)
	case function == "release_lock":
		return locks.release(session, name), nil
	case function == "is_free_lock":
		return value.OfBool(locks.holder(name).Null), nil
	default:
		return locks.holder(name), nil
	}
}
