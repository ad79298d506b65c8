package main

import (
	"encoding/json"
	"os"
	"strings"
	"syscall"
	"testing"

	"bourse/server/script"
)

func TestDemo(t *testing.T) {
	p := bourse(t, "demo", "--listen", anyPort, "--http", anyPort).listens()
	var welcome string
	for !strings.Contains(welcome, "Ctrl-C") {
		line, err := p.output.ReadString('\n')
		must(t, err)
		welcome += line
	}
	_, advice, _ := strings.Cut(welcome, "Then try:")
	queries := script.Split(advice[:strings.LastIndex(advice, ";")])
	if len(queries) != 5 || !strings.Contains(welcome, "mysql -h 127.0.0.1 -P "+portOf(p.address)+" -u root demo") {
		t.Fatalf("it printed:\n%s", welcome)
	}
	conn := p.connect()
	conn.Exec("USE demo")
	for _, query := range queries {
		if conn.Text(query.Text) == "" {
			t.Errorf("%s gives no rows", query.Text)
		}
	}
	var tiles []struct{ SQL string }
	must(t, json.Unmarshal([]byte(conn.Text("SELECT tiles FROM bourse.dashboards")), &tiles))
	for _, tile := range tiles {
		if conn.Text(tile.SQL) == "" {
			t.Errorf("the tile %s has no rows", tile.SQL)
		}
	}
	conn.Await("SELECT COUNT(*) FROM published_quotes", "10")
	conn.Await("SELECT MAX(ts) > '"+conn.Text("SELECT NOW(3)")+"' FROM ticks", "1")
	conn.Expect("SELECT (SELECT SUM(trades) FROM bars) = COUNT(*), COUNT(*) > 100000 FROM ticks", "1|1")
	conn.Expect("SELECT (SELECT SUM(total) FROM sales) = SUM(amount), COUNT(*) > 20000 FROM invoices", "1|1")
	conn.Expect("SELECT strategy FROM bourse.cubes UNION SELECT strategy FROM bourse.views WHERE name <> 'market_index'", "merge")

	must(t, p.Process.Signal(syscall.SIGINT))
	must(t, p.Wait())
	if left, err := os.ReadDir(p.Dir); err != nil || len(left) > 0 {
		t.Errorf("it left %v behind: %v", left, err)
	}
}
