package hbase

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"bourse/plan/value"
	"bourse/storage/hbase/client"
)

// proposeFor returns the proposal for some rows, and what each of them reads as.
func proposeFor(t *testing.T, rows []client.Cells, whole bool) (*Proposal, []string) {
	t.Helper()
	s := &sample{schema: &client.Schema{Families: map[string]map[string]string{}}, rows: rows, whole: whole}
	for column := range s.columns() {
		s.schema.Families[column.Family] = nil
	}
	clusters := NewClusters()
	n := &Namespace{servers: "hbase://127.0.0.1/", name: client.DefaultNamespace}
	p, err := (&proposer{sample: s, clusters: clusters, namespace: n, Proposal: Proposal{Found: Found{Name: "t"}}}).propose()
	if err != nil {
		return nil, []string{err.Error()}
	}
	table, err := clusters.Table(p.Definition)
	if err != nil {
		t.Fatalf("%s: %v", p.Connection, err)
	}
	fields, row := make([]int, len(p.Fields)), make([]value.Value, len(p.Fields))
	for i := range fields {
		fields[i] = i
	}
	_, decode := table.layout.reader(fields)
	var lines []string
	for _, cells := range rows {
		if err := decode(cells, row); err != nil {
			return p, []string{err.Error()}
		}
		var texts []string
		for i, v := range row {
			texts = append(texts, map[bool]string{false: value.Format(v, p.Fields[i].Type), true: "NULL"}[v.Null])
		}
		lines = append(lines, strings.Clone(strings.Join(texts, "|")))
	}
	return p, lines
}

func TestProposedTypesLoseNothing(t *testing.T) {
	for cells, want := range map[string]string{
		"12 -7": "bigint", "12 007": "varchar(255)", "+4412": "varchar(255)", "6222020200112233445": "varchar(255)", "1E5 12E3": "varchar(255)",
		"1.50 -0.25": "decimal(18,2)", "1.5 2.25 3": "decimal(18,6)", "123456789012345678.25": "decimal(38,2)", "01.50": "varchar(255)",
		"1.5e-3 2": "double", "2024-02-29": "date", "2023-02-29": "varchar(255)", "2024-03-01T09:30:00.123": "datetime(6)",
		"\x00\x00\x00\x01": "int", "\x80\x00\x00\x01": "int", "\x3F\xC0\x00\x00": "float", "\x00\x00\x00\x02\x04\xD2": "decimal(18,2)",
		"caf\xE9s": "longblob",
	} {
		var rows []client.Cells
		for cell := range strings.SplitSeq(cells, " ") {
			rows = append(rows, client.Cells(nil).Append("k", "f", "q", []byte(cell)))
		}
		if p, _ := proposeFor(t, rows, false); p.Fields[1].Type.String() != want {
			t.Errorf("%q: got %s, want %s", cells, p.Fields[1].Type, want)
		}
	}
}

func TestProposalsReadPhoenixsTables(t *testing.T) {
	data, err := os.ReadFile("../../../shared/phoenix/tables.json")
	if err != nil {
		t.Skip("the reference data in ../shared is absent")
	}
	var tables []struct {
		Name, DDL string
		Rows      []struct {
			Key   string
			Cells [][3]string
		}
	}
	if err := json.Unmarshal(data, &tables); err != nil {
		t.Fatal(err)
	}
	firstRows := map[string]string{
		"VAR_INT_SALT": "ab|1|v", "TICKS": "|296.2400|100|B", "ALL_TYPES": "1|-5|300|-70000|5000000000|42|1.5|-0.1|12.3|1|",
		"IMMUTABLE_PACKED": "SINGLE_CELL_ARRAY_WITH_OFFSETS",
	}
	bytesOf := func(text string) []byte { decoded, _ := hex.DecodeString(text); return decoded }
	for _, table := range tables {
		rows := make([]client.Cells, len(table.Rows))
		for i, row := range table.Rows {
			for _, cell := range row.Cells {
				rows[i] = rows[i].Append(string(bytesOf(row.Key)), cell[0], string(bytesOf(cell[1])), bytesOf(cell[2]))
			}
		}
		p, lines := proposeFor(t, rows, true)
		if p != nil && (len(lines) != len(rows) || strings.Contains(p.Connection, "salt=") != strings.Contains(table.DDL, "SALT_BUCKETS")) ||
			!strings.Contains(lines[0], firstRows[table.Name]) || p == nil && firstRows[table.Name] == "" {
			t.Errorf("%s reads as %q by %+v", table.Name, lines, p)
		}
	}
}
