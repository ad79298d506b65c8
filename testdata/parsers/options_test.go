package parsers

import (
	"net/http"
	"strings"
	"testing"

	"bourse/catalog"
	"bourse/cube"
	"bourse/outbound"
	"bourse/outlet"
	"bourse/secret"
	"bourse/testdata/fuzztest"
	"bourse/udf/ledger"
)

func FuzzHostLists(f *testing.F) {
	fuzztest.Text(f, []string{"loopback, *.example.com:443", "10.0.0.0/8,[::1]:80", "none", "*"}, func(t *testing.T, list string) {
		_, err := outbound.Parse(list)
		longer, longerErr := outbound.Parse(list + ",loopback")
		if (err == nil) != (longerErr == nil) || err == nil && longer.Check("127.0.0.1:1") != nil {
			t.Errorf("%q changes the meaning of the entry after it: %v", list, longerErr)
		}
	})
}

func FuzzHeaders(f *testing.F) {
	fuzztest.Text(f, []string{"Authorization: Bearer x\r\nAccept: a:b\n\n", "Host: x"}, func(t *testing.T, lines string) {
		headers := http.Header{}
		if outbound.AddHeaders(headers, lines) != nil {
			return
		}
		for name, values := range headers {
			if strings.ContainsAny(name+strings.Join(values, ""), "\r\n\x00") || strings.ContainsAny(name, ": ") {
				t.Errorf("%q gives the header %q: %q", lines, name, values)
			}
		}
	})
}

func FuzzSecrets(f *testing.F) {
	seeds := [][2]string{{"url", "https://u:p@h/x?token=t&a=b"}, {"headers", "Authorization: x"}, {"password", "CREATE USER u IDENTIFIED BY 'İ'"}}
	fuzztest.Pair(f, seeds, func(t *testing.T, name, text string) {
		secret.Scrub(text+name, map[string]string{name: text})
		secret.Mask(name, text)
		if length := secret.SafeLength(text); length < 0 || length > len(text) {
			t.Errorf("%d bytes of %q are safe to show", length, text)
		}
	})
}

func FuzzFiscalPeriods(f *testing.F) {
	fuzztest.Pair(f, [][2]string{{"03-31", "2024-Q1"}, {"June", "FY2024"}, {"02-29", "2024-02"}, {"12-31", "H2 2023"}}, func(t *testing.T, end, text string) {
		cube.SplitKey(text)
		ledger.ParseYearStart(end)
		if yearEnd, ok := ledger.ParseYearEnd(end); ok {
			if period, ok := yearEnd.ParsePeriod(text); ok && period.From > period.To {
				t.Errorf("%q is %+v", text, period)
			}
		}
	})
}

func FuzzCrosscheckRules(f *testing.F) {
	fuzztest.Among(f, []string{"sources", "tolerance", "wait"}, []string{"x, y,z", "0.05%", "1e-4", "1h30m", "5 minutes"}, func(t *testing.T, name, text string) {
		options := map[string]string{"sources": "a,b"}
		options[name] = text
		if rule, err := outlet.ParseRule(options); err == nil && len(rule.Sources) < 2 {
			t.Errorf("%v compares %q", options, rule.Sources)
		}
		if length, ok := catalog.ParseLength(text); ok && length < 0 {
			t.Errorf("%q lasts %v", text, length)
		}
	})
}
