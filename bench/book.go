package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
)

// A contract is too small to be shared among threads, so they must share the book.
const bookContracts, bookPaths, bookSteps = 10_000, 5_000, 12

func optionBook(l *lab) ([]figure, error) {
	if runtime.NumCPU() < 2 {
		return nil, fmt.Errorf("%w: there is one core", errSkipped)
	}
	contracts := l.scaled(bookContracts)
	query := fmt.Sprintf(`SELECT price, std_error, black_scholes(100, strike, 1, 0.05, 0.2) FROM mc_option_price(TABLE book,
		spot => 100, maturity => 1, rate => 0.05, volatility => 0.2, method => 'plain', steps => %d, paths => %d)`, bookSteps, bookPaths)
	one, onOne, oneErr := l.pricedBook(1, contracts, query)
	two, onTwo, twoErr := l.pricedBook(2, contracts, query)
	if err := errors.Join(oneErr, twoErr); err != nil {
		return nil, err
	}
	if !slices.Equal(onOne, onTwo) {
		return nil, errors.New("wrong answer: one thread and two differ")
	}
	squares, n := 0.0, float64(contracts)
	for _, score := range onOne {
		squares += score * score
	}
	if !(math.Abs(squares-n) < 4*math.Sqrt(2*n)) {
		return nil, fmt.Errorf("wrong answer: the errors have %.3f times the variance that std_error says", squares/n)
	}
	best, err := l.race(one.fetching(query), two.fetching(query))
	if err != nil {
		return nil, err
	}
	return []figure{{
		name: "A book of 10,000 options, two threads", unit: "contracts/s", peerName: "one thread", target: atLeast(1.8),
		own: n / best[1].wall.Seconds(), peer: n / best[0].wall.Seconds(), cpuRatio: best[0].cpu.Seconds() / best[1].cpu.Seconds(),
	}}, nil
}

// pricedBook starts a server that has the book. A score is a price's distance from the closed form, in standard errors.
func (l *lab) pricedBook(threads int, contracts int64, query string) (own *server, scores []float64, err error) {
	if own, err = l.startBourse(serving{threads: threads}); err != nil {
		return nil, nil, err
	}
	insert := []byte("INSERT INTO book VALUES ")
	for seed := range contracts {
		insert = fmt.Appendf(insert, "(%d, %d),", seed, 80+seed%40)
	}
	if err := own.exec("CREATE TABLE book (seed BIGINT, strike DOUBLE)", string(insert[:len(insert)-1])); err != nil {
		return nil, nil, err
	}
	err = eachRow(own.engine, query, func(row []float64) { scores = append(scores, (row[0]-row[2])/row[1]) })
	return own, scores, err
}
