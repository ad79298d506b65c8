package loaddata

import (
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-sql-driver/mysql"

	"bourse/plan/value"
	"bourse/storage"
)

var (
	recordFrom  = flag.String("record", "", "record the answers from this DSN: a local MySQL, with a database and secure_file_priv")
	randomLoads = flag.Int("loads", 40, "random texts for each format; another number needs -record")
)

var literal = strings.NewReplacer(`\`, `\\`, "\t", `\t`, "\n", `\n`, "\r", `\r`).Replace

func clauses(f Format) string {
	optionally := ""
	if f.OptionallyEnclosed {
		optionally = "OPTIONALLY "
	}
	text := fmt.Sprintf("FIELDS TERMINATED BY '%s' %sENCLOSED BY '%s' ESCAPED BY '%s' LINES STARTING BY '%s' TERMINATED BY '%s'",
		literal(f.FieldsTerminatedBy), optionally, f.EnclosedBy, literal(f.EscapedBy), f.LinesStartingBy, literal(f.LinesTerminatedBy))
	if f.CharacterSet != "" {
		return "CHARACTER SET " + f.CharacterSet + " " + text
	}
	return text
}

type recorder struct {
	*testing.T
	db   *sql.DB
	file string
}

func (r recorder) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r recorder) exec(statement string, args ...any) {
	r.Helper()
	_, err := r.db.Exec(statement, args...)
	r.must(err)
}

func record(t *testing.T) {
	db, err := sql.Open("mysql", *recordFrom)
	r := recorder{T: t, db: db}
	r.must(err)
	defer db.Close()
	db.SetMaxOpenConns(1)
	r.must(db.QueryRow("SELECT @@secure_file_priv").Scan(&r.file))
	r.file = filepath.Join(r.file, "loaddata_test.txt")
	var answers []string
	for _, l := range loads() {
		answers = append(answers, r.load(l))
	}
	r.create(dumpFields)
	for _, row := range dumpRows() {
		cells := make([]any, len(row))
		for i, v := range row {
			cells[i] = sql.NullString{String: value.Format(v, dumpFields[i].Type), Valid: !v.Null}
		}
		r.exec("INSERT INTO t VALUES (?, ?, ?, ?)", cells...)
	}
	for _, format := range formats() {
		r.must(os.Remove(r.file))
		r.exec(fmt.Sprintf("SELECT * FROM t INTO OUTFILE '%s' %s", r.file, clauses(format)))
		text, err := os.ReadFile(r.file)
		r.must(err)
		answers = append(answers, fmt.Sprintf("%q", text))
	}
	r.must(os.WriteFile(answersFile, []byte(strings.Join(answers, "\n")+"\n"), 0o644))
}

func (r recorder) create(fields []storage.Field) {
	columns := make([]string, len(fields))
	for i, f := range fields {
		if columns[i] = f.Name + " " + f.Type.String(); f.NotNull {
			columns[i] += " NOT NULL"
		}
	}
	r.exec("DROP TEMPORARY TABLE IF EXISTS t")
	r.exec("CREATE TEMPORARY TABLE t (" + strings.Join(columns, ", ") + ") CHARACTER SET utf8mb4")
}

func (r recorder) load(l load) string {
	r.create(l.fields)
	r.must(os.WriteFile(r.file, []byte(l.text), 0o644))
	ignore := ""
	if l.format.Lenient {
		ignore = "IGNORE"
	}
	_, err := r.db.Exec(fmt.Sprintf("LOAD DATA INFILE '%s' %s INTO TABLE t %s IGNORE %d LINES",
		r.file, ignore, clauses(l.format), l.format.IgnoreLines))
	if refusal, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return fmt.Sprintf("error %d", refusal.Number)
	}
	r.must(err)
	result, err := r.db.Query("SELECT * FROM t")
	r.must(err)
	defer result.Close()
	var rows [][]value.Value
	texts := make([]storage.Field, len(l.fields))
	for result.Next() {
		cells, targets, row := make([]sql.NullString, len(texts)), make([]any, len(texts)), make([]value.Value, len(texts))
		for i := range cells {
			targets[i], texts[i].Type = &cells[i], value.LongBlob
		}
		r.must(result.Scan(targets...))
		for i, cell := range cells {
			row[i] = value.Value{Text: cell.String, Null: !cell.Valid}
		}
		rows = append(rows, row)
	}
	r.must(result.Err())
	return spellRows(rows, texts) + "."
}
