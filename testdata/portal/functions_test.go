//go:build services

package portal

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestFunctionsPriceAnOption(t *testing.T) {
	s := serve(t)
	p := s.open("root", "", "#/functions")
	p.await(".functions-sql", "style => 'asian'")
	p.screenshot("empty")

	p.fill("style", "european")
	p.fill("method", "plain")
	p.fill("steps", "")
	p.fill("paths", "8000")
	p.await(".functions-sql", "paths => 8000")
	p.press("Run")
	p.await("[role=status]", "1 row in")
	p.screenshot("full")
	price, err := strconv.ParseFloat(strings.TrimSpace(s.root.Text("SELECT price FROM ("+p.texts(".functions-sql")[0]+") AS shown")), 64)
	p.check(err)
	p.await("[role=gridcell]", strconv.FormatFloat(price, 'f', 6, 64))
	p.await(".stat", "10.45closed form") // Black-Scholes at the money, at 5% and 20% for a year.
	p.await(".stat", "8,000paths")
	p.await(".chart canvas", "")
	s.root.Expect("SELECT COUNT(*) FROM bourse.queries WHERE text LIKE 'SELECT * FROM mc_option_price%'", "6") // 250 paths, doubled five times.

	// The page works this closed form out itself, so the simulation is its check.
	p.fill("style", "asian_geometric")
	p.fill("steps", "12")
	p.fill("paths", "400000")
	p.await(".functions-sql", "paths => 400000")
	p.press("Run")
	p.await(".stat", "400,000paths")
	p.until(holding(".stat", "standard errors apart") + ".firstChild.textContent < 3")

	p.fill("volatility", "-1")
	p.await(".badge", "The form has changed")
	p.press("Run")
	p.await("[name=volatility][aria-invalid=true] + small", "volatility must be a number from 0")
	p.screenshot("failing")

	p.fill("volatility", "0.2")
	p.fill("paths", "1e14")
	p.await(".functions-sql", "paths => 1e14")
	p.press("Run")
	p.await(".progress", "%")
	p.press("Cancel")
	p.await("[role=status]", "Cancelled")
	p.await(".stat", "price so far")
	s.root.Await("SELECT COUNT(*) FROM information_schema.processlist WHERE info LIKE 'SELECT * FROM mc_option_price%'", "0")
}

func TestFunctionsStartFromTheirExamples(t *testing.T) {
	s := serve(t)
	p := s.open("root", "", "#/functions")
	names := strings.Fields(s.root.Text("SELECT name FROM bourse.functions WHERE kind = 'table' AND example_needs IS NULL"))
	if len(names) == 0 {
		t.Fatal("there are no table functions")
	}
	for _, name := range names {
		p.goTo("#/functions/" + name)
		p.await(".functions-sql", "FROM "+name+"(")
		p.press("Run")
		p.until(holding("[role=status]", " in ") + " || " + holding(".failure", ""))
		if failures := p.texts(".failure"); len(failures) > 0 {
			t.Errorf("%s\ngives %s", p.texts(".functions-sql"), failures)
		}
	}
}

func TestFunctionsDrawPaths(t *testing.T) {
	p := serve(t).open("root", "", "#/functions/mc_paths")
	p.press("Run")
	p.await("[role=status]", "10 rows in") // The example has two paths, of today and four steps.
	p.click(".tabs button", "line")
	p.await(".chart-canvas[aria-label$='price by time'] canvas", "")
}

func TestFunctionsPickTheUsersTables(t *testing.T) {
	s := serve(t, "CREATE DATABASE desk", "CREATE TABLE desk.secret (n INT)",
		"CREATE TABLE desk.`a``<b>` (day DATE, `it's` DECIMAL(6,2), other DECIMAL(6,2))",
		"INSERT INTO desk.`a``<b>` VALUES ('2024-01-02', 80, 1), ('2024-01-03', 100, 1), ('2024-01-04', 75, 1)",
		"CREATE USER ann IDENTIFIED BY 'pw'", "GRANT SELECT ON desk.`a``<b>` TO ann")
	p := s.open("ann", "pw", "#/functions")
	p.fill("Search functions", "no such thing")
	p.await(".functions-list", "No function matches")
	p.fill("Search functions", "DRAWDOWN max")
	p.press("max_drawdown")
	p.fill("prices", "`desk`.`a``<b>`")
	offered := evaluate[[]string](p, control("prices")+".innerText.split('\\n')")
	if slices.Contains(offered, "desk.secret") || !slices.Contains(offered, "desk.a`<b>") {
		t.Errorf("the tables offered are %q", offered)
	}
	p.until(control("price") + `.list.querySelector("[value=other]")`)
	p.fill("price", "it's")
	p.await(".functions-sql", "price => 'it''s'")
	p.press("Run")
	p.await("[role=gridcell]", "0.25")
	p.screenshot("table")
	p.press("bar")
	p.await(".chart canvas", "")
}

func TestFunctionsPriceATableOfContracts(t *testing.T) {
	s := serve(t, "CREATE DATABASE desk", "CREATE TABLE desk.book (spot INT, strike INT, maturity INT, volatility DOUBLE)",
		"INSERT INTO desk.book VALUES (100, 63, 1, 0), (100, 29, 1, 0)")
	p := s.open("root", "", "#/functions/mc_option_price")
	p.until(control("contracts") + `?.innerText.includes("desk.book")`)
	p.fill("contracts", "`desk`.`book`")
	p.awaitGone(".functions-sql", "spot")
	p.fill("rate", "0")
	p.await(".functions-sql", "mc_option_price(TABLE `desk`.`book`, rate => 0)")
	p.press("Run")
	p.await("[role=gridcell]", "37") // With no volatility and no interest, a call is worth the spot less the strike.
	p.await("[role=gridcell]", "71")
	p.screenshot("book")
}
