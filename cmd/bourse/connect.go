package main

import (
	"context"
	"fmt"
	"net"

	"github.com/spf13/cobra"

	"bourse/server"
	"bourse/server/client"
)

// remote is the flags that say how to reach a server.
type remote struct {
	host, port string
	config     client.Config
}

var remoteFlags = []string{"host", "port", "user", "password", "tls"}

func (r *remote) addFlags(command *cobra.Command) {
	host, port, _ := net.SplitHostPort(server.DefaultAddress)
	flags := command.Flags()
	flags.StringVar(&r.host, "host", host, "the server's `host`, or host:port")
	flags.StringVarP(&r.port, "port", "P", port, "the server's `port`")
	flags.StringVarP(&r.config.User, "user", "u", "root", "the user's `name`")
	flags.StringVar(&r.config.Password, "password", "", "the user's password (default: $BOURSE_PASSWORD)")
	flags.StringVar(&r.config.TLS, "tls", "preferred", "`mode`: preferred, true (verify the certificate), skip-verify or false")
}

func (r *remote) connect(ctx context.Context) (*client.Conn, error) {
	config := r.config
	config.Address = net.JoinHostPort(r.host, r.port)
	if _, _, err := net.SplitHostPort(r.host); err == nil {
		config.Address = r.host
	}
	conn, err := client.Connect(ctx, config)
	if err != nil && config.Dial == nil {
		return nil, fmt.Errorf("cannot connect to %s: %w", config.Address, err)
	}
	return conn, err
}
