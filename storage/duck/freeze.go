package duck

import (
	"context"
	"fmt"
)

// HeaderBytes is the start of a database's file, which every checkpoint changes and nothing else does.
const HeaderBytes = 3 * 4096

// WithoutCheckpoints runs work while commits only add to the log and fill unused blocks. All that the file and the
// log held at any moment of it therefore stays where it is.
func (f *File) WithoutCheckpoints(ctx context.Context, work func() error) error {
	conn, err := f.Connect()
	if err != nil {
		return err
	}
	defer conn.Close()
	// DuckDB puts checkpoints off while a transaction that has changed its catalog is open. This one never commits.
	statements := []string{beginWord}
	if !f.IsReadOnly() {
		statements = append(statements, fmt.Sprintf("CREATE TABLE no_checkpoint_%d (unused BOOLEAN)", conn.id))
	}
	for _, sql := range statements {
		if _, err := conn.Exec(ctx, sql); err != nil {
			return err
		}
	}
	if err := work(); err != nil {
		return err
	}
	_, err = conn.Exec(ctx, "SELECT 1") // The transaction has lasted.
	return err
}
