package sqltest

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"bourse/plan/texts"
	"bourse/server/client"
)

const (
	mainConnection = "main"
	// statementTimeout turns a statement that hangs into a failure that names it.
	statementTimeout = 2 * time.Minute
)

// stage is a server that a script can be played on.
type stage struct {
	root    func() client.Config
	restart func()
	files   string
}

// player carries out the steps of a script.
type player struct {
	t testing.TB
	stage
	database    string
	prepared    bool
	connections map[string]*client.Conn
	current     *client.Conn
	// variables holds each ${NAME} and then its value.
	variables []string
}

// newPlayer makes the database, empty, and connects to it.
func newPlayer(t testing.TB, on stage, database string, prepared bool) *player {
	p := &player{
		t: t, stage: on, database: database, prepared: prepared,
		connections: map[string]*client.Conn{}, variables: []string{"${FILES}", on.files},
	}
	setup := Connect(t, on.root())
	setup.Exec("DROP DATABASE IF EXISTS " + texts.QuoteName(database))
	// Some builds of MySQL have another default.
	setup.Exec("CREATE DATABASE " + texts.QuoteName(database) + " COLLATE utf8mb4_0900_ai_ci")
	setup.Close()
	t.Cleanup(p.closeAll)
	check(t, p.use(mainConnection, "", ""))
	return p
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// play carries out a step.
func (p *player) play(s step) answer {
	if s.directive != nil {
		return answer{err: p.direct(s)}
	}
	ctx, cancel := context.WithTimeout(p.t.Context(), statementTimeout)
	defer cancel()
	text := strings.NewReplacer(p.variables...).Replace(s.statement.Text)
	if s.statement.ChangesRows() || startsWith(s.below, affectedMark) {
		affected, err := p.current.Exec(ctx, text)
		return answer{err: err, counted: true, affected: affected}
	}
	table, err := p.current.Table(ctx, text)
	return answer{err: err, table: table}
}

func (p *player) direct(s step) error {
	switch name := s.argument(1); s.directive[0] {
	case "@connection":
		return p.use(name, s.argument(2), s.argument(3))
	case "@close":
		if p.connections[name] == nil {
			p.t.Fatalf("line %d: %s is not open", s.line, name)
		}
		p.close(name)
		if name != mainConnection {
			return p.fallBack()
		}
	case "@restart":
		p.closeAll()
		p.restart()
		return p.use(mainConnection, "", "")
	case "@write":
		return writeFile(filepath.Join(p.files, name), os.O_TRUNC, s.fileText())
	case "@append":
		return writeFile(filepath.Join(p.files, name), os.O_APPEND, s.fileText())
	case "@remove":
		return os.Remove(filepath.Join(p.files, name))
	case "@shared":
		content, err := os.ReadFile(Shared(p.t, name))
		return cmp.Or(err, writeFile(filepath.Join(p.files, filepath.Base(name)), os.O_TRUNC, string(content)))
	case "@needs":
		p.variables = append(p.variables, "${"+name+"}", os.Getenv(name))
	}
	return nil
}

func (p *player) use(name, user, password string) error {
	if p.connections[name] == nil {
		config := p.root()
		config.Prepared, config.LocalFiles = p.prepared, true
		if user != "" {
			config.User, config.Password = user, password
		}
		if config.User == "root" {
			config.Database = p.database
		}
		conn, err := client.Connect(p.t.Context(), config)
		if err != nil {
			return err
		}
		p.connections[name] = conn
	}
	p.current = p.connections[name]
	return nil
}

// fallBack goes on as the main connection if the current one has been closed.
func (p *player) fallBack() error {
	for _, open := range p.connections {
		if open == p.current {
			return nil
		}
	}
	return p.use(mainConnection, "", "")
}

func (p *player) close(name string) {
	p.connections[name].Close()
	delete(p.connections, name)
}

func (p *player) closeAll() {
	for name := range p.connections {
		p.close(name)
	}
}
