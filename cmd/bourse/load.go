package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"bourse/storage"
	"bourse/storage/tabular"
)

func loadCommand() *cobra.Command {
	var server remote
	var target string
	var options tabular.Options
	command := &cobra.Command{
		Use: "load FILE --table DB.TABLE", Short: "Add all of a file's rows to a table, or none; make the table if it is absent",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			database, table, _ := strings.Cut(target, ".")
			if database == "" || table == "" {
				return errors.New("--table must be DATABASE.TABLE")
			}
			return load(command.Context(), server, args[0], options, database, table)
		},
	}
	server.addFlags(command)
	command.Flags().StringVar(&target, "table", "", "the `DB.TABLE` to load into")
	for _, option := range tabular.AllOptions {
		command.Flags().Func(option.Name, option.Summary, func(text string) error { return options.Set(option.Name, text) })
	}
	command.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.NewReplacer("date-format", "date_format", "null-text", "null_text").Replace(name))
	})
	return command
}

// progressOf reports on one line of a terminal, or else on a line for each tenth of the rows. One batch needs none.
func progressOf(rows int64) func(sent int64) {
	var shown int64
	return func(sent int64) {
		percent, end := sent*100/max(rows, 1), "\n"
		if isTerminal(os.Stderr) && sent < rows {
			end = "\r"
		} else if percent/10 == shown/10 || rows <= storage.BatchRows {
			return
		}
		shown = percent
		fmt.Fprintf(os.Stderr, "%d of %d rows sent (%d%%)%s", sent, rows, percent, end)
	}
}

func load(ctx context.Context, server remote, path string, options tabular.Options, database, table string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	conn, err := server.connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	existing, err := destinationOf(ctx, conn, database, table)
	if err != nil {
		return err
	}
	options.BoundForText = existing.BoundForText()
	source, err := tabular.Open(ctx, file, options)
	if err != nil {
		return err
	}
	existing.Rename(source.Fields)
	l := loader{conn: conn, source: source, progress: progressOf(source.Rows)}
	if err := l.stage(ctx, database); err != nil {
		return err
	}
	if err := l.refuseFractions(ctx, existing); err != nil {
		return err
	}
	created, err := l.publish(ctx, table)
	if err != nil {
		return err
	}
	warnings, err := conn.Table(ctx, "SHOW WARNINGS LIMIT 10")
	for _, warning := range warnings.Rows {
		fmt.Fprintf(os.Stderr, "%s %s: %s\n", warning[0], warning[1], warning[2])
	}
	if created {
		fmt.Printf("Created the table %s.%s (%s)\n", database, table, l.columnDefinitions())
	}
	fmt.Printf("Loaded %d rows into %s.%s\n", source.Rows, database, table)
	return err
}
