//go:build services

package clients

import (
	"net"
	"os/exec"
	"testing"

	"bourse/testdata/sqltest"
)

func TestParityCorpus(t *testing.T) {
	check := sqltest.Shared(t, "mysql-parity/check")
	_, port, _ := net.SplitHostPort(sqltest.Start(t).Root().Address)
	t.Log(output(t, exec.CommandContext(t.Context(), python, check, "--port", port)))
}
