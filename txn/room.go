package txn

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"

	"bourse/sqlerr"
)

// spareBytes is for a checkpoint's own blocks.
const spareBytes = 4 << 20

// RequireRoom refuses a write of about so many bytes unless the checkpoint after it is sure to fit too. DuckDB
// survives a commit that finds the disk full, but after such a checkpoint it serves nothing until it is restarted.
func (s *Store) RequireRoom(bytes int64) error {
	var disk syscall.Statfs_t
	var fileLimit syscall.Rlimit
	if err := errors.Join(syscall.Statfs(s.config.Dir, &disk), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &fileLimit)); err != nil {
		return err
	}
	// The rows go to the log, and then with all of the log to the database.
	needed := uint64(2*(s.sizeOf(databaseFile+".wal")+2*bytes) + spareBytes)
	if needed > disk.Bavail*uint64(disk.Bsize) || needed+uint64(s.sizeOf(databaseFile)) > fileLimit.Cur {
		return sqlerr.New(sqlerr.DiskFull, "The disk is full")
	}
	return nil
}

// requireRoomFor lets deletes pass, since they are how room is made.
func (s *Store) requireRoomFor(change Change) error {
	// DuckDB writes whole row groups straight to the database, where a full disk fails only the statement.
	const rowGroup, cellBytes = 122_880, 8
	rows := min(change.Inserted.Rows+change.After.Rows, rowGroup)
	if rows == 0 || change.Table.Temporary || change.Table.Database == s.config.OwnDatabase {
		return nil
	}
	return s.RequireRoom(rows * int64(len(change.Table.Columns)) * cellBytes)
}

// sizeOf is 0 for a file that is not there.
func (s *Store) sizeOf(name string) int64 {
	info, err := os.Stat(filepath.Join(s.config.Dir, name))
	if err != nil {
		return 0
	}
	return info.Size()
}

// Size returns the bytes that the database and its log take on disk.
func (s *Store) Size() int64 { return s.sizeOf(databaseFile) + s.sizeOf(databaseFile+".wal") }
