//go:build services

package clients

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bourse/server/client"
	"bourse/server/script"
	"bourse/testdata/sqltest"
)

// python is the one that sees Debian's packages.
const python = "/usr/bin/python3"

// javaDir has the drivers' jars and our classes.
var javaDir string

func TestMain(m *testing.M) {
	var err error
	if javaDir, err = os.MkdirTemp("", "bourse-clients-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(javaDir)
	for _, command := range [][]string{
		{"mvn", "-B", "-q", "dependency:copy", "-Djars=" + javaDir},
		{"javac", "-d", javaDir, "Batch.java", "Describe.java", "JdbcCheck.java"},
	} {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%q: %v\n%s", command, err, output))
		}
	}
	m.Run()
}

func setting(t *testing.T, name string) string {
	t.Helper()
	if os.Getenv(name) == "" {
		t.Fatalf("%s is not set: see doc.go", name)
	}
	return os.Getenv(name)
}

// newHBaseTable returns a CONNECTION, without options, for a table that does not exist yet.
func newHBaseTable(t *testing.T) string {
	return fmt.Sprintf("hbase://%s/clients_%s", setting(t, "BOURSE_HBASE"), rand.Text())
}

// program makes the command that runs SQL in one session and prints rows with tabs. It has the client's default
// security settings, unless login asks for TLS and the client would not use it unasked.
type program func(t *testing.T, login client.Config, sql string) *exec.Cmd

// tool is one of MySQL's or MariaDB's commands.
type tool string

func (name tool) command(t *testing.T, login client.Config, arguments ...string) *exec.Cmd {
	path := string(name)
	if strings.HasPrefix(path, "mysql") { // Debian gives these names to MariaDB's.
		path = filepath.Join(filepath.Dir(setting(t, "BOURSE_MYSQLD")), path)
	}
	host, port, _ := net.SplitHostPort(login.Address)
	command := exec.CommandContext(t.Context(), path,
		append([]string{"--no-defaults", "--host", host, "--port", port, "--user", login.User}, arguments...)...)
	command.Env = append(os.Environ(), "MYSQL_PWD="+login.Password)
	return command
}

func (name tool) run(t *testing.T, login client.Config, sql string) *exec.Cmd {
	command := name.command(t, login, "--batch", "--skip-column-names", "--local-infile", "--default-character-set=utf8mb4")
	if login.Database != "" {
		command.Args = append(command.Args, login.Database)
	}
	command.Stdin = strings.NewReader(sql)
	return command
}

// driver is a JDBC driver of pom.xml, with settings for its URL.
type driver struct{ scheme, jar, settings string }

var (
	connectorJ       = driver{scheme: "mysql", jar: "mysql-connector-j-8.4.0"}
	newestConnectorJ = driver{scheme: "mysql", jar: "mysql-connector-j-26.10.0"}
	mariaDBConnector = driver{scheme: "mariadb", jar: "mariadb-java-client-3.5.11"}
)

func (d driver) with(settings string) driver {
	d.settings += "&" + settings
	return d
}

func (d driver) String() string { return d.jar + d.settings }

func (d driver) command(t *testing.T, class string, login client.Config) *exec.Cmd {
	url := fmt.Sprintf("jdbc:%s://%s/%s?user=%s&password=%s%s", d.scheme, login.Address, login.Database, login.User, login.Password, d.settings)
	classPath := javaDir + string(filepath.ListSeparator) + filepath.Join(javaDir, d.jar+".jar")
	return exec.CommandContext(t.Context(), "java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC",
		"-Dmariadb.logging.disable=true", "-cp", classPath, class, url)
}

func (d driver) run(t *testing.T, login client.Config, sql string) *exec.Cmd {
	if login.TLS != "" && d.scheme == "mariadb" {
		d = d.with("sslMode=trust")
	}
	return withStatements(d.with("allowLoadLocalInfile=true").command(t, "Batch", login), sql)
}

func pyMySQL(t *testing.T, login client.Config, sql string) *exec.Cmd {
	host, port, _ := net.SplitHostPort(login.Address)
	settings := fmt.Sprintf(`"host": %q, "port": %s, "user": %q, "password": %q`, host, port, login.User, login.Password)
	if login.TLS != "" {
		settings += `, "ssl": {"check_hostname": false}`
	}
	return withStatements(exec.CommandContext(t.Context(), python, "batch.py", "{"+settings+"}"), sql)
}

func withStatements(command *exec.Cmd, sql string) *exec.Cmd {
	var statements []string
	for _, statement := range script.Split(sql) {
		statements = append(statements, statement.Text)
	}
	command.Stdin = strings.NewReader(strings.Join(statements, "\x00"))
	return command
}

// output returns what a command that must succeed prints.
func output(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	var complaints strings.Builder
	command.Stderr = &complaints
	printed, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%q: %v\n%s\n%.5000s", command.Args, err, &complaints, printed)
	}
	return string(printed)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// user is someone at a client, with a server of their own.
type user struct {
	t       *testing.T
	server  *sqltest.Server
	program program
}

func eachOf(t *testing.T, programs map[string]program, test func(u user)) {
	for name, program := range programs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(user{t, sqltest.Start(t), program})
		})
	}
}

// try returns all that the client printed, with | for a tab.
func (u user) try(login client.Config, sql string) (string, error) {
	printed, err := u.program(u.t, login, sql).CombinedOutput()
	return strings.ReplaceAll(strings.TrimSpace(string(printed)), "\t", "|"), err
}

// expect runs SQL as root.
func (u user) expect(sql, want string) {
	u.t.Helper()
	if got, err := u.try(u.server.Root(), sql); err != nil || got != want {
		u.t.Fatalf("%s\nwant:\n%s\ngot (%v):\n%s", sql, want, err, got)
	}
}
