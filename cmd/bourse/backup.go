package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"bourse/backup"
	"bourse/query/system"
	"bourse/server/client"
	"bourse/txn"
)

// backupName is the layout of the name that a backup gets in a directory.
const backupName = "bourse-20060102T150405Z.tar.zst"

const standardStream = "-"

// backupOptions is the flags of bourse backup.
type backupOptions struct {
	remote
	data, to string
}

func backupCommand() *cobra.Command {
	var o backupOptions
	command := &cobra.Command{
		Use: "backup FILE", Short: "Copy a running server, or a data directory that none is serving, to one file", Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			path, err := backupPath(args, o.to, "--to")
			if err != nil {
				return err
			}
			ctx, stop := untilSignal(command.Context())
			defer stop()
			return o.save(ctx, path)
		},
	}
	o.addFlags(command)
	command.Flags().StringVarP(&o.to, "to", "o", "", "the new `file`, a directory to put it in, or - for standard output")
	command.Flags().StringVar(&o.data, "data", "", "a stopped server's data `directory`, in place of a server")
	acceptSynonyms(command.Flags(), map[string]string{"out": "to", "output": "to", "file": "to"})
	for _, name := range remoteFlags {
		command.MarkFlagsMutuallyExclusive("data", name)
	}
	return command
}

// backupPath takes the backup's name from the argument or from the flag.
func backupPath(args []string, flagged, flag string) (string, error) {
	switch {
	case len(args) == 1 && args[0] != "" && flagged == "":
		return args[0], nil
	case len(args) == 0 && flagged != "":
		return flagged, nil
	default:
		return "", fmt.Errorf("name the backup's file once, as an argument or with %s", flag)
	}
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (o *backupOptions) save(ctx context.Context, path string) error {
	produce := func(to io.Writer) error { return o.produce(ctx, archiveWriter{ctx, to}) }
	switch {
	case path == standardStream && isTerminal(os.Stdout):
		return errors.New("a backup is not for a terminal: name a file, or send the output to one")
	case path == standardStream:
		return backup.Compress(os.Stdout, produce)
	case isDirectory(path) || strings.HasSuffix(path, "/"):
		if err := os.MkdirAll(path, 0o700); err != nil {
			return err
		}
		path = filepath.Join(path, time.Now().UTC().Format(backupName))
	}
	if err := backup.Save(path, produce); err != nil {
		return err
	}
	fmt.Println("Backed up to", path)
	return nil
}

func (o *backupOptions) produce(ctx context.Context, to archiveWriter) error {
	if o.data != "" {
		err := backup.Write(to, system.Version, func(take txn.Copier) error { return txn.CopyStopped(o.data, take) })
		if errors.Is(err, txn.ErrServed) {
			return fmt.Errorf("%w: to back it up as it runs, give that server's --port (and --host, --user) in place of --data", err)
		}
		return err
	}
	conn, err := o.connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	// Closing a result reads the rest of it, unless its context has ended.
	query, stop := context.WithCancel(ctx)
	defer stop()
	if err := conn.Query(query, "BACKUP TO CLIENT", archiveRows{to, stop}); err != nil {
		return fmt.Errorf("no backup was made: %w", err)
	}
	return nil
}

// archiveWriter writes until its context ends.
type archiveWriter struct {
	ctx context.Context
	to  io.Writer
}

func (a archiveWriter) Write(piece []byte) (int, error) {
	if err := context.Cause(a.ctx); err != nil {
		return 0, err
	}
	return a.to.Write(piece)
}

// archiveRows joins the pieces of an archive that a server sends.
type archiveRows struct {
	to     io.Writer
	giveUp func()
}

func (archiveRows) Start([]client.Column) error { return nil }

func (a archiveRows) Row(cells []client.Cell) error {
	_, err := io.WriteString(a.to, cells[0].Text)
	if err != nil {
		a.giveUp()
	}
	return err
}
