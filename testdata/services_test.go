//go:build services

package testdata

import (
	"os"
	"testing"

	"bourse/testdata/sqltest"
)

// TestSQLOnServices runs the scripts that TestSQL skips for want of a service.
func TestSQLOnServices(t *testing.T) {
	eachScript(t, "sql", func(t *testing.T, script *sqltest.Script) {
		if len(script.Needs()) == 0 {
			t.Skip("needs no service")
		}
		for _, name := range script.Needs() {
			if os.Getenv(name) == "" {
				t.Fatalf("%s is not set: run `make services test-services`", name)
			}
		}
		script.Run(t)
	})
}
