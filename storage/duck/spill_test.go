package duck

import (
	"errors"
	"path/filepath"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

func TestSpillStopsAtItsLimit(t *testing.T) {
	dir := t.TempDir()
	f := open(t, Config{Path: filepath.Join(dir, "db"), TempDir: filepath.Join(dir, "tmp"), MemoryLimit: 200 << 20, SpillLimit: 1 << 20})
	const sorted = "SELECT range, repeat('x', 200) || range FROM range(1500000) ORDER BY hash(range)"
	if err := f.conn.Query(t.Context(), sorted, nil, func(arrow.RecordBatch) error { return nil }); !errors.Is(err, storage.ErrSpillLimit) {
		t.Errorf("a sort gave %v", err)
	}
	fields := []storage.Field{{Name: "n", Type: value.BigInt}}
	spool := storage.NewSpool(dir, fields)
	defer spool.Close()
	spool.Limit = 1 << 20
	if err := f.conn.Query(t.Context(), "FROM range(5000000)", fields, spool.Append); !errors.Is(err, storage.ErrSpillLimit) {
		t.Errorf("a spool gave %v", err)
	}
}
