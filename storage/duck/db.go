// Package duck runs SQL in an embedded DuckDB, streams the results as Arrow batches, and lets that SQL read Go
// sources and call Go functions. It uses the C API, because database/sql builds a whole result before the first row.
//
// Every connection has these functions, which take a collation's MySQL number and give NULL for any NULL argument:
//
//	collation_key(text VARCHAR, collation INTEGER) BLOB
//	collation_equal(a VARCHAR, b VARCHAR, collation INTEGER) BOOLEAN
//	collation_like(text VARCHAR, pattern VARCHAR, escape VARCHAR, collation INTEGER) BOOLEAN
//
// These pack the bits of two signed integers, short decimals or dates into one number that sorts as they do:
//
//	ordered_pair(first, second) HUGEINT
//	pair_second(pair HUGEINT) BIGINT
package duck

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"

	capi "github.com/duckdb/duckdb-go-bindings"

	"bourse/pace"
)

// Config says where a database is and what it may use. A zero limit leaves the choice to DuckDB.
type Config struct {
	// Path is the database's file. With none, it lives in memory.
	Path string
	// TempDir takes what does not fit in memory. The default is beside Path.
	TempDir     string
	MemoryLimit int64
	SpillLimit  int64
	Threads     int
	readOnly    bool
}

// DB is an open database.
type DB struct {
	handle    capi.Database
	threads   int
	textLimit int64

	// connections holds each open *Conn by DuckDB's number for it, which is how a callback finds its statement.
	connections sync.Map
	// links holds each storage.Source and *kernel of an open Links by its number.
	links    sync.Map
	lastLink atomic.Int64

	closing sync.RWMutex
	// life ends when the database can serve no more, and has to be closed.
	life   context.Context
	retire context.CancelCauseFunc
	// ranOutOfRoom is set if that was for a full disk.
	ranOutOfRoom atomic.Bool
}

// never is a size that no log reaches.
const never int64 = 1 << 50

// lockSettings leaves open only what each new connection has to set for itself, and what File changes.
const lockSettings = `
SET allowed_configs = ['enable_profiling', 'custom_profiling_settings', 'streaming_buffer_size', 'checkpoint_threshold'];
SET lock_configuration = true`

// Open opens or creates a database. Its SQL can reach no other file, and can load no extension.
func Open(config Config) (*DB, error) {
	db := &DB{threads: cmp.Or(config.Threads, pace.Cores()), textLimit: textLimit(config.MemoryLimit)}
	db.life, db.retire = context.WithCancelCause(context.Background())
	var settings capi.Config
	capi.CreateConfig(&settings)
	defer capi.DestroyConfig(&settings)
	for _, setting := range config.settings(db.threads) {
		if capi.SetConfig(settings, setting[0], setting[1]) == capi.StateError {
			return nil, fmt.Errorf("cannot set %s to %q", setting[0], setting[1])
		}
	}
	var message string
	if capi.OpenExt(config.Path, &db.handle, settings, &message) == capi.StateError {
		return nil, openError(config.Path, message)
	}
	if err := db.install(config.SpillLimit); err != nil {
		db.Close()
		return nil, err
	}
	return db, nil
}

func (c Config) settings(threads int) [][2]string {
	settings := [][2]string{{"threads", strconv.Itoa(threads)}}
	if c.MemoryLimit > 0 {
		settings = append(settings, [2]string{"memory_limit", fmt.Sprintf("%dB", c.MemoryLimit)})
	}
	if c.readOnly {
		settings = append(settings, [2]string{"access_mode", "read_only"})
	}
	// Left alone, a database in memory would spill into the current directory.
	if c.TempDir != "" || c.Path == "" {
		settings = append(settings, [2]string{"temp_directory", c.TempDir})
	}
	return append(settings, [][2]string{
		{"autoinstall_known_extensions", "false"},
		{"autoload_known_extensions", "false"},
		{"allow_community_extensions", "false"},
		{"enable_external_access", "false"},
		{"preserve_insertion_order", "true"},
		{"scalar_subquery_error_on_multiple_rows", "true"},
		// For ORDER BY with LIMIT it skips blocks by statistics that still count deleted values, and so loses rows.
		{"disabled_optimizers", "row_group_pruner"},
		// BEGIN takes the snapshot, rather than the first read after it.
		{"immediate_transaction_mode", "true"},
		// Otherwise readers, and so sinks, could see a commit that is lost if its checkpoint does not end.
		{"auto_checkpoint_skip_wal_threshold", strconv.FormatInt(never, 10)},
	}...)
}

func (db *DB) install(spillLimit int64) error {
	conn, err := db.Connect()
	if err != nil {
		return err
	}
	defer conn.Close()
	err = errors.Join(registerScan(conn), registerKernels(conn), registerCollations(conn), registerPairs(conn))
	if err != nil {
		return err
	}
	settings := lockSettings
	if spillLimit > 0 { // DuckDB ignores this one among the settings that it opens with.
		settings = fmt.Sprintf("SET max_temp_directory_size = '%dB';", spillLimit) + settings
	}
	_, err = conn.Exec(context.Background(), settings)
	return err
}

// Close closes the connections that are left, once their statements end, and then the database.
func (db *DB) Close() {
	db.closing.Lock()
	defer db.closing.Unlock()
	for _, conn := range db.connections.Range {
		conn.(*Conn).Close()
	}
	capi.Close(&db.handle)
}

// statementOf returns the statement that a client is running, and frees client.
func (db *DB) statementOf(client capi.ClientContext) *statement {
	defer capi.DestroyClientContext(&client)
	conn, _ := db.connections.Load(capi.ClientContextGetConnectionId(client))
	return conn.(*Conn).current
}
