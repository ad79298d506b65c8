package txn

import (
	"context"
	"fmt"
	"testing"

	"bourse/catalog"
	"bourse/plan/value"
	"bourse/storage"
)

func TestRowsCompressedOnEveryThreadKeepTheirOrder(t *testing.T) {
	c, _, _, _ := start(t)
	table := newTable("wide")
	for i := range 4 {
		table.Columns = append(table.Columns, catalog.Column{Name: fmt.Sprint("text", i), Type: value.VarChar(8)})
	}
	const count = 2*storage.BlockRows + 7
	builder, text := storage.NewBuilder(table.RowFields()), value.OfText("x")
	for i := range int64(count) {
		builder.Append(value.OfInt(count-i), text, text, value.NullValue, text, value.OfInt(i+1))
	}
	c.run(create(table), func(ctx context.Context, s *Statement) error {
		spool := s.NewSpool(table.RowFields())
		spool.UseMemory()
		c.must(spool.Append(builder.Batch()))
		if !s.gainsBySorting(spool.Source()) {
			t.Fatal("these rows are to be sorted")
		}
		return s.Apply(ctx, Change{Table: table, Inserted: spool.Source()})
	})
	c.run(func(ctx context.Context, s *Statement) error {
		rows, err := s.Rows(ctx, table.Scan())
		if err == nil && len(rows) != count {
			t.Fatalf("%d rows, not %d", len(rows), count)
		}
		for i, row := range rows {
			if row[0].Int != int64(count-i) || row[1].Text != "x" || !row[3].Null {
				t.Fatalf("row %d is %v", i, row)
			}
		}
		return err
	})
}
