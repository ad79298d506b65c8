package sqltest

import (
	"strings"
	"testing"
	"time"

	"bourse/server/client"
	"bourse/sqlerr"
)

// Conn is a session whose methods end the test if a statement does not go as they expect.
type Conn struct {
	// Client is for other goroutines than the test's, and for statements that may go either way.
	Client *client.Conn
	t      testing.TB
}

// Connect opens a session that lasts until the end of the test.
func Connect(t testing.TB, config client.Config) *Conn {
	t.Helper()
	conn, err := client.Connect(t.Context(), config)
	check(t, err)
	t.Cleanup(func() { conn.Close() })
	return &Conn{Client: conn, t: t}
}

// Close disconnects.
func (c *Conn) Close() { c.Client.Close() }

// Exec runs statements that must succeed.
func (c *Conn) Exec(statements ...string) {
	c.t.Helper()
	for _, text := range statements {
		if _, err := c.Client.Exec(c.t.Context(), text); err != nil {
			c.t.Fatalf("%.500s: error %d: %v", text, sqlerr.CodeOf(err), err)
		}
	}
}

// Text returns a query's rows, one to a line, with | between the cells.
func (c *Conn) Text(query string) string {
	c.t.Helper()
	table, err := c.Client.Table(c.t.Context(), query)
	if err != nil {
		c.t.Fatalf("%.500s: error %d: %v", query, sqlerr.CodeOf(err), err)
	}
	lines := make([]string, len(table.Rows))
	for n, row := range table.Rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = cell.String()
		}
		lines[n] = strings.Join(cells, "|")
	}
	return strings.Join(lines, "\n")
}

// Expect checks a query's Text.
func (c *Conn) Expect(query, want string) {
	c.t.Helper()
	if got := c.Text(query); got != want {
		c.t.Fatalf("%.500s\nwant:\n%s\ngot:\n%s", query, want, got)
	}
}

// Await repeats a query until its Text is want.
func (c *Conn) Await(query, want string) {
	c.t.Helper()
	for start := time.Now(); time.Since(start) < retryTime; time.Sleep(20 * time.Millisecond) {
		if c.Text(query) == want {
			return
		}
	}
	c.Expect(query, want)
}

// Fails checks that a statement gives the error of this number.
func (c *Conn) Fails(text string, code sqlerr.Code) {
	c.t.Helper()
	if _, err := c.Client.Exec(c.t.Context(), text); err == nil || sqlerr.CodeOf(err) != code {
		c.t.Fatalf("%.500s: want error %d, got %d: %v", text, code, sqlerr.CodeOf(err), err)
	}
}
