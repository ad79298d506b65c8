package main

import (
	"strings"
	"testing"

	"bourse/testdata/sqltest"
)

func loadInto(t *testing.T, s *sqltest.Server, table, path string, args ...string) *process {
	return bourse(t, append([]string{"load", path, "--table", table, "--port", portOf(s.Root().Address)}, args...)...)
}

func (p *process) succeeds() string {
	p.t.Helper()
	output, err := p.Output()
	if err != nil {
		p.t.Fatalf("%q: %v: %s", p.Args[1:], err, &p.stderr)
	}
	return string(output)
}

func TestLoadMakesTheTable(t *testing.T) {
	s := sqltest.Start(t)
	file := tempFile(t, "a.csv", "code,day,odd `name,amount\n007,2024-02-29,\"tab\t\\N \"\"é\"\"\nline\",12345678901234567.89\n010,2024-03-01,x,\n")
	if said := loadInto(t, s, "new.t", file).succeeds(); !strings.HasPrefix(said, "Created the table new.t") {
		t.Errorf("it said %q", said)
	}
	loadInto(t, s, "new.t", file).prints("Loaded 2 rows into new.t\n")
	s.Connect().Expect("SELECT code, day, `odd ``name`, SUM(amount) FROM new.t GROUP BY 1, 2, 3 ORDER BY 1",
		"007|2024-02-29|tab\t\\N \"é\"\nline|24691357802469135.78\n010|2024-03-01|x|NULL")
	s.Connect().Expect("SHOW TABLES FROM new", "t")
}

func TestLoadIsAllOrNothing(t *testing.T) {
	s := sqltest.Start(t)
	root := s.Connect()
	root.Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT PRIMARY KEY, amount DECIMAL(5,2) NOT NULL)")
	loadInto(t, s, "d.t", tempFile(t, "by_name.csv", "amount,id\n1.50,1\n")).succeeds()
	loadInto(t, s, "d.t", tempFile(t, "by_position.csv", "2,2.25\n3,3.25\n")).succeeds()
	for words, content := range map[string]string{
		"(error 1062)": "id,amount\n4,1\n1,1\n",
		"(error 1264)": "id,amount\n4,1\n5,1000\n",
		"(error 1048)": "id,amount\n4,1\n5,\n",
		"(error 1054)": "id,price\n4,1\n",
	} {
		loadInto(t, s, "d.t", tempFile(t, "bad.csv", content)).refuses(words)
	}
	root.Expect("SELECT * FROM d.t ORDER BY id", "1|1.50\n2|2.25\n3|3.25")

	ambiguous := tempFile(t, "days.csv", "day,n\n01/02/2024,1\n")
	loadInto(t, s, "d.days", ambiguous).refuses("date_format")
	loadInto(t, s, "days", ambiguous).refuses("DATABASE.TABLE")
	root.Expect("SHOW TABLES FROM d", "t")
	loadInto(t, s, "d.days", ambiguous, "--date_format", "dmy").succeeds()
	root.Expect("SELECT day FROM d.days", "2024-02-01")
}

func TestLoadChangesNoValueToSuitTheFile(t *testing.T) {
	s := sqltest.Start(t)
	root := s.Connect()
	root.Exec("CREATE DATABASE d", "CREATE TABLE d.t (id INT, Account VARCHAR(9), note TEXT)")
	loadInto(t, s, "d.t", tempFile(t, "by_name.csv", "account,note,id\n4.1,true,1\n4.10,false,2.0\nNA,true,3\n")).succeeds()
	loadInto(t, s, "d.t", tempFile(t, "by_position.csv", "4,$5,1/13/24\n5,12.5M,1/14/24\n")).succeeds()
	loadInto(t, s, "d.t", tempFile(t, "fraction.csv", "id\n6\n6.5\n")).refuses("6.5 in column 'id' has a fraction")
	loadInto(t, s, "d.t", t.TempDir()).refuses("not a regular file")
	root.Expect("SELECT * FROM d.t ORDER BY id", "1|4.1|true\n2|4.10|false\n3|NA|true\n4|$5|1/13/24\n5|12.5M|1/14/24")
}

// The figures are those of the data's README.
func TestLoadPublishedFiles(t *testing.T) {
	s := sqltest.Start(t)
	loadInto(t, s, "d.dow", sqltest.Shared(t, "data/market/dow30_weekly_2011q1.csv")).succeeds()
	loadInto(t, s, "d.orders", sqltest.Shared(t, "data/erp/northwind_orders.csv")).succeeds()
	s.Connect().Expect("SELECT COUNT(*), SUM(close), MAX(date) FROM d.dow", "359|19055.20|2011-03-25")
	s.Connect().Expect("SELECT COUNT(*), SUM(freight) FROM d.orders", "830|64942.69")
}
