package texts

import (
	"encoding/binary"
	"fmt"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// AddressNumber is INET_ATON. A short address such as 127.1 has zeros before its last part.
func AddressNumber(s string) (int64, bool) {
	parts := strings.SplitN(s, ".", 5)
	if len(parts) > 4 || parts[len(parts)-1] == "" {
		return 0, false
	}
	var number int64
	for i, part := range parts {
		octet, err := strconv.ParseUint("0"+part, 10, 8)
		if err != nil {
			return 0, false
		}
		if i < len(parts)-1 {
			octet <<= 8 * (3 - i)
		}
		number |= int64(octet)
	}
	return number, true
}

var dottedQuad = regexp.MustCompile(`^\d{1,3}(\.\d{1,3}){3}$`)

// AddressBytes is INET6_ATON: 4 bytes for an IPv4 address and 16 for an IPv6 one.
func AddressBytes(s string) (string, bool) {
	if dottedQuad.MatchString(s) {
		number, valid := AddressNumber(s)
		return string(binary.BigEndian.AppendUint32(nil, uint32(number))), valid
	}
	address, err := netip.ParseAddr(s)
	return string(address.AsSlice()), err == nil && address.Zone() == ""
}

// IsCompatibleAddress reports whether 16 bytes are an IPv4 address after zeros.
func IsCompatibleAddress(s string) bool {
	return len(s) == 16 && strings.Trim(s[:12], "\x00") == "" && binary.BigEndian.Uint32([]byte(s[12:])) > 1
}

// IsMappedAddress reports whether 16 bytes are an IPv4 address after ::ffff.
func IsMappedAddress(s string) bool {
	address, _ := netip.AddrFromSlice([]byte(s))
	return address.Is4In6()
}

// AddressText is INET6_NTOA.
func AddressText(s string) (string, bool) {
	address, valid := netip.AddrFromSlice([]byte(s))
	if IsCompatibleAddress(s) && s[12:14] != "\x00\x00" {
		return fmt.Sprintf("::%d.%d.%d.%d", s[12], s[13], s[14], s[15]), true
	}
	text := address.String()
	if address.Is6() && !strings.Contains(text, "::") {
		// MySQL shortens a single group of zeros too.
		text = singleZeroGroup.ReplaceAllString(text, "$1::$2")
	}
	return text, valid
}

var singleZeroGroup = regexp.MustCompile(`^(?:(.*?):)??0(?::(.*))?$`)
