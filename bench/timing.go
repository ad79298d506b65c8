package main

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

// timing is what a piece of work took. The processor time is that of the process which did it, on all its threads.
type timing struct{ wall, cpu time.Duration }

func (t timing) plus(other timing) timing { return timing{t.wall + other.wall, t.cpu + other.cpu} }

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// contender does the work once.
type contender func() (timing, error)

// race returns each contender's best time. They take turns, so that a slow spell of the machine falls on them alike.
func (l *lab) race(contenders ...contender) ([]timing, error) {
	best := make([]timing, len(contenders))
	for round := range l.rounds {
		for i, work := range contenders {
			took, err := work()
			if err != nil {
				return nil, err
			}
			if round > 0 {
				took = timing{min(took.wall, best[i].wall), min(took.cpu, best[i].cpu)}
			}
			best[i] = took
		}
	}
	return best, nil
}

// measure times work that process pid does.
func measure(pid int, work func() error) (timing, error) {
	before, err := processorTime(pid)
	if err != nil {
		return timing{}, err
	}
	started := time.Now()
	err = work()
	wall := time.Since(started)
	after, clockErr := processorTime(pid)
	return timing{wall, after - before}, errors.Join(err, clockErr)
}

// processorTime reads the clock that Linux's clock_getcpuclockid would name. /proc counts only hundredths of a second.
func processorTime(pid int) (time.Duration, error) {
	const scheduledTime = 2
	var now unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|scheduledTime), &now)
	return time.Duration(now.Nano()), err
}
