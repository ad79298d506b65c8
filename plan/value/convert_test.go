package value

import (
	"testing"

	"bourse/sqlerr"
)

// The stored values and the errors are those of MySQL 8.4 in strict mode.
var storeCases = []struct {
	text string
	to   Type
	want string
	code sqlerr.Code
}{
	{"127.4", Type{Kind: Int, Size: 1}, "127", 0},
	{"127.5", Type{Kind: Int, Size: 1}, "", 1264},
	{" 1e3", IntType, "1000", 0},
	{"12x", IntType, "", 1265},
	{"x", IntType, "", 1366},
	{"18446744073709551615", BigUnsigned, "18446744073709551615", 0},
	{"-1", BigUnsigned, "", 1264},
	{"-0.005", DecimalType(4, 2), "-0.01", 0},
	{"99.995", DecimalType(4, 2), "", 1264},
	{"1.5x", DecimalType(4, 2), "", 1366},
	{"1e15", DoubleType, "1e15", 0},
	{"1.23456789", Type{Kind: Float}, "1.23457", 0},
	{"ab  ", VarChar(3), "ab ", 0},
	{"abcd", VarChar(3), "", 1406},
	{"24-2-29", DateType, "2024-02-29", 0},
	{"2023-02-29", DateType, "", 1292},
	{"2024-02-29 23:59:59.9", DateTimeType(0), "2024-03-01 00:00:00", 0},
	{"20240229093000.1235", DateTimeType(3), "2024-02-29 09:30:00.124", 0},
	{"1 02:03", Type{Kind: Time}, "26:03:00", 0},
	{"839:00:00", Type{Kind: Time}, "", 1292},
	{"69", Type{Kind: Year}, "2069", 0},
	{"ÉQUITY", Type{Kind: Enum, Members: []string{"bond", "equity"}}, "equity", 0},
	{"fund", Type{Kind: Enum, Members: []string{"bond", "equity"}}, "", 1265},
	{"b,a,b", Type{Kind: Set, Members: []string{"a", "b"}}, "a,b", 0},
}

func TestStore(t *testing.T) {
	for _, c := range storeCases {
		v, err := Store(OfText(c.text), LongText, c.to, "c")
		if err != nil && sqlerr.CodeOf(err) != c.code || err == nil && (c.code != 0 || Format(v, c.to) != c.want) {
			t.Errorf("%q into %s = %s, %v; want %q, error %d", c.text, c.to, Format(v, c.to), err, c.want, c.code)
		}
	}
}
