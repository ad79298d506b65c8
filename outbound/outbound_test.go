package outbound

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"bourse/sqlerr"
)

func parse(t *testing.T, list string) *Hosts {
	t.Helper()
	hosts, err := Parse(list)
	if err != nil {
		t.Fatal(err)
	}
	return hosts
}

// The rules are judged here with no connection and no look-up, on names and addresses reserved for examples.
func TestRules(t *testing.T) {
	for _, c := range []struct {
		list, host, address string
		want                bool
	}{
		{"", "localhost", "127.0.0.1", true},
		{"", "::1", "::1", true},
		{"", "localhost", "192.0.2.1", false},
		{"none", "127.0.0.1", "127.0.0.1", false},
		{"erp.example", "127.0.0.1", "127.0.0.1", false},
		{"loopback, ERP.example", "erp.example.", "192.0.2.1", true},
		{"erp.example:81", "erp.example", "192.0.2.1", false},
		{"*.example:80", "a.b.example", "192.0.2.1", true},
		{"*.b.example", "ab.example", "192.0.2.1", false},
		{"192.0.2.0/24", "erp.example", "::ffff:192.0.2.1", true},
		{"192.0.2.0/25", "erp.example", "192.0.2.200", false},
		{"[2001:db8::1]:80", "erp.example", "2001:db8::1", true},
		{"*", "erp.example", "192.0.2.1", true},
	} {
		if got := parse(t, c.list).admits(c.host, netip.MustParseAddr(c.address), "80"); got != c.want {
			t.Errorf("%q admits %s at %s: %v", c.list, c.host, c.address, got)
		}
	}
	for _, list := range []string{"http://erp.example", "erp.example:http", "192.0.2.0/99", "a b"} {
		if _, err := Parse(list); err == nil {
			t.Errorf("%q is taken for a list", list)
		}
	}
}

func TestOnlyListedServersAreReached(t *testing.T) {
	var visits, keys atomic.Int32
	second := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		visits.Add(1)
		keys.Add(int32(len(r.Header.Values("X-Key"))))
	}))
	defer second.Close()
	first := httptest.NewServer(http.RedirectHandler(second.URL, http.StatusFound))
	defer first.Close()
	get := func(list, url string) error {
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		request.Header.Set("X-Key", "sesame")
		response, err := parse(t, list).Client().Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	}
	onlyFirst := first.Listener.Addr().String()
	byName := strings.Replace(second.URL, "127.0.0.1", "localhost", 1)
	for _, c := range [][2]string{{onlyFirst, second.URL}, {onlyFirst, first.URL}, {"127.0.0.2", byName}} {
		if err := get(c[0], c[1]); sqlerr.CodeOf(err) != sqlerr.OptionPrevents || visits.Load() > 0 {
			t.Fatalf("with %s listed, %s gives %v after %d visits", c[0], c[1], err, visits.Load())
		}
	}
	if err := get(Loopback, first.URL); err != nil || visits.Load() != 1 || keys.Load() != 0 {
		t.Errorf("a redirect gives %v, %d visits and %d keys", err, visits.Load(), keys.Load())
	}
}
