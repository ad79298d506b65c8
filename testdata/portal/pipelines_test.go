//go:build services

package portal

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
)

var pipeline = []string{
	"CREATE DATABASE desk", "USE desk", "CREATE TABLE ticks (ticker VARCHAR(8), price DECIMAL(8,2))",
	"CREATE SOURCE drops INTO ticks FROM FILES WITH (path = 'drop/*.csv')",
	"CREATE MATERIALIZED VIEW highs AS SELECT ticker, MAX(price) AS high FROM ticks GROUP BY ticker",
	"CREATE ALERT spikes AS SELECT ticker FROM highs WHERE high > 99",
}

func TestPipelinesFollowTheServer(t *testing.T) {
	broken := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	t.Cleanup(broken.Close)
	s := serve(t)
	p := s.open("root", "", "#/pipelines")
	p.await(".empty", "No pipelines yet")
	p.screenshot("empty")

	s.root.Exec(pipeline...)
	s.root.Exec("CREATE SINK pager FROM spikes INTO WEBHOOK WITH (url = '" + broken.URL + "')")
	s.Append("drop/a.csv", "ticker,price\nA,100\nB,<b>dear</b>\nC,5\n")
	p.await("[data-kind=source]", "2 stored")
	p.await("[data-kind=source]", "1 rejected")
	p.await("[data-kind=sink][data-state=error]", "1 row")
	leftToRight := evaluate[[]string](p, shown(".pipelines-card b")+
		".sort((a, b) => a.getBoundingClientRect().x - b.getBoundingClientRect().x).map(e => e.textContent)")
	if want := []string{"drops", "ticks", "highs", "spikes", "pager"}; !slices.Equal(leftToRight, want) {
		t.Errorf("from left to right: %q, want %q", leftToRight, want)
	}
	p.until(`document.querySelectorAll(".pipelines-step").length === 4`)

	p.await(".pipelines-roster tbody tr:first-child td.down", "503")
	p.press("1 failing")
	p.await(".pipelines-detail pre.down", "503")
	p.screenshot("failing")

	p.click(".pipelines-card", "drops")
	p.await(".pipelines-reject", "B,<b>dear</b>")
	p.await(".pipelines-detail pre", "CREATE SOURCE")
	p.press("Pause")
	p.await("[data-kind=source]", "paused")
	s.root.Expect("SELECT state FROM bourse.sources", "paused")
	p.screenshot("full")
	p.press("Resume")
	s.root.Await("SELECT state FROM bourse.sources", "running")

	s.root.Exec("CREATE USER ann", "GRANT SELECT ON desk.* TO ann")
	s.open("ann", "", "#/pipelines").await(".pipelines-roster td.down", "Reading the cause needs SELECT on bourse.sinks")
}

func TestPipelinesKeepToPrivileges(t *testing.T) {
	s := serve(t, pipeline...)
	s.root.Exec("CREATE USER ann IDENTIFIED BY 'pw'", "GRANT SELECT ON desk.ticks TO ann", "GRANT SELECT ON desk.highs TO ann")
	p := s.open("ann", "pw", "#/pipelines")
	s.Append("drop/a.csv", "ticker,price\nA,100\nB,dear\n")
	p.await("[data-kind=source]", "1 rejected")
	p.click(".pipelines-card", "drops")
	p.await(".pipelines-detail dt", "rejected")
	p.awaitGone(".pipelines-detail", "a.csv")
	p.screenshot("reader")

	s.root.Exec("GRANT SELECT ON bourse.* TO ann")
	p.await(".pipelines-reject", "B,dear")
	if got, want := slices.Sorted(slices.Values(p.texts(".pipelines-card b"))), []string{"drops", "highs", "ticks"}; !slices.Equal(got, want) {
		t.Errorf("ann sees %q, want %q", got, want)
	}
	p.press("Pause")
	p.await(".pipelines-detail .failure", "denied")
	s.root.Expect("SELECT state FROM bourse.sources", "running")
}
