package hbase

import (
	"testing"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/storage/hbase/client"
	"bourse/testdata/fuzztest"
)

// readRow decodes all the fields of a row of one cell.
func readRow(table *Table, key string, column client.Column, cell string) ([]value.Value, error) {
	_, decode := table.layout.reader(table.everyField())
	row := make([]value.Value, len(table.everyField()))
	return row, decode(client.Cells{}.Append(key, column.Family, column.Qualifier, []byte(cell)), row)
}

// FuzzRows reads any bytes as a row of a table that the seed defines, in Bourse's own layout or another writer's.
func FuzzRows(f *testing.F) {
	tableOf := func(seed uint8) (*Table, Definition, error) {
		d := newDice(uint64(seed))
		definition := d.mappedDefinition()
		if seed%4 == 0 {
			definition = d.definition(offline, 1)
		}
		table, err := NewClusters().Table(definition)
		return table, definition, err
	}
	for seed := range uint8(64) {
		if table, definition, err := tableOf(seed); err == nil {
			key, _ := table.layout.encodeKey(newDice(1).row(definition.Fields))
			f.Add(seed, key, "\x80\x00\x00\x01")
		}
	}
	f.Fuzz(func(t *testing.T, seed uint8, key, cell string) {
		table, definition, err := tableOf(seed)
		if err != nil || key == "" || len(key) > client.MaxKeyBytes {
			return
		}
		column, _ := table.layout.cellOf(len(definition.Fields) - 1)
		row, err := readRow(table, key, column, cell)
		if err != nil {
			return
		}
		storage.NewBuilder(definition.Fields).Append(row...)
		written, err := table.layout.encodeKey(row)
		if err != nil {
			return
		}
		again, err := readRow(table, written, column, cell)
		for i, field := range definition.Fields {
			if err != nil || value.Compare(row[i], again[i], field.Type) != 0 {
				t.Fatalf("%+v: %q is %v, which is written %q and reads back as %v: %v", definition, key, row, written, again, err)
			}
		}
	})
}

func FuzzConnections(f *testing.F) {
	fields := []storage.Field{{Name: "a", Type: value.BigInt, NotNull: true}, {Name: "b", Type: value.VarChar(9), NotNull: true}, {Name: "c", Type: value.DoubleType}}
	seeds := append([]string{"columns=:key,f:q%23b", "columns=:key,:key,f:p.*&separator=\\x01", "encoding=phoenix&columns=0:0x800B%23unsigned_double", "salt=8"}, mappedOptions...)
	fuzztest.Text(f, seeds, func(t *testing.T, options string) {
		table, err := NewClusters().Table(Definition{Connection: offline + "?" + options, Fields: fields, Key: []KeyPart{{Field: 0}, {Field: 1}}})
		if err != nil {
			return
		}
		row := []value.Value{value.OfInt(7), value.OfText("x"), value.OfFloat(1.5)}
		encoded, err := table.layout.encodeRow(row)
		if err != nil || len(encoded.cells) == 0 {
			return
		}
		_, decode := table.layout.reader([]int{0, 1})
		got := make([]value.Value, 2)
		if err := decode(encoded.cells, got); err != nil || got[0] != row[0] || got[1] != row[1] {
			t.Errorf("with %q the key reads back as %v: %v", options, got, err)
		}
	})
}
