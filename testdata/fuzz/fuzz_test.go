//go:build services

package fuzz

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"bourse/server/client"
	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first query")
	count     = flag.Uint64("count", 8000, "how many queries to compare")
	running   = flag.String("mysql", "", "HOST:PORT of a running MySQL 8.4, in place of starting $BOURSE_MYSQLD")
)

func TestAgainstMySQL(t *testing.T) {
	s := newServers(t)
	counts, reported := map[string]int{}, map[string]bool{}
	for seed := *firstSeed; seed < *firstSeed+*count; seed++ {
		o := s.run(generate(seed))
		fault := o.fault()
		if fault == "" {
			counts[map[bool]string{true: "same result", false: "same error"}[o.mysql.refusal == nil]]++
			continue
		}
		if rule := s.stated(o); rule != "" {
			counts["stated: "+rule]++
			continue
		}
		counts["different"]++
		// A cut that leaves only a stated difference has lost the fault.
		o = s.run(o.of(shrink(o.node, func(cut *node) bool {
			smaller := s.run(o.of(cut))
			return smaller.fault() == fault && s.stated(smaller) == ""
		})))
		if !reported[o.sql()] {
			reported[o.sql()] = true
			t.Errorf("seed %d, zone %s: wrong %s\n%s", seed, o.zone, fault, s.report(o))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%6d %s", counts[name], name)
	}
}

// servers are a session on each, with the same tables.
type servers struct {
	t             *testing.T
	mysql, bourse *sqltest.Conn
	zone          string
}

func newServers(t *testing.T) *servers {
	address := *running
	if address == "" {
		address = sqltest.StartMySQL(t)
	}
	s := &servers{t: t, mysql: sqltest.Connect(t, client.Config{Address: address, User: "root"}), bourse: sqltest.Start(t).Connect()}
	database := "fuzz_" + rand.Text()
	// The clock stands still, since a TIME that is read as a date takes today's.
	s.exec("SET NAMES utf8mb4", "SET time_zone = '+00:00'", "SET timestamp = 1718452800",
		"CREATE DATABASE "+database+" COLLATE utf8mb4_0900_ai_ci", "USE "+database)
	t.Cleanup(func() {
		if *running == "" {
			return
		}
		_, err := s.mysql.Client.Exec(context.Background(), "DROP DATABASE "+database)
		if err != nil {
			t.Error(err)
		}
	})
	s.exec(setupStatements()...)
	return s
}

func (s *servers) exec(statements ...string) {
	s.mysql.Exec(statements...)
	s.bourse.Exec(statements...)
}

func (s *servers) run(q query) outcome {
	if q.zone != s.zone {
		s.zone = q.zone
		s.exec("SET time_zone = " + q.zone)
	}
	return outcome{q, s.ask(s.mysql, q), s.ask(s.bourse, q)}
}

func (s *servers) ask(conn *sqltest.Conn, q query) answer {
	table, err := conn.Client.Table(s.t.Context(), q.sql())
	if refusal, sent := errors.AsType[*sqlerr.Error](err); sent {
		return answer{refusal: refusal}
	}
	if err != nil {
		s.t.Fatalf("%s: %v", q.sql(), err)
	}
	a := answer{Table: table}
	if !q.ordered {
		a.sortRows()
	}
	return a
}

// operands runs each expression inside a query of one expression, on the same rows.
func (s *servers) operands(o outcome) (operands []outcome) {
	if o.from == "" {
		return nil
	}
	seen := map[string]bool{o.String(): true}
	for _, e := range o.inner() {
		if text := e.String(); !seen[text] {
			seen[text] = true
			operands = append(operands, s.run(o.of(e)))
		}
	}
	return operands
}

func (s *servers) report(o outcome) string {
	row := append(o.differingRows(), 0)[0]
	report := fmt.Sprintf("%s\n  MySQL:  %s\n  Bourse: %s", o.sql(), o.mysql.describe(row), o.bourse.describe(row))
	if o.fault() == "label" {
		return report + fmt.Sprintf("\n  labels: %q for %q", o.bourse.labels(), o.mysql.labels())
	}
	for _, operand := range s.operands(o) {
		if rows := operand.mysql.Rows; o.fault() == "value" && len(rows) > 1 && !slices.Equal(rows[0], rows[1]) {
			report += fmt.Sprintf("\n  where %s is %.100q", operand.node, rows[row][0])
		}
	}
	return report
}
