//go:build services

package namespaces

import (
	"strings"
	"testing"

	"bourse/sqlerr"
)

// Each listing is the first statement to meet what another server has defined.
func (l *lake) testMetadata(t *testing.T) {
	_, a := l.serve(t, "lake")
	_, b := l.serve(t, "pond")
	for _, listing := range [][2]string{
		{"SHOW FULL TABLES FROM `pond` LIKE 'typed'", "typed|BASE TABLE"},
		{"SELECT table_type, engine FROM information_schema.tables WHERE table_schema LIKE 'pond' AND table_name LIKE 'ty%'", "BASE TABLE|FEDERATED"},
		{"SELECT column_name, data_type, numeric_scale, is_nullable FROM information_schema.columns WHERE table_name = 'typed' ORDER BY ordinal_position",
			"k|varchar|NULL|NO\nprice|decimal|3|YES"},
		{"SELECT column_name FROM information_schema.statistics WHERE table_schema = DATABASE() AND table_name = 'typed'", "k"},
		{"SELECT column_name FROM information_schema.key_column_usage WHERE table_schema = 'pond' AND table_name = 'typed'", "k"},
		{"SHOW FULL COLUMNS FROM `typed` FROM `pond` LIKE 'price'", "price|decimal(12,3)|NULL|YES||NULL||select,insert,update,references|"},
	} {
		a.Exec("CREATE TABLE typed (k VARCHAR(9) PRIMARY KEY, price DECIMAL(12,3)) CONNECTION='" + l.url() + ":market?columns=p:price'")
		b.Expect(listing[0], listing[1])
		a.Exec("DROP TABLE typed")
		b.Expect("SHOW TABLES", "market")
	}
	for _, statement := range []string{"SHOW FULL COLUMNS FROM market", "SHOW KEYS FROM market", "SHOW TABLE STATUS"} {
		if b.Text(statement) == "" {
			t.Errorf("%s shows nothing of a table without a definition", statement)
		}
	}

	a.Exec("CREATE TABLE typed (k VARCHAR(9) PRIMARY KEY, price DECIMAL(12,3)) CONNECTION='"+l.url()+":market?columns=p:price'", "CREATE DATABASE own")
	defer a.Exec("DROP DATABASE own", "DROP TABLE typed")
	for _, create := range []string{
		"CREATE MATERIALIZED VIEW v AS SELECT SUM(price) AS price FROM typed", "CREATE CUBE c FROM typed DIMENSIONS (k) MEASURES (SUM(price) AS price)",
	} {
		_, err := a.Client.Exec(t.Context(), create)
		if sqlerr.CodeOf(err) != sqlerr.NotSupported || !strings.Contains(err.Error(), "in 'lake', which is an HBase namespace; create it in another database") {
			t.Errorf("%s gave %v", create, err)
		}
	}
	a.Exec("CREATE MATERIALIZED VIEW own.v AS SELECT SUM(price) AS price FROM typed", "CREATE CUBE own.c FROM typed DIMENSIONS (k) MEASURES (SUM(price) AS price)")
	a.Expect("SELECT (SELECT price FROM own.v), (SELECT SUM(price) FROM own.c)", "12.625|12.625")
}
