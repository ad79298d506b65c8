//go:build services

package clients

import (
	"strings"
	"testing"

	"bourse/server/client"
	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

const whoAmI = "SELECT SUBSTRING_INDEX(CURRENT_USER(), '@', 1)"

// eachLogin gives try the logins that must succeed, and one that must not.
func eachLogin(s *sqltest.Server, try func(login client.Config, admitted bool)) {
	s.Connect().Exec(
		"CREATE USER sha2 IDENTIFIED WITH caching_sha2_password BY 'secret'",
		"CREATE USER native IDENTIFIED WITH mysql_native_password BY 'secret'",
		"CREATE USER guarded IDENTIFIED BY 'secret' REQUIRE SSL",
	)
	for _, login := range []client.Config{
		{User: "sha2", Password: "secret"},
		{User: "sha2", Password: "wrong"},
		{User: "native", Password: "secret"},
		{User: "guarded", Password: "secret", TLS: "skip-verify"},
	} {
		login.Address = s.Root().Address
		try(login, login.Password == "secret")
	}
}

func TestLogins(t *testing.T) {
	eachOf(t, map[string]program{
		"mysql": tool("mysql").run, "mariadb": tool("mariadb").run, "PyMySQL": pyMySQL, connectorJ.jar: connectorJ.run,
		newestConnectorJ.jar: newestConnectorJ.run, mariaDBConnector.jar: mariaDBConnector.run,
	}, func(u user) {
		eachLogin(u.server, func(login client.Config, admitted bool) {
			if got, _ := u.try(login, whoAmI); admitted && got != login.User || !admitted && !strings.Contains(got, "ERROR 1045") {
				u.t.Errorf("%s with the password %s: %s", login.User, login.Password, got)
			}
		})
	})
}

func TestLoginsFromGo(t *testing.T) {
	eachLogin(sqltest.Start(t), func(login client.Config, admitted bool) {
		if admitted {
			sqltest.Connect(t, login).Expect(whoAmI, login.User)
		} else if _, err := client.Connect(t.Context(), login); sqlerr.CodeOf(err) != sqlerr.AccessDenied {
			t.Errorf("a wrong password gave %v", err)
		}
	})
}
