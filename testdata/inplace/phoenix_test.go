//go:build services

package inplace

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"bourse/storage/hbase/client"
	"bourse/testdata/sqltest"
)

type phoenixColumn struct{ Name, Type, Key, Family, Qualifier string }

type phoenixTable struct {
	Name, DDL, Storage string
	Salt               int `json:"salt_buckets"`
	EncodedBytes       int `json:"encoded_bytes"`
	Columns            []phoenixColumn
	Rows               []struct {
		Values []*string
		Key    string
		Cells  [][3]string
	}
}

var sqlTypes = map[string]string{
	"VARCHAR": "VARCHAR(20)", "VARBINARY": "VARBINARY(20)", "DECIMAL": "DECIMAL(30,2)", "UNSIGNED_INT": "INT UNSIGNED",
	"DATE": "DATETIME(3)", "TIME": "TIME(3)", "TIMESTAMP": "DATETIME(6)",
}

// definition returns the columns and the options, with a mapping only if it is asked for or the table has several families.
// With one, a TIMESTAMP is read as nanoseconds.
func (p *phoenixTable) definition(mapped bool) (columns, options string, _ bool) {
	mapped = mapped || p.Name == "DECD_LONG" || slices.ContainsFunc(p.Columns, func(c phoenixColumn) bool { return c.Family != "" && c.Family != "0" })
	var declared, key, entries []string
	for _, c := range p.Columns {
		sqlType, entry := c.Type, c.Family+":0x"+c.Qualifier
		if c.Key != "" {
			key, entry = append(key, c.Name+" "+c.Key), ":key"
		}
		switch {
		case c.Type == "TIMESTAMP" && mapped:
			sqlType, entry = "BIGINT", entry+"#timestamp"
		case c.Type == "DECIMAL" && p.Name == "DECD_LONG": // Its numbers need 39 digits at one scale.
			sqlType, entry = "VARCHAR(50)", entry+"#decimal"
		case sqlTypes[c.Type] != "":
			sqlType = sqlTypes[c.Type]
		}
		declared, entries = append(declared, "`"+c.Name+"` "+sqlType), append(entries, entry)
	}
	options = fmt.Sprintf("encoding=phoenix&salt=%d", p.Salt)
	if mapped {
		options += "&columns=" + strings.Join(entries, ",")
	}
	if p.EncodedBytes != 2 && (!mapped || len(key) == len(entries)) {
		options += fmt.Sprint("&column_encoded_bytes=", p.EncodedBytes)
	}
	return strings.Join(declared, ", ") + ", PRIMARY KEY (" + strings.Join(key, ", ") + ")", options, mapped
}

// literal returns a value of the reference data in SQL.
func (c phoenixColumn) literal(text *string, nanoseconds bool) string {
	switch {
	case text == nil:
		return "NULL"
	case c.Type == "VARBINARY":
		return "X'" + *text + "'"
	case c.Type == "TIME":
		return "TIME'" + (*text)[len("1970-01-01 "):] + "'"
	case c.Type == "TIMESTAMP" && nanoseconds:
		at, _ := time.Parse(time.DateTime, *text)
		return fmt.Sprint(at.UnixNano())
	case c.Type == "TIMESTAMP":
		return "'" + (*text)[:len(*text)-3] + "'"
	case strings.Contains(c.Type, "CHAR") || c.Type == "DATE" || c.Type == "DECIMAL" && c.Key == "DESC":
		return "'" + *text + "'"
	default:
		return *text
	}
}

func (f *fixture) loadPhoenix(p *phoenixTable) {
	f.empty()
	rows := make([]client.Cells, len(p.Rows))
	for i, row := range p.Rows {
		for _, cell := range row.Cells {
			rows[i] = rows[i].Append(unhex(row.Key), cell[0], unhex(cell[1]), []byte(unhex(cell[2])))
		}
	}
	f.must(f.remote.Put(f.t.Context(), rows))
}

// readsPhoenix finds each row by its values, by its key and without it, and returns the rows as literals.
func (f *fixture) readsPhoenix(p *phoenixTable, nanoseconds bool) (rows []string) {
	f.Expect("SELECT COUNT(*) FROM "+p.Name, fmt.Sprint(len(p.Rows)))
	var searched, scanned []string
	for _, row := range p.Rows {
		var conditions, literals []string
		for i, c := range p.Columns {
			literals = append(literals, c.literal(row.Values[i], nanoseconds))
			conditions = append(conditions, "`"+c.Name+"` <=> "+literals[i])
		}
		same := strings.Join(conditions, " AND ")
		searched, scanned = append(searched, "(SELECT COUNT(*) FROM "+p.Name+" WHERE "+same+")"), append(scanned, "SUM("+same+")")
		rows = append(rows, "("+strings.Join(literals, ", ")+")")
	}
	ones := strings.Repeat("|1", len(p.Rows))[1:]
	f.Expect("SELECT "+strings.Join(scanned, ", ")+" FROM "+p.Name, ones)
	f.Expect("SELECT "+strings.Join(searched, ", "), ones)
	return rows
}

func TestPhoenixTables(t *testing.T) {
	t.Parallel()
	data, err := os.ReadFile(sqltest.Shared(t, "phoenix/tables.json"))
	f := newFixture(t, "0", "A", "B", "Z", "d", "cf")
	var tables []*phoenixTable
	f.must(err)
	f.must(json.Unmarshal(data, &tables))
	for _, p := range tables {
		columns, options, mapped := p.definition(false)
		f.empty()
		f.Exec(f.create(p.Name, columns, options))
		f.loadPhoenix(p)
		if p.Storage != "ONE_CELL_PER_COLUMN" {
			f.refuses("SELECT * FROM "+p.Name, p.Storage)
			f.refuses(f.create("packed", columns, options), p.Storage)
			continue
		}
		f.readsPhoenix(p, mapped)
		columns, options, _ = p.definition(true)
		f.Exec("DROP TABLE "+p.Name, f.create(p.Name, columns, options))
		rows := f.readsPhoenix(p, true)

		_, want := f.cells()
		if p.Name == "STORED_NULLS" { // Bourse writes no cell for a NULL.
			want = slices.DeleteFunc(want, regexp.MustCompile(` (2020)?$`).MatchString)
		}
		f.Exec("DELETE FROM "+p.Name, "INSERT INTO "+p.Name+" VALUES "+strings.Join(rows, ", "))
		if _, got := f.cells(); !slices.Equal(got, want) {
			t.Errorf("%s is written as\n%q, and by Phoenix as\n%q", p.Name, got, want)
		}
	}

	named := func(name string) *phoenixTable {
		return tables[slices.IndexFunc(tables, func(p *phoenixTable) bool { return p.Name == name })]
	}
	const columns = "a VARCHAR(9), b INT, v VARCHAR(9), PRIMARY KEY (a, b)"
	f.loadPhoenix(named("VAR_INT_SALT"))
	f.refuses(f.create("wrong", columns, "encoding=phoenix&salt=7"), "SALT_BUCKETS")
	f.refuses(f.create("wrong", columns, "encoding=phoenix&salt=10&column_encoded_bytes=1"), "0:0x800B")
	f.refuses(f.create("wrong", columns, "encoding=phoenix&salt=10&columns=:key,0:V"), "COLUMN_QUALIFIER")
	f.refuses(f.create("wrong", "a VARCHAR(9), b BIGINT, v TEXT, PRIMARY KEY (a, b)", "encoding=phoenix&salt=10"), "column 'b'")
	f.refuses(f.create("wrong", "a VARBINARY(9), b INT, PRIMARY KEY (a, b)", "encoding=phoenix"), "VARBINARY_ENCODED")
	f.refuses(f.create("wrong", "a INT PRIMARY KEY, b JSON", "encoding=phoenix"), "ARRAY")
	f.refuses(f.create("wrong", "a INT PRIMARY KEY, b INT DEFAULT 5", "encoding=phoenix"), "DEFAULT")
	f.refuses(f.create("wrong", columns, "encoding=phoenix&principal=hbase/_HOST"), "Kerberos")
	f.refuses(f.create("wrong", columns, "encoding=phoenix&salt=10&columns=:key,0:0x8B"), "0:0x800B")
	f.loadPhoenix(named("FAMILIES_1"))
	f.Exec(f.create("families", "k VARCHAR(9) PRIMARY KEY, p INT, q TEXT, r INT, s BIGINT", "encoding=phoenix&column_encoded_bytes=1&columns=Z:P,A:Q,Z:R,A:S"))
	f.Expect("SELECT * FROM families ORDER BY k", "k1|1|q|2|3\nk2|NULL|q|NULL|NULL")
	f.loadPhoenix(named("ALL_TYPES_NAMED"))
	f.refuses("SELECT * FROM ALL_TYPES", "column_encoded_bytes=0")

	f.loadPhoenix(named("VAR3_ADA"))
	f.Exec("ALTER TABLE VAR3_ADA COMMENT 'kept'", "CREATE DATABASE dumped", "USE dumped")
	f.Exec(strings.TrimPrefix(f.Text("SHOW CREATE TABLE lake.VAR3_ADA"), "VAR3_ADA|"))
	f.Expect("SELECT COUNT(a), COUNT(b), COUNT(*) FROM VAR3_ADA", "4|4|7")
	f.Expect("SELECT COUNT(*) FROM VAR3_ADA WHERE a = 'a'", "4")
	f.Expect("SELECT COUNT(*) FROM VAR3_ADA WHERE a = 'a' AND b IS NULL", "2")
}

func TestRefusesAKeyThatDescendsTheOtherWay(t *testing.T) {
	f := newFixture(t, "0")
	// IBM, a TIMESTAMP DESC of 2026-01-01 00:00:00, and an UNSIGNED_INT.
	for _, seq := range []string{"00000001", "00000002"} {
		f.put(unhex("49424D00"+"7FFFFE64892557FF"+"FFFFFFFF"+seq), "0:\x00\x00\x00\x00", "x")
	}
	const columns = "symbol VARCHAR(12) NOT NULL, ts DATETIME(6), seq INT UNSIGNED, PRIMARY KEY "
	f.refuses(f.create("ticks", columns+"(symbol, ts, seq)", "encoding=phoenix"), "'ts'", "DESC")
	f.refuses(f.create("ticks", columns+"(symbol, ts DESC, seq DESC)", "encoding=phoenix"), "'seq'", "DESC")
	f.Exec(f.create("ticks", columns+"(symbol, ts DESC, seq)", "encoding=phoenix"))
	f.Expect("SELECT COUNT(*) FROM ticks WHERE symbol = 'IBM' AND ts = '2026-01-01'", "2")
}
