package web_test

import (
	"net/http"
	"strings"
	"testing"
)

func (s *site) token(statement string) (v visitor, secret string) {
	answer, err := s.root.Client.Table(s.t.Context(), statement)
	must(s.t, err)
	secret = answer.Rows[0][0].Text
	return s.anonymous().with("Authorization", "Bearer "+secret), secret
}

func startBank(t *testing.T) *site {
	return start(t, "CREATE DATABASE bank", "USE bank", "CREATE USER app, other",
		"CREATE TABLE flows (id BIGINT, account VARCHAR(9), day DATE, amount DECIMAL(30,2))",
		"INSERT INTO flows VALUES (9007199254740993, 'ab', '2024-01-02', 12345678901234567890.10), (9007199254740992, '0', '2024-01-03', 5)",
		"CREATE ENDPOINT statement AS SELECT amount FROM flows WHERE account = :account",
		"CREATE ENDPOINT scaled AS SELECT amount * :rate FROM flows WHERE id = :id AND day >= :since LIMIT :max_rows",
		"GRANT EXECUTE ON ENDPOINT statement TO app", "GRANT EXECUTE ON ENDPOINT scaled TO app")
}

const statement = "/api/v1/endpoints/bank/statement"

func TestEndpointArguments(t *testing.T) {
	app := startBank(t).as("app", "")
	app.get(statement + "?account=AB").hasRows(`[["12345678901234567890.10"]]`)
	app.get(statement + "?account=x'+OR+'1'='1").hasRows(`[]`)
	app.post(statement, `{"account": 0}`).hasRows(`[["5.00"]]`)
	app.with("Content-Type", "application/x-www-form-urlencoded").post(statement, "account=0").hasRows(`[["5.00"]]`)
	app.get(statement+"?account=0&format=csv").is(http.StatusOK, "amount", "5.00")
	app.get(statement).is(http.StatusBadRequest, "'account' is missing")
	app.get(statement+"?account=0&acount=1").is(http.StatusBadRequest, "'acount'")
	app.get(statement+"?account=0&ACCOUNT=1").is(http.StatusBadRequest, "twice")

	const scaled = "/api/v1/endpoints/bank/scaled?max_rows=5&"
	app.get(scaled + "rate=-1.1&id=9007199254740993&since=2024-01-01").hasRows(`[["-13580246791358024679.110"]]`)
	app.get(scaled+"rate=1&id=1x&since=2024-01-01").is(http.StatusBadRequest, "'id' must be a number")
	app.get(scaled+"rate=1&id=1&since=2024-02-30").is(http.StatusBadRequest, "'since' must be a date")
}

func TestAnEndpointThatBindsOnlyWithValuesIsStillTyped(t *testing.T) {
	site := startBank(t)
	site.root.Exec("CREATE ENDPOINT bars AS SELECT time_bucket(:width, day) AS b, SUM(amount) * :rate FROM flows GROUP BY b ORDER BY b DESC LIMIT 1")
	site.as("root", "").get("/api/v1/endpoints/bank/bars?width=1d&rate=1.1").is(http.StatusOK, `"5.500"`)
	site.as("root", "").get("/api/v1/endpoints/bank/bars?width=1d&rate=x").is(http.StatusBadRequest, "'rate' must be a number")
}

func TestEndpointRights(t *testing.T) {
	site := startBank(t)
	app, other := site.as("app", ""), site.as("other", "")
	app.query("SELECT * FROM bank.flows").is(http.StatusForbidden)
	other.get(statement + "?account=0").is(http.StatusForbidden)
	other.get("/api/v1/endpoints/bank/nothing").is(http.StatusForbidden)
	site.as("root", "").get("/api/v1/endpoints/bank/nothing").is(http.StatusNotFound)
	app.get("/openapi.json").is(http.StatusOK, statement)
	for _, stranger := range []visitor{other, site.anonymous()} {
		if strings.Contains(stranger.get("/openapi.json").is(http.StatusOK).body, statement) {
			t.Error("a stranger learnt of the endpoint")
		}
	}
	app.get(statement + "?account=0").is(http.StatusOK)
	site.root.Expect("SELECT text FROM bourse.queries WHERE user = 'app' AND error_code IS NULL", "ENDPOINT bank.statement")
	site.root.Expect("SELECT queries FROM bourse.usage WHERE user = 'app' AND service = 'endpoint:bank.statement'", "1")

	site.root.Exec("GRANT SELECT, CREATE VIEW ON bank.* TO other")
	other.query("CREATE ENDPOINT bank.theirs AS SELECT COUNT(*) FROM flows").is(http.StatusOK)
	site.root.Exec("CREATE ROLE readers", "GRANT EXECUTE ON ENDPOINT theirs TO readers", "GRANT readers TO app")
	app.get("/api/v1/endpoints/bank/theirs").hasRows("[[2]]")
	site.root.Exec("REVOKE SELECT ON bank.* FROM other", "REVOKE EXECUTE ON ENDPOINT statement FROM app")
	app.get("/api/v1/endpoints/bank/theirs").is(http.StatusBadRequest, "may no longer read")
	app.get(statement + "?account=0").is(http.StatusForbidden)
}

func TestTokens(t *testing.T) {
	site := startBank(t)
	wide, secret := site.token("CREATE TOKEN wide FOR app EXPIRES IN '1h'")
	narrow, _ := site.token("CREATE TOKEN narrow FOR app ON ENDPOINT statement")
	expired, _ := site.token("CREATE TOKEN FOR app EXPIRES IN '1ns'")
	expired.query("SELECT 1").is(http.StatusUnauthorized)
	wide.query("SELECT CURRENT_USER()").hasRows(`[["app@%"]]`)
	wide.query("CREATE TOKEN lasting").is(http.StatusForbidden)
	wide.query("SET PASSWORD = 'x'").is(http.StatusForbidden)
	narrow.get(statement + "?account=0").hasRows(`[["5.00"]]`)
	narrow.query("SELECT 1").is(http.StatusForbidden)
	narrow.get("/api/v1/endpoints/bank/scaled").is(http.StatusForbidden)
	narrow.get("/api/v1/changes/bank/statement").is(http.StatusForbidden)

	site.root.Exec("ALTER USER app ACCOUNT LOCK")
	wide.query("SELECT 1").is(http.StatusUnauthorized)
	site.root.Exec("ALTER USER app ACCOUNT UNLOCK", "DROP TOKEN narrow")
	narrow.get(statement + "?account=0").is(http.StatusUnauthorized)
	wide.query("SELECT 1").is(http.StatusOK)
	site.root.Exec("REVOKE TOKEN '" + secret + "'")
	wide.query("SELECT 1").is(http.StatusUnauthorized)
	site.root.Expect("SELECT text FROM bourse.queries WHERE text LIKE 'REVOKE%'", "REVOKE TOKEN 'brs- …")
}
