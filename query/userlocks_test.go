package query

import (
	"testing"

	"bourse/sqlerr"
)

func TestWaitingInACircleIsADeadlock(t *testing.T) {
	locks := newUserLocks()
	names := []string{"a", "b", "c"}
	for session, name := range names {
		if freed, err := locks.take(uint32(session), name); freed != nil || err != nil {
			t.Fatalf("the free lock %s was not given: %v", name, err)
		}
	}
	for session, name := range names[1:] {
		if freed, err := locks.take(uint32(session), name); freed == nil {
			t.Fatalf("session %d did not wait for %s: %v", session, name, err)
		}
	}
	if _, err := locks.take(2, "a"); sqlerr.CodeOf(err) != sqlerr.UserLockDeadlock {
		t.Fatalf("got %v, want a deadlock", err)
	}
}
