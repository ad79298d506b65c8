package duck

import (
	"context"
	"os"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/value"
	"bourse/storage"
)

// blockBytes returns the bytes of all the database's blocks, and of those that are free.
func (db *DB) blockBytes() (all, free int64, _ error) {
	conn, err := db.Connect()
	if err != nil {
		return 0, 0, err
	}
	defer conn.Close()
	const sql = "SELECT max(total_blocks * block_size), max(free_blocks * block_size) FROM pragma_database_size()"
	err = conn.Query(context.Background(), sql, []storage.Field{{Type: value.BigInt}, {Type: value.BigInt}}, func(batch arrow.RecordBatch) error {
		row := storage.CopyRows(nil, batch)[0]
		all, free = row[0].Int, row[1].Int
		return nil
	})
	return all, free, err
}

// ReusableBytes returns the free space inside the file, or 0 if the database does not answer.
func (f *File) ReusableBytes() int64 {
	_, free, _ := f.current.Load().blockBytes()
	return free
}

// trim gives back what an unfinished checkpoint or load wrote beyond the last block of a database that has just been
// opened. DuckDB would keep it until a checkpoint, for which a full disk has no room. It returns all that was unused.
func (db *DB) trim(path string) (unused int64, _ error) {
	all, free, err := db.blockBytes()
	if err != nil {
		return 0, err
	}
	info, err := os.Stat(path)
	if err != nil || info.Size() <= HeaderBytes+all {
		return free, err
	}
	return info.Size() - HeaderBytes - all + free, os.Truncate(path, HeaderBytes+all)
}
