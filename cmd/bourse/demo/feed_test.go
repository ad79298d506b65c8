package demo

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestFeedsStayBounded(t *testing.T) {
	dir, start := t.TempDir(), time.Date(2024, 5, 6, 9, 30, 0, 0, time.UTC)
	feeds, err := Generate(dir, start)
	if err != nil {
		t.Fatal(err)
	}
	for _, later := range []time.Duration{time.Hour, 2 * time.Hour, 30 * 24 * time.Hour} {
		if err := feeds.write(start.Add(later)); err != nil {
			t.Fatal(err)
		}
	}
	files, err := os.ReadDir(filepath.Join(dir, FeedDir))
	if err != nil || len(files) != 4 {
		t.Fatalf("two feeds left %v: %v", files, err)
	}
	// Two hours are about 143,000 ticks, of under 45 bytes each.
	for _, file := range files {
		if info, err := file.Info(); err != nil || info.Size() > 7e6 {
			t.Errorf("after a month's sleep, %s is too large: %v", file.Name(), err)
		}
	}
}
