package server

import (
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"syscall"

	"bourse/server/web"
)

func (s *Server) listenHTTP() error {
	config := web.Config{Engine: s.engine, Hosts: s.config.HTTPHosts, Occupy: s.occupy}
	address, err := s.permitted(s.config.HTTP)
	if err != nil {
		return err
	}
	if s.config.TLSCert != "" {
		certified, err := loadIdentity(s.config)
		if err != nil {
			return err
		}
		config.TLS = certified.tls
	}
	if name, err := os.Hostname(); err == nil && !address.IP.IsLoopback() {
		config.Hosts = append(slices.Clip(config.Hosts), name)
	}
	config.Listener, err = s.engine.Hosts().Listen(address)
	if s.config.HTTPMayMove && errors.Is(err, syscall.EADDRINUSE) {
		s.portalMoved = true
		config.Listener, err = s.engine.Hosts().Listen(&net.TCPAddr{IP: address.IP})
	}
	if err != nil {
		return fmt.Errorf("cannot serve HTTP: %w", err)
	}
	s.web = web.Start(config)
	return nil
}

// PortalURL returns where the portal is, with a final slash, or nothing if there is none.
func (s *Server) PortalURL() string {
	if s.web == nil {
		return ""
	}
	return s.web.URL()
}

// PortalMoved reports whether the port that was asked for was in use.
func (s *Server) PortalMoved() bool { return s.portalMoved }
