package secret

import (
	"strings"
	"testing"
)

func TestMask(t *testing.T) {
	for _, c := range [][3]string{
		{"password", "hunter2", "<secret>"},
		{"sasl_password", "hunter2", "<secret>"},
		{"api_key", "hunter2", "<secret>"},
		{"headers", "X-Key: hunter2", "<secret>"},
		{"header", "X-Key: hunter2", "<secret>"},
		{"header", "true", "true"},
		{"key", "ticker", "ticker"},
		{"dsn", "ann:hun@ter:2/@tcp(erp:3306)/sage", "ann:<secret>@tcp(erp:3306)/sage"},
		{"dsn", "mysql://ann:hunter2@erp/sage", "mysql://ann:<secret>@erp/sage"},
		{"dsn", "ann://hunter2@tcp(erp)/sage", "ann:<secret>@tcp(erp)/sage"},
		{"dsn", "ann@tcp(erp:3306)/sage", "ann@tcp(erp:3306)/sage"},
		{"dsn", "host=erp;Password=hunter2;db=sage", "host=erp;Password=<secret>;db=sage"},
		{"url", "https://ann:hunter2@vendor/fx?key=hunter2&hunter2", "https://<secret>@vendor/fx?key=<secret>&<secret>"},
		{"url", "https://chat/services/T01/B02/abcdEFGHijklMNOPqrstUVWX", "https://chat/services/T01/B02/<secret>"},
		{"url", "https://ann:pw@vendor/v6/9f3a77c1e0/latest?base=USD", "https://<secret>@vendor/v6/<secret>/latest?base=<secret>"},
		{"url", "https://vendor/hook/12345678-1234-1234-1234-123456789012", "https://vendor/hook/<secret>"},
		{"url", "https://vendor/key/hunter2/fx", "https://vendor/key/<secret>/fx"},
		{"url", "https://vendor/v2/eurofxref-hist-2024-01-31.csv", "https://vendor/v2/eurofxref-hist-2024-01-31.csv"},
		{"url", "http://vendor:81/fx.csv", "http://vendor:81/fx.csv"},
	} {
		if got := Mask(c[0], c[1]); got != c[2] {
			t.Errorf("%s=%q is shown as %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestScrub(t *testing.T) {
	options := map[string]string{"url": "http://vendor/fx?k=hun%2Fter2", "headers": "Authorization: Bearer sesame\nAccept: csv", "topic": "prices"}
	got := Scrub(`Get "http://vendor/fx?k=hun%2Fter2": no prices for hun/ter2 or sesame`, options)
	if want := `Get "http://vendor/fx?k=<secret>": no prices for <secret> or <secret>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestSafeLength(t *testing.T) {
	for _, statement := range []string{
		"CREATE SOURCE tokens INTO t FROM MYSQL WITH (DSN¦='a:b@/c')",
		"create sink s from t into webhook with (every=1, url¦ 'http://a:b@c",
		"PREPARE p FROM 'ALTER SOURCE s WITH (sasl_password¦=''b'')'",
		"CREATE TABLE t (url TEXT, token TEXT)¦",
	} {
		if shown, rest, _ := strings.Cut(statement, "¦"); SafeLength(shown+rest) != len(shown) {
			t.Errorf("%s is cut after %d bytes", statement, SafeLength(shown+rest))
		}
	}
}
