package query

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"bourse/cache"
	"bourse/catalog"
	"bourse/cube/rewrite"
	"bourse/ingest"
	"bourse/outbound"
	"bourse/outlet"
	"bourse/query/namespace"
	"bourse/query/results"
	"bourse/query/system"
	"bourse/schedule"
	"bourse/storage/filetree"
	"bourse/storage/hbase"
	"bourse/txn"
	"bourse/udf"
	"bourse/view"
	"bourse/warehouse"
)

// Config says where an engine's data and files are.
type Config struct {
	// Files is the only tree that SQL may use, or empty if there is none.
	Data, Files string
	// MemoryLimit and SpillLimit are in bytes, or 0 for the default.
	MemoryLimit, SpillLimit int64
	// AllowHosts lists the hosts that sources and sinks may reach, as outbound.Parse reads it.
	AllowHosts string
	// SlowQueryTime, if set, turns on the log of statements that take longer.
	SlowQueryTime *time.Duration
}

// Engine is an open data directory, with all that its sessions share.
type Engine struct {
	store      *txn.Store
	system     *system.System
	files      *filetree.Tree
	hosts      *outbound.Hosts
	clusters   *hbase.Clusters
	namespaces *namespace.Set
	feeds      *ingest.Runner
	outlets    *outlet.Runner
	copies     *cache.Copies
	scheduler  *schedule.Scheduler
	timed      timedWork
	functions  map[string]*udf.Function
	rollups    rewrite.Memory
	results    *results.Cache
	views      view.Activity
	log        queryLog
	metering   metering
	userLocks  *userLocks

	lastSessionID atomic.Uint32
	sessionsLock  sync.Mutex
	sessions      map[uint32]*Session
}

// accountsState names the stored accounts.
const accountsState = "accounts"

// Open opens or creates a data directory, and starts its sources.
func Open(config Config) (*Engine, error) {
	ctx := context.Background()
	hosts, err := outbound.Parse(config.AllowHosts)
	if err != nil {
		return nil, fmt.Errorf("--allow-hosts: %w", err)
	}
	files, err := filetree.Open(config.Files)
	if err != nil {
		return nil, err
	}
	e := &Engine{files: files, functions: map[string]*udf.Function{}, sessions: map[uint32]*Session{}, userLocks: newUserLocks()}
	e.hosts, e.results = hosts, results.New(config.MemoryLimit)
	e.clusters, e.scheduler = hbase.NewClusters(), schedule.New()
	e.timed.started, e.timed.rounds = time.Now(), map[int64]round{}
	for _, function := range []*udf.Function{udf.ReadFile(files), udf.HBaseDescribe(e.clusters)} {
		e.functions[function.Name] = function
	}
	e.store, err = txn.Open(ctx, txn.Config{Dir: config.Data, MemoryLimit: config.MemoryLimit, SpillLimit: config.SpillLimit, Published: e.published, OwnDatabase: ownDatabase})
	if err != nil {
		return nil, errors.Join(err, files.Close())
	}
	if err := e.store.Do(ctx, txn.Options{}, func(statement *txn.Statement) error { return e.load(ctx, statement) }); err != nil {
		return nil, errors.Join(err, e.store.Close(), files.Close())
	}
	if err := e.startMetering(config); err != nil {
		return nil, errors.Join(err, e.store.Close(), files.Close())
	}
	e.namespaces = namespace.NewSet(e.store, e.clusters)
	if err := e.openCopies(ctx); err != nil {
		e.scheduler.Close()
		return nil, errors.Join(err, e.store.Close(), files.Close())
	}
	e.outlets = outlet.NewRunner(outlet.Config{Run: e.runOutlet, Commits: e.store.Commits, Hosts: hosts, Files: files})
	e.feeds = ingest.NewRunner(feedTarget{e}, ingest.Reach{Kinds: feedKinds, Files: files, Hosts: e.hosts, IsAllPowerful: e.system.IsAllPowerful})
	e.published(e.store.Catalog())
	return e, nil
}

// Hosts returns what sources and sinks may reach. The server opens its ports through it.
func (e *Engine) Hosts() *outbound.Hosts { return e.hosts }

func (e *Engine) load(ctx context.Context, statement *txn.Statement) error {
	accounts, err := statement.State(ctx, accountsState)
	if err != nil {
		return err
	}
	if e.system, err = system.Open(system.Config{Accounts: accounts, SaveAccounts: e.saveAccounts, Files: e.files.Dir()}); err != nil {
		return err
	}
	if err := warehouse.Define(ctx, statement, statement.Catalog().HFO().Datasets); err != nil {
		return err
	}
	if err := defineHFOTables(ctx, statement); err != nil {
		return err
	}
	return defineOwnTables(ctx, statement)
}

func (e *Engine) saveAccounts(accounts []byte) error {
	ctx := context.Background()
	return e.store.Do(ctx, txn.Options{}, func(statement *txn.Statement) error {
		return statement.SetState(ctx, accountsState, accounts)
	})
}

func (e *Engine) published(snapshot *catalog.Snapshot) {
	if e.feeds != nil {
		e.feeds.Sync(snapshot)
		e.copies.Sync(snapshot)
		e.syncTimedWork(snapshot)
		e.outlets.Sync(snapshot)
	}
}

// Close stops the sources and releases the directory. Every session must be closed first.
func (e *Engine) Close() error {
	e.scheduler.Close()
	e.feeds.Close()
	e.outlets.Close()
	e.copies.Close()
	e.clusters.Close()
	e.namespaces.Close()
	e.metering.flush() // Usage that a full disk cannot take is no reason for a stop to fail.
	return errors.Join(e.store.Close(), e.files.Close())
}

// System returns the accounts and global variables.
func (e *Engine) System() *system.System { return e.system }

// NextSessionID returns a number for a new connection.
func (e *Engine) NextSessionID() uint32 { return e.lastSessionID.Add(1) }
