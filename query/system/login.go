package system

import (
	"math"
	"net"
	"net/netip"
	"slices"
	"strings"

	"bourse/catalog"
)

// Credentials is what the server needs to let a client in.
type Credentials struct {
	Account catalog.Account
	Plugin  string
	// NativeHash is SHA1(SHA1(password)). It has no salt, so only mysql_native_password accounts keep it.
	NativeHash []byte
	// Digest is DoubleSHA256(password), if the password of a caching_sha2_password account was set here.
	Digest []byte
	// Empty says that the account has no password.
	Empty, Locked, RequireTLS bool
	Verify                    func(password string) bool
	// Stamp changes with the password.
	Stamp string
}

// Credentials finds the account that a user at an address logs in to: the one whose host fits most narrowly.
func (s *System) Credentials(user, clientIP string) (Credentials, bool) {
	address, _ := netip.ParseAddr(clientIP)
	address = address.Unmap()
	var best *account
	bestFit := noFit
	for _, a := range s.accounts.Load().List {
		if a.User != user {
			continue
		}
		if fit := a.fit(address); fit > bestFit {
			best, bestFit = a, fit
		}
	}
	if best == nil || user == localRoot.User && best.Password.empty() && !address.IsLoopback() {
		return Credentials{}, false
	}
	return Credentials{
		Account: best.Account, Plugin: best.Password.Plugin, NativeHash: best.Password.native(), Digest: best.Password.Digest,
		Empty: best.Password.empty(), Locked: best.Locked, RequireTLS: best.RequireTLS,
		Verify: best.Password.verify, Stamp: string(best.Password.Hash),
	}, true
}

// RootHasPassword reports whether no account named root lacks a password.
func (s *System) RootHasPassword() bool {
	return !slices.ContainsFunc(s.accounts.Load().List, func(a *account) bool {
		return a.User == localRoot.User && a.Password.empty()
	})
}

// How well an account's host fits an address. Patterns and networks add their length.
const (
	noFit = iota
	remoteRootFit
	patternFit
	networkFit = patternFit + maxHostLength + 1
	exactFit   = math.MaxInt
)

func (a *account) fit(address netip.Addr) int {
	local := address.IsLoopback()
	if a.Host == address.String() || local && a.Host == "localhost" {
		return exactFit
	}
	if network, ok := parseNetwork(a.Host); ok && network.Contains(address) {
		return networkFit + network.Bits()
	}
	if hosts := wildcards(a.Host); hosts.matches(address.String()) || local && hosts.matches("localhost") {
		return patternFit + len(strings.ReplaceAll(a.Host, "%", ""))
	}
	if a.Account == localRoot {
		return remoteRootFit
	}
	return noFit
}

// parseNetwork reads 10.0.0.0/8 or 10.0.0.0/255.0.0.0.
func parseNetwork(host string) (netip.Prefix, bool) {
	if network, err := netip.ParsePrefix(host); err == nil {
		return network, true
	}
	base, mask, _ := strings.Cut(host, "/")
	address, err := netip.ParseAddr(base)
	ones, bits := net.IPMask(net.ParseIP(mask).To4()).Size()
	return netip.PrefixFrom(address, ones), err == nil && bits > 0
}
