package outbound

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"syscall"
	"time"

	"bourse/sqlerr"
)

const (
	dialTimeout  = 10 * time.Second
	idleTimeout  = 30 * time.Second
	maxRedirects = 5
)

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// DialContext connects over TCP. It judges the very address that it dials, whatever a name meant earlier.
func (h *Hosts) DialContext(ctx context.Context, network, hostPort string) (net.Conn, error) {
	if err := h.Check(hostPort); err != nil {
		return nil, err
	}
	host, port, _ := net.SplitHostPort(hostPort)
	dialer := net.Dialer{Timeout: dialTimeout, Control: func(_, dialled string, _ syscall.RawConn) error {
		if target, err := netip.ParseAddrPort(dialled); err != nil || !h.admits(host, target.Addr(), port) {
			return refusal(hostPort)
		}
		return nil
	}}
	conn, err := dialer.DialContext(ctx, network, hostPort)
	if err != nil {
		return nil, err
	}
	if err := h.refuseOwn(addressOf(conn.RemoteAddr()), addressOf(conn.LocalAddr()).Addr()); err != nil {
		conn.Close()
		return nil, err
	}
	return conn, nil
}

// CheckURL parses an http or https URL, and checks its host as Check does. Its errors hold none of the URL's secrets.
func (h *Hosts) CheckURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || defaultPorts[u.Scheme] == "" || u.Hostname() == "" {
		return nil, sqlerr.New(sqlerr.WrongArguments, "The url must be a whole one that starts with http:// or https://")
	}
	port := u.Port()
	if port == "" {
		port = defaultPorts[u.Scheme]
	}
	return u, h.Check(net.JoinHostPort(u.Hostname(), port))
}

// Client returns a client that dials with DialContext. It uses no proxy, which would hide the host.
func (h *Hosts) Client() *http.Client {
	transport := &http.Transport{DialContext: h.DialContext, TLSHandshakeTimeout: dialTimeout, IdleConnTimeout: idleTimeout}
	return &http.Client{Transport: transport, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if len(via) > maxRedirects {
			return errors.New("too many redirects")
		}
		if first := via[0].URL; next.URL.Host != first.Host || next.URL.Scheme == "http" && first.Scheme == "https" {
			clear(next.Header) // Any of them may be a secret meant for the first host.
		}
		return nil
	}}
}
