package main

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

func rowsOf[Cell any](e *engine, query string) (rows [][]Cell, err error) {
	err = eachRow(e, query, func(row []Cell) { rows = append(rows, slices.Clone(row)) })
	return rows, err
}

// checkAnswer compares a query's rows, in order, with bare DuckDB's, and returns how many there are.
func checkAnswer(own, bare *engine, query string) (int, error) {
	got, gotErr := rowsOf[sql.NullString](own, query)
	want, wantErr := rowsOf[any](bare, query)
	if err := errors.Join(gotErr, wantErr); err != nil {
		return 0, err
	}
	if len(got) != len(want) {
		return 0, fmt.Errorf("wrong answer: %d rows, and %s has %d", len(got), bare.name, len(want))
	}
	for i := range got {
		if !slices.EqualFunc(got[i], want[i], agrees) {
			return 0, fmt.Errorf("wrong answer: row %d is %v, and %s has %v", i+1, got[i], bare.name, want[i])
		}
	}
	return len(got), nil
}

// agrees reports whether a value in MySQL's text is the one that DuckDB's driver gave.
func agrees(got sql.NullString, want any) bool {
	if !got.Valid || want == nil {
		return !got.Valid && want == nil
	}
	switch want := want.(type) {
	case duckdb.Decimal:
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(want.Scale)), nil)
		return got.String == new(big.Rat).SetFrac(want.Value, unit).FloatString(int(want.Scale))
	case float64:
		return isRounded(got.String, want)
	case time.Time:
		layout := time.DateTime
		if len(got.String) == len(time.DateOnly) {
			layout = time.DateOnly
		}
		moment, err := time.Parse(layout, got.String)
		return err == nil && moment.Equal(want)
	default:
		return got.String == fmt.Sprint(want)
	}
}

// isRounded checks a quotient, which DuckDB gives as a DOUBLE and MySQL rounds to four more places than its dividend.
func isRounded(got string, quotient float64) bool {
	const leastPlaces, doubleError = 4, 1e-14
	_, fraction, _ := strings.Cut(got, ".")
	number, err := strconv.ParseFloat(got, 64)
	return err == nil && len(fraction) >= leastPlaces &&
		math.Abs(number-quotient) <= math.Pow10(-len(fraction))/2+math.Abs(quotient)*doubleError
}

// againstBare checks a query's answer, which also warms both sides, and then times it.
func (l *lab) againstBare(own, bare *engine, query string) (ownTime, bareTime timing, err error) {
	if _, err := checkAnswer(own, bare, query); err != nil {
		return timing{}, timing{}, err
	}
	best, err := l.race(own.fetching(query), bare.fetching(query))
	if err != nil {
		return timing{}, timing{}, err
	}
	return best[0], best[1], nil
}
