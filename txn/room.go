package txn

import (
	"errors"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"bourse/storage"
	"bourse/storage/duck"
)

const (
	// checkpointBytes is for a checkpoint's own blocks.
	checkpointBytes = 2 << 20
	// spareBytes is kept from new rows, so that a DELETE or DROP can still be logged.
	spareBytes   = 2 << 20
	reclaimEvery = 200 * time.Millisecond
	// restAfterFailure spaces out the reopenings that a run of deletes may cause.
	restAfterFailure = 2 * time.Second
)

// reclaiming is what a store that is short of room last found out.
type reclaiming struct {
	sync.Mutex
	at, failedAt time.Time
	// reusable is the free space inside the database's file.
	reusable int64
	// wasBusy is set if a transaction, perhaps the very one that lacked room, was in the way of the last checkpoint.
	wasBusy atomic.Bool
}

// RequireRoom refuses a write of about so many bytes unless the checkpoint after it should fit too. DuckDB survives a
// commit that finds the disk full, but after such a checkpoint it has to be reopened, which ends every statement.
func (s *Store) RequireRoom(bytes int64) error {
	free, err := s.freeBytes()
	if err != nil {
		return err
	}
	// The rows go to the log, and then with all of the log to the database.
	forLog, forRows := 2*bytes+spareBytes, 2*bytes
	if s.db.IsReadOnly() {
		return duck.ErrDiskFull
	} else if free >= forLog+forRows+s.checkpointNeeds() {
		return nil
	}
	reusable := s.reclaim()
	if free, err = s.freeBytes(); err == nil && free < forLog+max(0, forRows+s.checkpointNeeds()-reusable) {
		return duck.ErrDiskFull
	}
	return err
}

// requireRoomFor lets deletes pass, since they are how room is made. Earlier is the bytes of the transaction's other changes.
func (s *Store) requireRoomFor(change Change, earlier int64) error {
	// DuckDB writes whole row groups straight to the database, where a full disk fails only the statement.
	const cellBytes, mostMeasured = 8, 64 << 20
	rows := min(change.Inserted.Rows+change.After.Rows, storage.BlockRows)
	if change.Table.Temporary || change.Table.Database == s.config.OwnDatabase {
		return nil
	} else if rows == 0 {
		if change.Deleted.Rows > 0 {
			s.db.TooLittle.Store(0) // A checkpoint may fit now.
		}
		return nil
	}
	return s.RequireRoom(max(rows*int64(len(change.Table.Columns))*cellBytes, min(earlier+change.bytes(), mostMeasured)))
}

func (s *Store) freeBytes() (int64, error) {
	var disk syscall.Statfs_t
	var fileLimit syscall.Rlimit
	if err := errors.Join(syscall.Statfs(s.config.Dir, &disk), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &fileLimit)); err != nil {
		return 0, err
	}
	return min(int64(disk.Bavail)*int64(disk.Bsize), int64(min(fileLimit.Cur, math.MaxInt64))-s.sizeOf(databaseFile)), nil //nolint:unconvert // Bsize is narrower on macOS.
}

// checkpointNeeds is only a guess, since a checkpoint rewrites each row group that the log touches.
func (s *Store) checkpointNeeds() int64 { return s.roomToStore(2 * s.logBytes()) }

func (s *Store) roomToStore(bytes int64) int64 {
	return max(bytes, s.db.TooLittle.Load()*5/4) + checkpointBytes
}

func (s *Store) hasRoomToCheckpoint() bool {
	free, err := s.freeBytes()
	return err == nil && free >= s.checkpointNeeds()
}

// hasRoomForLog reports whether DuckDB could write its log anew, as it must to open after a crash in a checkpoint.
func (s *Store) hasRoomForLog() bool {
	free, err := s.freeBytes()
	return err == nil && free >= s.logBytes()+spareBytes
}

// paceCheckpoints keeps a commit from starting a checkpoint that may not fit.
func (s *Store) paceCheckpoints() {
	hasRoom := s.hasRoomToCheckpoint()
	if hasRoom {
		s.db.TooLittle.Store(0)
	}
	_ = s.db.HoldCheckpoints(!hasRoom) // If the database has failed, the commit will say so.
}

// reclaim returns the free space inside the file, after making what it can.
func (s *Store) reclaim() int64 {
	r := &s.reclaiming
	r.Lock()
	defer r.Unlock()
	if time.Since(r.at) >= reclaimEvery {
		s.reclaimNow()
	}
	return r.reusable
}

// reclaimNow makes a checkpoint if one may fit, which empties the log and frees the blocks of what has been dropped.
func (s *Store) reclaimNow() {
	r := &s.reclaiming
	r.wasBusy.Store(false)
	r.reusable = s.db.ReusableBytes()
	// Deletes may have used up the margin of checkpointNeeds. Only a checkpoint gives it back, so one is worth the risk.
	if free, _ := s.freeBytes(); free > 0 && free+r.reusable >= s.roomToStore(s.logBytes()) {
		err := s.checkpointNow()
		slog.Debug("checkpoint to make room", "error", err)
		if r.wasBusy.Store(errors.Is(err, duck.ErrBusy)); err != nil && !r.wasBusy.Load() {
			r.failedAt = time.Now()
		}
		r.reusable = s.db.ReusableBytes()
	}
	r.at = time.Now()
}

// reclaimAfterWrite makes the checkpoint that a writer was in the way of. It also keeps deletes, such as those of a sink
// that empties its queue, from lengthening the log until no checkpoint fits and their space can never come back.
func (s *Store) reclaimAfterWrite() {
	if !s.reclaiming.wasBusy.Load() && s.hasRoomToCheckpoint() {
		return
	}
	s.reclaiming.Lock()
	defer s.reclaiming.Unlock()
	if time.Since(s.reclaiming.failedAt) > restAfterFailure {
		s.reclaimNow()
	}
}

func (s *Store) checkpointNow() error {
	conn, err := s.db.Connect()
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Checkpoint()
}

// sizeOf is 0 for a file that is not there.
func (s *Store) sizeOf(name string) int64 {
	info, err := os.Stat(filepath.Join(s.config.Dir, name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// logBytes counts the second log too, which takes the commits that come during a checkpoint.
func (s *Store) logBytes() int64 {
	return s.sizeOf(databaseFile+".wal") + s.sizeOf(databaseFile+".wal.checkpoint")
}

// Size returns the bytes that the database and its log take on disk.
func (s *Store) Size() int64 { return s.sizeOf(databaseFile) + s.logBytes() }
