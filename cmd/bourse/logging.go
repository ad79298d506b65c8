package main

import (
	"errors"
	"log/slog"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addCommonFlags gives every command the flags of the log, and its flags from the environment.
func addCommonFlags(root *cobra.Command) {
	var options slog.HandlerOptions
	var level slog.Level
	var asJSON bool
	flags := root.PersistentFlags()
	flags.Func("log-format", "the `format` of the log on standard error: text or json (default text)", func(format string) error {
		if asJSON = format == "json"; !asJSON && format != "text" {
			return errors.New("it must be text or json")
		}
		return nil
	})
	flags.Func("log-level", "the least `level` to log: debug, info, warn or error (default info)", func(name string) error {
		if level.UnmarshalText([]byte(name)) != nil {
			return errors.New("it must be debug, info, warn or error")
		}
		return nil
	})
	root.SetUsageTemplate(root.UsageTemplate() + environmentHelp)
	root.PersistentPreRunE = func(command *cobra.Command, args []string) error {
		err := readEnvironment(command, args)
		options.Level = level
		if asJSON {
			slog.SetDefault(slog.New(slog.NewJSONHandler(os.Stderr, &options)))
		} else {
			slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, &options)))
		}
		return err
	}
}

// addSlowQueryFlag turns the slow-query log on, at MySQL's threshold until the flag says otherwise.
func addSlowQueryFlag(flags *pflag.FlagSet, threshold **time.Duration) {
	*threshold = new(10 * time.Second)
	flags.Func("slow-query-time", "log statements that take longer than this `time`, such as 500ms, or off (default 10s)", func(text string) error {
		if text == "off" {
			*threshold = nil
			return nil
		}
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			text += "s"
		}
		limit, err := time.ParseDuration(text)
		if err != nil || limit < 0 {
			return errors.New("it must be a time such as 2s or 500ms, or off")
		}
		*threshold = &limit
		return nil
	})
}
