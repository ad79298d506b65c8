package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"bourse/cmd/bourse/demo"
	"bourse/server"
	"bourse/server/client"
)

func demoCommand() *cobra.Command {
	var config server.Config
	command := &cobra.Command{
		Use: "demo", Short: "Serve sample data and a live feed, from a directory that is removed afterwards", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := settleHTTP(command, &config); err != nil {
				return err
			}
			ctx, stop := untilSignal(command.Context())
			defer stop()
			if err := runDemo(ctx, config); ctx.Err() == nil {
				return err
			}
			return nil
		},
	}
	command.Flags().StringVar(&config.Listen, "listen", server.DefaultAddress, listenUsage)
	addHTTPFlags(command, &config)
	return command
}

func runDemo(ctx context.Context, config server.Config) error {
	dir, err := os.MkdirTemp("", "bourse-demo-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	files := filepath.Join(dir, "files")
	market, err := demo.Generate(files, time.Now())
	if err != nil {
		return err
	}
	config.Data, config.Files, config.Init = filepath.Join(dir, "data"), files, filepath.Join(files, demo.SetupFile)
	running, err := server.Start(ctx, config)
	if err != nil {
		return err
	}
	if err = awaitTicks(ctx, running); err == nil {
		printAddresses(running)
		printWelcome(running.Address(), files)
		err = market.Trade(ctx)
	}
	return errors.Join(err, running.Close())
}

// awaitTicks returns once the sources have read some of their feeds, so that the first queries have something to show.
func awaitTicks(ctx context.Context, running *server.Server) error {
	conn, err := client.Connect(ctx, client.Config{User: "root", Database: demo.Database, Dial: running.Local})
	if err != nil {
		return err
	}
	defer conn.Close()
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(50 * time.Millisecond) {
		if found, err := conn.Table(ctx, "SELECT 1 FROM quotes WHERE EXISTS (SELECT 1 FROM invoices) LIMIT 1"); err != nil || len(found.Rows) > 0 {
			return err
		}
	}
	return errors.New("the source has read nothing from the feed after a minute")
}

func printWelcome(address, files string) {
	host, port, _ := net.SplitHostPort(address)
	fmt.Printf(`
It has invented prices and invoices, and new ones keep arriving in %[2]s.
Log in as root, with no password. From another terminal, use one of:

  mysql -h %s -P %s -u root %[5]s
  %[6]s sql --host %[3]s --port %[4]s --database %[5]s
  jdbc:mysql://%[1]s/%[5]s (user root, no password)

Then try:

%[7]s
Ctrl-C stops the server and removes the data.
`, address, filepath.Join(files, demo.FeedDir), host, port, demo.Database, os.Args[0], demo.Queries)
}
