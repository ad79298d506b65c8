package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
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

// verdict is the table's last column. The zero target is none.
func (t target) verdict(ratio float64) string {
	if t == (target{}) {
		return "none"
	}
	text := fmt.Sprint(t.bound, " or less")
	if t.atLeast {
		text = rounded(t.bound) + " or more"
	}
	if !t.metBy(ratio) {
		text += ": **missed**"
	}
	return text
}

// rounded keeps three digits, or all that are before the point.
func rounded(x float64) string {
	if x >= 100 {
		return message.NewPrinter(language.English).Sprintf("%.0f", x)
	}
	return fmt.Sprintf("%.3g", x)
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

func (f figure) ratio() float64 { return f.own / f.peer }

// worstOf logs some figures of time, and returns the one with the highest ratio.
func worstOf(name string, figures []figure) []figure {
	for _, f := range figures {
		log.Printf("  %s: %.1f ms against %.1f: %.2f, CPU %.2f", f.name, f.own, f.peer, f.ratio(), f.cpuRatio)
	}
	worst := slices.MaxFunc(figures, func(a, b figure) int { return cmp.Compare(a.ratio(), b.ratio()) })
	worst.name = fmt.Sprintf("%s, the worst of %d (%s)", name, len(figures), worst.name)
	return []figure{worst}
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

// print writes the Figures of docs/performance.md, and returns the failures and wrong answers. A missed target is none: it
// may be the machine's doing.
func (r *report) print(out io.Writer, o options) error {
	fmt.Fprintln(out, "| Figure | Bourse | Peer | Ratio | CPU ratio | Target |\n|---|---|---|---|---|---|")
	for _, f := range r.figures {
		cpu := ""
		if f.cpuRatio > 0 {
			cpu = rounded(f.cpuRatio)
		}
		fmt.Fprintf(out, "| %s, against %s | %s %s | %s | %s | %s | %s |\n",
			f.name, f.peerName, rounded(f.own), f.unit, rounded(f.peer), rounded(f.ratio()), cpu, f.target.verdict(f.ratio()))
	}
	fmt.Fprintf(out, "\n`%s` took these, at scale %g and as the best of %d rounds, on %d threads of %s, %s/%s.\n",
		strings.Join(append([]string{"go run ./bench"}, os.Args[1:]...), " "), o.scale, o.rounds, runtime.GOMAXPROCS(0),
		cmp.Or(cpuid.CPU.BrandName, "an unnamed processor"), runtime.GOOS, runtime.GOARCH)
	for _, skip := range r.skips {
		log.Print(skip)
	}
	return errors.Join(r.faults...)
}
