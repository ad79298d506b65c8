package duck

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"bourse/guard"
	"bourse/sqlerr"
)

const (
	// reopenPatience is how long Connect waits for a database that is being reopened.
	reopenPatience = 5 * time.Second
	firstRetry     = 250 * time.Millisecond
	longestRetry   = 10 * time.Second
)

var errReopening = sqlerr.New(sqlerr.DiskFull, "The database is being reopened after a fault such as a full disk; try again")

// File keeps a database open. After a checkpoint fails, DuckDB refuses even to read. File then closes it with all its
// connections, and opens it again from its log, which has every commit. If that needs room which the disk lacks, it
// opens it only for reading until there is room.
type File struct {
	// TooLittle is the room in which the last checkpoint failed to fit, for the owner to clear when that is out of date.
	TooLittle atomic.Int64

	config  Config
	hasRoom func() bool
	current atomic.Pointer[opening]
	stop    context.CancelFunc
	keeping sync.WaitGroup
}

// opening is one life of the database.
type opening struct {
	*DB
	readOnly bool
	// replaced is closed once there is a later one.
	replaced chan struct{}

	pacing   sync.Mutex
	heldBack bool
}

// OpenFile opens or creates a database. HasRoom says whether it is worth trying to open it for writing.
func OpenFile(config Config, hasRoom func() bool) (*File, error) {
	f := &File{config: config, hasRoom: hasRoom}
	_, absent := os.Stat(config.Path)
	if err := f.open(); err != nil {
		if errors.Is(absent, fs.ErrNotExist) {
			_ = os.Remove(config.Path) // The next start would take half a header for damage.
		}
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	f.stop = stop
	f.keeping.Go(func() {
		for ctx.Err() == nil { // After a panic the database is retired or read-only, so keep pauses before it tries again.
			guard.Do(func() { f.keep(ctx) })
		}
	})
	return f, nil
}

func (f *File) open() error {
	config := f.config
	db, err := Open(config)
	if sqlerr.CodeOf(err) == sqlerr.DiskFull {
		config.readOnly = true
		if db, _ = Open(config); db != nil { // The first error says more.
			slog.Warn("the database is open only for reading until the disk has room")
		}
	}
	if db == nil {
		return err
	}
	if !config.readOnly {
		unused, err := db.trim(config.Path)
		if err != nil {
			db.Close()
			return err
		}
		if before := f.current.Load(); before != nil && before.ranOutOfRoom.Load() {
			f.TooLittle.Store(unused)
		}
	}
	if before := f.current.Swap(&opening{DB: db, readOnly: config.readOnly, replaced: make(chan struct{})}); before != nil {
		close(before.replaced)
	}
	return nil
}

func (f *File) keep(ctx context.Context) {
	for retry := firstRetry; ; {
		now := f.current.Load()
		if now.readOnly || now.life.Err() != nil {
			// An attempt ends the statements that are running, so those that fail are spaced out.
			if !f.awaitRetry(ctx, now, retry) {
				return
			}
			retry = min(2*retry, longestRetry)
		} else {
			select {
			case <-ctx.Done():
				return
			case <-now.life.Done():
				retry = firstRetry
			}
		}
		now.retire(errReopening)
		now.Close()
		if err := f.open(); err != nil {
			slog.Error("cannot reopen the database", "error", err)
		} else {
			slog.Info("reopened the database")
		}
	}
}

// awaitRetry waits at least pause and then, while the database can be read, for room. It is false once ctx is done.
func (f *File) awaitRetry(ctx context.Context, now *opening, pause time.Duration) bool {
	for ; ; pause = firstRetry {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(pause):
			if now.life.Err() != nil || f.hasRoom() {
				return true
			}
		}
	}
}

// Connect returns a new connection, which is of use until it is Lost.
func (f *File) Connect() (*Conn, error) {
	for {
		now := f.current.Load()
		conn, err := now.Connect()
		if err == nil || now.life.Err() == nil {
			return conn, err
		}
		select {
		case <-now.replaced:
		case <-time.After(reopenPatience):
			return nil, errReopening
		}
	}
}

// NewLinks returns an empty set of links, for the connections that are not Lost.
func (f *File) NewLinks() *Links { return f.current.Load().NewLinks() }

// IsReadOnly reports whether the database waits for room to be opened for writing.
func (f *File) IsReadOnly() bool { return f.current.Load().readOnly }

// HoldCheckpoints says whether commits must do without the checkpoint that a long log would start.
func (f *File) HoldCheckpoints(hold bool) error {
	now := f.current.Load()
	now.pacing.Lock()
	defer now.pacing.Unlock()
	if now.heldBack == hold {
		return nil
	}
	conn, err := now.Connect()
	if err != nil {
		return err
	}
	defer conn.Close()
	sql := "RESET checkpoint_threshold"
	if hold {
		sql = fmt.Sprintf("SET checkpoint_threshold = '%dB'", never)
	}
	if _, err = conn.Exec(context.Background(), sql); err == nil {
		now.heldBack = hold
	}
	return err
}

// Close closes the connections that are left, once their statements end, and then the database.
func (f *File) Close() {
	f.stop()
	f.keeping.Wait()
	f.current.Load().Close()
}
