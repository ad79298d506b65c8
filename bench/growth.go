package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// growthFactor is how many times the usual size each job is run at. Sorting and caches are allowed half as much again.
const (
	growthFactor = 10
	growthBound  = 1.5 * growthFactor
)

// job is work of some size. Its statements are measured, and the last one must give the one number in answer.
type job struct {
	files             map[string]string
	setup, statements []string
	answer            int
}

// shape is a kind of job, and the size at which users bring it.
type shape struct {
	name  string
	usual int
	job   func(size int) job
}

// cost is what a job took of a new server.
type cost struct {
	timing
	peakBytes int64
}

// growth compares each shape at ten times its usual size with itself at that size.
func growth(l *lab) ([]figure, error) {
	var times, peaks []figure
	for _, s := range shapes {
		size := int(l.scaled(int64(s.usual)))
		usual, err := l.costOf(s.job(size))
		if err != nil {
			return nil, fmt.Errorf("%d %s: %w", size, s.name, err)
		}
		large, err := l.costOf(s.job(size * growthFactor))
		if err != nil {
			return nil, fmt.Errorf("%d %s: %w", size*growthFactor, s.name, err)
		}
		name, peer := fmt.Sprint(size*growthFactor, " ", s.name), fmt.Sprint(size)
		times = append(times, figure{name: name, unit: "ms", own: milliseconds(large.cpu), peerName: peer, peer: milliseconds(usual.cpu), target: atMost(growthBound)})
		peaks = append(peaks, figure{name: name, unit: "MB", own: float64(large.peakBytes) / 1e6, peerName: peer, peer: float64(usual.peakBytes) / 1e6, target: atMost(growthFactor)})
		log.Printf("  %s: %d MB against %d", name, large.peakBytes/1e6, usual.peakBytes/1e6)
	}
	worstPeak := slices.MaxFunc(peaks, func(a, b figure) int { return cmp.Compare(a.ratio(), b.ratio()) })
	worstPeak.name = fmt.Sprintf("The same, peak memory (%s)", worstPeak.name)
	return append(worstOf("Processor time at ten times the usual size", times), worstPeak), nil
}

func (l *lab) costOf(j job) (c cost, err error) {
	own := &lab{options: l.options, ctx: l.ctx}
	defer own.close()
	files, err := own.directory()
	if err != nil {
		return c, err
	}
	for name, text := range j.files {
		if err := os.WriteFile(filepath.Join(files, name), []byte(text), 0o600); err != nil {
			return c, err
		}
	}
	s, err := own.startBourse(serving{files: files})
	if err != nil {
		return c, err
	}
	if err := s.exec(append([]string{numbersTable, numbersRows}, j.setup...)...); err != nil {
		return c, err
	}
	last, answer := len(j.statements)-1, ""
	c.timing, err = measure(s.pid, func() error {
		if err := s.exec(j.statements[:last]...); err != nil {
			return err
		}
		return eachRow(s.engine, j.statements[last], func(cells []string) { answer = cells[0] })
	})
	if err != nil {
		return c, err
	}
	if answer != strconv.Itoa(j.answer) {
		return c, fmt.Errorf("the answer is %q, and should be %d", answer, j.answer)
	}
	c.peakBytes, err = s.peakBytes()
	return c, err
}
