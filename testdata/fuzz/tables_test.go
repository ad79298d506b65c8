//go:build services

package fuzz

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// column is in every table. Its values are SQL, parted by semicolons.
type column struct {
	name, declared string
	kind           kind
	// plain values repeat, and overflow in no short expression. Their doubles add up exactly, in any order.
	plain, edge string
}

const (
	plainTexts = `'apple';'Apple';'APPLE';'ápple';'pear';'Pear ';'pear';'';'12';'1.5';'b,a';'Émile';'emile'`
	edgeTexts  = `' ';'a ';' a';'ß';'ss';'Straße';'ÅÄÖ';'œuvre';'a%b_c';'it''s';'a\\b';'-7';'1e3';' 42 ';'12abc';'0.10';'.5';` +
		`'2024-02-29';'2023-12-31 23:59:59';'10:20:30';'9223372036854775807'`
	wideTexts = edgeTexts + `;'日本語';'😀x';'Ωmega';'İi';'ǆ'`
)

var columns = []column{
	{"ti", "TINYINT", integer, "0;1;2;3;-1;5", "-128;127;12;60;-7"},
	{"si", "SMALLINT", integer, "0;1;2;10;-20;300", "-32768;32767;2024;99"},
	{"mi", "MEDIUMINT", integer, "1;2;7;-7;1000", "-8388608;8388607;101112;240229"},
	{"i", "INT", integer, "0;1;2;3;4;12;-5;100", "-2147483648;2147483647;20240229;86400"},
	{"bi", "BIGINT", integer, "0;1;2;-3;15;2500", "-9223372036854775808;9223372036854775807;9007199254740993;20240229101112;1700000000"},
	{"tu", "TINYINT UNSIGNED", unsigned, "0;1;2;3;200", "255;128"},
	{"iu", "INT UNSIGNED", unsigned, "0;1;2;12;100", "4294967295;2147483648"},
	{"bu", "BIGINT UNSIGNED", unsigned, "0;1;2;15;1000", "18446744073709551615;9223372036854775808;9223372036854775807"},
	{"yr", "YEAR", year, "1999;2023;2024", "1901;2155;2000;1970"},
	{"bt", "BIT(10)", bits, "0;1;2;65", "1023;512;97"},
	{"d2", "DECIMAL(10,2)", decimal, "0;1;1.5;2.5;-2.5;19.99;100.05;0.01", "99999999.99;-99999999.99;-0.01;0.5;-0.5;1234.56"},
	{"d6", "DECIMAL(18,6)", decimal, "0;1;1.5;0.333333;-7.125;12.000001", "999999999999.999999;-0.000001;0.499999;59.999999;1700000000.123456"},
	{"d0", "DECIMAL(20,0)", decimal, "0;1;2;3;-12;1000", "99999999999999999999;-9223372036854775809;18446744073709551616"},
	{"df", "DECIMAL(4,4)", decimal, "0;0.5;0.25;-0.125;0.0375", "0.9999;-0.9999;0.0001"},
	{"dw", "DECIMAL(38,10)", decimal, "0;1;2.5;-3.1415926536;100", "1234567890123456789012345678.0123456789;-0.0000000001;0.9999999999"},
	{"f", "FLOAT", double, "0;1;1.5;-2.25;100;0.125", "0.1;3.4e38;-1e-10;16777216;1234.567"},
	{"db", "DOUBLE", double, "0;1;1.5;2.5;-0.5;12;1024.25", "0.1;1e308;-1e-300;1e15;1e16;123456789.12345679;-3.5;9.223372036854776e18"},
	{"s", "VARCHAR(24)", text, plainTexts, wideTexts},
	{"c", "CHAR(20)", text, plainTexts, wideTexts},
	{"tx", "TEXT", text, plainTexts, wideTexts},
	{"scs", "VARCHAR(24) COLLATE utf8mb4_0900_as_cs", collated, plainTexts, wideTexts},
	{"sbin", "VARCHAR(24) COLLATE utf8mb4_bin", collated, plainTexts, wideTexts},
	{"sgen", "VARCHAR(24) COLLATE utf8mb4_general_ci", collated, plainTexts, wideTexts},
	{"suni", "VARCHAR(24) COLLATE utf8mb4_unicode_ci", collated, plainTexts, wideTexts},
	{"slat", "VARCHAR(24) CHARACTER SET latin1", collated, plainTexts, edgeTexts},
	{"code", "VARCHAR(8)", spelledOneWay, "'ab';'Cd';'éf';'x';'12';''", "'Zz';'ñ'"},
	{"en", "ENUM('pear','Apple','12','zoo')", member, "'pear';'Apple';'zoo'", "'12'"},
	{"st", "SET('b','a','Pear')", member, "'a';'b,a';'Pear';''", "'b,a,Pear'"},
	{"vb", "VARBINARY(12)", bytes, "'apple';'Apple';'12';''", "'a ';x'00';'2024-02-29';'é'"},
	{"bn", "BINARY(3)", bytes, "'abc';'a';'12'", "x'000102';''"},
	{"bl", "BLOB", bytes, "'apple';'pear';'1.5'", "x'610062';''"},
	{"d", "DATE", date, "'2024-02-29';'2024-01-31';'2023-12-31';'2024-01-01';'2024-03-10';'2021-01-03'", "'1000-01-01';'9999-12-31';'1970-01-01';'1969-12-31';'2000-02-29';'1900-03-01'"},
	{"dt", "DATETIME", datetime, "'2024-02-29 00:00:00';'2024-02-29 10:11:12';'2023-12-31 23:59:59';'2024-03-10 12:00:00';'2024-01-01 00:00:00'",
		"'1000-01-01 00:00:00';'9999-12-31 23:59:59';'1970-01-01 00:00:00';'2038-01-19 03:14:08';'2024-03-10 02:30:00';'2024-11-03 01:30:00'"},
	{"dt6", "DATETIME(6)", datetime, "'2024-02-29 10:11:12';'2024-02-29 10:11:12.5';'2024-01-31 08:00:00.000001';'2023-06-15 18:30:45.123456'",
		"'2023-12-31 23:59:59.999999';'1969-12-31 23:59:59.5';'9999-12-31 23:59:59.499999'"},
	{"ts", "TIMESTAMP(3) NULL", datetime, "'2024-02-29 10:11:12';'2024-01-01 00:00:00';'2024-07-01 23:30:00.25';'2024-03-10 07:00:00'",
		"'1970-01-02 00:00:01';'2038-01-19 03:14:07.499';'2024-11-03 06:30:00';'2024-03-10 06:59:59.999'"},
	{"tm", "TIME", clock, "'00:00:00';'10:11:12';'23:59:59';'01:30:00'", "'838:59:59';'-838:59:59';'-00:00:01';'24:00:00';'100:00:00'"},
	{"tm3", "TIME(3)", clock, "'10:11:12';'10:11:12.5';'00:00:00.001';'18:00:00'", "'-01:02:03.456';'23:59:59.999';'-00:00:00.5'"},
	{"j", "JSON", document, `'{"a": 1, "b": [1, 2, "x"]}';'{"a": "pear", "c": {"d": null}}';'[1, 2.5, "Apple"]';'12';'"apple"';'[]'`,
		`'null';'true';'{}';'-1.5';'{"b": {"a": [[], {}]}, "aa": 1e20}';'"é\\n"';'[[1, 2], [3]]';'9223372036854775807'`},
}

// The tables: edges has the edge values too, and nothing has no rows.
var tableRows = map[string]int{"edges": 36, "big": 20, "small": 7, "nothing": 0}

// setupStatements make the tables. They are the same for every seed, so that a query is all it takes to see a fault.
func setupStatements() (statements []string) {
	for table, count := range tableRows {
		random := rand.New(rand.NewPCG(uint64(count), 0))
		declared, rows := []string{"id INT PRIMARY KEY"}, make([]string, count)
		for _, c := range columns {
			declared = append(declared, c.name+" "+c.declared)
			values := strings.Split("NULL;"+c.plain, ";")
			if table == "edges" {
				values = append(strings.Split(c.edge, ";"), values...)
			}
			for i, row := range random.Perm(count) {
				rows[row] += ", " + values[(i+count)%len(values)]
			}
		}
		statements = append(statements, fmt.Sprintf("CREATE TABLE %s (%s)", table, strings.Join(declared, ", ")))
		for i := range rows {
			rows[i] = fmt.Sprintf("(%d%s)", i+1, rows[i])
		}
		if count > 0 {
			statements = append(statements, fmt.Sprintf("INSERT INTO %s VALUES %s", table, strings.Join(rows, ", ")))
		}
	}
	return statements
}
