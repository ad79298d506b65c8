//go:build services

package namespaces

import (
	"strings"
	"testing"

	"bourse/sqlerr"
	"bourse/testdata/sqltest"
)

const lastRowsRead = "SELECT rows_read FROM bourse.queries ORDER BY id DESC LIMIT 1"

func (l *lake) testCells(t *testing.T) {
	_, c := l.serve(t, "lake")
	c.Expect("SHOW TABLES", "market")
	c.Expect("SELECT GROUP_CONCAT(column_name ORDER BY ordinal_position) FROM information_schema.columns WHERE table_schema = 'lake'",
		"row_key,family,qualifier,timestamp,value")
	c.Expect("SELECT COUNT(*), COUNT(DISTINCT row_key), SUM(LENGTH(value)) FROM market", "9|2|42")
	c.Expect("SELECT timestamp, value FROM market WHERE row_key = 'a1' AND qualifier = 'price' ORDER BY 1", "1000|12.50\n2000|12.75")
	c.Expect(lastRowsRead, "4")
	c.Expect("SELECT COUNT(*) FROM market WHERE row_key LIKE 'z%'", "5")
	c.Expect(lastRowsRead, "5")
	c.Expect("SELECT COUNT(*) FROM market WHERE value = '12.50' OR timestamp = 2000", "2")
	c.Expect("SELECT family, qualifier FROM market ORDER BY row_key DESC, family DESC, qualifier DESC LIMIT 1", "x|price")
	c.Expect("SELECT COUNT(*) FROM (SELECT CAST('a1' AS BINARY) AS k, 2000 AS v) AS s JOIN market ON row_key = k AND timestamp < v", "3")
	c.Expect("SELECT COUNT(*) FROM (SELECT CAST('price' AS BINARY) AS q) AS s JOIN market ON qualifier = q", "4")
	for _, write := range []string{"DELETE FROM market", "UPDATE market SET value = ''", "TRUNCATE market",
		"INSERT INTO market VALUES ('k', 'p', 'q', 1, 'v')", "REPLACE INTO market VALUES ('k', 'p', 'q', 1, 'v')"} {
		c.Fails(write, sqlerr.NotSupported)
	}
	c.Exec("DROP TABLE market")
	c.Expect("SELECT COUNT(*) FROM market", "9")

	c.Exec("CREATE DATABASE other", "USE other", strings.TrimPrefix(c.Text("SHOW CREATE TABLE lake.market"), "market|"))
	c.Expect("SELECT COUNT(*) FROM other.market", "9")

	l.run(t, "create", "Market", "f")
	c.Expect("SELECT COUNT(*) FROM lake.`market#2`", "9")
	c.Expect("SHOW TABLES FROM lake", "Market#1\nmarket#2")
	c.Fails("SELECT * FROM lake.market", sqlerr.NoSuchTable)
	l.run(t, "drop", "Market", "")
	c.Expect("SHOW TABLES FROM lake", "market")

	c.Fails("CREATE DATABASE nowhere ENGINE=HBASE CONNECTION='"+l.url()+"_missing'", sqlerr.ForeignQuery)
	c.Fails("CREATE DATABASE nowhere ENGINE=HBASE CONNECTION='"+l.url()+":market'", sqlerr.BadConnectionString)
	c.Fails("CREATE DATABASE nowhere ENGINE=HBASE CONNECTION='"+l.url()+"?salt=2'", sqlerr.BadConnectionString)
	c.Fails("CREATE DATABASE nowhere ENGINE=HBASE", sqlerr.BadConnectionString)
}

func (l *lake) testPrivileges(t *testing.T) {
	server, root := l.serve(t, "lake")
	root.Exec("CREATE USER reader, stranger", "GRANT SELECT ON lake.market TO reader", "GRANT CREATE ON *.* TO reader")
	as := func(user string) *sqltest.Conn {
		config := server.Root()
		config.User, config.Password = user, ""
		return sqltest.Connect(t, config)
	}
	reader, stranger := as("reader"), as("stranger")
	reader.Expect("SELECT rows_sampled FROM hbase_describe('lake.market')", "2")
	reader.Fails("SELECT * FROM hbase_describe('"+l.url()+":market')", sqlerr.PrivilegeRequired)
	reader.Fails("CREATE DATABASE mine ENGINE=HBASE CONNECTION='"+l.url()+"'", sqlerr.PrivilegeRequired)
	reader.Fails("CREATE TABLE lake.mine (k VARCHAR(9) PRIMARY KEY) CONNECTION='"+l.url()+":market?columns=:key'", sqlerr.PrivilegeRequired)
	stranger.Fails("SELECT * FROM hbase_describe('lake.market')", sqlerr.TableAccessDenied)
	stranger.Expect("SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = 'lake'", "0")
}
