package txn

import (
	"context"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/duck"
)

// The state table holds named values that commit with the rows: the catalog, accounts, each source's position.
// Each name has one writer at a time, who holds the lock of the object that it belongs to.
const createState = "CREATE TABLE IF NOT EXISTS state (name VARCHAR NOT NULL, body BLOB NOT NULL)"

// State returns a named value, or nil.
func (s *Statement) State(ctx context.Context, name string) ([]byte, error) {
	rows, err := s.sqlRows(ctx, "SELECT body FROM state WHERE name = "+ducksql.Text(name), value.LongBlob)
	if len(rows) == 0 {
		return nil, err
	}
	return []byte(rows[0][0].Text), err
}

// SetState stores a named value.
func (s *Statement) SetState(ctx context.Context, name string, body []byte) error {
	conn, key, stored := s.conn, ducksql.Text(name), value.OfText(string(body))
	return s.write(ctx, step{apply: func(ctx context.Context) error {
		links := conn.store.db.NewLinks()
		defer links.Close()
		blob := spellBlob(stored, links)
		updated, err := conn.duck.Exec(ctx, "UPDATE state SET body = "+blob+" WHERE name = "+key)
		if err != nil || updated > 0 {
			return err
		}
		return conn.exec(ctx, "INSERT INTO state VALUES ("+key+", "+blob+")")
	}})
}

// spellBlob links a long value as a row, since DuckDB goes over the text of a constant many times.
func spellBlob(blob value.Value, links *duck.Links) string {
	const longestConstant = 8 << 10
	if len(blob.Text) <= longestConstant {
		return ducksql.Literal(blob, value.LongBlob)
	}
	return "(SELECT c0 FROM " + links.Table(storage.FromRows([]storage.Field{{Type: value.LongBlob}}, [][]value.Value{{blob}})) + ")"
}

// RemoveState removes a named value, if there is one.
func (s *Statement) RemoveState(ctx context.Context, name string) error {
	return s.writeSQL(ctx, "DELETE FROM state WHERE name = "+ducksql.Text(name), false)
}

func (s *Statement) sqlRows(ctx context.Context, sql string, types ...value.Type) ([][]value.Value, error) {
	if err := s.conn.ensureBegun(ctx); err != nil {
		return nil, err
	}
	fields := make([]storage.Field, len(types))
	for i, t := range types {
		fields[i].Type = t
	}
	var rows [][]value.Value
	err := s.conn.query(ctx, sql, fields, func(batch arrow.RecordBatch) error {
		rows = storage.CopyRows(rows, batch)
		return nil
	})
	return rows, err
}
