// Bench measures Bourse's speed targets through a real server process, each against a peer in the same run.
// docs/performance.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"
)

// benchmark makes its own data and servers through the lab, which removes them afterwards.
type benchmark struct {
	name, summary string
	run           func(*lab) ([]figure, error)
}

var benchmarks = []benchmark{
	{"asian", "a 36-step Asian call against NumPy and QuantLib, and two threads against one", asian},
	{"book", "10,000 small options, on two threads against one", optionBook},
	{"index", "stock_index() over 20M ticks, shuffled and in order of time, against DuckDB's sort of them", stockIndex},
	{"groupby", "GROUP BY over 20M ticks against bare DuckDB and ClickHouse", groupBy.run},
	{"tpch", "the 22 TPC-H queries at scale 1 against bare DuckDB and ClickHouse", tpch.run},
	{"transfer", "a result of 1M rows against MySQL", transfer},
	{"extract", "the peak memory of a 50M-row extract under --memory-limit 1GB", extract},
	{"views", "one batch into each kind of view on 50M rows, against 5M", viewBatches},
	{"dashboard", "12 queries on 20M facts, answered from roll-ups, against bare DuckDB and ClickHouse", dashboard.run},
	{"repeat", "the same queries from the result cache, against their first run and SELECT 1", repeat},
	{"mysql", "groupby, tpch and dashboard on a twentieth of the rows, against MySQL", againstMySQL},
	{"invoices", "500,000 invoices from a file through a mapping to a cube, against bare DuckDB", invoices},
	{"hbase-read", "scans, an account's week and the cache on 2M rows, against HBase's Java client", hbaseRead},
	{"hbase-write", "REPLACE and INSERT of 2M rows, against HBase's Java client", hbaseWrite},
	{"kafka-rate", "10M CSV ticks from Kafka into a table and its bars, against franz-go and DuckDB", kafkaRate},
	{"kafka-delay", "from producing a tick to seeing it in a view, at 20,000 a second", kafkaDelay},
	{"growth", "processor time and peak memory of large statements, catalogs and files, against a tenth of the size", growth},
	{"suggest", "how many of hfo_suggest()'s proposals are right", suggestions},
}

// options are the command's flags.
type options struct {
	scale          float64
	rounds         int
	bourse, mysqld string
	hbase, kafka   string
	hbaseRows      int64
}

func (o *options) declareServices(flags *flag.FlagSet) {
	flags.StringVar(&o.bourse, "bourse", "", "the `binary` to measure (default: one built from this checkout)")
	flags.StringVar(&o.hbase, "hbase", "127.0.0.1:2181", "the `address` of HBase's ZooKeeper")
	flags.StringVar(&o.kafka, "kafka", "127.0.0.1:9092", "the `address` of a Kafka broker")
}

// errSkipped marks a benchmark that this machine lacks a peer or a tool for.
var errSkipped = errors.New("skipped")

func main() {
	log.SetFlags(0)
	var o options
	flag.Float64Var(&o.scale, "scale", 1, "the share of the full size to run at; targets are meant for 1")
	flag.IntVar(&o.rounds, "rounds", 5, "how many times to time each side")
	flag.StringVar(&o.mysqld, "mysqld", "mysqld", "MySQL's server `binary`")
	flag.Int64Var(&o.hbaseRows, "hbase-rows", 0, "the `rows` of the HBase benchmarks (default: 2M times -scale)")
	o.declareServices(flag.CommandLine)
	flag.Usage = usage
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o, flag.Args())
	stop()
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func usage() {
	fmt.Fprintln(os.Stderr, "Usage: bench [FLAGS] [NAME...], or bench trading-day [ITS FLAGS]")
	for _, b := range benchmarks {
		fmt.Fprintf(os.Stderr, "  %-13s%s\n", b.name, b.summary)
	}
	flag.PrintDefaults()
}

func run(ctx context.Context, o options, names []string) error {
	if !(o.scale > 0) || o.rounds < 1 || o.hbaseRows < 0 {
		return errors.New("-scale, -rounds and -hbase-rows must be above 0")
	}
	if len(names) > 0 && names[0] == dayCommand {
		return dayMain(ctx, names[1:])
	}
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if o.bourse == "" {
		builder := &lab{ctx: ctx}
		defer builder.close()
		if o.bourse, err = builder.build(); err != nil {
			return err
		}
	}
	var results report
	for _, b := range chosen {
		if ctx.Err() != nil {
			break
		}
		log.Printf("%s: %s", b.name, b.summary)
		figures, err := b.runIn(&lab{ctx: ctx, options: o})
		results.add(b.name, figures, err)
	}
	return results.print(os.Stdout, o)
}

// runIn turns a panic into an error, so that the other benchmarks' figures are not lost.
func (b benchmark) runIn(l *lab) (_ []figure, err error) {
	defer l.close()
	defer func() {
		if bug := recover(); bug != nil {
			err = fmt.Errorf("panic: %v\n%s", bug, debug.Stack())
		}
	}()
	return b.run(l)
}

func choose(names []string) ([]benchmark, error) {
	if len(names) == 0 {
		return benchmarks, nil
	}
	var chosen []benchmark
	for _, name := range names {
		i := slices.IndexFunc(benchmarks, func(b benchmark) bool { return b.name == name })
		if i < 0 {
			return nil, fmt.Errorf("no benchmark is named %q; -help lists them", name)
		}
		chosen = append(chosen, benchmarks[i])
	}
	return chosen, nil
}
