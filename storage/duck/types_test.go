package duck

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/ducksql"
	"bourse/plan/value"
	"bourse/sqlerr"
	"bourse/storage"
)

// sample is a type with its extreme values.
type sample struct {
	value.Type
	values []value.Value
}

func sampleOf[T any](t value.Type, of func(T) value.Value, values ...T) sample {
	s := sample{Type: t, values: []value.Value{value.NullValue}}
	for _, v := range values {
		s.values = append(s.values, of(v))
	}
	return s
}

func samples() []sample {
	all := []sample{
		{value.NullType, []value.Value{value.NullValue}},
		sampleOf(value.BoolType, value.OfInt, 0, 1),
		sampleOf(value.Type{Kind: value.Float}, value.OfFloat, 0, float64(float32(0.1)), -math.MaxFloat32, math.SmallestNonzeroFloat32),
		sampleOf(value.DoubleType, value.OfFloat, 0, 0.1, -math.MaxFloat64, math.SmallestNonzeroFloat64),
		sampleOf(value.LongText, value.OfText, "", "it's $1", "twelve bytes", "thirteen byte", "a\x00b\u00a0😀", strings.Repeat("é", 3000)),
		sampleOf(value.LongBlob, value.OfText, "", "\xff\x00", strings.Repeat("\x80", 13)),
		sampleOf(value.JSONType, value.OfText, `{"a": [1, null]}`),
		sampleOf(value.Type{Kind: value.Enum}, value.OfText, "buy"),
		sampleOf(value.DateType, value.OfInt, -719528, -1, 0, 2932896),
		sampleOf(value.DateTimeType(6), value.OfInt, -62167219200_000000, -1, 253402300799_999999),
		sampleOf(value.Type{Kind: value.Timestamp}, value.OfInt, 1_000000),
		sampleOf(value.Type{Kind: value.Time}, value.OfInt, -3020399_000000, 1),
		sampleOf(value.Type{Kind: value.Year}, value.OfInt, 0, 2155),
		sampleOf(value.Type{Kind: value.Bit, Length: 64}, value.OfInt, 0, -1),
	}
	for _, size := range []int{1, 2, 3, 4, 8} {
		top := int64(1)<<(8*size-1) - 1
		all = append(all, sampleOf(value.Type{Kind: value.Int, Size: size}, value.OfInt, -top-1, -1, 0, top),
			sampleOf(value.Type{Kind: value.Int, Size: size, Unsigned: true}, value.OfInt, 0, top<<1|1))
	}
	for _, digits := range [][2]int{{1, 0}, {4, 4}, {5, 2}, {9, 0}, {10, 3}, {18, 18}, {19, 2}, {38, 0}, {38, 30}, {38, 38}} {
		top := decimal128.GetMaxValue(int32(digits[0]))
		all = append(all, sampleOf(value.DecimalType(digits[0], digits[1]), value.OfDecimal, top, top.Negate(), decimal128.FromI64(-1)))
	}
	return all
}

// column returns a few vectors' worth of the sample's values.
func (s sample) column() (rows [][]value.Value) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2*vectorRows + 77 {
		rows = append(rows, []value.Value{s.values[r.IntN(len(s.values))]})
	}
	return rows
}

func same(v value.Value) (value.Value, error) { return v, nil }

func TestEveryTypeGoesInAndComesOut(t *testing.T) {
	f := open(t, Config{})
	for _, s := range samples() {
		name, want := ducksql.TypeName(s.Type), s.column()
		source := f.links.Table(storage.FromRows(fieldsOf(s.Type), want))
		f.wantRows(name+" from a source", f.rows("FROM "+source, s.Type), want)
		f.exec(fmt.Sprintf("CREATE OR REPLACE TABLE t (c %s)", name), "INSERT INTO t FROM "+source)
		f.wantRows(name+" from a table", f.rows("FROM t", s.Type), want)
		f.wantRows(name+" through a kernel", f.rows("SELECT "+f.function(s.Type, s.Type, "c", same)+" FROM t", s.Type), want)
	}
}

func TestLiteralsAreTheValuesThatSourcesGive(t *testing.T) {
	f := open(t, Config{})
	for _, s := range samples() {
		for _, v := range s.values {
			literal, want := ducksql.Literal(v, s.Type), [][]value.Value{{v}}
			source := f.links.Table(storage.FromRows(fieldsOf(s.Type), want))
			f.wantNumber("SELECT count(*) FROM "+source+" WHERE c0 IS NOT DISTINCT FROM "+literal, 1)
			f.wantRows(literal, f.rows("SELECT "+literal, s.Type), want)
			f.wantRows(literal+" through a kernel", f.rows("SELECT "+f.function(s.Type, s.Type, literal, same), s.Type), want)
		}
	}
}

func TestSlicedBatchesKeepTheirNulls(t *testing.T) {
	f := open(t, Config{})
	for _, s := range samples() {
		rows := s.column()
		whole := storage.FromRows(fieldsOf(s.Type), rows)
		sliced := storage.Source{Fields: whole.Fields, Ordered: true, Splits: []storage.Split{func(ctx context.Context, emit storage.Emit) error {
			return whole.Each(ctx, func(batch arrow.RecordBatch) error { return emit(batch.NewSlice(13, batch.NumRows()-5)) })
		}}}
		f.wantRows(ducksql.TypeName(s.Type), f.rows("FROM "+f.links.Table(sliced), s.Type), rows[13:len(rows)-5])
	}
}

func TestValuesThatDoNotFitAreErrors(t *testing.T) {
	f := open(t, Config{})
	for _, c := range []struct {
		value.Type
		value value.Value
		want  sqlerr.Code
	}{
		{value.Type{Kind: value.Int, Size: 1}, value.OfInt(128), sqlerr.OutOfRange},
		{value.Type{Kind: value.Int, Size: 4, Unsigned: true}, value.OfInt(-1), sqlerr.OutOfRange},
		{value.DecimalType(4, 2), value.OfDecimal(decimal128.FromI64(-10_000)), sqlerr.OutOfRange},
		{value.DecimalType(20, 0), value.OfDecimal(decimal128.GetScaleMultiplier(20)), sqlerr.OutOfRange},
		{value.LongText, value.OfText("\xff"), sqlerr.WrongColumnValue},
	} {
		source := f.links.Table(storage.FromRows(fieldsOf(c.Type), [][]value.Value{{c.value}}))
		kernel := f.function(value.BigInt, c.Type, "range", func(value.Value) (value.Value, error) { return c.value, nil })
		for _, sql := range []string{"FROM " + source, "SELECT " + kernel + " FROM range(3)"} {
			if rows, err := f.try(sql, c.Type); sqlerr.CodeOf(err) != c.want {
				t.Errorf("%s: got %v, %v; want error %d", sql, rows, err, c.want)
			}
		}
	}
}

func TestResultsAreNeverReadAsAnotherType(t *testing.T) {
	f := open(t, Config{})
	for sql, wanted := range map[string]value.Type{
		"SELECT 1.5::DOUBLE": value.DecimalType(9, 1), "SELECT 1.5::DECIMAL(9,2)": value.DecimalType(9, 1),
		"SELECT 1::HUGEINT": value.BigInt, "SELECT 1, 2": value.BigInt, "SELECT -1": value.BigUnsigned,
		"SELECT 18446744073709551615::UBIGINT": value.BigInt,
	} {
		if rows, err := f.try(sql, wanted); err == nil {
			t.Errorf("%s was read as %s: %v", sql, wanted, rows)
		}
	}
}
