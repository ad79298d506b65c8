package sqltest

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"bourse/server/client"
)

// StartMySQL starts the real MySQL at BOURSE_MYSQLD, which lasts until the end of the test, and returns its address.
func StartMySQL(t testing.TB) string {
	mysqld := os.Getenv("BOURSE_MYSQLD")
	if mysqld == "" {
		t.Fatal("BOURSE_MYSQLD is not set: it names MySQL 8.4's mysqld")
	}
	directory := t.TempDir()
	zones, err := exec.Command(filepath.Join(filepath.Dir(mysqld), "mysql_tzinfo_to_sql"), "/usr/share/zoneinfo").Output()
	check(t, err)
	initFile, log := filepath.Join(directory, "zones.sql"), filepath.Join(directory, "log")
	check(t, os.WriteFile(initFile, append([]byte("USE mysql;\n"), zones...), 0o600))
	command := func(options ...string) *exec.Cmd {
		common := []string{"--no-defaults", "--user=root", "--datadir=" + filepath.Join(directory, "data"), "--log-error=" + log, "--skip-log-bin"}
		return exec.CommandContext(t.Context(), mysqld, append(common, options...)...)
	}
	fail := func(err error) {
		logged, _ := os.ReadFile(log)
		t.Fatalf("mysqld: %v\n%s", err, logged)
	}
	if err := command("--initialize-insecure").Run(); err != nil {
		fail(err)
	}

	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	check(t, err)
	address, port := listener.Addr().String(), listener.Addr().(*net.TCPAddr).Port
	check(t, listener.Close())
	server := command("--bind-address=127.0.0.1", "--port="+strconv.Itoa(port), "--socket="+filepath.Join(directory, "socket"),
		"--mysqlx=OFF", "--init-file="+initFile)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // The test's context has killed it.

	for start := time.Now(); ; time.Sleep(200 * time.Millisecond) {
		conn, err := client.Connect(t.Context(), client.Config{Address: address, User: "root"})
		if err == nil {
			check(t, conn.Close())
			return address
		}
		if time.Since(start) > 2*time.Minute {
			fail(err)
		}
	}
}
