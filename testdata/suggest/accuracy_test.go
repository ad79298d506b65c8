// Package suggest judges hfo_suggest() against model-labelled keys.
package suggest

import (
	_ "embed" // for the keys
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

var (
	//go:embed erp_key.txt
	erpKey string
	//go:embed shapes.txt
	shapes string
	//go:embed later_shapes.txt
	laterShapes string
	//go:embed lookalikes.txt
	lookalikes string
)

// tally counts the columns that have a counterpart, those mapped to it, and those mapped to anything else.
type tally struct {
	*testing.T
	server             *sqltest.Server
	conn               *sqltest.Conn
	want, right, wrong int
}

func newTally(t *testing.T) *tally {
	server := sqltest.Start(t)
	c := &tally{T: t, server: server, conn: server.Connect()}
	c.conn.Exec("CREATE DATABASE erp", "USE erp")
	return c
}

// judge loads a file, compares the proposals with each column's counterpart, and runs the statement.
func (c *tally) judge(table, content, options, dataset string, counterparts []string) {
	c.server.Append(table+".txt", content)
	c.conn.Exec("CREATE TABLE " + table + " AS SELECT * FROM read_file('" + table + ".txt'" + options + ")")
	var columns []string
	proposed, call := map[string]string{}, "hfo_suggest(TABLE "+table+", system => 'S')"
	for line := range strings.SplitSeq(c.conn.Text("SELECT CONCAT_WS('=', source_column, hfo_key) FROM "+call), "\n") {
		name, key, _ := strings.Cut(line, "=")
		if proposed[name] += key; !slices.Contains(columns, name) {
			columns = append(columns, name)
		}
	}
	if len(columns) != len(counterparts) {
		c.Fatalf("%s has the columns %q, and %d labels", table, columns, len(counterparts))
	}
	// Of columns that have the same counterpart, one is enough.
	distinct := slices.Compact(slices.Sorted(slices.Values(append([]string{"-"}, counterparts...))))
	c.want += len(distinct) - 1
	for i, name := range columns {
		prefix := "S-" + dataset + "-"
		switch got := proposed[name]; got {
		case prefix + strings.ReplaceAll(counterparts[i], "+", prefix):
			c.right++
		case "":
			if counterparts[i] != "-" {
				c.Logf("%s.%s: missed %s", table, name, counterparts[i])
			}
		default:
			c.wrong++
			c.Logf("%s.%s: WRONG %s, not %s", table, name, got, counterparts[i])
		}
	}
	if statement := c.conn.Text("SELECT DISTINCT statement FROM " + call); statement != "NULL" {
		c.conn.Exec(statement)
		c.conn.Expect("SELECT COUNT(*) FROM bourse.rejects", "0")
	}
}

func (c *tally) require(leastRight, mostWrong float64) {
	c.Logf("%d of %d columns right; %d of %d proposals wrong", c.right, c.want, c.wrong, c.right+c.wrong)
	if float64(c.right) < leastRight*float64(c.want) || float64(c.wrong) > mostWrong*float64(c.right+c.wrong) {
		c.Errorf("want at least %.0f%% right and at most %.0f%% wrong", 100*leastRight, 100*mostWrong)
	}
}

func TestERPFiles(t *testing.T) {
	c := newTally(t)
	for line := range strings.Lines(erpKey) {
		words := strings.Fields(line)
		if words[0] == "#" {
			continue
		}
		content, err := os.ReadFile(sqltest.Shared(t, "data/erp/"+words[0]))
		if err != nil {
			t.Fatal(err)
		}
		var counterparts []string
		for _, label := range words[2:] {
			_, counterpart, _ := strings.Cut(label, "=")
			counterparts = append(counterparts, counterpart)
		}
		// The table's name gives nothing away.
		table := "t" + strconv.Itoa(c.want)
		c.judge(table, string(content), map[string]string{"fec_ledger.txt": ", encoding => 'windows-1252'"}[words[0]], words[1], counterparts)
	}
	c.require(0.8, 0.02)
	c.conn.Expect("SELECT SUM(debit), SUM(credit), COUNT(*) FROM hfo.gl_line WHERE journal IS NOT NULL", "225682.2300|225682.2300|934")
}

func judgeShapes(t *testing.T, text string) *tally {
	c := newTally(t)
	for _, shape := range strings.Split(text, "\n\n")[1:] {
		lines := strings.SplitN(shape, "\n", 3)
		table, dataset, _ := strings.Cut(lines[0], " ")
		c.judge(table, lines[2], ", header => TRUE", dataset, strings.Split(lines[1], ";"))
	}
	return c
}

func TestOtherShapes(t *testing.T) { judgeShapes(t, shapes).require(0.8, 0.02) }

func TestLaterShapes(t *testing.T) { judgeShapes(t, laterShapes).require(0.8, 0.02) }

func TestLookalikes(t *testing.T) { judgeShapes(t, lookalikes).require(0.5, 0) }
