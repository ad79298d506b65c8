//go:build services

package clients

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"bourse/testdata/sqltest"
)

const begin = "CREATE DATABASE d; USE d;\n"

func eachClient(t *testing.T, test func(u user)) {
	eachOf(t, map[string]program{
		"mysql": tool("mysql").run, "mariadb": tool("mariadb").run, "jdbc": connectorJ.run,
		"jdbc prepared": newestConnectorJ.with("useServerPrepStmts=true").run,
	}, test)
}

// share puts reference files where the server can read them.
func (u user) share(names ...string) {
	for _, name := range names {
		u.server.Append(filepath.Base(name), readFile(u.t, sqltest.Shared(u.t, name)))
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
					options = "CONNECTION='" + newHBaseTable(u.t) + "?salt=2'"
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

// Each write of a connection adds 1 to a key's hits, and a source's leaves them alone, so a lost update shows in the sum.
func TestFourConnectionsAndASourceWriteTheSameKeys(t *testing.T) {
	const connections, rounds, keys = 4, 5, 10
	eachClient(t, func(u user) {
		u.server.Append("quotes.csv", "ticker,price\n")
		u.expect(begin+`
			CREATE TABLE quotes (ticker VARCHAR(8) PRIMARY KEY, price DECIMAL(8,2), hits INT NOT NULL DEFAULT 0);
			CREATE MATERIALIZED VIEW highs AS SELECT hits % 3 AS band, MAX(price) AS high FROM quotes GROUP BY band;
			CREATE CUBE totals FROM quotes DIMENSIONS (RIGHT(ticker, 1) AS digit) MEASURES (SUM(hits) AS hits);
			CREATE SOURCE feed INTO quotes FROM FILES WITH (path='quotes.csv');`, "")
		var writers sync.WaitGroup
		for seed := range uint64(connections) {
			random, sql := rand.New(rand.NewPCG(seed, 0)), []string{"USE d"}
			hit := func() string {
				return fmt.Sprintf("INSERT INTO quotes VALUES ('%c%d', %d, 1) ON DUPLICATE KEY UPDATE hits = hits + 1, price = price + 1",
					"kK"[random.IntN(2)], random.IntN(keys), random.IntN(100))
			}
			for range rounds {
				sql = append(sql, hit(), "BEGIN", hit(), hit(), "COMMIT", "BEGIN", hit(), "ROLLBACK")
			}
			writers.Go(func() {
				if printed, err := u.try(u.server.Root(), strings.Join(sql, ";\n")); err != nil {
					u.t.Errorf("%v: %s", err, printed)
				}
			})
		}
		done, lines := make(chan struct{}), 0
		go func() { writers.Wait(); close(done) }()
		for writing := true; writing || lines < keys; lines++ {
			u.server.Append("quotes.csv", fmt.Sprintf("k%d,%d\n", lines%keys, lines))
			select {
			case <-done:
				writing = false
			case <-time.After(50 * time.Millisecond):
			}
		}
		u.server.Connect().Await("SELECT rows_stored, rows_rejected, last_error FROM bourse.sources", fmt.Sprint(lines, "|0|NULL"))
		u.expect("USE d; SET use_rollups = OFF; SELECT COUNT(*), SUM(hits) FROM quotes; SELECT SUM(hits) FROM totals; CHECK TABLE quotes, highs, totals",
			fmt.Sprintf("%d|%d\n%[2]d\nd.quotes|check|status|OK\nd.highs|check|status|OK\nd.totals|check|status|OK", keys, connections*rounds*3))
	})
}
