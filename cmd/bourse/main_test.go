package main

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bourse/server/client"
	"bourse/testdata/sqltest"
)

// asCommand makes the test binary be the command, which saves linking the engine twice.
const asCommand = "BOURSE_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// process is a run of the command, outside the checkout.
type process struct {
	*exec.Cmd
	t      *testing.T
	stderr bytes.Buffer
	// output and address are those of a server.
	output  *bufio.Reader
	address string
}

func bourse(t *testing.T, args ...string) *process {
	self, err := os.Executable()
	must(t, err)
	p := &process{Cmd: exec.CommandContext(t.Context(), self, args...), t: t}
	p.Dir, p.Stderr = t.TempDir(), &p.stderr
	p.Env = append(os.Environ(), asCommand+"=1", "TMPDIR="+p.Dir)
	return p
}

// prints checks that the command succeeds, with this output.
func (p *process) prints(want string) {
	p.t.Helper()
	if got, err := p.Output(); err != nil || string(got) != want {
		p.t.Fatalf("%q: %v %s\nwant:\n%s\ngot:\n%s", p.Args[1:], err, &p.stderr, want, got)
	}
}

// refuses checks that the command fails with one line that has these words.
func (p *process) refuses(words string) {
	p.t.Helper()
	err := p.Run()
	if said := p.stderr.String(); p.ProcessState.ExitCode() != 1 || !strings.Contains(said, words) || strings.Count(said, "\n") != 1 {
		p.t.Fatalf("%q: want one line with %q, got %v: %s", p.Args[1:], words, err, said)
	}
}

// listens starts a server and waits until it says where it is.
func (p *process) listens() *process {
	p.t.Helper()
	stdout, err := p.StdoutPipe()
	must(p.t, err)
	must(p.t, p.Start())
	p.t.Cleanup(func() { _ = p.Wait() })
	p.output = bufio.NewReader(stdout)
	line, _ := p.output.ReadString('\n')
	address, ok := strings.CutPrefix(strings.TrimSpace(line), "Bourse is listening on ")
	if !ok {
		p.t.Fatalf("%q printed %q: %v %s", p.Args[1:], line, p.Wait(), &p.stderr)
	}
	p.address = address
	return p
}

const anyPort = "127.0.0.1:0"

func serve(t *testing.T, data string, args ...string) *process {
	t.Helper()
	return bourse(t, append([]string{"serve", "--data", data, "--listen", anyPort, "--http", "off"}, args...)...).listens()
}

func (p *process) connect() *sqltest.Conn {
	p.t.Helper()
	return sqltest.Connect(p.t, client.Config{Address: p.address, User: "root"})
}

func portOf(address string) string { return address[strings.LastIndex(address, ":")+1:] }

func tempFile(t *testing.T, name, content string) string {
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
