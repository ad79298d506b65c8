package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
)

type verdict int

const (
	passed verdict = iota
	refusedByName
	otherError
	differentAnswer
	mysqlRefuses
	undetermined
	verdicts
)

const notSupported = 1235

func (v verdict) String() string {
	return [...]string{"passed", "refused by name", "other error", "different answer", "MySQL refuses", "undetermined"}[v]
}

func (v verdict) isFailure() bool { return refusedByName <= v && v <= differentAnswer }

type finding struct {
	step
	verdict   verdict
	want, got answer
	// follows says that an earlier failure left Bourse with other data than MySQL.
	follows bool
}

func judge(s step, want reference, got answer) verdict {
	switch {
	case want.Answer.failed():
		return mysqlRefuses
	case want.Undetermined || aboutServer.MatchString(s.text):
		return undetermined
	case got.Code == notSupported:
		return refusedByName
	case got.failed():
		return otherError
	case !want.accepts(got):
		return differentAnswer
	default:
		return passed
	}
}

// try plays the script on Bourse. If Bourse makes a change that MySQL refuses, it starts again without that step.
func try(ctx context.Context, bourse *server, s script, want []reference) ([]finding, error) {
	findings, dropped := make([]finding, len(s.steps)), make([]bool, len(s.steps))
attempts:
	for {
		session, err := begin(ctx, bourse, s)
		if err != nil {
			return nil, err
		}
		cause := passed
		for i, step := range s.steps {
			if dropped[i] {
				continue
			}
			got, err := session.play(ctx, step)
			if err != nil {
				return nil, err
			}
			f := finding{step: step, verdict: judge(step, want[i], got), want: want[i].Answer, got: got}
			if f.verdict.isFailure() && cause != passed {
				f.verdict, f.follows = cause, true
			} else if f.verdict.isFailure() && got.failed() && f.want.Labels == nil {
				cause = f.verdict
			}
			findings[i] = f
			if f.verdict == mysqlRefuses && !got.failed() && got.Labels == nil {
				dropped[i] = true
				session.close()
				continue attempts
			}
		}
		session.close()
		return findings, nil
	}
}

func (f finding) print(suite, script string) {
	onlyMySQLRefuses := f.verdict == mysqlRefuses && !f.got.failed()
	if !f.verdict.isFailure() && !onlyMySQLRefuses {
		return
	}
	want, got, kind := f.want.String(), f.got.String(), f.verdict.String()
	if f.verdict == differentAnswer && !slices.Equal(f.want.Labels, f.got.Labels) {
		want, got = fmt.Sprintf("%q %s", f.want.Labels, want), fmt.Sprintf("%q %s", f.got.Labels, got)
	}
	if f.follows {
		kind = "after " + kind
	}
	fmt.Printf("%s: %s: %s\n  %s\n  MySQL:  %s\n  Bourse: %s\n", kind, suite, oneLine(script), oneLine(f.text), oneLine(want), oneLine(got))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

type tally struct {
	suite  string
	counts [verdicts]int
}

func (t *tally) add(f finding) {
	if f.isCase {
		t.counts[f.verdict]++
	}
}

func printTallies(tallies []tally) error {
	all := tally{suite: "all"}
	for _, t := range tallies {
		for v, count := range t.counts {
			all.counts[v] += count
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "suite\tpassed\tshare\trefused by name\tother error\tdifferent answer\tleft out: MySQL refuses\tundetermined\t")
	for _, t := range append(tallies, all) {
		c := t.counts
		total := c[passed] + c[refusedByName] + c[otherError] + c[differentAnswer]
		fmt.Fprintf(table, "%s\t%d/%d\t%.1f%%\t%d\t%d\t%d\t%d\t%d\t\n", t.suite, c[passed], total, 100*float64(c[passed])/float64(total),
			c[refusedByName], c[otherError], c[differentAnswer], c[mysqlRefuses], c[undetermined])
	}
	return table.Flush()
}
