package foreign

import (
	"bytes"
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"math"
	"math/big"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"bourse/plan/collation"
	"bourse/plan/value"
	"bourse/storage"
)

// vectors reads a file of the bytes that Phoenix's own classes wrote.
func vectors(t *testing.T, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("../../../../shared/phoenix/" + name)
	if err != nil {
		t.Skipf("no reference data: %v", err)
	}
	return must(csv.NewReader(bytes.NewReader(data)).ReadAll())[1:]
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func keyCodec(encoding string, t value.Type) Codec {
	return must(New(encoding, Column{Field: storage.Field{Name: "c", Type: t, NotNull: true}, InKey: true}))
}

// sqlForm returns the encoding and the type that hold a value of Phoenix's, and the value's text in that type.
func sqlForm(phoenixType, text string) (string, value.Type, string) {
	base, unsigned := strings.CutPrefix(phoenixType, "UNSIGNED_")
	base, length, _ := strings.Cut(strings.TrimSuffix(base, ")"), "(")
	size, _ := strconv.ParseInt(length, 10, 64)
	sizes := map[string]int{"TINYINT": 1, "SMALLINT": 2, "INT": 4, "INTEGER": 4, "LONG": 8, "BIGINT": 8}
	switch named := strings.ToLower(phoenixType); base {
	case "FLOAT":
		return named, value.Type{Kind: value.Float}, fmt.Sprint(must(strconv.ParseFloat(text, 32)))
	case "DOUBLE":
		return named, value.DoubleType, text
	case "DECIMAL":
		scale, _ := exact(text).FloatPrec()
		return Phoenix, value.DecimalType(value.MaxPrecision, min(scale, value.MaxPrecision)), text
	case "BOOLEAN":
		return Phoenix, value.Type{Kind: value.Int, Size: 1, Length: 1}, map[string]string{"true": "1", "false": "0"}[text]
	case "DATE", "TIME":
		return named, value.DateTimeType(3), text
	case "TIMESTAMP":
		if at := must(time.Parse(time.DateTime, text)); at.Year() < 2262 {
			return named, value.BigInt, fmt.Sprint(at.UnixNano())
		}
		return named, value.DateTimeType(6), text[:len(text)-3]
	case "VARCHAR":
		return Phoenix, value.Type{Kind: value.Text, Length: 20, Collation: collation.Bytes}, text
	case "CHAR":
		return Phoenix, value.Type{Kind: value.Text, Layout: value.Fixed, Length: size}, text
	case "VARBINARY":
		return Phoenix, value.LongBlob, string(must(hex.DecodeString(text)))
	case "BINARY":
		return Phoenix, value.Type{Kind: value.Binary, Layout: value.Fixed, Length: size}, string(must(hex.DecodeString(text)))
	default:
		return Phoenix, value.Type{Kind: value.Int, Size: sizes[base], Unsigned: unsigned}, text
	}
}

func exact(text string) *big.Rat {
	number, _ := new(big.Rat).SetString(text)
	return number
}

// beyondSQL checks the values that no SQL type holds: they are understood, and are errors.
func beyondSQL(codec Codec, data []byte, text string) (beyond, right bool) {
	_, err := codec.Decode(data)
	switch c := codec.(type) {
	case *float:
		want := must(strconv.ParseFloat(text, 64))
		return math.IsNaN(want) || math.IsInf(want, 0), err != nil && fmt.Sprint(c.number(data)) == fmt.Sprint(want)
	case *centesimal:
		got, ok := decimalText(data)
		return strings.HasSuffix(text, "125") || strings.HasSuffix(text, "126"), err != nil && ok && exact(got).Cmp(exact(text)) == 0
	}
	return false, false
}

func TestPhoenixValues(t *testing.T) {
	for _, vector := range vectors(t, "types.csv") {
		data := must(hex.DecodeString(vector[3]))
		for i := range data {
			if vector[1] == "DESC" {
				data[i] = ^data[i]
			}
		}
		if vector[0] == "DECIMAL" {
			numeral := keyCodec("decimal", value.LongText)
			got := must(numeral.Decode(data))
			if exact(got.Text).Cmp(exact(vector[2])) != 0 || !bytes.Equal(must(numeral.Append(nil, got)), data) {
				t.Errorf("%v reads as the text %s", vector, got.Text)
			}
		}
		encoding, sqlType, text := sqlForm(vector[0], vector[2])
		codec := keyCodec(encoding, sqlType)
		if beyond, right := beyondSQL(codec, data, text); beyond {
			if !right {
				t.Errorf("%v is misread", vector)
			}
			continue
		}
		want, loss := value.Convert(value.OfText(text), value.LongText, sqlType)
		if sqlType.Kind == value.Float {
			want, loss = value.OfFloat(must(strconv.ParseFloat(text, 64))), value.None
		}
		if got, err := codec.Decode(data); err != nil || loss != value.None || got != want {
			t.Errorf("%v reads as %v, %v; want %v (loss %d)", vector, got, err, want, loss)
		}
		// A key is written without the sign of its zero, and DATETIME has no nanoseconds.
		if got := must(codec.Append(nil, want)); !bytes.Equal(got, data) && vector[2] != "-0.0" && sqlType.String() != "datetime(6)" {
			t.Errorf("%v is written as %X", vector, got)
		}
	}
}

func TestPhoenixSaltAndQualifiers(t *testing.T) {
	for _, v := range vectors(t, "salt.csv") {
		if got := Salt(must(hex.DecodeString(v[0])), must(strconv.Atoi(v[1]))); fmt.Sprintf("%02X", got) != v[2] {
			t.Errorf("%v: got %02X", v, got)
		}
	}
	for _, v := range vectors(t, "qualifiers.csv") {
		if got := Qualifier(must(strconv.Atoi(v[1])), must(strconv.Atoi(v[0]))); fmt.Sprintf("%X", got) != v[2] {
			t.Errorf("%v: got %X", v, got)
		}
	}
}

// The bytes follow from the definitions of Java's two's complement, IEEE 754 and BigInteger.toByteArray.
func TestJavaValues(t *testing.T) {
	for _, c := range []struct {
		of        value.Type
		hex, text string
	}{
		{value.IntType, "00000001", "1"}, {value.IntType, "FFFFFFFF", "-1"}, {value.Type{Kind: value.Int, Size: 2}, "8000", "-32768"},
		{value.BigUnsigned, "FFFFFFFFFFFFFFFF", "18446744073709551615"}, {value.Type{Kind: value.Int, Size: 1, Length: 1}, "FF", "1"},
		{value.DoubleType, "C004000000000000", "-2.5"}, {value.Type{Kind: value.Float}, "3FC00000", "1.5"},
		{value.DecimalType(9, 2), "0000000204D2", "12.34"}, {value.DecimalType(9, 2), "00000002FB2E", "-12.34"},
		{value.DecimalType(9, 2), "000000020080", "1.28"}, {value.DecimalType(9, 2), "0000000280", "-1.28"}, {value.DecimalType(9, 0), "0000000000", "0"},
		{value.DecimalType(38, 1), "00000001FF0000000000000000", "-1844674407370955161.6"},
		{value.DateTimeType(3), "0000016F5E66E801", "2020-01-01 00:00:00.001"}, {value.DateTimeType(3), "FFFFFFFFFFFFFFFF", "1969-12-31 23:59:59.999"},
		{value.IntType, "0000000000000001", ""}, {value.BigInt, "00000001", ""}, {value.DecimalType(9, 2), "31322E3334", ""},
		{value.DoubleType, "7FF8000000000000", ""}, {value.DateTimeType(3), "7FFFFFFFFFFFFFFF", ""}, {value.VarChar(4), "FF", ""},
	} {
		codec, data := keyCodec(Binary, c.of), must(hex.DecodeString(c.hex))
		got, err := codec.Decode(data)
		if c.text == "" && err == nil || c.text != "" && (value.Format(got, c.of) != c.text || !bytes.Equal(must(codec.Append(nil, got)), data)) {
			t.Errorf("%s as %s gave %s, %v", c.hex, c.of, value.Format(got, c.of), err)
		}
	}
}
