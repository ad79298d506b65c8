package usage

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2"
)

// Each day is a file, which is replaced whole. Usage stays out of the database so that readers cause no commits, each
// of which would wake every sink and empty the caches that last until the next.
const fileLayout = time.DateOnly + ".json"

const damagedSuffix = ".damaged"

var errDamaged = errors.New("is damaged")

// Open opens or creates the ledger in a directory. Now tells it the time.
func Open(dir string, now func() time.Time) (*Ledger, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	l := &Ledger{dir: dir, now: now, latest: DayOf(now()), promised: map[string]Amount{}}
	l.sheets = map[Day]*sheet{l.latest: newSheet()}
	days, err := l.storedDays()
	if err != nil {
		return nil, err
	}
	// A later day is there if the clock has been put back.
	for _, day := range days {
		if day < l.latest {
			continue
		}
		entries, err := l.read(day)
		if errors.Is(err, errDamaged) {
			slog.Error("the day's usage starts again from nothing", "error", err, "kept_as", l.path(day)+damagedSuffix)
			err = os.Rename(l.path(day), l.path(day)+damagedSuffix)
		}
		if err != nil {
			return nil, err
		}
		s := newSheet()
		for _, entry := range entries {
			s.add(entry.Key, entry.Amount)
		}
		l.sheets[day], s.changed = s, false
	}
	return l, nil
}

func (l *Ledger) path(day Day) string { return filepath.Join(l.dir, day.Start().Format(fileLayout)) }

func (l *Ledger) storedDays() (days []Day, _ error) {
	files, err := os.ReadDir(l.dir)
	for _, file := range files {
		if start, err := time.Parse(fileLayout, file.Name()); err == nil {
			days = append(days, DayOf(start))
		}
	}
	return days, err
}

func (l *Ledger) read(day Day) (entries []Entry, _ error) {
	stored, err := os.ReadFile(l.path(day))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(stored, &entries); err != nil {
		return nil, fmt.Errorf("the usage file %s %w: %w", filepath.Base(l.path(day)), errDamaged, err)
	}
	for i := range entries {
		entries[i].Day = day
	}
	return entries, nil
}

func (l *Ledger) write(day Day, entries []Entry) error {
	stored, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	return renameio.WriteFile(l.path(day), stored, 0o600, renameio.WithTempDir(l.dir))
}
