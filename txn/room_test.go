package txn

import (
	"testing"

	"bourse/catalog"
	"bourse/sqlerr"
	"bourse/storage"
)

func TestOnlyGrowthNeedsRoom(t *testing.T) {
	store := openStore(t, t.TempDir())
	store.config.OwnDatabase = "own"
	if err := store.RequireRoom(1 << 58); sqlerr.CodeOf(err) != sqlerr.DiskFull {
		t.Errorf("got %v, want a full disk", err)
	}
	store.config.Dir += "/missing" // Any look at the disk now fails.
	row, users, own := storage.Source{Rows: 1}, &catalog.Table{Database: "d"}, &catalog.Table{Database: "own"}
	for i, change := range []Change{{Table: users, Inserted: row}, {Table: users, After: row}, {Table: users, Deleted: row}, {Table: own, Inserted: row}} {
		if looked := store.requireRoomFor(change, 0) != nil; looked != (i < 2) {
			t.Errorf("change %d: looked at the disk: %v", i, looked)
		}
	}
}
