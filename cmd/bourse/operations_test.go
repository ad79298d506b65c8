package main

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func (p *process) with(variables ...string) *process {
	p.Env = append(p.Env, variables...)
	return p
}

func TestFlagsComeFromTheEnvironment(t *testing.T) {
	data := "BOURSE_DATA=" + t.TempDir()
	bourse(t, "sql", "-e", "SELECT 1 AS a, 2 AS b").with(data, "BOURSE_FORMAT=csv").prints("a,b\n1,2\n")
	bourse(t, "sql", "-e", "SELECT 1 AS a, 2 AS b", "--format", "tsv").with(data, "BOURSE_FORMAT=csv").prints("a\tb\n1\t2\n")
	bourse(t, "serve", "--listen", anyPort, "--http", "off").with(data, "BOURSE_MEMORY_LIMIT=plenty").refuses("BOURSE_MEMORY_LIMIT")
	s := bourse(t, "serve").with(data, "BOURSE_LISTEN="+anyPort, "BOURSE_HTTP=off", "BOURSE_SLOW_QUERY_TIME=250ms").listens()
	bourse(t, "sql", "-e", "SELECT @@long_query_time AS t").with(data, "BOURSE_FILES=.", "BOURSE_PORT="+portOf(s.address)).prints("t\n0.25\n")
}

func TestTheSlowQueryLogHidesSecrets(t *testing.T) {
	s := serve(t, t.TempDir(), "--http", "off", "--log-format", "json", "--log-level", "warn", "--slow-query-time", "1h")
	s.connect().Exec("DO 'quick'", "SET long_query_time = 0", "CREATE USER ann IDENTIFIED BY 'hush'", "SET GLOBAL slow_query_log = OFF", "DO 'unlogged'")
	must(t, s.Process.Signal(syscall.SIGTERM))
	must(t, s.Wait())
	var texts []string
	for line := range strings.Lines(s.stderr.String()) {
		var event struct{ Msg, User, Text string }
		must(t, json.Unmarshal([]byte(line), &event))
		texts = append(texts, event.Msg+" by "+event.User+": "+event.Text)
	}
	want := "slow query by root: SET long_query_time = 0\nslow query by root: CREATE USER ann IDENTIFIED …"
	if got := strings.Join(texts, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestUsageIsStoredWithoutAStopAndReadinessFollowsTheDirectory(t *testing.T) {
	data := t.TempDir()
	s := serve(t, data, "--http", anyPort)
	line, err := s.output.ReadString('\n')
	must(t, err)
	_, address, _ := strings.Cut(strings.TrimSpace(line), "http://")
	awaitReadiness := func(want int) {
		for ; ; time.Sleep(20 * time.Millisecond) {
			response, err := http.Get("http://" + address + "readyz")
			must(t, err)
			if response.Body.Close(); response.StatusCode == want {
				return
			}
		}
	}
	must(t, os.Remove(filepath.Join(data, "usage")))
	s.connect().Exec("DO (SELECT COUNT(*) FROM mc_paths(100, 1, 0.05, 0.2, paths => 9))")
	awaitReadiness(http.StatusServiceUnavailable)
	must(t, os.Mkdir(filepath.Join(data, "usage"), 0o700))
	awaitReadiness(http.StatusOK)
	must(t, s.Process.Kill())
	_ = s.Wait()
	serve(t, data, "--http", "off").connect().Expect("SELECT SUM(paths) FROM bourse.usage", "9")
}
