package kafka

import (
	"fmt"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kgo"
)

// changeRig follows the topic into the table orders.
func changeRig(t *testing.T, columns, options string) *rig {
	t.Parallel()
	r := newRig(t, fakeCluster(t))
	r.followOrders(columns, options)
	return r
}

func (r *rig) followOrders(columns, options string) {
	r.Exec("CREATE TABLE orders ("+columns+")", strings.Replace(r.definition(", "+options), "ticks", "orders", 1))
}

func (r *rig) sendKeyed(key string, message []byte) {
	r.must(r.producer.ProduceSync(r.Context(), &kgo.Record{Key: []byte(key), Value: message}).FirstErr())
}

// awaitRejects waits for one reject for each part of a reason, in order.
func (r *rig) awaitRejects(parts ...string) {
	r.Helper()
	r.Await("SELECT COUNT(*) FROM bourse.rejects", fmt.Sprint(len(parts)))
	reasons := strings.Split(r.Text("SELECT reason FROM bourse.rejects ORDER BY LENGTH(place), place"), "\n")
	for i, part := range parts {
		if !strings.Contains(reasons[i], part) {
			r.Errorf("reject %d is for %q, want %q", i, reasons[i], part)
		}
	}
}

func envelope(table, op, before, after string) string {
	return fmt.Sprintf(`{"op":%q,"before":%s,"after":%s,"source":{"db":"shop","table":%q,"pos":1}}`, op, before, after, table)
}

func TestDebeziumOperations(t *testing.T) {
	r := changeRig(t, "id INT PRIMARY KEY, price DECIMAL(30,2), note VARCHAR(40) DEFAULT 'none'", "format = 'debezium'")
	r.Exec("CREATE MATERIALIZED VIEW total AS SELECT COUNT(*) AS n, SUM(price) AS amount FROM orders")
	r.send(0,
		envelope("orders", "r", "null", `{"id":1,"price":1234567890123456789012.34,"note":" N/A "}`),
		envelope("orders", "c", "null", `{"id":2,"price":"2.50","note":"long"}`),
		envelope("orders", "u", `{"id":2}`, `{"id":2,"price":3,"note":"__debezium_unavailable_value"}`),
		envelope("orders", "c", "null", `{"id":3,"price":4,"spare":1}`),
		envelope("orders", "u", "null", `{"id":3,"price":null}`),
		envelope("orders", "c", "null", `{"id":4,"price":5}`),
		envelope("orders", "d", `{"id":4,"price":"unreadable"}`, "null"), "", `{"schema":null,"payload":null}`,
		envelope("orders", "c", "null", `{"id":5,"price":5,"note":null}`),
		`{"op":"m","source":{},"message":{"prefix":"p"}}`, `{"ts_ms":1}`, `{"status":"END","id":"1","event_count":2}`,
		envelope("customers", "d", `{"id":1}`, "null"),
		`{"id":6,"price":6,"__deleted":"false"}`, `{"id":7,"price":7}`, `{"id":6,"price":6,"__deleted":"true"}`,
		envelope("orders", "c", "null", `{"id":8,"price":"1234"}`), envelope("orders", "x", "null", "null"), "{", "[1]",
		envelope("orders", "d", "null", "null"), "\"\xff\"")
	r.sendKeyed(`{"id":7}`, []byte(envelope("orders", "d", "null", "null")))
	r.Await("SELECT * FROM orders ORDER BY id", "1|1234567890123456789012.34| N/A \n2|3.00|long\n3|NULL|none\n5|5.00|NULL")
	r.Expect("SELECT * FROM total", "4|1234567890123456789020.34")
	r.awaitRejects("option decimals", "op is 'x'", "not JSON", "unexpected array", "lacks the primary key", "UTF-8")
	r.send(0, `{"op":"t","source":{"table":"orders"}}`, envelope("orders", "c", "null", `{"id":9,"price":9}`))
	r.Await("SELECT * FROM total", "1|9.00")
}

// The numbers are from Debezium's documented encodings: 2024-01-01 is day 19723, and second 1704067200.
func TestDebeziumValues(t *testing.T) {
	const point = "org.apache.kafka.connect.data.Decimal"
	cases := []struct{ column, kind, logical, field, want, bare string }{
		{"DECIMAL(12,4)", "bytes", point, `"BNI="`, "12.3400", "1.2340"},
		{"DECIMAL(12,2)", "bytes", point, `"+y4="`, "-12.34", ""},
		{"DECIMAL(12,2)", "bytes", point, `12.34`, "12.34", ""},
		{"DECIMAL(12,3)", "struct", "io.debezium.data.VariableScaleDecimal", `{"scale":3,"value":"/w=="}`, "-0.001", ""},
		{"DATE", "int32", "io.debezium.time.Date", `19723`, "2024-01-01", ""},
		{"DATE", "int32", "io.debezium.time.Date", `-1`, "1969-12-31", ""},
		{"DATETIME(3)", "int64", "io.debezium.time.Timestamp", `1704067200123`, "2024-01-01 00:00:00.123", ""},
		{"DATETIME(6)", "int64", "io.debezium.time.MicroTimestamp", `1704067200123`, "1970-01-20 17:21:07.200123", ""},
		{"DATETIME(6)", "int64", "io.debezium.time.NanoTimestamp", `1704067200123456000`, "2024-01-01 00:00:00.123456", ""},
		{"TIMESTAMP", "string", "io.debezium.time.ZonedTimestamp", `"2024-01-01T08:00:00+08:00"`, "2024-01-01 00:00:00", ""},
		{"TIMESTAMP", "string", "io.debezium.time.ZonedTimestamp", `"1970-01-01T00:00:00Z"`, "NULL", ""},
		{"TIME", "int64", "io.debezium.time.MicroTime", `-90000000000`, "-25:00:00", ""},
		{"BIGINT UNSIGNED", "int64", "", `-1`, "18446744073709551615", ""},
		{"BIGINT", "int64", "", `9007199254740993`, "9007199254740993", ""},
		{"VARBINARY(9)", "bytes", "", `"aGk="`, "hi", ""},
		{"BIT(16)", "bytes", "io.debezium.data.Bits", `"YWI="`, "ba", ""},
		{"TINYINT(1)", "boolean", "", `true`, "1", ""},
		{"DOUBLE", "double", "", `1.5E-3`, "0.0015", ""},
		{"JSON", "string", "io.debezium.data.Json", `"{\"a\":1}"`, `{"a": 1}`, ""},
		{"VARCHAR(9)", "string", "", `"NULL"`, "NULL", ""},
	}
	var columns, schema, fields, want, bare []string
	for i, c := range cases {
		columns = append(columns, fmt.Sprintf("c%d %s", i, c.column))
		schema = append(schema, fmt.Sprintf(`{"field":"c%d","type":%q,"name":%q,"parameters":{"scale":"2"}}`, i, c.kind, c.logical))
		fields = append(fields, fmt.Sprintf(`"c%d":%s`, i, c.field))
		if want = append(want, c.want); c.bare == "" {
			c.bare = c.want
		}
		bare = append(bare, c.bare)
	}
	r := changeRig(t, strings.Join(columns, ","), "format = 'debezium', decimals = 'base64', decimal_scale = '2, c0=3', time_unit = 'c7=us, c8=ns'")
	payload := envelope("orders", "c", "null", "{"+strings.Join(fields, ",")+"}")
	r.send(0, `{"schema":{"fields":[{"field":"after","fields":[`+strings.Join(schema, ",")+`]}]},"payload":`+payload+"}")
	r.Await("SELECT * FROM orders", strings.Join(want, "|"))
	r.send(0, envelope("orders", "t", "null", "null"), payload, envelope("orders", "c", "null", `{"c6":1704067200123456}`))
	r.Await("SELECT * FROM orders", strings.Join(bare, "|"))
	r.awaitRejects("time_unit")
}

func TestDebeziumWithoutSchemaGuessesNothing(t *testing.T) {
	r := changeRig(t, "price DECIMAL(12,4), fine DATETIME(6), coarse DATETIME, clock TIME", "format = 'debezium', decimals = 'base64'")
	r.send(0, `{"price":"BNI="}`, `{"fine":1704067200123}`, `{"coarse":19723}`, `{"clock":34200000}`,
		`{"fine":1704067200123456,"coarse":1704067200000,"clock":34200000000}`)
	r.awaitRejects("decimal_scale", "time_unit", "time_unit", "time_unit")
	r.Await("SELECT * FROM orders", "NULL|2024-01-01 00:00:00.123456|2024-01-01 00:00:00|09:30:00")
}

func canal(kind, data, old string) string {
	return fmt.Sprintf(`{"database":"shop","table":"orders","type":%q,"isDdl":false,"data":%s,"old":%s,`+
		`"mysqlType":{"raw":"blob","side":"enum('buy','sell')"}}`, kind, data, old)
}

func TestCanal(t *testing.T) {
	r := changeRig(t, "id INT PRIMARY KEY, price DECIMAL(8,2), raw BLOB, side ENUM('sell','buy'), seen TIMESTAMP",
		"format = 'canal', time_zone = 'Asia/Shanghai'")
	r.send(0,
		canal("INSERT", `[{"id":"9"}]`, "null"), `{"table":"orders","type":"TRUNCATE","isDdl":true,"sql":"truncate orders","data":null}`,
		canal("INSERT", `[{"id":"1","price":"1.10","raw":"\u00ff\u0000","side":"1","seen":"2024-01-01 08:00:00"},`+
			`{"id":"2","price":"2.20","seen":"0000-00-00 00:00:00"},{"id":"3","price":"3.30"}]`, "null"),
		canal("UPDATE", `[{"id":"4","price":"3.30"},{"id":"3","price":"2.25"}]`, `[{"id":"3"},{"id":"2","price":"2.20"}]`),
		`{"table":"orders","type":"ALTER","isDdl":true,"sql":"ALTER TABLE orders ADD x INT"}`,
		canal("INSERT", `[{"id":"5","price":"5"},{"id":"6","price":"six"}]`, "null"),
		canal("DELETE", `[{"id":"4","price":"3.30"}]`, "null"))
	r.Await("SELECT id, price, HEX(raw), side, seen FROM orders ORDER BY id", "1|1.10|FF00|buy|2024-01-01 00:00:00\n3|2.25|NULL|NULL|NULL")
	r.awaitRejects("row 2 of 2")
}

func TestChangesToTableWithoutKey(t *testing.T) {
	r := changeRig(t, "id INT, price INT", "format = 'canal'")
	r.send(0, canal("INSERT", `[{"id":"1","price":"1"},{"id":"1","price":"1"},{"id":"1","price":"1"}]`, "null"),
		canal("UPDATE", `[{"id":"1","price":"2"}]`, `[{"price":"1"}]`),
		canal("DELETE", `[{"id":"1","price":"1"}]`, "null"),
		canal("UPDATE", `[{"id":"1","price":"3"}]`, "null"))
	r.awaitRejects("no primary key")
	r.Expect("SELECT price FROM orders ORDER BY 1", "1\n2")
}

func qlik(operation, mask, data, before string) string {
	return fmt.Sprintf(`{"data":%s,"beforeData":%s,"headers":{"operation":%q,"columnMask":%q,`+
		`"changeSequence":"20240101000000000000000000000000001"}}`, data, before, operation, mask)
}

func TestQlik(t *testing.T) {
	r := changeRig(t, "id INT PRIMARY KEY, price DECIMAL(8,2), note TEXT", "format = 'qlik'")
	wrapped := func(message string) string {
		return `{"magic":"atMSG","type":"DT","headers":null,"messageSchemaId":"A1","message":` + message + "}"
	}
	wide := func(id int, last string) string {
		return fmt.Sprintf(`{"ID":%d,"PRICE":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"NOTE":%s}`, id, last)
	}
	for id := 1; id <= 7; id++ {
		r.send(0, qlik("REFRESH", "", fmt.Sprintf(`{"ID":"%d","PRICE":"9.50","NOTE":"kept"}`, id), "null"))
	}
	r.send(0,
		qlik("UPDATE", "05", `{"ID":"11","PRICE":null,"NOTE":null}`, `{"ID":"1","PRICE":null,"NOTE":"kept"}`),
		wrapped(qlik("DELETE", "01", `{"ID":"2","PRICE":null,"NOTE":null}`, "null")), qlik("DELETE", "", "null", `{"ID":3}`),
		qlik("UPDATE", "00FF", wide(4, "null"), "null"), qlik("UPDATE", "FF00", wide(5, "null"), "null"),
		qlik("UPDATE", "FF01", wide(6, "null"), "null"),
		`{"magic":"atMSG","type":"MD","message":{"schemaId":"A1","lineage":{"schema":"S","table":"ORDERS"},`+
			`"tableStructure":{"tableColumns":{"ID":{"ordinal":1},"PRICE":{"ordinal":2},"NOTE":{"ordinal":3}}}}}`,
		qlik("MERGE", "", "null", "null"))
	r.awaitRejects("operation is 'MERGE'")
	r.restart()
	r.send(0, wrapped(qlik("UPDATE", "03", `{"NOTE":null,"ID":"7","PRICE":null}`, "null")))
	r.Await("SELECT * FROM orders ORDER BY id", "4|1.00|kept\n5|1.00|kept\n6|1.00|NULL\n7|NULL|kept\n11|9.50|NULL")
}

func manyTablesInOneTopic(r *rig) {
	r.Exec("CREATE TABLE customers (id INT PRIMARY KEY, name TEXT)", "CREATE TABLE named LIKE customers", "CREATE TABLE unnamed LIKE customers")
	r.followOrders("id INT PRIMARY KEY, price INT", "format = 'debezium', tables = 'shop.orders_*=orders, customers'")
	for table, option := range map[string]string{"named": ", table = 'CUSTOMERS'", "unnamed": ""} {
		r.Exec(strings.NewReplacer("feed", table, "ticks", table).Replace(r.definition(", format = 'debezium'" + option)))
	}
	r.send(0, envelope("orders_1", "c", "null", `{"id":1,"price":1}`), envelope("customers", "c", "null", `{"id":1,"name":"Ann"}`),
		envelope("orders_2", "c", "null", `{"id":2,"price":2}`), envelope("orders_1", "d", `{"id":1}`, "null"),
		envelope("customers", "c", "null", `{"id":2,"name":"Bo"}`))
	for _, table := range []string{"customers", "named", "unnamed"} {
		r.Await("SELECT * FROM "+table+" ORDER BY id", "1|Ann\n2|Bo")
	}
	r.Expect("SELECT * FROM orders", "2|2")
	r.Expect("SELECT source, COUNT(*), MIN(reason LIKE '%option table%') FROM bourse.rejects GROUP BY 1", "unnamed|3|1")
}

func TestTombstonesDeleteOnRequest(t *testing.T) {
	r := changeRig(t, "id INT PRIMARY KEY", "format = 'debezium', tombstones = 'delete'")
	r.send(0, `{"id":1}`, `{"id":2}`)
	r.sendKeyed(`{"schema":{"fields":[{"field":"id","type":"int32"}]},"payload":{"id":1}}`, nil)
	r.Await("SELECT id FROM orders", "2")
}
