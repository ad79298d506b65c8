package main

import (
	"bytes"
	"crypto/rand"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kversion"

	"bourse/server/client"
	"bourse/testdata/sqltest"
)

var (
	earlierBinary = flag.String("earlier", "", "the `path` of an earlier release's bourse, to fill a directory with")
	keepAs        = flag.String("keep", "", "the absolute `path` of a new backup of the directory that this release fills")
)

// release plays the scripts of testdata/release. Each fills a directory up to its @restart, and checks it from there.
type release struct {
	t       *testing.T
	scripts map[string]*sqltest.Script
	files   string
	send    func(string) error
	// variables are those that do not depend on the server.
	variables []string
}

func releaseFiles(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(sqltest.Checkout(t), "testdata", "release", pattern))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s: %v", pattern, err)
	}
	return paths
}

func newRelease(t *testing.T) *release {
	r := &release{t: t, scripts: map[string]*sqltest.Script{}, files: t.TempDir()}
	for _, path := range releaseFiles(t, "*.sql") {
		r.scripts[strings.TrimSuffix(filepath.Base(path), ".sql")] = sqltest.Load(t, path)
	}
	web := httptest.NewServer(http.FileServer(http.Dir(r.files)))
	t.Cleanup(web.Close)
	var brokers string
	// Topics had no IDs in this version, so a kept directory takes this run's topic for the one that it read.
	brokers, r.send = fakeKafka(t, 1, kfake.MaxVersions(kversion.V2_7_0()))
	r.variables = []string{"${KAFKA}", brokers, "${WEB}", web.URL, "${RUN}", rand.Text()}
	r.produce("1", "2", "3")
	return r
}

func (r *release) produce(messages ...string) {
	for _, message := range messages {
		must(r.t, r.send(message))
	}
}

func (r *release) host(p *process) sqltest.Host {
	return sqltest.Host{
		Root: client.Config{Address: p.address, User: "root"}, Files: r.files, Variables: slices.Concat(r.variables, []string{"${SELF}", p.address}),
	}
}

// fill notes in the directory which scripts ran to their end. For one that did not, it calls failed.
func (r *release) fill(p *process, failed func(*testing.T, string)) {
	conn := p.connect()
	conn.Exec("CREATE DATABASE release_check", "CREATE TABLE release_check.filled (script VARCHAR(40))")
	r.t.Run("fill", func(t *testing.T) {
		for name, script := range r.scripts {
			t.Run(name, func(t *testing.T) {
				if failure := script.Fill(t, r.host(p)); failure != "" {
					failed(t, failure)
				}
				_, err := conn.Client.Exec(t.Context(), "INSERT INTO release_check.filled VALUES ('"+name+"')")
				must(t, err)
			})
		}
	})
}

func (r *release) check(data string) *process {
	r.produce("4", "5")
	p := serve(r.t, data, "--files", r.files)
	filled := strings.Fields(p.connect().Text("SELECT script FROM release_check.filled ORDER BY 1"))
	if len(filled) == 0 {
		r.t.Fatal("no script filled the directory")
	}
	for _, name := range filled {
		r.t.Run(name, func(t *testing.T) { r.scripts[name].Check(t, r.host(p)) })
	}
	return p
}

func TestReleaseRestoresEveryKindOfObject(t *testing.T) {
	t.Parallel()
	r, data := newRelease(t), t.TempDir()
	first := serve(t, data, "--files", r.files)
	r.fill(first, func(t *testing.T, failure string) { t.Fatal(failure) })
	restored := restore(t, backUp(t, first.address))
	first.stop()
	if *keepAs != "" && !t.Failed() {
		for _, name := range []string{"server-cert.pem", "server-key.pem"} { // They name this machine.
			must(t, os.Remove(filepath.Join(data, name)))
		}
		must(t, bourse(t, "backup", *keepAs, "--data", data).Run())
	}
	r.check(restored).stop()
	wantEveryKindStored(t, restored)
}

func TestReleaseOpensKeptDirectories(t *testing.T) {
	t.Parallel()
	for _, path := range releaseFiles(t, "*.tar.zst") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			r := newRelease(t)
			for _, script := range r.scripts {
				script.WriteFiles(t, r.files)
			}
			r.check(restore(t, path))
		})
	}
}

func TestReleaseOpensWhatAnEarlierOneFilled(t *testing.T) {
	if *earlierBinary == "" {
		t.Skip("make release-check runs this")
	}
	r, data := newRelease(t), t.TempDir()
	help, err := exec.CommandContext(t.Context(), *earlierBinary, "serve", "--help").Output()
	must(t, err)
	earlier := bourse(t, "serve", "--data", data, "--files", r.files, "--listen", anyPort)
	if earlier.Path = *earlierBinary; bytes.Contains(help, []byte("--http")) {
		earlier.Args = append(earlier.Args, "--http", "off")
	}
	r.fill(earlier.listens(), func(t *testing.T, failure string) { t.Skip("the earlier release cannot run this script:", failure) })
	earlier.stop()
	r.check(data)
}
