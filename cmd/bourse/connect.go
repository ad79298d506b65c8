package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"

	"github.com/spf13/cobra"

	"bourse/server"
	"bourse/server/client"
)

// remote is the flags that say how to reach a server.
type remote struct {
	host, port string
	config     client.Config
}

func (r *remote) addFlags(command *cobra.Command) {
	host, port, _ := net.SplitHostPort(server.DefaultAddress)
	flags := command.Flags()
	flags.StringVar(&r.host, "host", host, "the server's `host`")
	flags.StringVarP(&r.port, "port", "P", port, "the server's `port`")
	flags.StringVarP(&r.config.User, "user", "u", "root", "the user's `name`")
	flags.StringVar(&r.config.Password, "password", "", "the user's password (default: $BOURSE_PASSWORD)")
	flags.StringVar(&r.config.TLS, "tls", "preferred", "`mode`: preferred, true (verify the certificate), skip-verify or false")
}

func (r *remote) connect(ctx context.Context) (*client.Conn, error) {
	config := r.config
	config.Address = net.JoinHostPort(r.host, r.port)
	config.Password = cmp.Or(config.Password, os.Getenv("BOURSE_PASSWORD"))
	conn, err := client.Connect(ctx, config)
	if err != nil && config.Dial == nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", config.Address, err)
	}
	return conn, err
}
