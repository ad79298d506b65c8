package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"sync/atomic"
	"syscall"

	"bourse/server/client"
)

// daemon is a Bourse process that can be ended, and started again on the same directory and port.
type daemon struct {
	*lab
	data, address, logFile string
	flags                  []string
	pid                    atomic.Int64
	process                *os.Process
	exited                 chan struct{}
}

func (l *lab) newDaemon(data string, flags ...string) (*daemon, error) {
	dir, err := l.directory()
	if err != nil {
		return nil, err
	}
	if data == "" {
		data = filepath.Join(dir, "data")
	}
	d := &daemon{lab: l, data: data, address: "127.0.0.1:0", logFile: filepath.Join(dir, "log"), flags: flags}
	if err := d.launch(); err != nil {
		return nil, err
	}
	l.atClose(func() { d.end(syscall.SIGTERM) })
	return d, nil
}

var loopbackAddress = regexp.MustCompile(`127\.0\.0\.1:\d+`)

// launch returns once the server listens.
func (d *daemon) launch() error {
	logFile, err := os.OpenFile(d.logFile, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer logFile.Close()
	command := exec.Command(d.bourse, append([]string{"serve", "--data", d.data, "--http", "off", "--listen", d.address}, d.flags...)...)
	// In a group of its own it outlasts Ctrl-C, and so can still drop its tables from HBase.
	command.Stderr, command.SysProcAttr = logFile, &syscall.SysProcAttr{Setpgid: true}
	output, err := command.StdoutPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	greeting, err := bufio.NewReader(output).ReadString('\n')
	exited := make(chan struct{})
	go func() {
		_ = command.Wait() // An early end shows as a failed query.
		close(exited)
	}()
	d.process, d.exited = command.Process, exited
	if err != nil {
		return fmt.Errorf("the server did not start: %s", d.lastWords())
	}
	if address := loopbackAddress.FindString(greeting); address != d.address {
		d.address = address
	}
	d.pid.Store(int64(d.process.Pid))
	return nil
}

// end returns once the process has gone.
func (d *daemon) end(signal syscall.Signal) {
	_ = d.process.Signal(signal) // It may have ended already.
	<-d.exited
}

// lastWords returns the end of the server's log.
func (d *daemon) lastWords() string {
	text, err := os.ReadFile(d.logFile)
	if err != nil {
		return err.Error()
	}
	return string(text[max(len(text)-4096, 0):])
}

func (d *daemon) login(user string) client.Config {
	return client.Config{Address: d.address, User: user, TLS: "false"}
}

// connect returns a pool of a user's connections, which replaces those that break.
func (d *daemon) connect(user string) (*engine, error) {
	login := d.login(user)
	login.Database = database
	pool, err := login.Pool()
	if err != nil {
		return nil, err
	}
	d.atClose(func() { pool.Close() })
	return &engine{name: user, ctx: d.ctx, pool: pool}, nil
}
