package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// explainMisuse makes each command answer a wrong flag, or a wrong count of arguments, with what to type.
func explainMisuse(root *cobra.Command) {
	explain := func(command *cobra.Command, err error) error {
		if err == nil {
			return nil
		}
		return fmt.Errorf("%w; write %s, or see %s --help", err, command.UseLine(), command.CommandPath())
	}
	for _, command := range root.Commands() {
		check := command.Args
		command.Args = func(command *cobra.Command, args []string) error { return explain(command, check(command, args)) }
		command.SetFlagErrorFunc(explain)
	}
}

// acceptSynonyms lets each key stand for the flag that it maps to.
func acceptSynonyms(flags *pflag.FlagSet, synonyms map[string]string) {
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(cmp.Or(synonyms[name], name))
	})
}
