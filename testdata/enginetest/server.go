package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"time"

	"github.com/go-sql-driver/mysql"
)

const startTimeout = 2 * time.Minute

// server is a process that starts when it is first needed, and again if it has died.
type server struct {
	command   func(directory, port string) (*exec.Cmd, error)
	process   *exec.Cmd
	directory string
	pool      *sql.DB
}

func bourseServer(program string) *server {
	return &server{command: func(directory, port string) (*exec.Cmd, error) {
		command := exec.Command(program, "serve", "--data", directory, "--http", "off", "--listen", "127.0.0.1:"+port)
		command.Stderr = os.Stderr
		return command, nil
	}}
}

func mysqlServer(program string) *server {
	return &server{command: func(directory, port string) (*exec.Cmd, error) {
		owner, err := user.Current()
		if err != nil {
			return nil, err
		}
		common := []string{"--no-defaults", "--user=" + owner.Username, "--datadir=" + filepath.Join(directory, "data")}
		if output, err := exec.Command(program, append(common, "--initialize-insecure")...).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%s: %w\n%s", program, err, output)
		}
		return exec.Command(program, append(common, "--bind-address=127.0.0.1", "--port="+port, "--mysqlx=off",
			"--socket="+filepath.Join(directory, "socket"), "--secure-file-priv=NULL", "--default-time-zone=+00:00",
			"--skip-log-bin", "--innodb-flush-log-at-trx-commit=0", "--innodb-flush-method=nosync")...), nil
	}}
}

func (s *server) connect(ctx context.Context) (*sql.Conn, error) {
	if s.pool == nil || s.pool.PingContext(ctx) != nil {
		s.stop()
		if err := s.start(ctx); err != nil {
			return nil, err
		}
	}
	return s.pool.Conn(ctx)
}

func (s *server) start(ctx context.Context) error {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	address := free.Addr().(*net.TCPAddr)
	free.Close()
	if s.directory, err = os.MkdirTemp("", "enginetest"); err != nil {
		return err
	}
	command, err := s.command(s.directory, fmt.Sprint(address.Port))
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	s.process = command

	config := mysql.NewConfig()
	config.Net, config.Addr, config.User = "tcp", address.String(), "root"
	config.Collation, config.Logger = "utf8mb4_0900_ai_ci", &mysql.NopLogger{}
	if err := config.Apply(mysql.TinyInt1IsBool(false)); err != nil {
		return err
	}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return err
	}
	s.pool = sql.OpenDB(connector)
	s.pool.SetMaxIdleConns(0) // so that no session is used twice
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for s.pool.PingContext(ctx) != nil {
		if ctx.Err() != nil {
			return errors.New("the server did not start")
		}
		time.Sleep(100 * time.Millisecond)
	}
	return nil
}

func (s *server) stop() {
	if s.pool != nil {
		s.pool.Close()
	}
	if s.process != nil {
		_ = s.process.Process.Kill() // it may have died already
		_ = s.process.Wait()
	}
	os.RemoveAll(s.directory)
	*s = server{command: s.command}
}
