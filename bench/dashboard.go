package main

import (
	_ "embed"
	"fmt"
)

//go:embed dashboard.sql
var dashboardScript string

const dashboardCube = `CREATE CUBE revenue FROM sales f JOIN stores s ON s.id = f.store JOIN products p ON p.id = f.product
	DIMENSIONS (s.region, f.store, p.category, f.channel, HIERARCHY period (YEAR(f.day) AS yr, MONTH(f.day) AS mon))
	MEASURES (SUM(f.amount) AS total, SUM(f.cost) AS costs, SUM(f.quantity) AS units, MAX(f.amount) AS largest)
	ROLLUPS ((channel, yr, mon), (region, yr, mon), (category, yr, mon), (store, yr, mon), (region, category), (region, store, channel))`

var dashboardCubes = []string{
	dashboardCube,
	"CREATE CUBE by_product FROM sales DIMENSIONS (product, YEAR(day) AS yr) MEASURES (SUM(amount) AS total)",
	"CREATE CUBE by_day FROM sales DIMENSIONS (day, channel) MEASURES (SUM(amount) AS total)",
}

// dashboardTables returns each table's CREATE TABLE and DuckDB's query for its rows. Sales arrive by day, over three years.
func dashboardTables(l *lab) [][2]string {
	return [][2]string{
		{"CREATE TABLE stores (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL, region VARCHAR(20) NOT NULL)",
			"SELECT n::INT AS id, 'store ' || n AS name, 'region ' || n % 8 AS region FROM range(200) AS r(n)"},
		{"CREATE TABLE products (id INT PRIMARY KEY, name VARCHAR(20) NOT NULL, category VARCHAR(20) NOT NULL)",
			"SELECT n::INT AS id, 'product ' || n AS name, 'category ' || n % 10 AS category FROM range(2000) AS r(n)"},
		{`CREATE TABLE sales (day DATE NOT NULL, store INT NOT NULL, product INT NOT NULL, channel VARCHAR(8) NOT NULL,
			quantity INT NOT NULL, amount DECIMAL(12,2) NOT NULL, cost DECIMAL(12,2) NOT NULL)`,
			fmt.Sprintf(`SELECT DATE '2022-01-01' + (n * 1096 // %[1]d)::INT AS day, (hash(n, 'store') %% 200)::INT AS store,
			(hash(n, 'product') %% 2000)::INT AS product, ['web', 'shop', 'phone'][1 + (hash(n, 'channel') %% 3)::INT] AS channel,
			(1 + hash(n, 'quantity') %% 20)::INT AS quantity, ((hash(n, 'amount') %% 100000)::DECIMAL(12,0) * 0.01)::DECIMAL(12,2) AS amount,
			((hash(n, 'cost') %% 70000)::DECIMAL(12,0) * 0.01)::DECIMAL(12,2) AS cost FROM range(%[1]d) AS r(n)`, l.scaled(20_000_000))},
	}
}

var dashboard = workload{
	name: "A dashboard of 12 queries over 20M facts", fill: generated(dashboardTables), inBourse: dashboardCubes,
	queries: statementsOf(dashboardScript), goal: atMost(1.0 / 20),
}
