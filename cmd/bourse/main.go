// Bourse is a SQL server for financial data that speaks the MySQL protocol.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"bourse/query/system"
	"bourse/sqlerr"
)

func main() {
	root := &cobra.Command{
		Use: "bourse", Short: "A SQL server for financial data that speaks the MySQL protocol", Version: system.Version,
		SilenceErrors: true, SilenceUsage: true,
	}
	addCommonFlags(root)
	root.AddCommand(serveCommand(), sqlCommand(), loadCommand(), backupCommand(), restoreCommand(), replayCommand(), demoCommand())
	explainMisuse(root)
	if err := root.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "bourse:", describe(err))
		os.Exit(1)
	}
}

// describe adds MySQL's number, which scripts look for.
func describe(err error) string {
	if numbered, ok := errors.AsType[*sqlerr.Error](err); ok {
		return fmt.Sprintf("%v (error %d)", err, numbered.Code)
	}
	return err.Error()
}

// untilSignal returns a context that the first SIGINT or SIGTERM ends. A second one ends the process.
func untilSignal(parent context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
