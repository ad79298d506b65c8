package parsers

import (
	"strings"
	"testing"
	"unicode/utf8"

	"bourse/catalog"
	"bourse/catalog/ontology"
	"bourse/changelog"
	"bourse/ingest"
	"bourse/ingest/cdc"
	"bourse/ingest/message"
	"bourse/ingest/pairs"
	"bourse/plan/value"
	"bourse/storage"
	"bourse/testdata/fuzztest"
)

var orders = &catalog.Table{
	Name: "orders",
	Columns: []catalog.Column{
		{Name: "id", Type: value.BigInt, NotNull: true}, {Name: "price", Type: value.DecimalType(8, 2)}, {Name: "note", Type: value.VarChar(8)},
		{Name: "ts", Type: value.DateTimeType(3)}, {Name: "day", Type: value.DateType}, {Name: "at", Type: value.Type{Kind: value.Time}},
		{Name: "rate", Type: value.DoubleType}, {Name: "doc", Type: value.Type{Kind: value.JSON}},
	},
	Keys: []catalog.Key{{Name: catalog.PrimaryKeyName, Unique: true, Parts: []catalog.KeyPart{{Column: 0}}}},
}

// expectStorable checks that a refused message left nothing, and that each value of another is one that its column holds.
func expectStorable(t *testing.T, changes []ingest.Change, refusal error) {
	for _, change := range changes {
		rows, err := storage.ReadRows(t.Context(), change.Rows)
		if err != nil || refusal != nil && len(rows) > 0 {
			t.Fatalf("%d rows and %v come of a message refused with %v", len(rows), err, refusal)
		}
		for _, row := range rows {
			for i, v := range row {
				if column := orders.Columns[change.Columns[i]]; !v.Null {
					text := value.Format(v, column.Type)
					if again, loss := value.Convert(value.OfText(text), value.LongText, column.Type); loss != value.None || again != v || !utf8.ValidString(text) {
						t.Errorf("%s is %q (%+v), which is no %s", column.Name, text, v, column.Type)
					}
				}
			}
		}
	}
}

func FuzzRowMessages(f *testing.F) {
	seeds := []string{
		"1,12.50,ab,2024-01-02 09:30:00.123,2024-02-29,09:30:00,1e3,{}\n2,\"(1,234.5)\",,,,,,", "id,price\n1,2",
		`{"id":1,"price":12.5,"note":"a\u00e9","ts":"2024-01-02T09:30:00Z","day":null,"rate":-0.5,"doc":[1]}`, `[{"ID":"1"},{"id":2,"ts":1700000000000}]`,
	}
	fuzztest.Among(f, []string{"csv", "json"}, seeds, func(t *testing.T, format, text string) {
		decoder := fuzztest.Must(message.NewDecoder(format, message.Options{}, orders))
		for record := range 2 { // A decoder takes a faster path once it has seen a layout.
			err := decoder.Decode(record, nil, []byte(text))
			expectStorable(t, decoder.Take(), err)
		}
	})
}

func FuzzChangeEvents(f *testing.F) {
	const fields = `[{"field":"id","type":"int64"},{"field":"price","type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}},` +
		`{"field":"ts","type":"int64","name":"io.debezium.time.MicroTimestamp"},{"field":"day","type":"int32","name":"io.debezium.time.Date"},` +
		`{"field":"at","type":"int64","name":"io.debezium.time.MicroTime"}]`
	seeds := []string{
		`{"op":"u","before":{"id":1},"after":{"id":2,"price":{"scale":1,"value":"BNI="},"note":"a","ts":1700000000000,"day":19000,"rate":1.5,"doc":"{}"},"source":{"db":"s","table":"orders"}}`,
		`{"schema":{"type":"struct","fields":[{"field":"after","type":"struct","fields":` + fields + `}]},` +
			`"payload":{"op":"c","after":{"id":1,"price":"BNI=","ts":1700000000000000,"day":19000,"at":34200000000},"source":{"table":"orders"}}}`,
		`{"database":"s","table":"orders","type":"UPDATE","isDdl":false,"data":[{"id":"9","price":"1.5","ts":"2024-01-02 09:30:00"}],"old":[{"id":"8"}],"mysqlType":{"id":"bigint"}}`,
		`{"magic":"atMSG","type":"MD","message":{"schemaId":"A","lineage":{"schema":"S","table":"ORDERS"},"tableStructure":{"tableColumns":{"ID":{"ordinal":1},"PRICE":{"ordinal":2}}}}}` + "\n" +
			`{"magic":"atMSG","type":"DT","messageSchemaId":"A","message":{"data":{"ID":1,"PRICE":"2.5"},"beforeData":{"ID":1},"headers":{"operation":"UPDATE","changeMask":"02","columnMask":"03"}}}`,
	}
	fuzztest.Among(f, []string{"debezium", "canal", "qlik"}, seeds, func(t *testing.T, format, lines string) {
		decoder := fuzztest.Must(cdc.NewDecoder(format, cdc.Options{}, ingest.Setup{Feed: &catalog.Feed{}, Table: orders}))
		for record, line := range strings.Split(lines, "\n") {
			var changes ingest.Changes
			err := decoder.Decode(record, []byte(`{"id":1}`), []byte(line), &changes)
			expectStorable(t, changes.List(), err)
		}
		if err := decoder.Recall(decoder.Memory()); err != nil {
			t.Error(err)
		}
	})
}

func FuzzPairs(f *testing.F) {
	seeds := [][2]string{{"INSERT-SAGE-AR-INV-14963-PRICE", "1,234.50"}, {"delete-sage-ar-inv-1", ""}, {"", `{"hfo_key":"CHANGE-SAGE-AR-INV-1-NOTE","value":"é"}`}}
	fuzztest.Pair(f, seeds, func(t *testing.T, name, text string) {
		_, _ = changelog.ParsePrefix(name, ontology.Shipped()) // It may refuse, but not fail.
		if key, err := changelog.ParseKey(name); err == nil {
			if again, err := changelog.ParseKey(key.String()); err != nil || again != key {
				t.Errorf("%q is %s, which reads back as %s: %v", name, key, again, err)
			}
		}
		decoder := fuzztest.Must(pairs.NewDecoder(pairs.Options{}, orders))
		err := decoder.Decode(0, []byte(name), []byte(text))
		expectStorable(t, decoder.Take(), err)
	})
}
