package poll

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"bourse/catalog"
	"bourse/ingest"
	"bourse/outbound"
)

func TestOnlyAllowedHostsAreReached(t *testing.T) {
	barred := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the barred host was reached") }))
	defer barred.Close()
	allowed := httptest.NewServer(http.RedirectHandler(barred.URL, http.StatusFound))
	defer allowed.Close()
	hosts, err := outbound.Parse(allowed.Listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	fault := func(kind ingest.Kind, options map[string]string) error {
		open, err := kind.Prepare(ingest.Setup{Options: options, Table: &catalog.Table{}, Hosts: hosts})
		if err != nil {
			return err
		}
		reader, err := open(t.Context(), nil)
		if err != nil {
			return err
		}
		defer reader.Close()
		if _, err := reader.Next(t.Context()); err != nil {
			return err
		}
		return reader.Backlog().Fault
	}
	for name, err := range map[string]error{
		"url":      fault(HTTP, map[string]string{"url": barred.URL}),
		"redirect": fault(HTTP, map[string]string{"url": allowed.URL}),
		"dsn":      fault(MySQL, map[string]string{"dsn": "tcp(" + barred.Listener.Addr().String() + ")/d", "table": "t", "mode": "mirror"}),
	} {
		if err == nil || !strings.Contains(err.Error(), "allow-hosts") {
			t.Errorf("%s: got %v, want a refusal", name, err)
		}
	}
}
