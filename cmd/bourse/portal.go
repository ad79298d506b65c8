package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"bourse/server"
	"bourse/server/web"
)

func addHTTPFlags(command *cobra.Command, config *server.Config) {
	flags := command.Flags()
	flags.StringVar(&config.HTTP, "http", web.DefaultAddress, "the `host:port` of the portal and the HTTP API, or off; port 0 picks a free one")
	flags.StringSliceVar(&config.HTTPHosts, "http-hosts", nil, "further `names` by which browsers may call this server, such as bourse.example.com")
}

// settleHTTP lets the default port move, so that a second server needs only another --listen.
func settleHTTP(command *cobra.Command, config *server.Config) error {
	switch {
	case config.HTTP == "":
		return errors.New("--http must be a host and a port, or off")
	case strings.EqualFold(config.HTTP, "off"):
		config.HTTP = ""
	}
	config.HTTPMayMove = !command.Flags().Changed("http")
	return nil
}

func printAddresses(running *server.Server) {
	fmt.Println("Bourse is listening on", running.Address())
	if running.PortalURL() != "" {
		fmt.Println("The portal is at", running.PortalURL())
	}
	if running.PortalMoved() {
		fmt.Printf("Its usual address, %s, is in use: choose one with --http\n", web.DefaultAddress)
	}
}
