//go:build services

package portal

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// write replaces what is in the console's editor.
func (p *tab) write(sql string) {
	p.t.Helper()
	p.once(holding(".cm-content", ""), fmt.Sprintf(`found.focus();
		const { EditorView } = await import("/assets/vendor/codemirror.js"), view = EditorView.findFromDOM(found);
		view.dispatch(view.state.update({changes: {from: 0, to: view.state.doc.length, insert: %[1]s}, selection: {anchor: %[1]s.length}}))`, quoted(sql)))
}

func (p *tab) runAll(sql string) {
	p.t.Helper()
	p.write(sql)
	p.press("Run all")
}

// awaitCells waits until the grid begins with these cells.
func (p *tab) awaitCells(cells ...string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`%s.slice(0, %d).map(e => e.textContent).join("|") === %s`, shown("[role=gridcell]"), len(cells), quoted(strings.Join(cells, "|"))))
}

func TestSigningInAndLosingTheServer(t *testing.T) {
	s := serve(t)
	p := s.visit("")
	p.fill("password", "wrong")
	p.press("Sign in")
	p.await(".failure", "Access denied")
	p.fill("password", "")
	p.press("Sign in")
	p.press("List the functions")
	p.await("[role=gridcell]", "advise_partitioning")
	p.until(`document.title === "Console · Bourse"`)

	s.Stop()
	p.runAll("SELECT 1")
	p.await(".offline", "connection to the server is lost")
}

func TestConsoleFindsTheStatementAtTheCursor(t *testing.T) {
	p := serve(t).visit("")
	// | is the cursor.
	for text, want := range map[string]string{
		"SELECT 1;| DELETE FROM t":                 "SELECT 1;",
		"SELECT 1; -- note|\nDELETE FROM t":        "SELECT 1;",
		"SELECT 1;\n|\nDELETE FROM t":              "SELECT 1;",
		"DELETE FROM t;\n-- it's; |next\nSELECT 2": "SELECT 2",
		"DELETE FROM t /* ; */ WHERE |a = 'x\\';'": "DELETE FROM t /* ; */ WHERE a = 'x\\';'",
		"SELECT `a;b`, 5--1|; SELECT 2":            "SELECT `a;b`, 5--1;",

		"CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO BEGIN DO 1; DELETE| FROM t; END; DO 2": "CREATE EVENT e ON SCHEDULE EVERY 1 DAY DO BEGIN DO 1; DELETE FROM t; END;",
	} {
		got := evaluate[string](p, fmt.Sprintf(`import("/assets/pages/console/statements.js").then(({ statementAt }) => {
			const text = %s, { from, to } = statementAt(text, %d);
			return text.slice(from, to);
		})`, quoted(strings.Replace(text, "|", "", 1)), strings.Index(text, "|")))
		if got != want {
			t.Errorf("in %q: got %q, want %q", text, got, want)
		}
	}
}

func TestConsoleKeepsItsSession(t *testing.T) {
	s := serve(t, "CREATE DATABASE a", "CREATE DATABASE b", "CREATE TABLE b.trades (ticker VARCHAR(8), quantity INT)")
	p := s.open("root", "", "#/console")
	p.await(".console-tree", "trades")
	p.write("SELECT * FROM trades WHERE quan")
	p.keys("t")
	p.await(".cm-tooltip-autocomplete li:first-child", "quantity")
	p.write("SELECT * FROM mc_option_price(vol")
	p.keys("a")
	p.await(".cm-tooltip-autocomplete li:first-child", "volatility")

	p.runAll("USE a; SET @x = 'one; two'; BEGIN; INSERT INTO b.trades VALUES ('A', 1); SELECT nothing; SELECT 2")
	p.await(".failure", "1054")
	p.await(".badge", "Transaction open")
	p.write("ROLLBACK;\nSELECT @x, DATABASE(), COUNT(*), ';' FROM b.trades")
	p.keys("\r", chromedp.ModifierCtrl)
	p.awaitCells("one; two", "a", "1", ";")

	p.runAll(`ROLLBACK; SELECT * FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'asian', method => 'plain', steps => 1000, paths => 100000000)`)
	p.await(".progress", "paths")
	p.press("Cancel")
	p.await(".console-results", "Cancelled")
	p.runAll("SELECT @x, COUNT(*), 1 / 0 FROM b.trades")
	p.awaitCells("one; two", "0", "NULL")

	p.runAll("CREATE USER ann IDENTIFIED BY 'hunter2'")
	p.await(".console-results", "0 rows affected")
	p.press("History")
	p.await(".console-history", "SELECT @x, COUNT(*)")
	if stored := evaluate[string](p, "JSON.stringify([sessionStorage, localStorage])"); strings.Contains(stored, "hunter2") {
		t.Errorf("the browser stores a password: %s", stored)
	}
}

func TestConsoleIsExactAndKeepsTextAsText(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	s := serve(t, "CREATE DATABASE d", "CREATE TABLE d.`<b>``t` (`"+markup+"` VARCHAR(40), amount DECIMAL(30,2))",
		"INSERT INTO d.`<b>``t` VALUES ('"+markup+"', 9007199254740993.02), ('NULL', 9007199254740993.01), (NULL, -5), ('=1+1', 10)")
	p := s.open("root", "", "#/console")
	p.press("Preview")
	p.await("[role=columnheader]", markup)
	p.click("[role=columnheader] button", "amount")
	p.awaitCells("NULL", "-5.00", "=1+1", "10.00", "NULL", "9007199254740993.01", markup, "9007199254740993.02")
	if nulls := p.texts(".grid .null"); len(nulls) != 1 {
		t.Errorf("%d cells are drawn as NULL, want 1", len(nulls))
	}

	p.click(".grid", "")
	p.keys("a", chromedp.ModifierCtrl)
	p.awaitGone("[aria-selected=false]", "")
	copied := evaluate[string](p, `(clipboardData => (document.activeElement.dispatchEvent(new ClipboardEvent("copy", {clipboardData, bubbles: true})),
		clipboardData.getData("text/plain")))(new DataTransfer())`)
	if want := markup + "\tamount\n\t-5.00\n'=1+1\t10.00\nNULL\t9007199254740993.01\n" + markup + "\t9007199254740993.02"; copied != want {
		t.Errorf("copied %q, want %q", copied, want)
	}

	p.press("Bar")
	p.once(holding(".chart canvas", ""), `const box = found.getBoundingClientRect();
		found.dispatchEvent(new MouseEvent("mousemove", {bubbles: true, clientX: box.x + box.width / 5, clientY: box.y + box.height / 2}))`)
	p.await(".chart-tip", markup+"amount9,007,199,254,740,993.02")
	if made := evaluate[int](p, `document.querySelectorAll("main img, .console-tree b").length`); made != 0 {
		t.Errorf("names and values became %d elements", made)
	}
	requested := evaluate[[]string](p, `performance.getEntriesByType("resource").map(e => e.name)`)
	if len(requested) == 0 || slices.ContainsFunc(requested, func(url string) bool { return !strings.HasPrefix(url, s.PortalURL()) }) {
		t.Errorf("the page requested %q, want only %s", requested, s.PortalURL())
	}
}

func TestConsoleDownloadsMoreThanItShows(t *testing.T) {
	s := serve(t, "CREATE DATABASE d", "CREATE TABLE d.n AS WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 316) SELECT i FROM n")
	p := s.open("root", "", "#/console")
	p.runAll("SELECT a.i * 317 + b.i AS k FROM d.n a, d.n b ORDER BY k")
	p.await(".console-results", "Only the first 100,000 rows")
	p.once(holding(".grid", ""), "found.scrollTop = found.scrollHeight")
	p.await("[role=gridcell]", "99999")
	if drawn := len(p.texts("[role=row]")); drawn > 100 {
		t.Errorf("the grid drew %d rows", drawn)
	}

	p.once("true", `URL.createObjectURL = blob => (window.saved = blob, ""); HTMLAnchorElement.prototype.click = () => {}`)
	p.press("CSV")
	p.until("window.saved")
	if lines := evaluate[int](p, `saved.text().then(text => text.trim().split("\n").length)`); lines != 1+317*317 {
		t.Errorf("the download has %d lines, want %d", lines, 1+317*317)
	}

	p.runAll("WITH one AS (SELECT 1) SELECT i FROM d.n LIMIT 1 FOR UPDATE")
	p.awaitCells("0")
	p.press("Parquet")
	p.await(".failure", "FOR UPDATE")
}
