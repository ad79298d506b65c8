// Package client is one connection to a server, whose answers it gives as text. The command line and the tests use it.
package client

import (
	"context"
	"database/sql"
	"errors"
	"net"

	"github.com/go-sql-driver/mysql"

	"bourse/sqlerr"
)

// Config says where to connect, and as whom.
type Config struct {
	Address, User, Password, Database string
	// TLS is a value of go-sql-driver's tls setting: "false", "preferred", "skip-verify" or "true".
	TLS string
	// LocalFiles lets LOAD DATA LOCAL read any file of this machine.
	LocalFiles bool
	// Prepared sends every statement as a prepared statement.
	Prepared bool
	// Dial, if set, is used in place of Address.
	Dial func() net.Conn
}

// Pool returns a pool of such connections.
func (c Config) Pool() (*sql.DB, error) {
	settings := mysql.NewConfig()
	settings.Net, settings.Addr, settings.DBName = "tcp", c.Address, c.Database
	settings.User, settings.Passwd, settings.TLSConfig = c.User, c.Password, c.TLS
	settings.AllowAllFiles, settings.Logger = c.LocalFiles, &mysql.NopLogger{}
	if c.Dial != nil {
		settings.DialFunc = func(context.Context, string, string) (net.Conn, error) { return c.Dial(), nil }
	}
	if err := settings.Apply(mysql.TinyInt1IsBool(false)); err != nil {
		return nil, err
	}
	connector, err := mysql.NewConnector(settings)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}

// Conn is one session. The errors that the server sends it are *sqlerr.Error.
type Conn struct {
	pool     *sql.DB
	session  *sql.Conn
	prepared bool
}

// Connect logs in.
func Connect(ctx context.Context, config Config) (*Conn, error) {
	pool, err := config.Pool()
	if err != nil {
		return nil, err
	}
	session, err := pool.Conn(ctx)
	if err != nil {
		pool.Close()
		return nil, translate(err)
	}
	return &Conn{pool: pool, session: session, prepared: config.Prepared}, nil
}

// Close ends the session.
func (c *Conn) Close() error { return errors.Join(c.session.Close(), c.pool.Close()) }

// Exec runs a statement and returns how many rows it changed.
func (c *Conn) Exec(ctx context.Context, text string) (int64, error) {
	result, err := c.exec(ctx, text)
	if err != nil {
		return 0, translate(err)
	}
	return result.RowsAffected()
}

func (c *Conn) exec(ctx context.Context, text string) (sql.Result, error) {
	if !c.prepared {
		return c.session.ExecContext(ctx, text)
	}
	statement, err := c.session.PrepareContext(ctx, text)
	if err != nil {
		return nil, err
	}
	defer statement.Close()
	return statement.ExecContext(ctx)
}

// Query runs a statement and hands its result to receiver as it arrives. Without a result set, it hands over nothing.
func (c *Conn) Query(ctx context.Context, text string, receiver Receiver) error {
	if !c.prepared {
		rows, err := c.session.QueryContext(ctx, text)
		if err != nil {
			return translate(err)
		}
		return translate(receive(rows, receiver))
	}
	statement, err := c.session.PrepareContext(ctx, text)
	if err != nil {
		return translate(err)
	}
	defer statement.Close()
	rows, err := statement.QueryContext(ctx)
	if err != nil {
		return translate(err)
	}
	return translate(receive(rows, receiver))
}

// Table runs a statement and returns its whole result.
func (c *Conn) Table(ctx context.Context, text string) (Table, error) {
	var table Table
	err := c.Query(ctx, text, &table)
	return table, err
}

func translate(err error) error {
	if sent, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return &sqlerr.Error{Code: sqlerr.Code(sent.Number), Message: sent.Message}
	}
	return err
}
