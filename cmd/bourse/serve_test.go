package main

import (
	"crypto/rand"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"bourse/server/client"
	"bourse/testdata/sqltest"
)

func TestWhatWasCommittedSurvivesASignal(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			data := filepath.Join(t.TempDir(), "new")
			first := serve(t, data, "--log-level", "warn")
			first.connect().Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT AUTO_INCREMENT PRIMARY KEY, amount DECIMAL(9,2))",
				"CREATE MATERIALIZED VIEW d.sums AS SELECT id % 2 AS odd, SUM(amount) AS total FROM d.t GROUP BY odd",
				"INSERT INTO d.t (amount) VALUES (1.25), (2.50), (4)", "CREATE USER ann IDENTIFIED BY 'secret'",
				"GRANT SELECT ON d.sums TO ann", "BEGIN", "INSERT INTO d.t (amount) VALUES (100)")
			must(t, first.Process.Signal(signal))
			if err := first.Wait(); signal != syscall.SIGKILL && (err != nil || first.stderr.Len() > 0) {
				t.Fatalf("it ended with %v: %s", err, &first.stderr)
			}

			second := serve(t, data)
			second.connect().Exec("INSERT INTO d.t (amount) VALUES (0)")
			second.connect().Expect("SELECT COUNT(DISTINCT id), SUM(amount) FROM d.t", "4|7.75")
			ann := sqltest.Connect(t, client.Config{Address: second.address, User: "ann", Password: "secret"})
			ann.Expect("SELECT * FROM d.sums ORDER BY odd", "0|2.50\n1|5.25")
			ann.Fails("SELECT * FROM d.t", 1142)
		})
	}
}

func TestADirectoryOrPortInUse(t *testing.T) {
	data := t.TempDir()
	first := serve(t, data)
	bourse(t, "serve", "--data", data, "--listen", anyPort).refuses("in use by another server")
	bourse(t, "sql", "--data", data, "-e", "SELECT 1").refuses("in use by another server")
	bourse(t, "serve", "--data", t.TempDir(), "--listen", first.address).refuses("address already in use")
	first.connect().Expect("SELECT @@port", portOf(first.address))
}

func TestThePortalsAddress(t *testing.T) {
	first := serve(t, t.TempDir(), "--http", anyPort)
	line, err := first.output.ReadString('\n')
	must(t, err)
	address := strings.TrimSuffix(strings.TrimPrefix(line, "The portal is at http://"), "/\n")
	bourse(t, "serve", "--data", t.TempDir(), "--listen", anyPort, "--http", address).refuses("address already in use")
	page, err := http.Get("http://" + address)
	must(t, err)
	if page.Body.Close(); page.StatusCode != http.StatusOK {
		t.Errorf("the portal answers %s", page.Status)
	}
	must(t, first.Process.Signal(syscall.SIGTERM))
	must(t, first.Wait())
}

func TestANewerFormatIsLeftAlone(t *testing.T) {
	data := filepath.Dir(tempFile(t, "FORMAT", "99\n"))
	bourse(t, "serve", "--data", data, "--listen", anyPort).refuses("format 99")
	if entries, err := os.ReadDir(data); err != nil || len(entries) != 1 {
		t.Errorf("the directory now has %v: %v", entries, err)
	}
}

func TestOnlyLoopbackUntilRootHasAPassword(t *testing.T) {
	data, password := t.TempDir(), rand.Text()
	for _, everywhere := range []string{"0.0.0.0:0", ":0"} {
		bourse(t, "serve", "--data", data, "--listen", everywhere).refuses("while root has no password")
	}
	setup := tempFile(t, "init.sql", "ALTER USER root IDENTIFIED BY '"+password+"';")
	port := portOf(bourse(t, "serve", "--data", data, "--listen", "0.0.0.0:0", "--http", "off", "--init", setup).listens().address)
	bourse(t, "sql", "--port", port, "-e", "SELECT 1").refuses("(error 1045)")
	bourse(t, "sql", "--port", port, "--password", password, "-e", "SELECT 1").prints("1\n1\n")
}

func TestServeFlags(t *testing.T) {
	files := filepath.Dir(tempFile(t, "n.csv", "n\n1\n2\n"))
	setup := tempFile(t, "init.sql", "CREATE DATABASE d;\nCREATE TABLE d.t AS SELECT * FROM read_file('n.csv');")
	serve(t, t.TempDir(), "--files", files, "--init", setup, "--http", "off", "--memory-limit", "1GB").
		connect().Expect("SELECT SUM(n) FROM d.t", "3")

	for words, args := range map[string][]string{
		"--http must":   {"--http", ""},
		"no password":   {"--http", ":0"},
		"64MB or more":  {"--memory-limit", "4"},
		"bad.sql:2:":    {"--init", tempFile(t, "bad.sql", "SELECT 1;\nSELECT nothing;")},
		"absent":        {"--files", "absent"},
		"missing port":  {"--listen", "127.0.0.1"},
		"tls-key":       {"--tls-cert", "cert.pem"},
		"--data must":   {"--data", ""},
		"unknown flag":  {"--fast"},
		"cannot load":   {"--tls-cert", setup, "--tls-key", setup},
		"--listen must": {"--listen", ""},
	} {
		bourse(t, append([]string{"serve", "--data", t.TempDir(), "--listen", anyPort}, args...)...).refuses(words)
	}
}

func TestByteSize(t *testing.T) {
	for text, want := range map[string]byteSize{
		"4GB": 4_000_000_000, "1.5 gb": 1_500_000_000, "512MiB": 536_870_912, "": 0, "GB": 0, "-1GB": 0, "1MB": 0, "9999999TB": 0,
	} {
		var got byteSize
		if err := got.Set(text); got != want || (err == nil) != (want != 0) {
			t.Errorf("%q gives %d, %v", text, got, err)
		}
	}
}
