// Package web serves the portal and the HTTP API. All that it does for a caller runs as SQL in a session of the
// caller's account, so grants, KILL and metering hold as they do on the MySQL port.
package web

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	"golang.org/x/net/netutil"

	"bourse/query"
	"bourse/sqlerr"
)

// DefaultAddress is where the portal is, unless it is told otherwise.
const DefaultAddress = "127.0.0.1:8307"

const (
	maxSockets     = 2048
	maxHeaderBytes = 64 << 10
	headerTimeout  = 10 * time.Second
	requestTimeout = time.Minute
	keepAlive      = 2 * time.Minute
	// farewell is how long a server that stops waits for its clients to hear why.
	farewell = time.Second
)

// Config says what to serve, and where.
type Config struct {
	Engine   *query.Engine
	Listener net.Listener
	// TLS is nil for plain HTTP.
	TLS *tls.Config
	// Hosts are further names by which the server may be called.
	Hosts []string
	// Occupy takes one of max_connections, which the MySQL port shares.
	Occupy func() (release func(), err error)
}

// Server is a running HTTP server.
type Server struct {
	config  Config
	engine  *query.Engine
	http    *http.Server
	metrics *metrics

	// stopping ends every request and session.
	stopping context.Context
	stop     context.CancelCauseFunc
	// serving is held for reading by each request, and background counts all other goroutines.
	serving    sync.RWMutex
	background sync.WaitGroup

	requests, failedLogins *throttle
	turns                  turns
	signIns                registry[string, *signIn]
	tabs                   registry[string, *tab]
	uploads                registry[string, *upload]
	streams                streamCounts
	running                registry[queryLabel, *runningQuery]
}

// Start serves until Close.
func Start(config Config) *Server {
	s := &Server{
		config: config, engine: config.Engine, metrics: newMetrics(config.Engine),
		requests: newThrottle(requestsPerSecond, requestBurst), failedLogins: newThrottle(failedLoginsPerSecond, failedLoginBurst),
	}
	s.stopping, s.stop = context.WithCancelCause(context.Background())
	s.http = &http.Server{
		Handler: s.handler(), TLSConfig: config.TLS.Clone(), BaseContext: func(net.Listener) context.Context { return s.stopping },
		MaxHeaderBytes: maxHeaderBytes, ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout, IdleTimeout: keepAlive,
		ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
	}
	s.background.Go(s.serve)
	return s
}

func (s *Server) serve() {
	var err error
	if listener := netutil.LimitListener(s.config.Listener, maxSockets); s.config.TLS != nil {
		err = s.http.ServeTLS(listener, "", "")
	} else {
		err = s.http.Serve(listener)
	}
	if !errors.Is(err, http.ErrServerClosed) {
		slog.Error("the HTTP port has failed", "error", err)
	}
}

func (s *Server) address() *net.TCPAddr { return s.config.Listener.Addr().(*net.TCPAddr) }

// URL returns where a browser on this machine finds the portal.
func (s *Server) URL() string {
	scheme, host := "http", s.address().IP.String()
	if s.config.TLS != nil {
		scheme = "https"
	}
	if s.address().IP.IsUnspecified() {
		host = "localhost"
	}
	return scheme + "://" + net.JoinHostPort(host, strconv.Itoa(s.address().Port)) + "/"
}

// Close cancels running statements and ends every session.
func (s *Server) Close() {
	s.stop(sqlerr.New(sqlerr.ServerShutdown, "The server is stopping"))
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	if s.http.Shutdown(ctx) != nil {
		s.http.Close()
	}
	s.serving.Lock()
	defer s.serving.Unlock()
	s.background.Wait()
}
