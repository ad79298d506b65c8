package poll

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"

	"github.com/go-sql-driver/mysql"

	"bourse/catalog"
	"bourse/ingest"
)

// mysqlPlace is how far a source FROM MYSQL has come.
type mysqlPlace struct {
	Cursor string `json:"cursor,omitempty"`
	// Floor is the least cursor value that is still asked for, and Given has the rows from there on that were stored.
	Floor *mark  `json:"floor,omitempty"`
	Given ledger `json:"given,omitempty"`
	// Content stands for all that a mirror last held.
	Content *digest `json:"content,omitempty"`
}

type mysqlReader struct {
	*mysqlOptions
	pace
	table  *catalog.Table
	server *sql.DB
	place  mysqlPlace
	// sweep is the poll under way, which may take many steps.
	sweep *sweep
}

func (r *mysqlReader) Next(ctx context.Context) (*ingest.Step, error) {
	if r.sweep == nil && !r.isDue() {
		return nil, nil
	}
	poll := r.follow
	if r.mirror {
		poll = r.reflect
	}
	step, err := poll(ctx)
	if errors.Is(err, mysql.ErrInvalidConn) { // The driver does not tell the two causes apart.
		err = fmt.Errorf("the MySQL server hung up, or was silent for the timeout of %v", r.timeout)
	}
	if r.sweep == nil {
		r.ended(r.every, nil)
	}
	return step, err
}

func (r *mysqlReader) Close() {
	if r.sweep != nil {
		r.sweep.close()
	}
	r.server.Close()
}

// reflect reads the whole result, and gives it if it has changed.
func (r *mysqlReader) reflect(ctx context.Context) (*ingest.Step, error) {
	result, err := ask(ctx, r.server, r.query, r.table)
	if err != nil {
		return nil, err
	}
	defer result.close()
	all, content := newHaul(r.table, result.columns), digest(0)
	for {
		found, err := result.next()
		if err != nil {
			return nil, err
		}
		if !found {
			break
		}
		read := result.record("row "+strconv.Itoa(len(all.texts)+1), result.text())
		all.add(read)
		if content += digestOf(read.text); read.fault != nil { // A sum, since rows may come in any order.
			content++ // Once the table takes the row, it is stored.
		}
	}
	if r.place.Content != nil && *r.place.Content == content {
		return nil, nil
	}
	r.place.Content = &content
	return stepOf(all, true, r.place), nil
}
