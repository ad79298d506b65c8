//go:build services

package portal

import (
	"fmt"
	"strings"
	"testing"
)

// awaitPivot waits until the pivot's body holds the rows of some queries, in the form of Conn.Text.
func (s *site) awaitPivot(p *tab, queries ...string) {
	s.t.Helper()
	var rows []string
	for _, query := range queries {
		rows = append(rows, s.root.Text(query))
	}
	const body = `[...document.querySelectorAll(".cubes-pivot tbody tr")].map(r => [...r.cells].map(c => c.textContent).join("|")).join("\n")`
	p.until(body + " === " + quoted(strings.Join(rows, "\n")))
}

func labelled(label string) string { return "[aria-label=" + quoted(label) + "]" }

func TestCubesPivotAndDrill(t *testing.T) {
	s := serve(t, "CREATE DATABASE d", "USE d",
		"CREATE TABLE invoices (region VARCHAR(20), city VARCHAR(20), yr INT, buyer INT, amount DECIMAL(9,2))",
		`INSERT INTO invoices VALUES ('East', 'Ayr', 2023, 1, 10.10), ('East', 'Ayr', 2024, 1, 20), ('East', '<b>O''Hare', 2024, 2, 70.01),
			('East', '<b>O''Hare', 2024, 1, 5), ('West', 'Cork', 2023, 1, 300), ('West', 'Cork', 2024, 3, 1), (NULL, 'Nome', 2023, 4, 7), (NULL, 'Nome', 2024, 4, 8)`,
		`CREATE CUBE sales FROM invoices DIMENSIONS (HIERARCHY place (region, city), yr)
			MEASURES (SUM(amount) AS total, AVG(amount) AS mean, COUNT(DISTINCT buyer) AS buyers)`,
		"CREATE USER ann", "GRANT SELECT ON d.sales TO ann")
	p := s.open("ann", "", "#/cubes")

	const byYear = "SUM(IF(yr = 2023, amount, NULL)), SUM(IF(yr = 2024, amount, NULL)), SUM(amount) FROM invoices"
	s.awaitPivot(p, "SELECT region, "+byYear+" GROUP BY region ORDER BY region", "SELECT 'Total', "+byYear)
	p.screenshot("full")

	p.click(labelled("Swap rows and columns"), "")
	const byRegion = "SUM(IF(region IS NULL, amount, 0)), SUM(IF(region = 'East', amount, 0)), SUM(IF(region = 'West', amount, 0)), SUM(amount) FROM invoices"
	s.awaitPivot(p, "SELECT yr, "+byRegion+" GROUP BY yr ORDER BY yr", "SELECT 'Total', "+byRegion)

	measuresBy := func(dimension, where string) {
		t.Helper()
		const measures = "SUM(amount), AVG(amount), COUNT(DISTINCT buyer) FROM invoices WHERE "
		s.awaitPivot(p, fmt.Sprintf("SELECT %s, %s GROUP BY 1 ORDER BY 1", dimension, measures+where), "SELECT 'Total', "+measures+where)
	}
	p.click(labelled("region on rows"), "")
	p.await(".cubes-pivot", "Subtotal")
	p.click(labelled("Remove yr"), "")
	p.awaitGone(".cubes-pivot", "Subtotal")
	p.click("input[name=mean]", "")
	p.await(".cubes-pivot", "mean")
	p.click("input[name=buyers]", "")
	measuresBy("region", "TRUE")

	p.click(".cubes-drill", "East")
	measuresBy("city", "region = 'East'")
	p.click(labelled("Filter city"), "")
	p.click(".cubes-members label", "O'Hare")
	p.await(".cubes-members :checked", "")
	p.press("Apply")
	measuresBy("city", "city = '<b>O''Hare'")
	p.click(labelled("Remove the filter on city"), "")
	measuresBy("city", "region = 'East'")
	p.press("All place")
	measuresBy("region", "TRUE")
	p.click(".cubes-drill", "NULL")
	measuresBy("city", "region IS NULL")

	p.press("SQL")
	p.await(".cubes-sql", "MEASURE")
	s.root.Expect(p.texts(".cubes-sql")[0], "Nome|0|15.00|7.500000|1\nNULL|1|15.00|7.500000|1")
}

func TestCubesTreeAndLimits(t *testing.T) {
	s := serve(t, "CREATE DATABASE d", "USE d")
	p := s.open("root", "", "#/cubes")
	p.await("main", "No cubes yet")
	p.screenshot("empty")

	s.root.Exec("CREATE TABLE chart (id INT PRIMARY KEY, parent INT, op CHAR(1), title VARCHAR(20))",
		"INSERT INTO chart VALUES (1, NULL, '+', 'Net income'), (2, 1, '+', 'Sales'), (3, 1, '-', 'Costs')",
		"CREATE TABLE postings (account INT, amount INT)", "INSERT INTO postings VALUES (2, 900), (3, 500)",
		`CREATE CUBE books FROM postings DIMENSIONS (HIERARCHY accounts (account) FROM chart KEY id PARENT parent OPERATOR op NAME title)
			MEASURES (SUM(amount) AS total, median(amount) AS middle)`,
		`CREATE TABLE pairs AS WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 120)
			SELECT a.i AS a, b.i AS yr FROM n AS a, n AS b`,
		"CREATE CUBE wide FROM pairs DIMENSIONS (a, yr) MEASURES (COUNT(*) AS pairs)")
	p = s.open("root", "", "#/cubes/d/books")
	p.click(labelled("accounts tree on rows"), "")
	p.await(".cubes-pivot", "Net income")
	p.click(labelled("Remove account"), "")
	s.awaitPivot(p, "SELECT 'Net income', 900 - 500")
	p.click(".cubes-drill", "Net income")
	s.awaitPivot(p, "SELECT 'Sales', 900", "SELECT 'Costs', 500")
	p.click("input[name=middle]", "")
	p.await("main [role=alert]", "middle")
	p.screenshot("failing")

	p.press("d.wide")
	p.await(".cubes-notice", "Only part is shown")
	p.await(".cubes-pivot tr:last-child td:last-child", "14,400")
	p.awaitGone(".cubes-pivot td:empty", "")
	p.screenshot("limited")
}
