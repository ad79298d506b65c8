package files

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
	"bourse/storage/filetree"
)

// memoryTarget keeps rows as text. Like a CHECK constraint, it refuses a batch with the ticker BAD.
type memoryTarget struct {
	mutex         sync.Mutex
	rows, rejects []string
	position      []byte
	width         int
	// trouble, if it is set, says whether a commit fails, and whether it has been stored all the same.
	trouble func() (fails, stored bool)
}

func (m *memoryTarget) setTrouble(trouble func() (fails, stored bool)) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.trouble = trouble
}

func (m *memoryTarget) Position(context.Context, int64) ([]byte, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.position, nil
}

func (m *memoryTarget) Commit(ctx context.Context, _ *catalog.Feed, batch ingest.Batch) error {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var rows []string
	var err error
	for _, change := range batch.Changes {
		rows = append(rows, m.spell(ctx, change)...)
	}
	if slices.ContainsFunc(rows, func(row string) bool { return strings.HasPrefix(row, "BAD|") }) {
		return sqlerr.New(sqlerr.CheckViolated, "check violated")
	}
	if m.trouble != nil {
		if fails, stored := m.trouble(); fails && !stored {
			return errors.New("disk full")
		} else if fails {
			err = errors.New("no reply")
		}
	}
	m.rows = append(m.rows, rows...)
	rejects, position, unsettled := batch.Settle(int64(len(rows)), nil)
	for _, r := range rejects {
		m.rejects = append(m.rejects, r.Place+" "+r.Record+": "+r.Reason)
	}
	m.position = position
	return errors.Join(err, unsettled)
}

// spell starts a mirror's content with a row that says so.
func (m *memoryTarget) spell(ctx context.Context, change ingest.Change) (spelled []string) {
	if change.Action == ingest.Mirror {
		spelled = append(spelled, "mirror")
	}
	rows, err := storage.ReadRows(ctx, change.Rows)
	if err != nil {
		return []string{err.Error()}
	}
	for _, row := range rows {
		cells := slices.Repeat([]string{"_"}, m.width)
		for i, v := range row {
			if cells[change.Columns[i]] = "NULL"; !v.Null {
				cells[change.Columns[i]] = value.Format(v, change.Rows.Fields[i].Type)
			}
		}
		spelled = append(spelled, strings.Join(cells, "|"))
	}
	return spelled
}

// rig is a feed from a directory into a table, under a fake clock.
type rig struct {
	*testing.T
	memoryTarget
	tree   *filetree.Tree
	runner *ingest.Runner
	table  *catalog.Table
	feed   *catalog.Feed
}

var (
	ticker = catalog.Column{Name: "ticker", Type: value.VarChar(4000), NotNull: true}
	price  = catalog.Column{Name: "last_price", Type: value.DecimalType(12, 2)}
	day    = catalog.Column{Name: "day", Type: value.DateType}
)

func withRig(t *testing.T, test func(*rig), columns ...catalog.Column) {
	synctest.Test(t, func(t *testing.T) {
		tree, err := filetree.Open(t.TempDir())
		r := &rig{T: t, tree: tree, memoryTarget: memoryTarget{width: len(columns)}}
		r.must(err)
		r.table = &catalog.Table{ID: 1, Database: "d", Name: "t", Kind: catalog.Columnar, Columns: columns}
		r.feed = &catalog.Feed{ID: 2, Name: "f", Into: 1, Kind: "files", Options: map[string]string{"path": "*.csv"}}
		r.runner = r.newRunner()
		defer func() { r.runner.Close() }()
		r.sync()
		test(r)
	})
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) newRunner() *ingest.Runner {
	return ingest.NewRunner(r, ingest.Reach{Kinds: map[string]ingest.Kind{"files": Kind}, Files: r.tree})
}

func (r *rig) sync() {
	snapshot := catalog.NewSnapshot()
	snapshot.PutTable(r.table)
	snapshot.PutFeed(r.feed)
	r.runner.Sync(snapshot)
}

func (r *rig) alter(option, text string) {
	feed := *r.feed
	feed.Options = maps.Clone(feed.Options)
	feed.Options[option], r.feed = text, &feed
	r.sync()
}

// restart does something while no runner is running.
func (r *rig) restart(meanwhile func()) {
	r.runner.Close()
	meanwhile()
	r.runner = r.newRunner()
	r.sync()
}

func (r *rig) path(name string) string { return filepath.Join(r.tree.Dir(), name) }

func (r *rig) write(name, text string) { r.must(os.WriteFile(r.path(name), []byte(text), 0o644)) }

func (r *rig) rename(from, to string) { r.must(os.Rename(r.path(from), r.path(to))) }

func (r *rig) add(name, text string) {
	file, err := os.OpenFile(r.path(name), os.O_APPEND|os.O_WRONLY|os.O_CREATE, 0o644)
	r.must(err)
	_, err = file.WriteString(text)
	r.must(errors.Join(err, file.Close()))
}

func (r *rig) wait(duration time.Duration) {
	time.Sleep(duration)
	synctest.Wait()
}

// expect checks the rows that have arrived since the last call, half a second from now.
func (r *rig) expect(rows ...string) {
	r.Helper()
	r.wait(time.Second / 2)
	status := r.runner.Status(r.feed.ID)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !slices.Equal(r.rows, rows) {
		r.Fatalf("got rows %q, want %q; rejects %q; %+v", r.rows, rows, r.rejects, status)
	}
	r.rows = nil
}

func (r *rig) expectRejects(starts ...string) {
	r.Helper()
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !slices.EqualFunc(r.rejects, starts, strings.HasPrefix) {
		r.Fatalf("got rejects %q, want %q", r.rejects, starts)
	}
	r.rejects = nil
}

func (r *rig) expectFailure(message string) {
	r.Helper()
	if s := r.runner.Status(r.feed.ID); s.State != ingest.Failing || !strings.Contains(s.LastError, message) {
		r.Fatalf("got %+v, want the error %q", s, message)
	}
}
