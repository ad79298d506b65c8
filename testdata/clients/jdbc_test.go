//go:build services

package clients

import (
	"testing"

	"bourse/testdata/sqltest"
)

func TestJDBC(t *testing.T) {
	for _, d := range []driver{
		connectorJ.with("rewriteBatchedStatements=true"),
		connectorJ.with("useServerPrepStmts=true&useCursorFetch=true&useInformationSchema=false"),
		newestConnectorJ,
		newestConnectorJ.with("useServerPrepStmts=true&useCursorFetch=true&rewriteBatchedStatements=true"),
		mariaDBConnector.with("useResetConnection=true"),
		mariaDBConnector.with("useResetConnection=true&useServerPrepStmts=true"),
	} {
		t.Run(d.String(), func(t *testing.T) {
			t.Parallel()
			s := sqltest.Start(t)
			s.Connect().Exec("CREATE DATABASE jdbc_check")
			login := s.Root()
			login.Database = "jdbc_check"
			output(t, d.with("allowMultiQueries=true").command(t, "JdbcCheck", login))
		})
	}
}
