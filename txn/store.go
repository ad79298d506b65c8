// Package txn gives MySQL's transactions on DuckDB: one writer at a time for each connected set of tables, statements
// that undo themselves alone, savepoints, and a catalog that commits with the data.
//
// DuckDB has no savepoints, and any error aborts its transaction. So each write is kept in a journal until the
// commit, and undoing part of a transaction is rolling all of it back and replaying the rest. The replay gives the
// same rows because the writer still holds its locks, and because writes name rows by catalog.RowID.
package txn

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"bourse/catalog"
	"bourse/storage/duck"
)

// Config says where a store is and what it may use.
type Config struct {
	// OwnDatabase has the server's own logs. They are written even if the disk is nearly full, or DROP could free none of it.
	OwnDatabase string
	Dir         string
	MemoryLimit int64
	SpillLimit  int64
	// Published is called with each new catalog, in order. It must not block.
	Published func(*catalog.Snapshot)
}

// Store is an open data directory.
type Store struct {
	config    Config
	directory *os.File
	db        *duck.File
	locks     lockTable
	catalog   atomic.Pointer[catalog.Snapshot]
	// publishing orders the commits that change the catalog.
	publishing sync.Mutex
	// commits counts the transactions that wrote, so that a snapshot can be known to be current.
	commits atomic.Uint64
	// commitsBegun is ahead of commits while one is under way.
	commitsBegun atomic.Uint64
	probes       probes
	versions     versions
	lastID       atomic.Int64
	counters     counters
	watchers     watchers
	reclaiming   reclaiming
	lulls        lulls
	copied       keptFile
}

// Open opens or creates a data directory.
func Open(ctx context.Context, config Config) (*Store, error) {
	directory, err := claimDirectory(config.Dir)
	if err != nil {
		return nil, err
	}
	s := &Store{config: config, directory: directory}
	s.db, err = duck.OpenFile(duck.Config{
		Path: filepath.Join(config.Dir, databaseFile), TempDir: s.ScratchDir(), MemoryLimit: engineShare(config.MemoryLimit),
		SpillLimit: config.SpillLimit,
	}, s.hasRoomForLog)
	if err != nil {
		return nil, errors.Join(err, directory.Close())
	}
	if err := s.loadCatalog(ctx); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// engineShare is the part of the process's memory limit that DuckDB gets. The rest is for what DuckDB does not count:
// the program, Go's heap, rows on their way out, and the allocator's slack.
func engineShare(limit int64) int64 {
	const leastForAScan = 64_000_000
	return max(limit-limit/4, min(limit, leastForAScan))
}

// Close releases the directory. Every Conn must be closed first.
func (s *Store) Close() error {
	s.lulls.await()
	s.db.Close()
	s.copied.close()
	return s.directory.Close()
}

// Catalog returns what is committed now.
func (s *Store) Catalog() *catalog.Snapshot { return s.catalog.Load() }

// Commits returns a number that grows after each transaction that writes.
func (s *Store) Commits() uint64 { return s.commits.Load() }

// NewID returns a number that no object or storage has.
func (s *Store) NewID() int64 { return s.lastID.Add(1) }

// ScratchDir is where large intermediate results go.
func (s *Store) ScratchDir() string { return filepath.Join(s.config.Dir, scratchDir) }

// Do runs one statement in a transaction of its own, on a connection of its own.
func (s *Store) Do(ctx context.Context, options Options, work func(*Statement) error) error {
	conn, err := s.Connect(options.Who)
	if err != nil {
		return err
	}
	defer conn.Close()
	return conn.Run(ctx, options, work)
}
