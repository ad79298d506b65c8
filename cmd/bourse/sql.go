package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"bourse/server"
)

// sqlOptions is the flags of bourse sql.
type sqlOptions struct {
	remote
	embedded        server.Config
	execute, format string
}

func sqlCommand() *cobra.Command {
	var o sqlOptions
	command := &cobra.Command{
		Use: "sql [-e SQL | FILE.sql]", Short: "Run SQL on a server, or on a data directory that none is serving",
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			switch executes := command.Flags().Changed("execute"); {
			case executes && len(args) > 0:
				return errors.New("give -e or a file, not both")
			case o.embedded.Files != "" && o.embedded.Data == "":
				return errors.New("--files goes with --data: a running server has its own")
			case executes:
				return o.run(command.Context(), "-e", strings.NewReader(o.execute))
			case len(args) == 0:
				return o.run(command.Context(), "stdin", os.Stdin)
			}
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			return o.run(command.Context(), args[0], file)
		},
	}
	o.addFlags(command)
	flags := command.Flags()
	flags.StringVarP(&o.execute, "execute", "e", "", "the `statements` to run")
	flags.StringVarP(&o.config.Database, "database", "D", "", "the `name` of the database to start in")
	flags.StringVar(&o.format, "format", "", "table, tsv or csv (default: table on a terminal, else tsv)")
	flags.BoolVar(&o.config.LocalFiles, "local-infile", false, "let LOAD DATA LOCAL read this machine's files")
	flags.StringVar(&o.embedded.Data, "data", "", "a data `directory` to open as root, in place of a server")
	flags.StringVar(&o.embedded.Files, "files", "", "with --data, "+filesUsage)
	for _, name := range remoteFlags {
		command.MarkFlagsMutuallyExclusive("data", name)
	}
	return command
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func (o *sqlOptions) run(ctx context.Context, name string, input io.Reader) (err error) {
	out := bufio.NewWriter(os.Stdout)
	newPrinter, err := printerFor(o.format, out)
	if err != nil {
		return err
	}
	if o.embedded.Data != "" {
		embedded, startErr := server.Start(ctx, o.embedded)
		if startErr != nil {
			return startErr
		}
		defer func() { err = errors.Join(err, embedded.Close()) }()
		o.config.Dial, o.config.TLS = embedded.Local, "false"
	}
	conn, err := o.connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	s := shell{remote: &o.remote, conn: conn, out: out, newPrinter: newPrinter}
	if input == os.Stdin && isTerminal(os.Stdin) {
		return s.converse(ctx)
	}
	return s.runScript(ctx, name, input)
}
