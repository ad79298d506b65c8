package tabular

import (
	"encoding/json"
	"fmt"
	"math"
	"time"
	"unicode/utf8"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/decimal128"

	"bourse/plan/value"
	"bourse/sqlerr"
)

// typeOfArrow returns the SQL type for a column of a Parquet file.
func typeOfArrow(t arrow.DataType) (value.Type, error) {
	switch t := t.(type) {
	case *arrow.DictionaryType:
		return typeOfArrow(t.ValueType)
	case *arrow.Decimal128Type:
		if t.Scale >= 0 && t.Scale <= t.Precision {
			return value.DecimalType(int(t.Precision), int(t.Scale)), nil
		}
	case *arrow.TimestampType:
		return value.DateTimeType(scaleOf(t.Unit)), nil
	case *arrow.Time32Type, *arrow.Time64Type:
		return value.Type{Kind: value.Time, Scale: scaleOf(t.(arrow.TemporalWithUnit).TimeUnit())}, nil
	}
	switch id := t.ID(); {
	case id == arrow.BOOL:
		return truthType, nil
	case arrow.IsInteger(id):
		return value.Type{Kind: value.Int, Size: t.(arrow.FixedWidthDataType).Bytes(), Unsigned: arrow.IsUnsignedInteger(id)}, nil
	case id == arrow.FLOAT16 || id == arrow.FLOAT32:
		return value.Type{Kind: value.Float}, nil
	case id == arrow.FLOAT64:
		return value.DoubleType, nil
	case id == arrow.DATE32 || id == arrow.DATE64:
		return value.DateType, nil
	case id == arrow.STRING || id == arrow.LARGE_STRING || id == arrow.NULL || id == arrow.EXTENSION:
		return value.LongText, nil
	case id == arrow.BINARY || id == arrow.LARGE_BINARY || id == arrow.FIXED_SIZE_BINARY:
		return value.LongBlob, nil
	case arrow.IsNested(id):
		return value.JSONType, nil
	default:
		return value.Type{}, sqlerr.Unsupported("the Parquet type %s", t)
	}
}

func scaleOf(unit arrow.TimeUnit) int { return min(3*int(unit), value.MaxTimeScale) }

// valueOfArrow returns a value in the type that typeOfArrow gives.
func valueOfArrow(column arrow.Array, row int) (value.Value, error) {
	if column.IsNull(row) || column.DataType().ID() == arrow.NULL {
		return value.NullValue, nil
	}
	switch c := column.(type) {
	case *array.Dictionary:
		return valueOfArrow(c.Dictionary(), c.GetValueIndex(row))
	case *array.Boolean:
		return value.OfBool(c.Value(row)), nil
	case *array.Int8:
		return value.OfInt(int64(c.Value(row))), nil
	case *array.Int16:
		return value.OfInt(int64(c.Value(row))), nil
	case *array.Int32:
		return value.OfInt(int64(c.Value(row))), nil
	case *array.Int64:
		return value.OfInt(c.Value(row)), nil
	case *array.Uint8:
		return value.OfInt(int64(c.Value(row))), nil
	case *array.Uint16:
		return value.OfInt(int64(c.Value(row))), nil
	case *array.Uint32:
		return value.OfInt(int64(c.Value(row))), nil
	case *array.Uint64:
		return value.OfInt(int64(c.Value(row))), nil
	case *array.Decimal128:
		return value.OfDecimal(c.Value(row)), nil
	case *array.Float16:
		return finite(float64(c.Value(row).Float32()))
	case *array.Float32:
		return finite(float64(c.Value(row)))
	case *array.Float64:
		return finite(c.Value(row))
	case *array.Date32:
		return dateOf(int64(c.Value(row)))
	case *array.Date64:
		return dateOf(int64(arrow.Date32FromTime(c.Value(row).ToTime())))
	case *array.Timestamp:
		moment := c.Value(row).ToTime(c.DataType().(*arrow.TimestampType).Unit).Round(time.Microsecond)
		_, err := dateOf(moment.Unix() / (24 * 60 * 60))
		return value.OfWallClock(moment), err
	case *array.Time32:
		return timeOf(c.Value(row).ToTime(c.DataType().(*arrow.Time32Type).Unit))
	case *array.Time64:
		return timeOf(c.Value(row).ToTime(c.DataType().(*arrow.Time64Type).Unit))
	case interface{ Value(int) []byte }:
		return value.OfText(string(c.Value(row))), nil
	case array.StringLike, array.ExtensionArray:
		if text := c.ValueStr(row); utf8.ValidString(text) {
			return value.OfText(text), nil
		}
		return value.NullValue, sqlerr.New(sqlerr.InvalidCharacters, "a text is not UTF-8")
	default:
		document, err := json.Marshal(c.GetOneForMarshal(row))
		if err != nil {
			return value.NullValue, fmt.Errorf("a nested value has no JSON form: %w", err)
		}
		return value.Store(value.OfText(string(document)), value.LongText, value.JSONType, "")
	}
}

// checkDigits refuses a DECIMAL that is too long for its column, which DuckDB would cut short without a word.
func checkDigits(column arrow.Array) error {
	if dictionary, ok := column.(*array.Dictionary); ok {
		column = dictionary.Dictionary()
	}
	numbers, ok := column.(*array.Decimal128)
	if !ok {
		return nil
	}
	digits := numbers.DataType().(*arrow.Decimal128Type).Precision
	above := decimal128.GetScaleMultiplier(int(digits))
	below := above.Negate()
	for row, number := range numbers.Values() {
		if (!number.Less(above) || !number.Greater(below)) && numbers.IsValid(row) {
			return sqlerr.New(sqlerr.OutOfRange, "a number has more than the %d digits of its type", digits)
		}
	}
	return nil
}

// finite reads NaN as NULL, which is what data frames mean by it. SQL has neither it nor infinity.
func finite(f float64) (value.Value, error) {
	switch {
	case math.IsInf(f, 0):
		return value.NullValue, sqlerr.New(sqlerr.OutOfRange, "a number is infinite")
	case math.IsNaN(f):
		return value.NullValue, nil
	default:
		return value.OfFloat(f), nil
	}
}

func dateOf(days int64) (value.Value, error) {
	if days < value.MinDate || days > value.MaxDate {
		return value.NullValue, sqlerr.New(sqlerr.WrongTemporal, "a date is outside the years 0 to 9999")
	}
	return value.OfInt(days), nil
}

func timeOf(sinceEpoch time.Time) (value.Value, error) {
	v := value.OfWallClock(sinceEpoch.Round(time.Microsecond))
	if v.Int < -value.MaxTime || v.Int > value.MaxTime {
		return value.NullValue, sqlerr.New(sqlerr.WrongTemporal, "a time is longer than 838:59:59")
	}
	return v, nil
}
