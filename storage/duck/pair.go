package duck

import (
	"errors"
	"fmt"
	"math"

	capi "github.com/duckdb/duckdb-go-bindings"
)

// pair is a HUGEINT that sorts as two signed numbers do. DuckDB takes the least of those several times faster than
// the least of a struct.
type pair struct {
	second uint64
	first  int64
}

func registerPairs(conn *Conn) error {
	huge := layout{id: capi.TypeHugeInt}
	return errors.Join(
		scalar{name: "ordered_pair", variadic: true, result: huge, run: writePairs}.register(conn),
		scalar{name: "pair_second", parameters: []layout{huge}, result: layout{id: capi.TypeBigInt}, run: writeSeconds}.register(conn),
	)
}

func writePairs(_ *statement, input capi.DataChunk, output capi.Vector) error {
	result := openVector(output, int(capi.DataChunkGetSize(input)))
	for half := range 2 {
		argument := columnOf(input, half)
		result.takeNulls(argument)
		switch t := takeLayout(capi.VectorGetColumnType(argument.handle)); t.physical() {
		case capi.TypeTinyInt:
			writeHalf(slots[pair](result), slots[int8](argument), half)
		case capi.TypeSmallInt:
			writeHalf(slots[pair](result), slots[int16](argument), half)
		case capi.TypeInteger:
			writeHalf(slots[pair](result), slots[int32](argument), half)
		case capi.TypeBigInt:
			writeHalf(slots[pair](result), slots[int64](argument), half)
		default:
			return fmt.Errorf("internal error: a pair cannot hold %s", t)
		}
	}
	return nil
}

func writeHalf[T int8 | int16 | int32 | int64](pairs []pair, numbers []T, half int) {
	for row, number := range numbers {
		if half == 0 {
			pairs[row].first = int64(number)
		} else {
			pairs[row].second = uint64(int64(number) ^ math.MinInt64)
		}
	}
}

func writeSeconds(_ *statement, input capi.DataChunk, output capi.Vector) error {
	pairs := columnOf(input, 0)
	result := openVector(output, pairs.rows)
	result.takeNulls(pairs)
	seconds := slots[int64](result)
	for row, p := range slots[pair](pairs) {
		seconds[row] = int64(p.second) ^ math.MinInt64
	}
	return nil
}
