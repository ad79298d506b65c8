// Package javaclient drives HBase's own Java client, for tests and benchmarks. Client.java lists its commands.
// It runs on the jars that `make services` fetched.
package javaclient

import (
	"bufio"
	"bytes"
	"cmp"
	_ "embed" // For the Java source.
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed Client.java
var source []byte

// ErrNoJars says that HBase has never been started on this machine.
var ErrNoJars = errors.New("HBase's jars are missing: run `make services`")

// Client is a Java process with a connection to HBase. It runs one command at a time.
type Client struct {
	process    *exec.Cmd
	commands   io.WriteCloser
	answers    *bufio.Reader
	complaints bytes.Buffer
}

// Start runs the client from an empty directory, against the HBase whose ZooKeeper is at quorum.
func Start(dir, quorum string) (*Client, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	service := filepath.Join(cmp.Or(os.Getenv("BOURSE_SERVICES_DIR"), filepath.Join(cache, "bourse", "services")), "hbase")
	jars, program := filepath.Join(service, "lib"), filepath.Join(dir, "Client.java")
	if _, err := os.Stat(jars); err != nil {
		return nil, ErrNoJars
	}
	c := &Client{process: exec.Command("java", "-Xms1g", "-Xmx1g", "-XX:+UseParallelGC", "@"+filepath.Join(service, "conf", "jvm.args"),
		"-cp", filepath.Join(jars, "*"), program, quorum)}
	c.process.Stderr = &c.complaints
	commands, inErr := c.process.StdinPipe()
	answers, outErr := c.process.StdoutPipe()
	if err := errors.Join(inErr, outErr, os.WriteFile(program, source, 0o600)); err != nil {
		return nil, err
	}
	c.commands, c.answers = commands, bufio.NewReader(answers)
	return c, c.process.Start()
}

// Pid returns the id of the Java process.
func (c *Client) Pid() int { return c.process.Process.Pid }

// Run gives a command on a table, and returns its answer.
func (c *Client) Run(command, table string, args ...string) (string, error) {
	_, sendErr := fmt.Fprintln(c.commands, command, table, strings.Join(args, " "))
	line, err := c.answers.ReadString('\n')
	if sendErr != nil || err != nil {
		c.Close()
		return "", fmt.Errorf("the Java client ended: %s", &c.complaints)
	}
	answer, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), "ok ")
	if !ok {
		return "", fmt.Errorf("the Java client: %s %s: %s", command, table, answer)
	}
	return answer, nil
}

// Close ends the process.
func (c *Client) Close() {
	_ = c.process.Process.Kill() // It may have ended already.
	_ = c.process.Wait()
}
