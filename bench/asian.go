package main

import (
	_ "embed"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"bourse/udf/option"
)

const (
	asianSteps = 36
	// Each side runs for about half a second.
	asianPaths, numpyPaths, quantLibPaths = 15_000_000, 500_000, 75_000
	// asianTarget is the standard error that method 'auto' must reach.
	asianTarget = 0.0001
)

var (
	//go:embed asian.py
	numpyAsian string
	//go:embed asian_quantlib.py
	quantLibAsian string
)

// timesNumPy is the target of each kernel that has one.
var timesNumPy = map[option.Kernel]float64{option.AVX512: 12, option.AVX2: 6}

type estimate struct{ price, stdError float64 }

// asianRun is one side's pricing of the contract.
type asianRun struct {
	name   string
	paths  int64
	work   contender
	answer estimate
	took   timing
}

func asian(l *lab) ([]figure, error) {
	python, err := l.pythonTool("python", "numpy>=2,<3", "QuantLib>=1.40,<2")
	if err != nil {
		return nil, err
	}
	numPy := l.asianInPython("NumPy", python, numpyAsian, numpyPaths)
	quantLib := l.asianInPython("QuantLib", python, quantLibAsian, quantLibPaths)
	auto, autoErr := l.asianInBourse("auto", serving{threads: 1}, fmt.Sprint("method => 'auto', target_error => ", asianTarget))
	two, twoErr := l.plainAsian("two threads", serving{threads: 2})
	if err := errors.Join(autoErr, twoErr); err != nil {
		return nil, err
	}
	var kernels []*asianRun
	for _, kernel := range option.Kernels() {
		if timesNumPy[kernel] > 0 || kernel == option.DefaultKernel() {
			run, err := l.plainAsian(string(kernel), serving{threads: 1, kernel: kernel})
			if err != nil {
				return nil, err
			}
			kernels = append(kernels, run)
		}
	}
	if err := l.raceAsians(slices.Concat(kernels, []*asianRun{two, auto, numPy, quantLib}), auto); err != nil {
		return nil, err
	}
	var figures []figure
	for _, run := range kernels {
		if run.answer != two.answer {
			return nil, fmt.Errorf("wrong answer: %v on one thread of %s, and %v on two", run.answer, run.name, two.answer)
		}
		figures = append(figures, run.against(numPy, timesNumPy[option.Kernel(run.name)]))
	}
	widest := kernels[len(kernels)-1]
	figures = append(figures, widest.against(quantLib, 200), timeToTarget(auto, numPy))
	if runtime.NumCPU() < 2 {
		return figures, fmt.Errorf("%w two threads: there is one core", errSkipped)
	}
	return append(figures, two.against(widest, 1.8)), nil
}

// raceAsians times the runs, and checks each against the one with the least error.
func (l *lab) raceAsians(runs []*asianRun, finest *asianRun) error {
	var contenders []contender
	for _, run := range runs {
		contenders = append(contenders, run.work)
	}
	best, err := l.race(contenders...)
	if err != nil {
		return err
	}
	want := finest.answer
	if !(want.stdError <= asianTarget) {
		return fmt.Errorf("wrong answer: %v misses the target of %g", want, asianTarget)
	}
	for i, run := range runs {
		if !(math.Abs(run.answer.price-want.price) <= 4*math.Hypot(run.answer.stdError, want.stdError)) {
			return fmt.Errorf("wrong answer: %s has %v, and %s has %v", run.name, run.answer, finest.name, want)
		}
		run.took = best[i]
	}
	return nil
}

func (r *asianRun) speed(took time.Duration) float64 {
	return float64(r.paths*asianSteps) / took.Seconds() / 1e6
}

func (r *asianRun) against(peer *asianRun, times float64) figure {
	return figure{
		name: "Asian, " + r.name, unit: "M steps/s", peerName: peer.name, target: atLeast(times),
		own: r.speed(r.took.wall), peer: peer.speed(peer.took.wall), cpuRatio: r.speed(r.took.cpu) / peer.speed(peer.took.cpu),
	}
}

// timeToTarget works out the plain peer's time, which would be over an hour, from its error falling as 1/sqrt(paths).
func timeToTarget(auto, plain *asianRun) figure {
	excess := plain.answer.stdError / asianTarget
	growth := excess * excess
	return figure{
		name: fmt.Sprint("Asian, auto, to an error of ", asianTarget), unit: "prices/h", peerName: plain.name, target: atLeast(1000),
		own: 1 / auto.took.wall.Hours(), peer: 1 / (growth * plain.took.wall.Hours()),
		cpuRatio: growth * plain.took.cpu.Seconds() / auto.took.cpu.Seconds(),
	}
}

func (l *lab) plainAsian(name string, s serving) (*asianRun, error) {
	paths := l.scaled(asianPaths)
	run, err := l.asianInBourse(name, s, fmt.Sprint("method => 'plain', paths => ", paths))
	run.paths = paths
	return run, err
}

func (l *lab) asianInBourse(name string, s serving, arguments string) (*asianRun, error) {
	own, err := l.startBourse(s)
	query := fmt.Sprintf("SELECT price, std_error FROM mc_option_price(100, 100, 1, 0.05, 0.2, style => 'asian', steps => %d, %s)",
		asianSteps, arguments)
	run := &asianRun{name: name}
	run.work = func() (timing, error) {
		return measure(own.pid, func() error {
			return own.pool.QueryRowContext(l.ctx, query).Scan(&run.answer.price, &run.answer.stdError)
		})
	}
	return run, err
}

// asianInPython goes by the script's own clocks, which leave out Python's start.
func (l *lab) asianInPython(name, python, script string, paths int64) *asianRun {
	run := &asianRun{name: name, paths: l.scaled(paths)}
	run.work = func() (timing, error) {
		printed, err := l.output(python, "-c", script, fmt.Sprint(run.paths), fmt.Sprint(asianSteps))
		if err != nil {
			return timing{}, err
		}
		var wall, cpu float64
		_, err = fmt.Sscan(printed, &run.answer.price, &run.answer.stdError, &wall, &cpu)
		return timing{time.Duration(wall * float64(time.Second)), time.Duration(cpu * float64(time.Second))}, err
	}
	return run
}
