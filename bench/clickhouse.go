package main

import (
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
)

//go:embed clickhouse.py
var clickHouseScript string

// clickHouse is chdb, the embedded ClickHouse, in a Python process.
type clickHouse struct {
	pid        int
	statements *json.Encoder
	replies    *json.Decoder
}

func (l *lab) startClickHouse() (*clickHouse, error) {
	python, err := l.pythonTool("python", "chdb==4.6.0", "chdb-core==26.11.1")
	if err != nil {
		return nil, err
	}
	dir, err := l.directory()
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(l.ctx, python, "-c", clickHouseScript, dir)
	command.Stderr = os.Stderr
	in, inErr := command.StdinPipe()
	out, outErr := command.StdoutPipe()
	if err := errors.Join(inErr, outErr, command.Start()); err != nil {
		return nil, err
	}
	l.atClose(func() {
		in.Close()
		_ = command.Wait() // An early end has shown as a failed query.
	})
	c := &clickHouse{pid: command.Process.Pid, statements: json.NewEncoder(in), replies: json.NewDecoder(out)}
	// Without join_use_nulls, an outer join gives zeros. The condition cache would remember an earlier round's filters.
	return c, c.exec(fmt.Sprintf(`SET max_threads = %d, join_use_nulls = 1, use_query_condition_cache = 0,
		output_format_decimal_trailing_zeros = 1`, runtime.GOMAXPROCS(0)))
}

// load makes a MergeTree table of one part, in the order of its primary key or else of its first column.
func (c *clickHouse) load(t table) error {
	order := ""
	if !strings.Contains(t.create, "PRIMARY KEY") {
		_, columns, _ := strings.Cut(t.create, "(")
		order = " ORDER BY " + strings.Fields(columns)[0]
	}
	return c.exec(t.create+" ENGINE = MergeTree"+order, "INSERT INTO "+t.name()+" SELECT * FROM file("+quote(t.parquet)+")", "OPTIMIZE TABLE "+t.name()+" FINAL")
}

func (c *clickHouse) exec(statements ...string) error {
	for _, statement := range statements {
		if _, err := c.rows(statement); err != nil {
			return err
		}
	}
	return nil
}

// exactConstants keeps TPC-H's query 6 right: ClickHouse reads 0.06 as a float, and 0.06 + 0.01 then leaves out 0.07.
var exactConstants = strings.NewReplacer("0.06 - 0.01", "0.05::Decimal(3,2)", "0.06 + 0.01", "0.07::Decimal(3,2)")

func (c *clickHouse) rows(query string) ([][]sql.NullString, error) {
	var reply struct {
		Rows  [][]string
		Error string
	}
	if err := errors.Join(c.statements.Encode(exactConstants.Replace(query)), c.replies.Decode(&reply)); err != nil {
		return nil, fmt.Errorf("ClickHouse has ended: %w", err)
	}
	if reply.Error != "" {
		return nil, fmt.Errorf("ClickHouse: %.60q: %s", query, reply.Error)
	}
	rows := make([][]sql.NullString, len(reply.Rows))
	for i, row := range reply.Rows {
		for _, cell := range row {
			rows[i] = append(rows[i], sql.NullString{String: cell, Valid: cell != "ᴺᵁᴸᴸ"})
		}
	}
	return rows, nil
}

func (c *clickHouse) fetching(query string) contender {
	return func() (timing, error) { return measure(c.pid, func() error { return c.exec(query) }) }
}

func (c *clickHouse) check(bare *engine, query string) error {
	got, err := c.rows(query)
	if err != nil {
		return err
	}
	return checkRows("ClickHouse", got, bare, query, agreesCutShort)
}
