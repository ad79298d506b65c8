package query

import (
	"strings"
	"sync"

	"bourse/catalog"
	"bourse/sqlerr"
)

// followed is what one statement has asked of HBase namespaces already.
type followed struct {
	mu sync.Mutex
	// done has databases, and database.table, in lower case.
	done map[string]bool
}

// first reports whether the statement has yet to ask about a name, and notes that it does now.
func (f *followed) first(name string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.done == nil {
		f.done = map[string]bool{}
	}
	done := f.done[strings.ToLower(name)]
	f.done[strings.ToLower(name)] = true
	return !done
}

// followTable makes the statement's catalog say of a name in a namespace what HBase does now.
func (x *execution) followTable(database, name string) error {
	mirror, err := x.engine.namespaces.Of(database)
	// A view is maintained from local copies, so an outage need not stop writes to the other tables that it reads.
	if mirror == nil || x.maintaining || !x.followed.first(database+"."+name) {
		return err
	}
	if err := mirror.FollowTable(x.ctx, name); err != nil {
		return err
	}
	if x.statement.Catalog().Table(database, name) == x.engine.store.Catalog().Table(database, name) {
		return nil
	}
	return x.statement.Lock(x.ctx)
}

// listing returns the catalog in which to list a database. A namespace that does not answer is listed as it last was.
func (x *execution) listing(database string) *catalog.Snapshot {
	mirror, err := x.engine.namespaces.Of(database)
	if mirror == nil && err == nil {
		return x.statement.Catalog()
	}
	if mirror != nil && x.followed.first(database) {
		err = mirror.Glance(x.ctx)
	}
	if err != nil {
		x.warned.warn(sqlerr.New(sqlerr.CodeOf(err), "The database '%s' is shown as it was last seen: %v", database, err))
	}
	return x.engine.store.Catalog()
}

// followCreated lists a new namespace at once, however long that takes, as there is nothing older to show.
func (x *execution) followCreated(database string) {
	if mirror, _ := x.engine.namespaces.Of(database); mirror != nil {
		if err := mirror.Follow(x.ctx); err != nil {
			x.warned.warn(err)
		}
	}
}
