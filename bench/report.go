package main

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"text/tabwriter"
)

// target bounds the ratio of Bourse's figure to its peer's.
type target struct {
	bound   float64
	atLeast bool
}

func atLeast(ratio float64) target { return target{bound: ratio, atLeast: true} }

func atMost(ratio float64) target { return target{bound: ratio} }

func (t target) metBy(ratio float64) bool {
	if t.atLeast {
		return ratio >= t.bound
	}
	return ratio <= t.bound
}

func (t target) String() string {
	if t.atLeast {
		return fmt.Sprint(">= ", t.bound)
	}
	return fmt.Sprint("<= ", t.bound)
}

// figure is one line of the report.
type figure struct {
	name, unit, peerName string
	own, peer            float64
	// cpuRatio is 0 where processor time is not compared.
	cpuRatio float64
	target   target
}

// timeFigure compares two timings of the same work.
func timeFigure(name string, own timing, peerName string, peer timing, goal target) figure {
	return figure{
		name: name, unit: "ms", peerName: peerName, target: goal,
		own: milliseconds(own.wall), peer: milliseconds(peer.wall), cpuRatio: own.cpu.Seconds() / peer.cpu.Seconds(),
	}
}

type report struct {
	figures []figure
	skips   []error
	faults  []error
}

func (r *report) add(name string, figures []figure, err error) {
	r.figures = append(r.figures, figures...)
	switch {
	case errors.Is(err, errSkipped):
		r.skips = append(r.skips, fmt.Errorf("%s: %w", name, err))
	case err != nil:
		r.faults = append(r.faults, fmt.Errorf("%s: %w", name, err))
	}
}

// print returns the failures and wrong answers. A missed target is none: it may be the machine's doing.
func (r *report) print(out io.Writer, o options) error {
	fmt.Fprintf(out, "\nScale %g, best of %d rounds, %d threads, %s/%s\n\n", o.scale, o.rounds, runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Figure\tBourse\tPeer\tRatio\tCPU ratio\tTarget\tResult")
	for _, f := range r.figures {
		ratio, cpu, result := f.own/f.peer, "-", "MISSED"
		if f.cpuRatio > 0 {
			cpu = fmt.Sprintf("%.2f", f.cpuRatio)
		}
		if f.target.metBy(ratio) {
			result = "met"
		}
		fmt.Fprintf(table, "%s\t%.1f %s\t%.1f (%s)\t%.2f\t%s\t%s\t%s\n", f.name, f.own, f.unit, f.peer, f.peerName, ratio, cpu, f.target, result)
	}
	err := table.Flush()
	for _, skip := range r.skips {
		fmt.Fprintln(out, skip)
	}
	return errors.Join(append(r.faults, err)...)
}
