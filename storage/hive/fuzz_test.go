package hive

import (
	"bufio"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"bourse/plan/value"
	"bourse/storage"
	"bourse/testdata/fuzztest"
)

func FuzzPartitionPaths(f *testing.F) {
	seeds := [][2]string{{"day", "2024-01-02"}, {"_a=b", "5%/.."}, {"k", nullName}, {"k", ""}, {"k", "a=1/b=%2F/part.empty1.csv"}}
	fuzztest.Pair(f, seeds, func(t *testing.T, key, text string) {
		_, found := partitionOf(text)
		keyType(found)
		if key == "" {
			return
		}
		values := []value.Value{value.OfText(text), value.NullValue}
		path, err := partitionPath([]storage.Field{{Name: key, Type: value.LongText}, {Name: "last", Type: value.LongText}}, values)
		if keys, texts := partitionOf(path + "csv"); err == nil && (!slices.Equal(keys, []string{key, "last"}) || !slices.Equal(texts, values)) {
			t.Errorf("%s reads back as %q and %v", path, keys, texts)
		}
	})
}

func FuzzTextFiles(f *testing.F) {
	fields := []storage.Field{{Name: "a", Type: value.LongText}, {Name: "b", Type: value.LongText}}
	fuzztest.Among(f, []string{csvFormat, "jsonl"}, []string{"", "a,\"b\"\"\r\n", `{"a":"\u2028","b":null}`, "x\r"}, func(t *testing.T, format, text string) {
		options := Options{Format: format, Separator: ','}
		file, encoder := textFile{Options: options, fields: fields}, textEncoder{Options: options, fields: fields, members: [][]byte{[]byte(`"a":`), []byte(`"b":`)}}
		split, appendField := file.splitJSON, encoder.appendJSON
		if format == csvFormat {
			split, appendField = file.splitCSV, encoder.appendCSV
		}
		got, want := make([]value.Value, 2), []value.Value{value.NullValue, value.OfText(text)}
		_ = split(text, got) // It may refuse, but not fail.
		if !utf8.ValidString(text) {
			return
		}
		for i, v := range want {
			appendField(i, v, value.LongText)
		}
		records := bufio.NewScanner(strings.NewReader(string(encoder.text)))
		records.Buffer(nil, longestRow)
		if records.Split(file.nextRecord); !records.Scan() || split(records.Text(), got) != nil || !slices.Equal(got, want) {
			t.Errorf("%q reads back as %v", encoder.text, got)
		}
	})
}

func FuzzManifests(f *testing.F) {
	fields := []storage.Field{
		{Name: "a", Type: value.DecimalType(12, 2)}, {Name: "b", Type: value.VarChar(8)}, {Name: "c", Type: value.DateTimeType(3)}, {Name: "d", Type: value.DoubleType},
	}
	seed := string(fuzztest.Must(json.Marshal(fuzztest.Must(newManifest(Options{Format: csvFormat}, fields, []int{1})))))
	fuzztest.Pair(f, [][2]string{{seed, "1.50"}, {seed, "2024-01-02 09:30:00.125"}}, func(t *testing.T, text, cell string) {
		var m manifest
		if json.Unmarshal([]byte(text), &m) != nil || !m.isSound() {
			return
		}
		for _, field := range m.fields(append(m.stored(), m.Keys...)) {
			v, err := parseCell(value.OfText(cell), field.Type)
			if err != nil {
				continue
			}
			storage.NewBuilder([]storage.Field{field}).Append(v)
			if again, err := parseCell(value.OfText(string(AppendCell(nil, v, field.Type))), field.Type); err != nil || again != v {
				t.Errorf("%q as %s is %v, and then %v: %v", cell, field.Type, v, again, err)
			}
		}
	})
}
