package txn

import (
	"context"
	"os"
	"os/exec"
	"os/signal"
	"syscall"
	"testing"

	"bourse/sqlerr"
)

// limitFiles makes this process's writes fail beyond some place in any file, as a full disk does, until lift.
func limitFiles(t *testing.T, bytes int64) (lift func()) {
	t.Helper()
	signal.Ignore(syscall.SIGXFSZ)
	var usual syscall.Rlimit
	set := func(limit syscall.Rlimit) {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit); err != nil {
			t.Fatal(err)
		}
	}
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	set(syscall.Rlimit{Cur: uint64(bytes), Max: usual.Max})
	t.Cleanup(func() { set(usual) })
	return func() { set(usual) }
}

// ranInChild runs the test in a process of its own, where limitFiles cannot cut off the log that go test keeps.
func ranInChild(t *testing.T) bool {
	const marker = "BOURSE_TEST_CHILD"
	if os.Getenv(marker) != "" {
		return false
	}
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), marker+"=1")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
	return true
}

func TestAFailedCheckpointLosesNoCommit(t *testing.T) {
	if ranInChild(t) {
		return
	}
	writer, inTransaction, a, b := start(t)
	store, ctx := writer.conn.store, context.Background()
	writer.run(insert(a, 1))
	inTransaction.conn.Begin()
	inTransaction.want(a, 1)

	// The disk fills after the store has looked at it, so this commit goes round the store.
	raw, err := store.db.Connect()
	writer.must(err)
	_, err = raw.Exec(ctx, "SET checkpoint_threshold = '1B'")
	writer.must(err)
	lift := limitFiles(t, 100_000)
	_, err = raw.Exec(ctx, "INSERT INTO "+b.Stored().Table+" VALUES (2, 100)")
	if err != nil || !raw.Lost() {
		t.Fatalf("a commit that is in the log gave %v; the database failed: %v", err, raw.Lost())
	}

	writer.want(a, 1)
	writer.want(b, 2)
	writer.wantCode(writer.try(insert(a, 3)), sqlerr.DiskFull)
	inTransaction.wantCode(inTransaction.try(), sqlerr.Deadlock)
	lift()
	writer.run(insert(a, 4))
	inTransaction.want(a, 1, 4)
}

func TestALogThatOutgrowsItsMarginIsStillCheckpointed(t *testing.T) {
	if ranInChild(t) {
		return
	}
	writer, _, a, b := start(t)
	store := writer.conn.store
	for store.logBytes() < 4<<20 {
		writer.run(insert(a, make([]int64, 50_000)...))
	}
	limitFiles(t, store.sizeOf(databaseFile)+store.logBytes()*3/2+spareBytes)
	if writer.run(lock(a), drop(a)); store.logBytes() > 0 {
		t.Error("the log is still there")
	}
	writer.run(insert(b, 1))
	writer.want(b, 1)
}

func TestATransactionNeedsRoomForAllItsChanges(t *testing.T) {
	if ranInChild(t) {
		return
	}
	writer, _, a, _ := start(t)
	limitFiles(t, 14<<20)
	megabyte := insert(a, make([]int64, 1<<16)...)
	writer.run(megabyte)
	writer.wantCode(writer.try(megabyte, megabyte, megabyte, megabyte, megabyte), sqlerr.DiskFull)
	if writer.conn.store.logBytes() > 0 {
		t.Error("the refused writer left no checkpoint behind it")
	}
	writer.run(megabyte)
}
