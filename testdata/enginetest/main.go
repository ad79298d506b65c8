// Enginetest runs the statements of go-mysql-server's enginetest suites on Bourse and on real MySQL, and prints the
// share that agree. It is a module of its own, so that Bourse does not depend on go-mysql-server:
//
//	make enginetest MYSQLD=/path/to/mysql-8.4/bin/mysqld
//
// It starts both servers itself, on temporary directories, because the suites drop databases and set global variables.
//
// The suites' expected rows are not used: MySQL's answer is the right one. A case is one statement that a suite
// checks. It passes if Bourse gives the same labels and cells, or the same count of changed rows. A case is left out if
// MySQL refuses it, or if its answer is not determined (see undetermined.go). A script is left out if it needs a
// trigger, a routine, an event or a foreign key. When Bourse fails a statement that changes something, the later
// failures of that script are counted under the same kind.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"
)

type options struct {
	bourse, mysqld, answers, suites string
	verbose                         bool
}

func main() {
	var o options
	flag.StringVar(&o.bourse, "bourse", "bourse", "the bourse `program`")
	flag.StringVar(&o.mysqld, "mysqld", "mysqld", "the server `program` of MySQL 8.4")
	flag.StringVar(&o.answers, "answers", "", "a `directory` that keeps MySQL's answers for the next run")
	flag.StringVar(&o.suites, "suites", "", "run only the suites that match this `pattern`")
	flag.BoolVar(&o.verbose, "v", false, "print each failure, and each statement that only MySQL refuses")
	flag.Parse()
	if err := run(o); err != nil {
		log.Fatal(err)
	}
}

func run(o options) error {
	chosen, err := regexp.Compile(o.suites)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	mysql, bourse := mysqlServer(o.mysqld), bourseServer(o.bourse)
	defer mysql.stop()
	defer bourse.stop()

	var tallies []tally
	for _, s := range slices.DeleteFunc(suites(), func(s suite) bool { return !chosen.MatchString(s.name) }) {
		references, err := keptReferences(ctx, mysql, s, o.answers)
		if err != nil {
			return fmt.Errorf("%s on MySQL: %w", s.name, err)
		}
		count := tally{suite: s.name}
		for i, script := range s.scripts {
			findings, err := try(ctx, bourse, script, references[i])
			if err != nil {
				return fmt.Errorf("%s on Bourse: %w", s.name, err)
			}
			for _, f := range findings {
				count.add(f)
				if o.verbose {
					f.print(s.name, script.name)
				}
			}
		}
		tallies = append(tallies, count)
	}
	return printTallies(tallies)
}
