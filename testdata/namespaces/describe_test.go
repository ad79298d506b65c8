//go:build services

package namespaces

import (
	"testing"

	"bourse/sqlerr"
)

func (l *lake) testDescribe(t *testing.T) {
	_, c := l.serve(t, "lake")
	define := func(source string) {
		proposal := c.Text("SELECT create_table FROM hbase_describe('" + source + "')")
		t.Log(proposal)
		c.Exec(proposal)
	}
	define("market")
	c.Expect("SELECT row_key, code, day, price, x_price, x_612c6227 FROM market ORDER BY 1",
		"a1|007|2024-03-01|12.750|NULL|NULL\nz9|120|NULL|-0.125|12.34|-2")
	c.Exec("DROP TABLE market")
	c.Expect("SELECT COUNT(*) FROM market", "9")

	// The bytes of Java's Bytes and of Phoenix's types, with ten salt buckets.
	l.run(t, "create", "java", "f")
	l.run(t, "put", "java", `\x00\x00\x00\x00\x00\x00\x01\x00,f,ratio,1,\x3F\xF8\x00\x00\x00\x00\x00\x00
		\x00\x00\x00\x00\x00\x00\x01\x00,f,size,1,\x00\x00\x00\x00\x00\x00\x00\x2A \x00\x00\x00\x00\x00\x00\x01\x00,f,open,1,\xFF
		\x00\x00\x00\x00\x00\x00\x01\x00,f,ts,1,\x00\x00\x01\x6F\x5E\x66\xE8\x00 \x00\x00\x00\x00\x00\x00\x01\x00,f,blob,1,\x01\x02\x03`)
	l.run(t, "create", "PHOENIX", "0")
	l.run(t, "put", "PHOENIX", `\x07ab\x00\x80\x00\x00\x01,0,\x00\x00\x00\x00,1,x \x08abc\x00\x80\x00\x00\x01,0,\x00\x00\x00\x00,1,x
		\x07ab\x00\x80\x00\x00\x01,0,\x80\x0B,1,\xC2\x02\x18\x2E \x08abc\x00\x80\x00\x00\x01,0,\x80\x0B,1,\x3D\x64\x4E\x38\x66
		\x07ab\x00\x80\x00\x00\x01,0,\x80\x0C,1,\x7F\xFF\xFF\xFF \x07ab\x00\x80\x00\x00\x01,0,\x80\x0D,1,0012
		\x07ab\x00\x80\x00\x00\x01,0,\x80\x0E,1,\xBF\xF0\x00\x00\x00\x00\x00\x01`)
	c.Exec("CREATE DATABASE other", "USE other")
	define(l.url() + ":java")
	c.Expect("SELECT row_key, HEX(`blob`), open, ratio, size, ts FROM java", "256|010203|1|1.5|42|2020-01-01 00:00:00.000")
	define(l.url() + ":PHOENIX")
	c.Expect("SELECT * FROM PHOENIX ORDER BY 1", "ab|1|123.45|-1|0012|1\nabc|1|-123.45|NULL|NULL|NULL")
	c.Fails("SELECT * FROM hbase_describe('"+l.url()+":missing')", sqlerr.NoSuchTable)
}
