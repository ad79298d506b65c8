package view_test

import (
	"fmt"
	"sync"
	"testing"

	"bourse/testdata/sqltest"
)

func TestViewsMadeWhileRowsArriveMissNone(t *testing.T) {
	const writers, writes, views = 3, 20, 4
	server := sqltest.Start(t)
	c := server.Connect()
	c.Exec("CREATE DATABASE d", "USE d", "CREATE TABLE t (k INT PRIMARY KEY, n INT)")
	var running sync.WaitGroup
	for range writers {
		writer := server.Connect()
		running.Go(func() {
			for i := range writes {
				if _, err := writer.Client.Exec(t.Context(), fmt.Sprintf("INSERT INTO d.t VALUES (%d, 1) ON DUPLICATE KEY UPDATE n = n + 1", i%5)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	defer running.Wait()
	for i := range views {
		c.Exec(fmt.Sprintf("CREATE MATERIALIZED VIEW v%d AS SELECT COUNT(*) AS `keys`, SUM(n) AS total FROM t", i), "REFRESH MATERIALIZED VIEW v0")
	}
	running.Wait()
	for i := range views {
		c.Expect(fmt.Sprint("SELECT * FROM v", i), fmt.Sprint("5|", writers*writes))
	}
}
