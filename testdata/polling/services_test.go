//go:build services

package polling

import (
	"testing"

	"bourse/server/client"
	"bourse/testdata/sqltest"
)

func TestPollingMySQL(t *testing.T) {
	address := sqltest.StartMySQL(t)
	testPolling(t, address)
	t.Run("open transaction", func(t *testing.T) {
		const columns = "id INT AUTO_INCREMENT PRIMARY KEY, amount INT, updated_at TIMESTAMP(6) DEFAULT NOW(6) ON UPDATE NOW(6)"
		e := newERP(t, address, "polled_slowly", columns)
		slow := sqltest.Connect(t, client.Config{Address: address, User: "root", Database: e.database})
		slow.Exec("BEGIN", "INSERT INTO invoices (amount) VALUES (1)")
		e.Exec("INSERT INTO invoices (amount) VALUES (2)", "CREATE USER reader IDENTIFIED BY 'p@ss/w:rd'", "GRANT SELECT ON invoices TO reader")
		r := newRig(t, "CREATE TABLE invoices ("+columns+")", "CREATE SOURCE sage INTO invoices FROM MYSQL WITH (dsn = "+
			"'mysql://reader:p%40ss%2Fw%3Ard@"+address+"/polled_slowly', table = 'invoices', cursor = 'updated_at', every = '20ms')")
		const amounts = "SELECT amount FROM invoices ORDER BY id"
		r.Await(amounts, "2")
		slow.Exec("COMMIT", "UPDATE invoices SET amount = 3 WHERE id = 2")
		r.Await(amounts, "1\n3")
		r.Await("SELECT rows_stored FROM bourse.sources", "3")
	})
}
