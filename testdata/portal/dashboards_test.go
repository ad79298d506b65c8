//go:build services

package portal

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func tile(title string) string { return ".dashboards-tile" + labelled(title) }

func TestDashboardsAreEditedAndFollowTheirViews(t *testing.T) {
	s := serve(t, "CREATE DATABASE d", "USE d", "CREATE TABLE trades (ticker VARCHAR(20), amount DECIMAL(22,2))",
		"CREATE MATERIALIZED VIEW totals AS SELECT ticker, SUM(amount) AS total FROM trades GROUP BY ticker",
		"INSERT INTO trades VALUES ('IBM', 0.01)")
	p := s.open("root", "", "#/dashboards")
	p.await("main", "No dashboards yet")
	p.screenshot("empty")
	p.press("New dashboard")
	p.fill("name", "Desk")
	p.fill("database", "d")
	p.press("Create")
	add := func(title, kind, sql string) {
		p.press("Add tile")
		p.fill("title", title)
		p.fill("sql", sql)
		p.click("dialog button", kind)
		p.await("dialog [aria-pressed=true]", kind)
		p.screenshot("editor")
		p.press("Save")
		p.awaitGone("dialog", "")
		p.await(tile(title), "Live")
	}
	add("Sum", "Number", "SELECT SUM(total) FROM totals")
	add("Each", "Table", "SELECT * FROM totals")

	s.root.Exec("INSERT INTO trades VALUES ('<i>BP</i>', 12345678901234567890.12)")
	p.await(tile("Sum"), "12,345,678,901,234,567,890.13")
	p.await(tile("Each"), "<i>BP</i>")

	p.click(tile("Each")+" "+labelled("Resize tile"), "")
	p.keys(kb.ArrowRight)
	s.root.Await("SELECT tiles->>'$[1].layout.width' FROM bourse.dashboards", "7")
	p.click(tile("Each")+" "+labelled("Move earlier"), "")
	s.root.Await("SELECT tiles->>'$[0].title', tiles->>'$[1].title' FROM bourse.dashboards", "Each|Sum")
	p.click(tile("Each")+" "+labelled("Remove tile"), "")
	p.click("dialog button", "Remove")
	p.awaitGone("dialog", "")
	p.press("Rename or share")
	p.fill("name", "Rates/FX")
	p.click("input[name=shared]", "")
	p.press("Save")
	p.await(".dashboards-list [aria-current=true]", "Rates/FX")
	s.root.Expect("SELECT name, shared, JSON_LENGTH(tiles) FROM bourse.dashboards", "Rates/FX|1|1")

	p.press("Delete")
	p.click("dialog button", "Delete")
	p.await("main", "No dashboards yet")
}

func TestDashboardsTakeTilesFromTheConsole(t *testing.T) {
	s := serve(t, "CREATE DATABASE d", "CREATE TABLE d.t (ticker VARCHAR(8), n INT)", "INSERT INTO d.t VALUES ('IBM', 771)",
		"CREATE USER ann", "GRANT SELECT ON d.* TO ann")
	p := s.open("ann", "", "#/console")
	p.runAll("SELECT ticker, n FROM d.t")
	p.awaitCells("IBM", "771")
	p.press("Add to dashboard")
	p.fill("title", "Rows")
	p.fill("name", "Desk")
	p.click("dialog button.primary", "Add")
	p.await("a[role=status]", "Added to Desk")
	p.awaitGone("dialog", "")

	p.click(".tabs button", "Bar")
	p.await(".chart canvas", "")
	p.press("Add to dashboard")
	p.await("dialog select", "Desk")
	p.fill("title", "Bars")
	p.click("dialog button.primary", "Add")
	p.awaitGone("dialog", "")
	p.press("Added to Desk")
	p.await(tile("Rows"), "771")
	p.await(tile("Bars")+" canvas", "")
}

func TestDashboardsNeverShowOldNumbersAsLive(t *testing.T) {
	s := serve(t, "CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "INSERT INTO d.t VALUES (771)", "CREATE USER ann",
		`INSERT INTO bourse.dashboards (name, shared, database_name, tiles)
			VALUES ('Desk', TRUE, 'd', '[{"title": "Sum", "chart": "number", "sql": "SELECT SUM(n) FROM t"}]')`,
		"CREATE TABLE d.other (n INT)", "GRANT SELECT ON d.other TO ann")
	p := s.open("ann", "", "#/dashboards")
	p.await(tile("Sum"), "denied")
	p.awaitGone("button", "Add tile")
	p.screenshot("failing")
	s.root.Exec("GRANT SELECT ON d.t TO ann")
	p.await(tile("Sum"), "771")
	p.await(tile("Sum"), "Live")

	hide := func(hidden string) {
		p.once("true", `Object.defineProperty(document, "hidden", {value: `+hidden+`, configurable: true}); document.dispatchEvent(new Event("visibilitychange"))`)
	}
	hide("true")
	p.await(tile("Sum"), "Stale")
	s.root.Exec("INSERT INTO d.t VALUES (1)")
	hide("false")
	p.await(tile("Sum"), "Live")
	if got := p.texts(".dashboards-number b"); len(got) != 1 || got[0] != "772" {
		t.Errorf("a live tile shows %v after a row arrived while it was hidden", got)
	}

	s.Stop()
	p.await(tile("Sum"), "Stale")
	p.await("main", "reconnecting")
	p.screenshot("stale")
}
