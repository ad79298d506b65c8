package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"bourse/backup"
)

func restoreCommand() *cobra.Command {
	var (
		data, from  string
		memoryLimit byteSize
	)
	command := &cobra.Command{
		Use: "restore FILE --data DIR", Short: "Make a new data directory from a backup", Args: cobra.MaximumNArgs(2),
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 2 {
				if data != "" && data != args[1] {
					return fmt.Errorf("name one data directory, not both %s and %s", args[1], data)
				}
				args, data = args[:1], args[1]
			}
			path, err := backupPath(args, from, "--from")
			if err != nil {
				return err
			}
			if data == "" {
				return errors.New("--data must name the new data directory")
			}
			file, err := openBackup(path)
			if err != nil {
				return err
			}
			defer file.Close()
			ctx, stop := untilSignal(command.Context())
			defer stop()
			label, err := backup.Restore(ctx, file, data, int64(memoryLimit))
			if err != nil {
				return fmt.Errorf("cannot restore %s: %w", file.Name(), err)
			}
			fmt.Printf("Restored the backup of %s into %s\n", label.Taken.Format(time.RFC3339), data)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&data, "data", "", "the data `directory`, which must be absent or empty")
	flags.StringVar(&from, "from", "", "the backup's `file`, a directory with one backup in it, or - for standard input")
	flags.Var(&memoryLimit, "memory-limit", "as for serve (default: 80% of memory)")
	acceptSynonyms(flags, map[string]string{"to": "data", "into": "data", "in": "from", "input": "from", "file": "from"})
	return command
}

func openBackup(path string) (*os.File, error) {
	if path == standardStream {
		return os.Stdin, nil
	}
	if !isDirectory(path) {
		return os.Open(path)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var found []string
	for _, entry := range entries {
		if _, err := time.Parse(backupName, entry.Name()); err == nil {
			found = append(found, entry.Name())
		}
	}
	switch len(found) {
	case 0:
		return nil, fmt.Errorf("the directory %s has no backup: name a file that bourse backup wrote", path)
	case 1:
		return os.Open(filepath.Join(path, found[0]))
	default:
		newest := filepath.Join(path, found[len(found)-1])
		return nil, fmt.Errorf("the directory %s has %d backups: name the file to restore, such as the newest, %s", path, len(found), newest)
	}
}
