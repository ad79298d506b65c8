package kafka

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"bourse/sqlerr"
)

const hfoCopy = "source_system VARCHAR(64), row_id BIGINT, invoice_id VARCHAR(64) NOT NULL, cust_name VARCHAR(99), amount DECIMAL(18,4) NOT NULL, " +
	"PRIMARY KEY (source_system, row_id)"

func hfoRows(table string) string {
	return "SELECT source_system, row_id, invoice_id, QUOTE(cust_name), amount FROM " + table + " ORDER BY row_id"
}

// pairsRoundTrip copies the warehouse through a topic, under random changes to two systems and a restart.
func pairsRoundTrip(r *rig) {
	for _, system := range []string{"sage", "sap"} {
		r.Exec("CREATE TABLE "+system+" (id INT PRIMARY KEY, name VARCHAR(9), amount DECIMAL(9,2))", "INSERT INTO "+system+" VALUES (0, 'first', 1)",
			fmt.Sprintf("CREATE MAPPING %s_map FROM %[1]s TO '%[1]s-AR-INV' (INVOICE_ID = id, CUST_NAME = name, AMOUNT = amount)", system))
	}
	r.Exec(fmt.Sprintf("CREATE SINK pairs FROM hfo.ar_inv INTO KAFKA WITH (brokers = '%s', topic = '%s', format = 'HFO')", r.brokers, r.topic))
	r.followOrders(hfoCopy, "format = 'hfo'")
	random, names := rand.New(rand.NewPCG(1, 2)), []string{"NULL", "''", "'NULL'", "'a'", "'A'", "'{é'"}
	for step := range 30 {
		table, id, name := []string{"sage", "sap"}[random.IntN(2)], random.IntN(4), names[random.IntN(len(names))]
		r.Exec([]string{
			fmt.Sprintf("REPLACE INTO %s VALUES (%d, %s, %d.125), (%d, 'b', 0)", table, id, name, step, id+1),
			fmt.Sprintf("UPDATE %s SET name = %s WHERE id >= %d", table, name, id),
			fmt.Sprintf("DELETE FROM %s WHERE id = %d", table, id),
		}[random.IntN(3)])
		if step == 15 {
			r.restart()
		}
	}
	r.Exec("INSERT INTO sap VALUES (99, 'last', 1)")
	r.Await(hfoRows("orders"), r.Text(hfoRows("hfo.ar_inv")))
	r.Expect("SELECT COUNT(*) FROM bourse.rejects", "0")
	r.Expect("SELECT delivered + pending FROM bourse.sinks", r.Text("SELECT MAX(seq) FROM hfo_changes()"))
	r.Fails("ALTER SINK pairs WITH (format = 'json')", sqlerr.WrongArguments)
}

func TestPairsRoundTrip(t *testing.T) {
	t.Parallel()
	pairsRoundTrip(newRig(t, fakeCluster(t)))
}

func TestPairsOfAPlainTable(t *testing.T) {
	r := changeRig(t, "n BIGINT AUTO_INCREMENT PRIMARY KEY, hfo_key VARCHAR(99), value TEXT", "format = 'hfo', prefix = 'SI-AR-INV-AMOUNT'")
	sink := fmt.Sprintf("CREATE SINK pairs FROM bills INTO KAFKA WITH (brokers = '%s', topic = '%s', format = 'hfo'", r.brokers, r.topic)
	r.Exec("CREATE TABLE bills (id INT PRIMARY KEY, amount INT)")
	r.Fails(sink+")", sqlerr.WrongArguments)
	r.Exec(sink+", prefix = 'SI-AR-INV')", "INSERT INTO bills VALUES (14963, 1)", "UPDATE bills SET amount = 2", "TRUNCATE bills")
	r.Await("SELECT GROUP_CONCAT(hfo_key, '=', QUOTE(value) ORDER BY n) FROM orders",
		"INSERT-SI-AR-INV-14963-AMOUNT='1',CHANGE-SI-AR-INV-14963-AMOUNT='2',DELETE-SI-AR-INV-14963-AMOUNT=NULL")
}

func TestPairsWaitForRequiredColumns(t *testing.T) {
	r := changeRig(t, "row_id INT PRIMARY KEY, due_date DATE, amount DECIMAL(9,2) NOT NULL", "format = 'hfo'")
	r.Fails("CREATE SOURCE keyless INTO ticks FROM KAFKA WITH (brokers = '"+r.brokers+"', topic = 't', format = 'hfo')", sqlerr.WrongArguments)
	r.sendKeyed("INSERT-SI-AR-INV-7-DUE_DATE", []byte("31/12/2018"))
	r.Await("SELECT position LIKE '%@0%' FROM bourse.sources", "1")
	r.restart()
	r.sendKeyed("insert-si-ar-inv-7-amount", []byte("4320,00"))
	r.Await("SELECT * FROM orders", "7|2018-12-31|4320.00")
	r.sendKeyed("CHANGE-SI-AR-INV-7-DUE_DATE", []byte("soon"))
	r.sendKeyed("DELETE-SAP-AR-INV-7", nil)
	r.sendKeyed("UPSERT-7", []byte("1"))
	r.send(0, `{"hfo_key": "CHANGE-SI-AR-INV-7-AMOUNT", "value": 0.10}`)
	r.Await("SELECT * FROM orders", "7|2018-12-31|0.10")
	r.awaitRejects("soon", "is not of SI-AR-INV", "is not of the form")
	r.sendKeyed("DELETE-SI-AR-INV-7-AMOUNT", nil)
	r.Await("SELECT COUNT(*) FROM orders", "0")
}
