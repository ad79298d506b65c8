//go:build services

package clients

import (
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

// classPath has Connector/J and our Java programs.
var classPath string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "bourse-clients-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	classPath = dir + string(filepath.ListSeparator) + filepath.Join(dir, "*")
	for _, command := range [][]string{
		{"mvn", "-B", "-q", "dependency:copy-dependencies", "-DoutputDirectory=" + dir, "-DmarkersDirectory=" + dir},
		{"javac", "-cp", classPath, "-d", dir, "Batch.java", "JdbcCheck.java"},
	} {
		if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
			panic(fmt.Sprintf("%q: %v\n%s", command, err, output))
		}
	}
	m.Run()
}

// program makes the command that runs SQL in one session, with the client's default security settings, and prints
// rows with tabs.
type program func(t *testing.T, login client.Config, sql string) *exec.Cmd

func mysqlAt(path string) program {
	return func(t *testing.T, login client.Config, sql string) *exec.Cmd {
		host, port, _ := net.SplitHostPort(login.Address)
		command := exec.CommandContext(t.Context(), path, "--no-defaults", "--protocol=tcp", "--host", host, "--port", port,
			"--user", login.User, "--batch", "--skip-column-names", "--local-infile", "--default-character-set=utf8mb4")
		command.Env, command.Stdin = append(os.Environ(), "MYSQL_PWD="+login.Password), strings.NewReader(sql)
		return command
	}
}

func java(t *testing.T, class string, login client.Config, settings string) *exec.Cmd {
	url := fmt.Sprintf("jdbc:mysql://%s/%s?user=%s&password=%s&%s", login.Address, login.Database, login.User, login.Password, settings)
	return exec.CommandContext(t.Context(), "java", "-XX:TieredStopAtLevel=1", "-cp", classPath, class, url)
}

func connectorJ(settings string) program {
	return func(t *testing.T, login client.Config, sql string) *exec.Cmd {
		var statements []string
		for _, statement := range script.Split(sql) {
			statements = append(statements, statement.Text)
		}
		command := java(t, "Batch", login, "allowLoadLocalInfile=true&"+settings)
		command.Stdin = strings.NewReader(strings.Join(statements, "\x00"))
		return command
	}
}

// user is someone at a client, with a server of their own.
type user struct {
	t       *testing.T
	server  *sqltest.Server
	program program
}

func eachClient(t *testing.T, test func(u user)) {
	programs := map[string]program{
		"mysql on the PATH": mysqlAt("mysql"), "jdbc": connectorJ(""), "jdbc prepared": connectorJ("useServerPrepStmts=true"),
	}
	if path := os.Getenv("BOURSE_MYSQL"); path != "" {
		programs["mysql at BOURSE_MYSQL"] = mysqlAt(path)
	}
	for name, program := range programs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(user{t, sqltest.Start(t), program})
		})
	}
}

// try returns all that the client printed, with | for a tab.
func (u user) try(login client.Config, sql string) (string, error) {
	output, err := u.program(u.t, login, sql).CombinedOutput()
	return strings.ReplaceAll(strings.TrimSpace(string(output)), "\t", "|"), err
}

// expect runs SQL as root.
func (u user) expect(sql, want string) {
	u.t.Helper()
	if got, err := u.try(u.server.Root(), sql); err != nil || got != want {
		u.t.Fatalf("%s\nwant:\n%s\ngot (%v):\n%s", sql, want, err, got)
	}
}

func TestLogins(t *testing.T) {
	eachClient(t, func(u user) {
		for _, plugin := range []string{"caching_sha2_password", "mysql_native_password"} {
			u.expect("CREATE USER "+plugin+" IDENTIFIED WITH "+plugin+" BY 'secret'", "")
			login := u.server.Root()
			for _, password := range []string{"secret", "secret", "wrong"} {
				login.User, login.Password = plugin, password
				got, _ := u.try(login, "SELECT CURRENT_USER()")
				if password == "secret" && got != plugin+"@%" || password == "wrong" && !strings.Contains(got, "ERROR 1045") {
					u.t.Errorf("%s with the password %s: %s", plugin, password, got)
				}
			}
		}
	})
}

func TestJDBC(t *testing.T) {
	for _, settings := range []string{
		"rewriteBatchedStatements=true", "useServerPrepStmts=true&useCursorFetch=true&useInformationSchema=false",
	} {
		t.Run(settings, func(t *testing.T) {
			s := sqltest.Start(t)
			s.Connect().Exec("CREATE DATABASE jdbc_check")
			login := s.Root()
			login.Database = "jdbc_check"
			if output, err := java(t, "JdbcCheck", login, settings).CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, output)
			}
		})
	}
}
