package txn

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"

	"bourse/catalog"
	"bourse/sqlerr"
)

func (c *client) state(name string) (body []byte) {
	c.Helper()
	c.run(func(ctx context.Context, s *Statement) (err error) {
		body, err = s.State(ctx, name)
		return err
	})
	return body
}

func TestReopeningKeepsWhatWasCommitted(t *testing.T) {
	c, other, a, b := start(t)
	store, counted := c.conn.store, newTable("counted")
	counted.Columns[0].AutoIncrement = true
	c.run(create(counted), insert(counted, 1, 7), insert(a, 1, 2), drop(b))
	c.run(rewrite(counted, func(n int64) int64 { return n % 7 }), func(ctx context.Context, s *Statement) error {
		return s.SetState(ctx, "it's é", []byte("\x00\xff"))
	})
	c.conn.Begin()
	c.run(insert(a, 3))
	c.conn.Close()
	other.conn.Close()
	c.must(store.Close())

	c = connect(t, openStore(t, store.config.Dir), "again")
	if got := c.conn.store.Catalog(); !reflect.DeepEqual(got, store.Catalog()) || len(got.Tables()) != 2 {
		t.Errorf("the catalog is %+v", got)
	}
	if got := c.state("it's é"); string(got) != "\x00\xff" || c.state("other") != nil {
		t.Errorf("the state is %q", got)
	}
	c.run(insert(a, 4), create(newTable("b")))
	c.run(rewrite(a, func(n int64) int64 { return n % 4 }))
	c.want(a, 1, 2)
	c.run(func(ctx context.Context, s *Statement) error {
		last, err := s.AutoIncrement(ctx, counted)
		if err == nil && last.Load() != 7 {
			t.Errorf("the last number is %d", last.Load())
		}
		return err
	})
}

func TestCatalogChangesOnlyAtCommit(t *testing.T) {
	c, other, _, _ := start(t)
	c.wantCode(c.try(create(newTable("t")), refuse), sqlerr.DuplicateKey)
	winner := newTable("T")
	err := c.try(create(newTable("t")), func(context.Context, *Statement) error { return other.try(create(winner)) })
	c.wantCode(err, sqlerr.TableExists)
	if got := c.conn.store.Catalog().Table("db", "t"); got != winner {
		t.Errorf("the table is %+v", got)
	}
	c.conn.Begin()
	c.wantCode(c.try(create(newTable("u"))), sqlerr.Unknown)
}

func TestTableThatChangesUnderAReader(t *testing.T) {
	c, other, a, b := start(t)
	read := func(table *catalog.Table) work {
		return func(ctx context.Context, s *Statement) error {
			return s.Stream(ctx, table.Scan(), func(arrow.RecordBatch) error { return nil })
		}
	}
	c.wantCode(c.try(func(context.Context, *Statement) error { return other.try(drop(b)) }, read(b)), sqlerr.DefinitionChanged)
	c.conn.Begin()
	c.want(a)
	later := newTable("later")
	other.run(create(later))
	c.wantCode(c.try(read(later)), sqlerr.DefinitionChanged)
	c.want(a)
}

const holderVariable = "BOURSE_TEST_HOLD_STORE"

// hold commits one row and leaves another uncommitted, says where, and waits to be killed.
func hold(t *testing.T) {
	c, _, a, _ := start(t)
	c.run(insert(a, 1))
	c.conn.Begin()
	c.run(insert(a, 2))
	fmt.Println(c.conn.store.config.Dir)
	_, err := io.ReadAll(os.Stdin)
	c.must(err)
}

func TestSecondProcessIsRefusedUntilTheFirstIsKilled(t *testing.T) {
	if os.Getenv(holderVariable) != "" {
		hold(t)
		return
	}
	holder := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	holder.Env = append(os.Environ(), holderVariable+"=1", "TMPDIR="+t.TempDir())
	c := &client{T: t}
	_, err := holder.StdinPipe()
	c.must(err)
	output, err := holder.StdoutPipe()
	c.must(err)
	c.must(holder.Start())
	line, err := bufio.NewReader(output).ReadString('\n')
	c.must(err)
	dir := strings.TrimSpace(line)
	if !filepath.IsAbs(dir) {
		t.Fatalf("the first process says %q", line)
	}
	if _, err := Open(t.Context(), Config{Dir: dir}); err == nil || !strings.HasSuffix(err.Error(), "is in use by another server") {
		t.Errorf("got %v", err)
	}
	c.must(holder.Process.Kill())
	_ = holder.Wait() // It reports the kill.
	c = connect(t, openStore(t, dir), "second")
	c.want(c.conn.store.Catalog().Table("db", "a"), 1)
}

func TestForeignDirectoriesGetOneLine(t *testing.T) {
	for _, c := range []struct{ file, content, want string }{
		{FormatFile, fmt.Sprintln(FormatVersion + 1), "upgrade Bourse"},
		{FormatFile, "A4", "is not a Bourse data directory"},
		{scratchDir, "somebody's", "is not a Bourse data directory"},
		{databaseFile, strings.Repeat("not a database", 1000), "damaged"},
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, c.file)
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Open(t.Context(), Config{Dir: dir})
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v", c.file, err)
		}
		if after, _ := os.ReadFile(path); string(after) != c.content {
			t.Errorf("%s was changed", c.file)
		}
	}
}
