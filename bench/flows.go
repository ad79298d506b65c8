package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"math/big"
	"net"
	"path/filepath"
	"strings"

	"bourse/testdata/services/javaclient"
)

const (
	fullFlows = 2_000_000
	// Each account has four weeks of flows.
	weekFlows    = 50
	accountFlows = 4 * weekFlows
	firstAccount = 6_200_000_000
	javaName     = "Java client"

	flowColumns = `(account VARCHAR(20), ts DATETIME(3), id BIGINT, amount DECIMAL(18,2), channel VARCHAR(8), counterparty VARCHAR(20)`
	// flowsQuery gives DuckDB the rows that the Java client makes, in the same order.
	flowsQuery = `SELECT (6200000000 + n %% %[1]d)::VARCHAR AS account, TIMESTAMP '2024-01-01' + to_seconds(n // %[1]d * 12096) AS ts, n AS id,
		((n * 7919 %% 2000003 - 1000000)::DECIMAL(16,0) * 0.01)::DECIMAL(18,2) AS amount,
		['atm', 'branch', 'card', 'online', 'wire'][1 + n %% 7 %% 5] AS channel, (6200000000 + n * 31 %% %[1]d)::VARCHAR AS counterparty
		FROM range(%[2]d) AS r(n)`
)

var channels = []string{"atm", "branch", "card", "online", "wire"}

func centsOf(n int64) int64 { return n*7919%2_000_003 - 1_000_000 }

// flowSet is a server that has generated flows in its local table staged, and the Java client beside it.
type flowSet struct {
	lab            *lab
	rows, accounts int64
	serving        serving
	own            *server
	java           *javaclient.Client
	// prefix starts the names of this run's tables in HBase.
	prefix string
	// live is the best time of the aggregate on HBase itself.
	live timing
}

func (l *lab) stageFlows() (*flowSet, error) {
	probe, err := net.Dial("tcp", strings.Split(l.hbase, ",")[0])
	if err != nil {
		return nil, fmt.Errorf("%w: there is no HBase at %s; run `make services`, or name one with -hbase", errSkipped, l.hbase)
	}
	probe.Close()
	f := &flowSet{lab: l, accounts: max(cmp.Or(l.hbaseRows, l.scaled(fullFlows))/accountFlows, 1), prefix: "bench_" + rand.Text()[:8] + "_"}
	f.rows = f.accounts * accountFlows
	if f.serving.files, err = l.directory(); err != nil {
		return nil, err
	}
	if f.java, err = javaclient.Start(f.serving.files, l.hbase); errors.Is(err, javaclient.ErrNoJars) {
		return nil, fmt.Errorf("%w: %w", errSkipped, err)
	} else if err != nil {
		return nil, err
	}
	l.atClose(f.java.Close)
	bare, err := l.bareDuckDB()
	if err != nil {
		return nil, err
	}
	file := quote(filepath.Join(f.serving.files, "flows.parquet"))
	if err := bare.exec("COPY (" + fmt.Sprintf(flowsQuery, f.accounts, f.rows) + ") TO " + file); err != nil {
		return nil, err
	}
	if f.own, err = l.startBourse(f.serving); err != nil {
		return nil, err
	}
	// Dropping the database removes its tables from HBase, after an interrupt too.
	l.atClose(func() { _, _ = f.own.pool.ExecContext(context.WithoutCancel(l.ctx), "DROP DATABASE "+database) })
	return f, f.own.exec("CREATE TABLE staged "+flowColumns+")", "INSERT INTO staged SELECT * FROM read_file('flows.parquet')")
}

// definition is that of a table of 8 regions, which the first server to run it creates in HBase.
func (f *flowSet) definition(name, inHBase, options string) string {
	return fmt.Sprintf("CREATE TABLE %s %s, PRIMARY KEY (account, ts DESC, id)) ENGINE=HBASE CONNECTION='hbase://%s/%s?salt=8%s'",
		name, flowColumns, f.lab.hbase, f.prefix+inHBase, options)
}

// copying is the work of an INSERT or REPLACE of the staged rows with ids from one up to another.
func (f *flowSet) copying(verb, table string, from, to int64) contender {
	statement := fmt.Sprintf("%s INTO %s SELECT * FROM staged WHERE id >= %d AND id < %d", verb, table, from, to)
	return func() (timing, error) { return measure(f.own.pid, func() error { return f.own.exec(statement) }) }
}

// inJava is the work of one command of the Java client.
func (f *flowSet) inJava(want, command, table string, args ...string) contender {
	return func() (timing, error) {
		return measure(f.java.Pid(), func() error {
			got, err := f.java.Run(command, f.prefix+table, args...)
			return expect(javaName, got, want, err)
		})
	}
}

// totalling is the work of the aggregate, whose answer must be want.
func (f *flowSet) totalling(table, want string) contender {
	query := "SELECT channel, COUNT(*), SUM(amount) FROM " + table + " GROUP BY channel ORDER BY channel"
	return func() (timing, error) {
		return measure(f.own.pid, func() error {
			var cells []string
			err := eachRow(f.own.engine, query, func(row []sql.RawBytes) {
				cells = append(cells, string(row[0]), string(row[1]), string(row[2]))
			})
			return expect(f.own.name, strings.Join(cells, " "), want, err)
		})
	}
}

// totalsOf works out the aggregate of the first rows.
func totalsOf(rows int64) string {
	counts, cents := make([]int64, len(channels)), make([]int64, len(channels))
	for n := range rows {
		channel := n % 7 % int64(len(channels))
		counts[channel], cents[channel] = counts[channel]+1, cents[channel]+centsOf(n)
	}
	var cells []string
	for i, channel := range channels {
		cells = append(cells, channel, fmt.Sprint(counts[i]), big.NewRat(cents[i], 100).FloatString(2))
	}
	return strings.Join(cells, " ")
}

func expect(who, got, want string, err error) error {
	if err == nil && got != want {
		return fmt.Errorf("wrong answer: %s gave %q, and %q is right", who, got, want)
	}
	return err
}

// speedFigure compares the rows a second of two timings of the same work.
func speedFigure(name string, rows int64, own timing, peerName string, peer timing, goal target) figure {
	thousands := float64(rows) / 1000
	return figure{
		name: name, unit: "k rows/s", peerName: peerName, target: goal,
		own: thousands / own.wall.Seconds(), peer: thousands / peer.wall.Seconds(), cpuRatio: peer.cpu.Seconds() / own.cpu.Seconds(),
	}
}
