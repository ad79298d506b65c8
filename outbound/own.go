package outbound

import (
	"net"
	"net/netip"
	"slices"
	"sync"

	"bourse/sqlerr"
)

// ownPorts is where this server listens. Whoever connects from inside it seems to be on its machine, and could log in
// to accounts that are meant only for those who are.
type ownPorts struct {
	mutex     sync.Mutex
	addresses []netip.AddrPort
}

// Listen opens a port of this server, which DialContext refuses from that instant.
func (h *Hosts) Listen(address *net.TCPAddr) (net.Listener, error) {
	h.own.mutex.Lock()
	defer h.own.mutex.Unlock()
	listener, err := net.Listen("tcp", address.String())
	if err == nil {
		h.own.addresses = append(h.own.addresses, addressOf(listener.Addr()))
	}
	return listener, err
}

// WithOwnPorts returns a list that does not refuse this server's own ports.
func (h *Hosts) WithOwnPorts() *Hosts { return &Hosts{rules: h.rules} }

func addressOf(address net.Addr) netip.AddrPort { return address.(*net.TCPAddr).AddrPort() }

// refuseOwn fails if target is a port of this server. from is our end of the connection, if there is one yet.
func (h *Hosts) refuseOwn(target netip.AddrPort, from netip.Addr) error {
	if h == nil || h.own == nil {
		return nil
	}
	h.own.mutex.Lock()
	defer h.own.mutex.Unlock()
	host := target.Addr().Unmap()
	isLocal := host.IsLoopback() || host == from.Unmap()
	if slices.ContainsFunc(h.own.addresses, func(own netip.AddrPort) bool {
		return own.Port() == target.Port() && (own.Addr().Unmap() == host || own.Addr().Unmap().IsUnspecified() && isLocal)
	}) {
		return sqlerr.New(sqlerr.OptionPrevents, "%s is this server's own port, open only to sources of an account with every privilege", target)
	}
	return nil
}
