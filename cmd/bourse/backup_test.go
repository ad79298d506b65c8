package main

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"bourse/backup"
	"bourse/server/client"
	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

func (p *process) stop() {
	p.t.Helper()
	must(p.t, p.Process.Signal(syscall.SIGTERM))
	must(p.t, p.Wait())
}

func backUp(t *testing.T, address string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "backup")
	bourse(t, "backup", path, "--port", portOf(address)).prints("Backed up to " + path + "\n")
	return path
}

func restore(t *testing.T, path string) string {
	t.Helper()
	data := filepath.Join(t.TempDir(), "data")
	restoring := bourse(t, "restore", path, "--data", data)
	if err := restoring.Run(); err != nil {
		t.Fatal(err, &restoring.stderr)
	}
	return data
}

// fakeKafka returns the address of a cluster with the topic ticks, and a function that sends it a message.
func fakeKafka(t *testing.T, partitions int32, options ...kfake.Opt) (string, func(message string) error) {
	cluster, err := kfake.NewCluster(append(options, kfake.NumBrokers(1), kfake.SeedTopics(partitions, "ticks"))...)
	must(t, err)
	t.Cleanup(cluster.Close)
	producer, err := kgo.NewClient(kgo.SeedBrokers(cluster.ListenAddrs()...), kgo.DefaultProduceTopic("ticks"), kgo.ProducerLinger(0))
	must(t, err)
	t.Cleanup(producer.Close)
	return cluster.ListenAddrs()[0], func(message string) error {
		return producer.ProduceSync(t.Context(), kgo.KeyStringRecord(message, message)).FirstErr()
	}
}

func TestRestoredSourcesResumeExactly(t *testing.T) {
	t.Parallel()
	brokers, send := fakeKafka(t, 3)
	files := t.TempDir()
	feed, err := os.Create(filepath.Join(files, "ticks.csv"))
	must(t, err)
	defer feed.Close()
	first := serve(t, t.TempDir(), "--files", files)
	conn := first.connect()
	conn.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE filed (n INT, amount DECIMAL(12,2))", "CREATE TABLE sent LIKE filed",
		"CREATE MATERIALIZED VIEW filed_total AS SELECT COUNT(*) AS n, SUM(amount) AS total FROM filed",
		"CREATE MATERIALIZED VIEW pairs AS SELECT n % 7 AS k, COUNT(*) AS n FROM filed JOIN sent USING (n) GROUP BY k",
		"CREATE CUBE cells FROM sent DIMENSIONS (n % 5 AS k) MEASURES (SUM(amount) AS total)",
		"CREATE SOURCE f INTO filed FROM FILES WITH (path = 'ticks.csv', header = 'false')",
		"CREATE SOURCE k INTO sent FROM KAFKA WITH (brokers = '"+brokers+"', topic = 'ticks', format = 'csv')")

	var producing sync.WaitGroup
	ctx, enough := context.WithCancel(t.Context())
	defer enough()
	count, bad := 0, 0
	produce := func() {
		count++
		lines := []string{fmt.Sprintf("%d,%d.25", count, count)}
		if count%10 == 0 {
			bad, lines = bad+1, append(lines, fmt.Sprintf("%d,no amount", count))
		}
		for _, line := range lines {
			if _, err := fmt.Fprintln(feed, line); err != nil || send(line) != nil {
				t.Error("cannot produce", line, err)
			}
		}
	}
	producing.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(2 * time.Millisecond) {
			produce()
		}
	})
	conn.Await("SELECT SUM(n) > 30 FROM pairs", "1")
	path := backUp(t, first.address)
	enough()
	producing.Wait()
	produce()
	first.stop()

	conn = serve(t, restore(t, path), "--files", files).connect()
	conn.Exec("USE d")
	total := fmt.Sprintf("%d.%02d", count*(count+1)/2+count/4, count%4*25)
	for _, table := range []string{"filed", "sent"} {
		conn.Await("SELECT COUNT(*), COUNT(DISTINCT n), SUM(amount) FROM "+table, fmt.Sprintf("%d|%[1]d|%s", count, total))
	}
	conn.Await("SELECT source, COUNT(*) FROM bourse.rejects GROUP BY 1 ORDER BY 1", fmt.Sprintf("f|%d\nk|%[1]d", bad))
	conn.Expect("SELECT n, total, (SELECT SUM(n) FROM pairs), (SELECT SUM(total) FROM cells) FROM filed_total", fmt.Sprintf("%d|%s|%[1]d|%[2]s", count, total))
	for _, view := range []string{"filed_total", "pairs", "cells"} {
		conn.Expect("CHECK TABLE "+view, "d."+view+"|check|status|OK")
	}
}

func TestRestoredSinkNeverGivesAnOldIDToANewChange(t *testing.T) {
	t.Parallel()
	ids := make(chan string, 10)
	hook := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { ids <- r.Header.Get("Idempotency-Key") }))
	defer hook.Close()
	running := sqltest.Start(t)
	conn := running.Connect()
	conn.Exec("CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "CREATE SINK d.s FROM d.t INTO WEBHOOK WITH (url = '"+hook.URL+"')",
		"ALTER SINK d.s PAUSE", "INSERT INTO d.t VALUES (1)")
	data := restore(t, backUp(t, running.Root().Address))
	conn.Exec("ALTER SINK d.s RESUME", "INSERT INTO d.t VALUES (2)")
	pending, lost := <-ids, <-ids
	serve(t, data).connect().Exec("ALTER SINK d.s RESUME", "INSERT INTO d.t VALUES (3)")
	if again, fresh := <-ids, <-ids; again != pending || fresh == lost || !strings.HasSuffix(fresh, "-2") {
		t.Errorf("after %s and %s came %s and %s", pending, lost, again, fresh)
	}
}

func wantEmpty(t *testing.T, dir string) {
	t.Helper()
	if entries, err := os.ReadDir(dir); err != nil || len(entries) > 0 {
		t.Fatalf("%v is left: %v", entries, err)
	}
}

func TestBackupAndRestoreRefusals(t *testing.T) {
	t.Parallel()
	running, out := sqltest.Start(t), t.TempDir()
	port, conn := portOf(running.Root().Address), running.Connect()
	conn.Exec("CREATE USER keeper, reader", "GRANT SELECT, RELOAD, CREATE USER ON *.* TO reader", "GRANT BACKUP_ADMIN ON *.* TO keeper")
	conn.Expect("SHOW GRANTS FOR keeper", "GRANT BACKUP_ADMIN ON *.* TO `keeper`@`%`")
	conn.Fails("GRANT BACKUP_ADMIN ON d.* TO keeper", sqlerr.WrongUsage)
	reader := sqltest.Connect(t, client.Config{Address: running.Root().Address, User: "reader"})
	reader.Fails("ALTER USER keeper IDENTIFIED BY 'taken over'", sqlerr.PrivilegeRequired)
	path := filepath.Join(out, "backup")
	bourse(t, "backup", path, "-P", port, "-u", "reader").refuses("BACKUP_ADMIN")
	bourse(t, "backup", path, "--data", running.Data).refuses("--port")
	bourse(t, "backup", path, "--data", out).refuses("is not a Bourse data directory")
	wantEmpty(t, out)
	bourse(t, "backup", "--to", path, "-P", port, "-u", "keeper").prints("Backed up to " + path + "\n")
	bourse(t, "backup", path, "-P", port).refuses("exists already")
	if info, err := os.Stat(path); err != nil || info.Mode() != 0o600 {
		t.Errorf("the backup is %v: %v", info, err)
	}
	conn.Exec("REVOKE ALL ON *.* FROM keeper")
	bourse(t, "backup", "-", "-P", port, "-u", "keeper").refuses("BACKUP_ADMIN")
	bourse(t, "restore", "--from", path, "--data", out).refuses("is not empty")

	whole, err := os.ReadFile(path)
	must(t, err)
	flipped := bytes.Clone(whole)
	flipped[len(whole)/2] ^= 1
	empty := t.TempDir()
	for _, content := range [][]byte{nil, []byte("no backup"), whole[:len(whole)/2], whole[:len(whole)-1], flipped} {
		for _, dir := range []string{empty, filepath.Join(empty, "new")} {
			if _, err := backup.Restore(t.Context(), bytes.NewReader(content), dir, 0); err == nil || !strings.Contains(err.Error(), "damaged") {
				t.Errorf("%d of %d bytes: %v", len(content), len(whole), err)
			}
			wantEmpty(t, empty)
		}
	}

	running.Stop()
	must(t, bourse(t, "backup", empty, "--data", running.Data).Run())
	bourse(t, "sql", "--data", restore(t, empty), "-e", "SELECT user FROM mysql.user ORDER BY 1").prints("user\nkeeper\nreader\nroot\n")
}

func TestOtherSpellingsOfBackupAndRestore(t *testing.T) {
	t.Parallel()
	running, out := sqltest.Start(t), t.TempDir()
	running.Connect().Exec("CREATE DATABASE d", "CREATE TABLE d.t AS SELECT 7 AS n")
	backups, data := filepath.Join(out, "backups"), filepath.Join(out, "data")
	must(t, bourse(t, "backup", "--host", running.Root().Address, "--out", backups+"/").Run())
	bourse(t, "restore", backups, data, "--data", out).refuses("name one data directory")
	must(t, bourse(t, "restore", backups, data).Run())
	bourse(t, "sql", "--data", data, "-e", "SELECT n FROM d.t").prints("n\n7\n")
	bourse(t, "restore", "--input", backups, "--to", data).refuses("is not empty")
	bourse(t, "restore", backups, "--port", "1").refuses("write bourse restore FILE --data DIR")
	bourse(t, "backup", data, backups).refuses("write bourse backup FILE")
}
