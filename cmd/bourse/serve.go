package main

import (
	"errors"
	"log/slog"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"bourse/outbound"
	"bourse/pace"
	"bourse/query/system"
	"bourse/server"
)

const (
	filesUsage  = "the only `directory` that SQL may read and write (default: none)"
	listenUsage = "the `host:port` to listen on; port 0 picks a free one"
)

func serveCommand() *cobra.Command {
	var config server.Config
	command := &cobra.Command{
		Use: "serve --data DIR", Short: "Serve a data directory until SIGTERM or Ctrl-C", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			switch {
			case config.Data == "":
				return errors.New("--data must name the data directory")
			case config.Listen == "":
				return errors.New("--listen must be a host and a port")
			}
			if err := settleHTTP(command, &config); err != nil {
				return err
			}
			signal.Ignore(syscall.SIGXFSZ) // A limit on the size of files then fails a write, as a full disk does.
			pace.KeepSpareProcessor()
			keepHeapRoom(config.MemoryLimit)
			boundHeap(config.MemoryLimit)
			ctx, stop := untilSignal(command.Context())
			defer stop()
			running, err := server.Start(ctx, config)
			if err != nil {
				return err
			}
			printAddresses(running)
			slog.Info("serving", "version", system.Version, "address", running.Address(), "data", config.Data)
			<-ctx.Done()
			slog.Info("stopping")
			return running.Close()
		},
	}
	flags := command.Flags()
	flags.StringVar(&config.Data, "data", "", "the data `directory`, made if it is absent")
	flags.StringVar(&config.Listen, "listen", server.DefaultAddress, listenUsage)
	addHTTPFlags(command, &config)
	flags.StringVar(&config.Files, "files", "", filesUsage)
	flags.StringVar(&config.AllowHosts, "allow-hosts", outbound.Loopback, "the `hosts` that sources and sinks may reach, such as loopback,erp:3306,10.0.0.0/8")
	flags.StringVar(&config.Init, "init", "", "a `file` of SQL to run as root at every start, before listening")
	flags.Var((*byteSize)(&config.MemoryLimit), "memory-limit", "what queries may use before they spill, such as 4GB (default: 80% of memory)")
	flags.Var((*byteSize)(&config.SpillLimit), "spill-limit", "the disk that temporary rows may take, such as 100GB (default: 90% of what is free)")
	flags.StringVar(&config.TLSCert, "tls-cert", "", "the certificate's PEM `file` (default: a self-signed one)")
	flags.StringVar(&config.TLSKey, "tls-key", "", "the PEM `file` of the certificate's key")
	addSlowQueryFlag(flags, &config.SlowQueryTime)
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	return command
}
