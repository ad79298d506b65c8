package main

import (
	"database/sql"
	"math/big"
	"testing"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

func TestAgreesAllowsOnlyTheRoundingOfAQuotient(t *testing.T) {
	money := duckdb.Decimal{Width: 38, Scale: 2, Value: big.NewInt(900719925474099310)}
	noon := time.Date(2024, 1, 2, 12, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		got    string
		want   any
		agrees bool
	}{
		{"9007199254740993.10", money, true},
		{"9007199254740993.11", money, false},
		{"9007199254740993.1", money, false},
		{"0.666667", 2.0 / 3, true},
		{"0.666666", 2.0 / 3, false},
		{"0.67", 2.0 / 3, false},
		{"2024-01-02 12:00:00.000", noon, true},
		{"2024-01-02", noon, false},
		{"7", big.NewInt(7), true},
		{"asia", "ASIA", false},
		{"", nil, false},
	} {
		if agrees(sql.NullString{String: c.got, Valid: true}, c.want) != c.agrees {
			t.Errorf("%q against %v: want %v", c.got, c.want, c.agrees)
		}
	}
}
