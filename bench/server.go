package main

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"bourse/server/client"
	"bourse/udf/option"
)

const (
	database     = "bench"
	startTimeout = 2 * time.Minute
)

// server is a process that speaks the MySQL protocol, and root's connection to it.
type server struct {
	*engine
	stop func()
}

// serving says how to start Bourse. Empty fields take the defaults, and a new data directory.
type serving struct {
	data, files, memoryLimit string
	threads                  int
	kernel                   option.Kernel
}

func (l *lab) startBourse(s serving) (_ *server, err error) {
	if s.data == "" {
		if s.data, err = l.directory(); err != nil {
			return nil, err
		}
	}
	started, err := l.start("Bourse", func(port string) *exec.Cmd {
		command := exec.Command(l.bourse, "serve", "--data", s.data, "--files", s.files, "--http", "off", "--listen", "127.0.0.1:"+port)
		if s.memoryLimit != "" {
			command.Args = append(command.Args, "--memory-limit", s.memoryLimit)
		}
		command.Env = append(os.Environ(), fmt.Sprint("BOURSE_OPTION_KERNEL=", s.kernel))
		if s.threads > 0 {
			command.Env = append(command.Env, fmt.Sprint("GOMAXPROCS=", s.threads))
		}
		return command
	})
	if err != nil {
		return nil, err
	}
	// Benchmarks repeat their queries, and would otherwise time the cache.
	return started, started.useResultCache(false)
}

// startMySQL starts a new server that may read files, with a buffer pool that holds all its rows.
func (l *lab) startMySQL(files string) (*server, error) {
	binary, err := exec.LookPath(l.mysqld)
	if err != nil {
		return nil, fmt.Errorf("%w: there is no %s; name MySQL's server with -mysqld", errSkipped, l.mysqld)
	}
	version, err := l.output(binary, "--version")
	if err != nil {
		return nil, err
	}
	if strings.Contains(version, "MariaDB") {
		return nil, fmt.Errorf("%w: %s is MariaDB; name MySQL's server with -mysqld", errSkipped, binary)
	}
	dir, err := l.directory()
	if err != nil {
		return nil, err
	}
	owner, err := user.Current()
	if err != nil {
		return nil, err
	}
	args := []string{"--no-defaults", "--user=" + owner.Username, "--datadir=" + filepath.Join(dir, "data")}
	if _, err := l.output(binary, append(args, "--initialize-insecure")...); err != nil {
		return nil, err
	}
	return l.start("MySQL", func(port string) *exec.Cmd {
		return exec.Command(binary, append(args, "--bind-address=127.0.0.1", "--port="+port, "--socket="+filepath.Join(dir, "socket"),
			"--mysqlx=OFF", "--skip-log-bin", "--innodb-buffer-pool-size=1G", "--secure-file-priv="+files)...)
	})
}

func (l *lab) start(name string, commandFor func(port string) *exec.Cmd) (*server, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	address := probe.Addr().(*net.TCPAddr)
	probe.Close()
	var complaints bytes.Buffer
	command := commandFor(strconv.Itoa(address.Port))
	command.Stderr = &complaints
	if err := command.Start(); err != nil {
		return nil, err
	}
	exited := make(chan struct{})
	go func() {
		_ = command.Wait() // An early end shows as a failure to connect, or as a failed query.
		close(exited)
	}()
	stop := func() {
		_ = command.Process.Signal(syscall.SIGTERM) // It may have ended already.
		<-exited
	}
	l.atClose(stop)
	login := client.Config{Address: address.String(), User: "root", TLS: "false"}
	for deadline := time.Now().Add(startTimeout); ; {
		if err = l.makeDatabase(login); err == nil {
			break
		}
		if l.ctx.Err() != nil || time.Now().After(deadline) {
			return nil, fmt.Errorf("%s did not start: %w", name, err)
		}
		select {
		case <-exited:
			return nil, fmt.Errorf("%s did not start: %s", name, complaints.String())
		case <-time.After(50 * time.Millisecond):
		}
	}
	login.Database = database
	pool, err := login.Pool()
	if err != nil {
		return nil, err
	}
	l.atClose(func() { pool.Close() })
	return &server{engine: &engine{name: name, pid: command.Process.Pid, ctx: l.ctx, pool: pool}, stop: stop}, nil
}

func (l *lab) makeDatabase(login client.Config) error {
	conn, err := client.Connect(l.ctx, login)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = conn.Exec(l.ctx, "CREATE DATABASE IF NOT EXISTS "+database+" COLLATE utf8mb4_0900_ai_ci")
	return err
}

// peakBytes returns the most memory that the server has had resident. Its rusage would count this process's too.
func (s *server) peakBytes() (int64, error) { return statusBytes(s.pid, "VmHWM") }

// statusBytes returns one of the sizes that Linux gives for a process.
func statusBytes(pid int, field string) (int64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	var kibibytes int64
	_, line, _ := strings.Cut(string(status), field+":")
	_, err = fmt.Sscan(line, &kibibytes)
	return kibibytes << 10, err
}
