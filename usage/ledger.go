package usage

import (
	"maps"
	"sync"
	"time"
)

// Ledger is all users' usage. It adds in memory, and Flush stores what has changed.
type Ledger struct {
	dir string
	now func() time.Time
	// flushing keeps a day from leaving memory while Entries looks for it.
	flushing sync.Mutex

	lock sync.Mutex
	// sheets has the latest day, and earlier ones until they are stored.
	sheets map[Day]*sheet
	latest Day
	// promised is what each user's running statements have taken from the quotas, and not yet been charged.
	promised map[string]Amount
}

// sheet is one day's usage.
type sheet struct {
	amounts map[Key]Amount
	byUser  map[string]Amount
	changed bool
}

func newSheet() *sheet { return &sheet{amounts: map[Key]Amount{}, byUser: map[string]Amount{}} }

func (s *sheet) add(key Key, amount Amount) {
	s.amounts[key], s.changed = s.amounts[key].plus(amount), true
	if key.Function == "" {
		s.byUser[key.User] = s.byUser[key.User].plus(amount)
	}
}

func (s *sheet) entries(day Day) []Entry {
	entries := make([]Entry, 0, len(s.amounts))
	for key, amount := range s.amounts {
		entries = append(entries, Entry{Day: day, Key: key, Amount: amount})
	}
	return entries
}

// today never goes back to an earlier day, even if the clock does, since that day may have left memory.
func (l *Ledger) today() *sheet {
	if day := DayOf(l.now()); day > l.latest {
		if l.latest = day; l.sheets[day] == nil {
			l.sheets[day] = newSheet()
		}
	}
	return l.sheets[l.latest]
}

// Today returns what a user has been charged today, and when the day ends.
func (l *Ledger) Today(user string) (used Amount, ends time.Time) {
	l.lock.Lock()
	defer l.lock.Unlock()
	used = l.today().byUser[user]
	return used, (l.latest + 1).Start()
}

// Flush stores the days that have changed.
func (l *Ledger) Flush() error {
	l.flushing.Lock()
	defer l.flushing.Unlock()
	for day, entries := range l.takeChanged() {
		if err := l.write(day, entries); err != nil {
			l.lock.Lock()
			defer l.lock.Unlock()
			for _, s := range l.sheets {
				s.changed = true
			}
			return err
		}
	}
	return nil
}

func (l *Ledger) takeChanged() map[Day][]Entry {
	l.lock.Lock()
	defer l.lock.Unlock()
	maps.DeleteFunc(l.sheets, func(day Day, s *sheet) bool { return day < l.latest && !s.changed })
	changed := map[Day][]Entry{}
	for day, s := range l.sheets {
		if s.changed {
			changed[day], s.changed = s.entries(day), false
		}
	}
	return changed
}

// Entries returns all usage, stored or not, in no order.
func (l *Ledger) Entries() ([]Entry, error) {
	l.flushing.Lock()
	defer l.flushing.Unlock()
	entries, held := []Entry(nil), map[Day]bool{}
	l.lock.Lock()
	for day, s := range l.sheets {
		entries, held[day] = append(entries, s.entries(day)...), true
	}
	l.lock.Unlock()
	days, err := l.storedDays()
	for _, day := range days {
		if !held[day] && err == nil {
			var stored []Entry
			stored, err = l.read(day)
			entries = append(entries, stored...)
		}
	}
	return entries, err
}
