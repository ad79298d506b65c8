package web

import (
	"maps"
	"slices"
	"sync"
)

// registry is a map that any goroutine may use. The zero registry is empty.
type registry[Key comparable, Entry any] struct {
	lock    sync.Mutex
	entries map[Key]Entry
}

// add returns the entry that the key now has, and whether that is the given one.
func (r *registry[Key, Entry]) add(key Key, entry Entry) (kept Entry, added bool) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if earlier, taken := r.entries[key]; taken {
		return earlier, false
	}
	if r.entries == nil {
		r.entries = map[Key]Entry{}
	}
	r.entries[key] = entry
	return entry, true
}

func (r *registry[Key, Entry]) find(key Key) (Entry, bool) {
	r.lock.Lock()
	defer r.lock.Unlock()
	entry, found := r.entries[key]
	return entry, found
}

func (r *registry[Key, Entry]) remove(key Key) {
	r.lock.Lock()
	defer r.lock.Unlock()
	delete(r.entries, key)
}

func (r *registry[Key, Entry]) matching(keep func(Entry) bool) []Entry {
	r.lock.Lock()
	defer r.lock.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Values(r.entries)), func(entry Entry) bool { return !keep(entry) })
}
