// Package outbound makes the connections that SQL asks for, and only to the hosts that the operator allows.
package outbound

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bourse/sqlerr"
)

// Loopback is the list in force when the operator gives none.
const Loopback = "loopback"

// Hosts is an allow-list. A nil one is Loopback.
type Hosts struct {
	rules []rule
	own   *ownPorts
}

// rule allows a name, the names that end in "*.suffix", or a network. An empty port is any.
type rule struct {
	name    string
	network netip.Prefix
	port    string
}

var (
	loopbackRules = []rule{{network: netip.MustParsePrefix("127.0.0.0/8")}, {network: netip.MustParsePrefix("::1/128")}}
	namePattern   = regexp.MustCompile(`^(\*|(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*)$`)
)

// Parse reads a list with commas between its entries: loopback, none, *, or a name, *.suffix, address or network with
// an optional port.
func Parse(list string) (*Hosts, error) {
	h := &Hosts{own: &ownPorts{}}
	for entry := range strings.SplitSeq(cmp.Or(list, Loopback), ",") {
		switch entry = strings.ToLower(strings.TrimSpace(entry)); entry {
		case Loopback:
			h.rules = append(h.rules, loopbackRules...)
		case "none", "":
		default:
			r, ok := parseRule(entry)
			if !ok {
				return nil, fmt.Errorf("'%s' is not a host, host:port, *.domain or network such as 10.0.0.0/8", entry)
			}
			h.rules = append(h.rules, r)
		}
	}
	return h, nil
}

func parseRule(entry string) (r rule, ok bool) {
	if host, port, err := net.SplitHostPort(entry); err == nil {
		if _, err := strconv.ParseUint(port, 10, 16); err != nil {
			return r, false
		}
		entry, r.port = host, port
	}
	if address, err := netip.ParseAddr(strings.Trim(entry, "[]")); err == nil {
		r.network = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
	} else if r.network, err = netip.ParsePrefix(entry); err != nil {
		r.name = strings.TrimSuffix(entry, ".")
		return r, namePattern.MatchString(r.name)
	}
	return r, true
}

func (h *Hosts) has(port string, matches func(rule) bool) bool {
	rules := loopbackRules
	if h != nil {
		rules = h.rules
	}
	return slices.ContainsFunc(rules, func(r rule) bool { return (r.port == "" || r.port == port) && matches(r) })
}

func (h *Hosts) listsName(host, port string) bool {
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	return h.has(port, func(r rule) bool {
		suffix, isPattern := strings.CutPrefix(r.name, "*")
		return r.name != "" && r.name == host || isPattern && strings.HasSuffix(host, suffix)
	})
}

// admits reports whether host may be reached at an address. Whoever answers for a name must not lead us to a cloud's
// link-local services, so those have to be listed by address.
func (h *Hosts) admits(host string, address netip.Addr, port string) bool {
	address = address.Unmap().WithZone("")
	return h.has(port, func(r rule) bool { return r.network.Contains(address) }) || h.listsName(host, port) && !address.IsLinkLocalUnicast()
}

// Check refuses a host:port that is sure to be refused when it is dialled. It asks no name server.
func (h *Hosts) Check(hostPort string) error {
	host, port, err := net.SplitHostPort(hostPort)
	if err != nil {
		return sqlerr.New(sqlerr.WrongArguments, "'%.100s' is not a host and a port", hostPort)
	}
	if address, err := netip.ParseAddr(host); err == nil {
		if h.admits(host, address, port) {
			target, _ := netip.ParseAddrPort(hostPort) // A port that is no number is none of ours.
			return h.refuseOwn(target, netip.Addr{})
		}
		return refusal(hostPort)
	}
	// Other names may be in a listed network, but only localhost is taken to be this machine.
	isLocal := strings.EqualFold(host, "localhost")
	if h.listsName(host, port) || h.has(port, func(r rule) bool {
		return r.network.IsValid() && (r.network.Bits() == 0 || r.network.Addr().IsLoopback() == isLocal)
	}) {
		return nil
	}
	return refusal(hostPort)
}

func refusal(hostPort string) error {
	return sqlerr.New(sqlerr.OptionPrevents, "The server is not allowed to connect to %.300s: the operator can list it in --allow-hosts", hostPort)
}
