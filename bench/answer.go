package main

import (
	"database/sql"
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
	got, err := rowsOf[sql.NullString](own, query)
	if err != nil {
		return 0, err
	}
	return len(got), checkRows(own.name, got, bare, query, agrees)
}

func (e *engine) check(bare *engine, query string) error {
	_, err := checkAnswer(e, bare, query)
	return err
}

func checkRows(from string, got [][]sql.NullString, bare *engine, query string, same func(sql.NullString, any) bool) error {
	want, err := rowsOf[any](bare, query)
	if err != nil {
		return err
	}
	if len(got) != len(want) {
		return fmt.Errorf("wrong answer: %s has %d rows, and %s has %d", from, len(got), bare.name, len(want))
	}
	for i := range got {
		if !slices.EqualFunc(got[i], want[i], same) {
			return fmt.Errorf("wrong answer: %s's row %d is %v, and %s has %v", from, i+1, got[i], bare.name, want[i])
		}
	}
	return nil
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

// agreesCutShort is agrees for ClickHouse, which cuts a quotient off at the places of its dividend, and averages in floats.
func agreesCutShort(got sql.NullString, want any) bool {
	const doubleError = 1e-12
	quotient, isQuotient := want.(float64)
	if !isQuotient {
		return agrees(got, want)
	}
	_, fraction, _ := strings.Cut(got.String, ".")
	number, err := strconv.ParseFloat(got.String, 64)
	return err == nil && math.Abs(number-quotient) <= math.Pow10(-max(len(fraction), 2))+math.Abs(quotient)*doubleError
}
