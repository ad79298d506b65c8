// Package replay plays stored rows again, in the order of their times and spaced by them.
package replay

import (
	"bufio"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"bourse/plan/texts"
	"bourse/server/client"
)

// The most that one Send is given.
const (
	maxBatchRows  = 10_000
	maxBatchBytes = 1 << 20
)

// Selection says what to play: a DB.TABLE or a query. Time names the column to go by, if it is not the usual one.
type Selection struct{ From, Query, Time string }

// Tape holds the rows in a file, so that a slow replay keeps no snapshot open on the server.
type Tape struct {
	Rows int64

	relation string
	columns  []client.Column
	file     *os.File
	encoder  *gob.Encoder
}

type tick struct {
	Micros int64
	Cells  []client.Cell
}

// Send delivers rows, in order.
type Send func(ctx context.Context, rows [][]client.Cell) error

// ParseSpeed reads a factor such as 10 or 0.5x. Both max and 0 mean that nothing waits.
func ParseSpeed(text string) (float64, error) {
	speed, err := strconv.ParseFloat(strings.TrimSuffix(text, "x"), 64)
	switch {
	case text == "max" || err == nil && speed == 0:
		return math.Inf(1), nil
	case err != nil || speed < 0 || math.IsNaN(speed):
		return 0, fmt.Errorf("--speed is a positive number or max, not %q", text)
	default:
		return speed, nil
	}
}

func quoteTable(name string) (string, error) {
	database, table, _ := strings.Cut(name, ".")
	if database == "" || table == "" {
		return "", fmt.Errorf("%q is not DATABASE.TABLE", name)
	}
	return texts.QuoteName(database) + "." + texts.QuoteName(table), nil
}

// Record reads the selected rows. The caller closes the tape.
func Record(ctx context.Context, conn *client.Conn, s Selection) (_ *Tape, err error) {
	t := &Tape{relation: "(" + strings.TrimRight(s.Query, "; \n") + "\n) AS played"}
	if s.Query == "" {
		if t.relation, err = quoteTable(s.From); err != nil {
			return nil, err
		}
	}
	if _, err := conn.Exec(ctx, "SET time_zone = '+00:00', sql_mode = 'STRICT_ALL_TABLES', autocommit = ON"); err != nil {
		return nil, err
	}
	empty, err := conn.Table(ctx, "SELECT * FROM "+t.relation+" LIMIT 0")
	if err != nil {
		return nil, err
	}
	t.columns = empty.Columns
	micros, err := t.microsOf(s.Time)
	if err != nil {
		return nil, err
	}
	order := "1"
	if seq := t.columnNamed("seq"); seq >= 0 {
		order += fmt.Sprint(", ", seq+2)
	}
	if t.file, err = os.CreateTemp("", "bourse-replay"); err != nil {
		return nil, err
	}
	buffered := bufio.NewWriter(t.file)
	t.encoder = gob.NewEncoder(buffered)
	query := fmt.Sprintf("SELECT %s, t.* FROM (SELECT * FROM %s) AS t ORDER BY %s", micros, t.relation, order)
	if err := errors.Join(os.Remove(t.file.Name()), conn.Query(ctx, query, t), buffered.Flush()); err != nil {
		return nil, errors.Join(err, t.Close())
	}
	return t, nil
}

func (t *Tape) columnNamed(name string) int {
	return slices.IndexFunc(t.columns, func(c client.Column) bool { return strings.EqualFold(c.Name, name) })
}

// microsOf returns an expression for each row's time.
func (t *Tape) microsOf(name string) (string, error) {
	isTime := func(c client.Column) bool {
		return strings.HasPrefix(c.Type, "DATE") || strings.HasPrefix(c.Type, "TIME")
	}
	position := t.columnNamed(name)
	if name == "" {
		if position = t.columnNamed("ts"); position < 0 {
			position = slices.IndexFunc(t.columns, func(c client.Column) bool { return isTime(c) && c.Type != "DATE" })
		}
		if position < 0 {
			position = slices.IndexFunc(t.columns, isTime)
		}
	}
	if position < 0 || !isTime(t.columns[position]) {
		return "", errors.New("--time must name a DATETIME, TIMESTAMP, DATE or TIME column; --query can make one")
	}
	return "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', CAST(" + texts.QuoteName(t.columns[position].Name) + " AS DATETIME(6)))", nil
}

// Start implements client.Receiver.
func (t *Tape) Start([]client.Column) error { return nil }

// Row implements client.Receiver.
func (t *Tape) Row(cells []client.Cell) error {
	micros, err := strconv.ParseInt(cells[0].Text, 10, 64)
	if err != nil {
		return errors.New("a row's time is NULL; leave such rows out with --query")
	}
	t.Rows++
	return t.encoder.Encode(tick{micros, cells[1:]})
}

// Play sends each row when its time has come, and returns how many were sent. Rows that are due together go together.
func (t *Tape) Play(ctx context.Context, speed float64, send Send) (played int64, _ error) {
	decoder := gob.NewDecoder(bufio.NewReader(io.NewSectionReader(t.file, 0, math.MaxInt64)))
	var batch [][]client.Cell
	var bytes int
	flush := func() error {
		if len(batch) == 0 {
			return nil
		}
		if err := send(ctx, batch); err != nil {
			return err
		}
		played, batch, bytes = played+int64(len(batch)), nil, 0
		return nil
	}
	var origin int64
	start := time.Now()
	for row := range t.Rows {
		var next tick
		if err := decoder.Decode(&next); err != nil {
			return played, err
		}
		if row == 0 {
			origin = next.Micros
		}
		due := start.Add(time.Duration(min(float64(next.Micros-origin)*1000/speed, 1<<62)))
		if time.Until(due) > 0 || len(batch) == maxBatchRows || bytes > maxBatchBytes {
			if err := flush(); err != nil {
				return played, err
			}
			select {
			case <-ctx.Done():
				return played, context.Cause(ctx)
			case <-time.After(time.Until(due)):
			}
		}
		batch = append(batch, next.Cells)
		for _, cell := range next.Cells {
			bytes += len(cell.Text)
		}
	}
	err := flush()
	return played, err
}

// Close frees the tape's file.
func (t *Tape) Close() error { return t.file.Close() }
