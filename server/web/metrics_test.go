package web_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestProbesAndMetricsNeedNoLoginOnLoopback(t *testing.T) {
	s := start(t, "CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "CREATE MATERIALIZED VIEW d.`a\"b` AS SELECT SUM(n) AS total FROM d.t",
		"CREATE SOURCE d.drops INTO d.t FROM FILES WITH (path = '*.csv')", "INSERT INTO d.t VALUES (1), (2)")
	s.anonymous().get("/healthz").is(http.StatusOK, "ok")
	s.anonymous().get("/readyz").is(http.StatusOK, "ok")
	root := s.as("root", "")
	root.query("SELECT COUNT(*) FROM mc_paths(100, 1, 0.05, 0.2, steps => 1, paths => 7)").hasRows("[[14]]")
	root.query("SELECT * FROM d.absent").is(http.StatusNotFound)
	root.send("INVENTED", "/invented", "")
	metrics := s.anonymous().get("/metrics").is(http.StatusOK,
		`bourse_queries_total{service="http"} 2`, `bourse_query_duration_seconds_count{service="http"} 2`, `bourse_paths_total{service="http"} 7`,
		`bourse_query_errors_total{code="1146",service="http"} 1`, "bourse_connections 1", "bourse_data_bytes ",
		`bourse_source_rejects_total{database="d",source="drops"} 0`, `bourse_view_last_batch_rows_changed{database="d",view="a\"b"}`,
		`bourse_http_request_duration_seconds_count{route="POST /api/v1/query"} 2`, `bourse_http_requests_total{code="404",method="post"} 1`)
	if strings.Contains(strings.ToLower(metrics.body), "invented") {
		t.Error("a client added a series")
	}
}

func TestMetricsThroughAProxyNeedThePrivilege(t *testing.T) {
	s := start(t, "CREATE USER ann, scraper", "GRANT PROCESS ON *.* TO scraper")
	s.anonymous().with("X-Forwarded-For", "192.0.2.1").get("/metrics").is(http.StatusUnauthorized)
	s.as("ann", "").with("X-Forwarded-For", "192.0.2.1").get("/metrics").is(http.StatusForbidden)
	s.as("scraper", "").with("X-Forwarded-For", "192.0.2.1").get("/metrics").is(http.StatusOK, "bourse_build_info")
}

func TestAUsedUpQuotaIsTooManyRequests(t *testing.T) {
	s := start(t, "CREATE USER ann WITH MAX_QUERIES_PER_DAY 2", "CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "GRANT SELECT ON d.t TO ann")
	ann := s.as("ann", "")
	ann.query("SELECT 1").hasRows("[[1]]")
	ann.query("SELECT 2").hasRows("[[2]]")
	ann.query("SELECT 3").is(http.StatusTooManyRequests, "1226")
	ann.query("SELECT service, queries, rows FROM bourse.usage").hasRows(`[["http",2,2]]`)
	ann.get("/api/v1/changes/d/t?snapshot=true").is(http.StatusTooManyRequests, "1226")
}

func TestOnlyRowsThatAreSentCountTowardsTheQuota(t *testing.T) {
	s := start(t, "CREATE USER ann WITH MAX_ROWS_PER_DAY 2", "CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "INSERT INTO d.t VALUES (1), (2), (3)",
		"GRANT SELECT ON d.t TO ann", "GRANT FILE ON *.* TO ann")
	ann := s.as("ann", "")
	ann.query("SELECT n FROM d.t INTO OUTFILE 'all.txt'").is(http.StatusTooManyRequests, "max_rows_per_day")
	if stream := ann.get("/api/v1/changes/d/t?snapshot=true").body; !strings.Contains(stream, "max_rows_per_day") || strings.Contains(stream, "[3]") {
		t.Errorf("a snapshot of 3 rows gave %s", stream)
	}
	ann.send(http.MethodPost, "/api/v1/query?max_rows=2", "SELECT n FROM d.t ORDER BY n").is(http.StatusOK, `"truncated":true`).hasRows("[[1],[2]]")
	s.root.Expect("SELECT SUM(rows) FROM bourse.usage WHERE user = 'ann'", "2")
}
