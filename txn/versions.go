package txn

import (
	"maps"
	"slices"
	"sync"
)

// stamp orders the ends of commits. A snapshot taken after a stamp was read holds every commit up to that stamp.
type stamp uint64

// versions knows when each DuckDB table last changed.
type versions struct {
	lock sync.RWMutex
	now  stamp
	// redefined is the last change of the catalog, which counts as a change of every table.
	redefined stamp
	tables    map[int64]version
}

type version struct {
	changed stamp
	// committing counts the commits under way, which some readers may see already.
	committing int
}

func (v *versions) latest() stamp {
	v.lock.RLock()
	defer v.lock.RUnlock()
	return v.now
}

// unchanged reports whether no commit that wrote to these tables has ended after since, or is under way.
func (v *versions) unchanged(tables []int64, since stamp) bool {
	v.lock.RLock()
	defer v.lock.RUnlock()
	return v.redefined <= since && !slices.ContainsFunc(tables, func(storage int64) bool {
		return v.tables[storage].changed > since || v.tables[storage].committing > 0
	})
}

// committing comes before a commit of the journal, and end after it, whether or not it succeeded.
func (v *versions) committing(journal []step, redefines bool) (end func()) {
	written := map[int64]bool{}
	for _, s := range journal {
		if s.change != nil && !s.change.Table.Temporary {
			written[s.change.Table.Storage] = true
		}
	}
	v.lock.Lock()
	defer v.lock.Unlock()
	if v.tables == nil {
		v.tables = map[int64]version{}
	}
	for storage := range written {
		v.tables[storage] = version{v.tables[storage].changed, v.tables[storage].committing + 1}
	}
	return func() {
		v.lock.Lock()
		defer v.lock.Unlock()
		v.now++
		for storage := range written {
			v.tables[storage] = version{v.now, v.tables[storage].committing - 1}
		}
		if redefines {
			v.redefined = v.now
			maps.DeleteFunc(v.tables, func(_ int64, table version) bool { return table.committing == 0 })
		}
	}
}
