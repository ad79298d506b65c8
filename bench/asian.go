package main

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"runtime"
	"time"
)

const (
	asianSteps = 36
	// Each side runs for about half a second.
	asianPaths, numpyPaths = 10_000_000, 500_000
)

//go:embed asian.py
var numpyAsian string

type estimate struct{ price, stdError float64 }

func asian(l *lab) ([]figure, error) {
	python, err := l.pythonTool("python")
	if err != nil {
		return nil, err
	}
	paths, peerPaths := l.scaled(asianPaths), l.scaled(numpyPaths)
	var onOne, onTwo, byNumPy estimate
	one, oneErr := l.pricing(1, paths, &onOne)
	two, twoErr := l.pricing(2, paths, &onTwo)
	if err := errors.Join(oneErr, twoErr); err != nil {
		return nil, err
	}
	best, err := l.race(one, two, l.pricingInNumPy(python, peerPaths, &byNumPy))
	switch {
	case err != nil:
		return nil, err
	case onOne != onTwo:
		return nil, fmt.Errorf("wrong answer: %v on one thread, and %v on two", onOne, onTwo)
	case math.Abs(onOne.price-byNumPy.price) > 4*math.Hypot(onOne.stdError, byNumPy.stdError):
		return nil, fmt.Errorf("wrong answer: %v, and NumPy has %v", onOne, byNumPy)
	}
	speed := func(paths int64, took timing) float64 { return float64(paths*asianSteps) / took.wall.Seconds() / 1e6 }
	const unit = "M steps/s"
	figures := []figure{
		{name: "Asian, one thread", unit: unit, own: speed(paths, best[0]), peerName: "NumPy", peer: speed(peerPaths, best[2]), target: atLeast(4)},
		{name: "Asian, two threads", unit: unit, own: speed(paths, best[1]), peerName: "one thread", peer: speed(paths, best[0]), target: atLeast(1.8)},
	}
	if runtime.NumCPU() < 2 {
		return figures[:1], fmt.Errorf("%w two threads: there is one core", errSkipped)
	}
	return figures, nil
}

func (l *lab) pricing(threads int, paths int64, answer *estimate) (contender, error) {
	own, err := l.startBourse(serving{threads: threads})
	query := fmt.Sprintf(`SELECT price, std_error FROM mc_option_price(100, 100, 1, 0.05, 0.2,
		style => 'asian', method => 'plain', steps => %d, paths => %d)`, asianSteps, paths)
	return func() (timing, error) {
		return measure(own.pid, func() error { return own.pool.QueryRowContext(l.ctx, query).Scan(&answer.price, &answer.stdError) })
	}, err
}

// pricingInNumPy goes by the script's own clock, which leaves out Python's start.
func (l *lab) pricingInNumPy(python string, paths int64, answer *estimate) contender {
	return func() (timing, error) {
		printed, err := l.output(python, "-c", numpyAsian, fmt.Sprint(paths), fmt.Sprint(asianSteps))
		if err != nil {
			return timing{}, err
		}
		var seconds float64
		_, err = fmt.Sscan(printed, &answer.price, &answer.stdError, &seconds)
		return timing{wall: time.Duration(seconds * float64(time.Second))}, err
	}
}
