package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const environmentHelp = "\nEach flag can also be set in the environment: --log-level is BOURSE_LOG_LEVEL. A flag that is given wins.\n"

func variableOf(flag string) string {
	return "BOURSE_" + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// readEnvironment gives each flag that the command line left out the value of its variable, unless that is empty.
func readEnvironment(command *cobra.Command, args []string) (err error) {
	flags, overruled := command.Flags(), overruledFlags(command, args)
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := variableOf(flag.Name)
		text := os.Getenv(variable)
		if text == "" || flag.Changed || slices.Contains(overruled, flag.Name) {
			return
		}
		if failure := flag.Value.Set(text); failure != nil {
			err = cmp.Or(err, fmt.Errorf("invalid value in %s: %w", variable, failure))
		}
		flag.Changed = true
	})
	return err
}

// overruledFlags lists those whose variables must be passed over, since the same thing has been said in another way.
func overruledFlags(command *cobra.Command, args []string) []string {
	given := func(flags ...string) bool { return slices.ContainsFunc(flags, command.Flags().Changed) }
	inEnvironment := func(flag string) bool { return os.Getenv(variableOf(flag)) != "" }
	overruled := []string{"help", "version"}
	if len(args) > 0 || given("from", "query") {
		overruled = append(overruled, "execute", "from", "query", "to")
	}
	if given("table", "into", "topic") {
		overruled = append(overruled, "table", "into", "topic")
	}
	switch {
	case command.Name() == "restore" && len(args) == 2:
		return append(overruled, "data")
	case command.Name() != "sql" && command.Name() != "backup":
		return overruled
	case given("data") || inEnvironment("data") && !given(remoteFlags...) && !slices.ContainsFunc(remoteFlags, inEnvironment):
		return append(overruled, remoteFlags...)
	default:
		return append(overruled, "data", "files")
	}
}
