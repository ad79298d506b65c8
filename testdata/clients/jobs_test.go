//go:build services

package clients

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"bourse/testdata/sqltest"
)

const begin = "CREATE DATABASE d; USE d;\n"

// share puts reference files where the server can read them.
func (u user) share(names ...string) {
	for _, name := range names {
		content, err := os.ReadFile(sqltest.Shared(u.t, name))
		if err != nil {
			u.t.Fatal(err)
		}
		u.server.Append(filepath.Base(name), string(content))
	}
}

// The figures in these tests are those of the reference data's READMEs.

func TestTheDow(t *testing.T) {
	for _, engine := range []string{"InnoDB", "HBASE"} {
		t.Run(engine, func(t *testing.T) {
			eachClient(t, func(u user) {
				u.share("data/market/dow30_weekly_2011q1.csv", "data/market/investing_djia.csv")
				options := ""
				if engine == "HBASE" {
					if os.Getenv("BOURSE_HBASE") == "" {
						u.t.Fatal("BOURSE_HBASE is not set: run `make services test-services`")
					}
					options = fmt.Sprintf("CONNECTION='hbase://%s/dow_%s?salt=2'", os.Getenv("BOURSE_HBASE"), rand.Text())
				}
				u.expect(begin+`
					CREATE TABLE closes (ticker VARCHAR(8), ts DATETIME, price DECIMAL(8,2), PRIMARY KEY (ticker, ts))
					  ENGINE=`+engine+" "+options+`;
					INSERT INTO closes SELECT stock, date, close FROM read_file('dow30_weekly_2011q1.csv');
					CREATE TABLE members AS SELECT DISTINCT ticker, 1 AS shares FROM closes;
					CREATE VIEW dow AS SELECT DATE(ts) AS day, CAST(value / 0.132129493 AS DECIMAL(9,2)) AS level
					  FROM stock_index(TABLE closes, TABLE members, method => 'sum');
					SELECT COUNT(*), SUM(ABS(level - Price) <= 0.8) FROM dow JOIN read_file('investing_djia.csv') AS p ON p.Date = day;
					SELECT level FROM dow WHERE day IN ('2011-01-14', '2011-03-25') ORDER BY day;
					DROP VIEW dow;
					DROP TABLE closes;`, "12|11\n11790.78\n12220.59")
			})
		})
	}
}

func TestNorthwindFromACube(t *testing.T) {
	eachClient(t, func(u user) {
		u.share("data/erp/northwind_orders.csv")
		u.expect(begin+`
			CREATE TABLE details (orderID INT, productID INT, unitPrice DECIMAL(8,2), quantity INT, discount DECIMAL(3,2));
			LOAD DATA LOCAL INFILE '`+sqltest.Shared(u.t, "data/erp/northwind_order_details.csv")+`'
			  INTO TABLE details FIELDS TERMINATED BY ',' IGNORE 1 LINES;
			CREATE TABLE sales AS SELECT customerID, orderDate, unitPrice, quantity, discount
			  FROM details JOIN read_file('northwind_orders.csv') AS orders USING (orderID);
			CREATE CUBE revenue FROM sales DIMENSIONS (customerID, YEAR(orderDate) AS yr)
			  MEASURES (SUM(unitPrice * quantity * (1 - discount)) AS total);
			SELECT SUM(total) FROM revenue;
			SELECT customerID, SUM(total) FROM revenue GROUP BY customerID ORDER BY 2 DESC LIMIT 3;`,
			"1265793.0395\nQUICK|110277.3050\nERNSH|104874.9785\nSAVEA|104361.9500")
	})
}

func TestOptionsAreWithinFourStandardErrors(t *testing.T) {
	eachClient(t, func(u user) {
		u.share("finance/options.csv")
		u.expect(begin+`
			CREATE TEMPORARY TABLE book AS
			  SELECT style, option_type, spot, strike, maturity, rate, dividend, volatility, steps, price AS expected, tolerance
			  FROM read_file('options.csv') WHERE style IN ('european', 'asian');
			SELECT COUNT(*), SUM(ABS(price - expected) <= 4 * std_error + tolerance) FROM mc_option_price(TABLE book, paths => 200000);`,
			"21|21")
	})
}

func TestATableFunctionSeesUncommittedRows(t *testing.T) {
	eachClient(t, func(u user) {
		u.expect(begin+`
			CREATE TABLE ticks (ticker VARCHAR(8), ts DATETIME, price DECIMAL(8,2));
			CREATE TEMPORARY TABLE members AS SELECT 'A' AS ticker, 10 AS shares;
			BEGIN;
			INSERT INTO ticks VALUES ('A', '2024-01-02 10:00:00', 20), ('A', '2024-01-02 10:01:00', 21);
			SELECT CAST(value AS SIGNED) FROM stock_index(TABLE ticks, TABLE members, method => 'cap', base => 1000) ORDER BY ts;
			ROLLBACK;
			SELECT COUNT(*) FROM ticks;`, "1000\n1050\n0")
	})
}

func TestBarsFollowAFile(t *testing.T) {
	eachClient(t, func(u user) {
		u.server.Append("ticks.csv", "ticker,ts,price\nA,2024-01-02 10:00:01,20.00\n")
		u.expect(begin+`
			CREATE TABLE ticks (ticker VARCHAR(8), ts DATETIME, price DECIMAL(8,2));
			CREATE MATERIALIZED VIEW bars AS SELECT ticker, time_bucket('1m', ts) AS minute, min_by(price, ts) AS open,
			  max_by(price, ts) AS close, COUNT(*) AS trades FROM ticks GROUP BY ticker, minute;
			CREATE SOURCE feed INTO ticks FROM FILES WITH (path='ticks.csv');`, "")
		u.server.Append("ticks.csv", "A,2024-01-02 10:00:02,21.00\n")
		u.server.Connect().Await("SELECT COUNT(*) FROM d.ticks", "2")
		u.server.Stop()
		u.server.Append("ticks.csv", "A,2024-01-02 10:00:03,19.50\n")
		u.server.Restart()
		u.server.Connect().Await("SELECT MIN(price) FROM d.ticks", "19.50")
		u.expect("SELECT * FROM d.bars", "A|2024-01-02 10:00:00|20.00|19.50|3")
	})
}
