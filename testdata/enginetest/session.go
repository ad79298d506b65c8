package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/go-sql-driver/mysql"
)

const statementTimeout = 30 * time.Second

var (
	ownDatabases = []string{"information_schema", "mysql", "performance_schema", "sys", "bourse", "hfo"}
	needless     = regexp.MustCompile(`(?i)^analyze|foreign key|vector`) // in a fixture; MySQL refuses them
	changesRows  = regexp.MustCompile(`(?is)^\s*(insert|replace|update|delete|with\b.*\)\s*(update|delete))\b`)
)

// session is a connection in the database mydb, with a clock that stands still.
type session struct {
	server *server
	conn   *sql.Conn
}

// begin empties the server and loads the script's fixture.
func begin(ctx context.Context, on *server, s script) (*session, error) {
	conn, err := on.connect(ctx)
	if err != nil {
		return nil, err
	}
	loader := &session{on, conn}
	defer loader.close()
	// Fixtures hold dates that strict MySQL refuses.
	texts := []string{"SET sql_mode = ''", "SET GLOBAL character_set_server = utf8mb4, character_set_connection = utf8mb4"}
	for _, row := range loader.ask(ctx, "SHOW DATABASES").Rows {
		if !slices.Contains(ownDatabases, row[0].Text) {
			texts = append(texts, "DROP DATABASE `"+row[0].Text+"`")
		}
	}
	texts = append(texts, "CREATE DATABASE mydb", "USE mydb")
	for _, part := range s.fixture {
		texts = append(texts, slices.DeleteFunc(slices.Clone(part), needless.MatchString)...)
	}
	for _, text := range texts {
		if got := loader.ask(ctx, text); got.failed() {
			return nil, fmt.Errorf("%s: %s", text, got)
		}
	}
	fresh := &session{server: on}
	return fresh, fresh.open(ctx)
}

func (s *session) open(ctx context.Context) (err error) {
	s.close()
	if s.conn, err = s.server.connect(ctx); err != nil {
		return err
	}
	s.ask(ctx, "USE mydb") // a script may have dropped it
	_, err = s.conn.ExecContext(ctx, "SET timestamp = 1700000000")
	return err
}

func (s *session) close() {
	if s.conn != nil {
		s.conn.Close()
	}
}

// play runs a step, and connects again if the step broke the connection.
func (s *session) play(ctx context.Context, next step) (answer, error) {
	if next.newSession {
		if err := s.open(ctx); err != nil {
			return answer{}, err
		}
	}
	got := s.ask(ctx, next.text)
	if got.failed() && got.Code == 0 {
		return got, s.open(ctx)
	}
	return got, nil
}

func (s *session) ask(ctx context.Context, text string) answer {
	ctx, cancel := context.WithTimeout(ctx, statementTimeout)
	defer cancel()
	read := s.query
	if changesRows.MatchString(text) {
		read = s.change
	}
	got, err := read(ctx, text)
	if sent, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return answer{Code: sent.Number, Failure: sent.Error()}
	} else if err != nil {
		return answer{Failure: err.Error()}
	}
	return got
}

func (s *session) change(ctx context.Context, text string) (answer, error) {
	result, err := s.conn.ExecContext(ctx, text)
	if err != nil {
		return answer{}, err
	}
	changed, err := result.RowsAffected()
	return answer{Changed: changed}, err
}

func (s *session) query(ctx context.Context, text string) (answer, error) {
	var got answer
	rows, err := s.conn.QueryContext(ctx, text)
	if err != nil {
		return got, err
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return got, err
	}
	texts, targets := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		got.Labels, targets[i] = append(got.Labels, column.Name()), &texts[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return got, err
		}
		cells := make([]cell, len(columns))
		for i, text := range texts {
			cells[i] = cell{Text: text.String, Null: !text.Valid, Double: columns[i].DatabaseTypeName() == "DOUBLE"}
		}
		got.Rows = append(got.Rows, cells)
	}
	return got, rows.Err()
}
