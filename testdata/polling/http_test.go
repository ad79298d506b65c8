package polling

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"bourse/sqlerr"
)

// vendor answers as it was last told to.
type vendor struct {
	*httptest.Server
	answer atomic.Pointer[http.HandlerFunc]
}

func newVendor(t *testing.T, document string) *vendor {
	v := &vendor{}
	v.publish(document)
	v.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*v.answer.Load())(w, r) }))
	t.Cleanup(v.Close)
	return v
}

func (v *vendor) serve(answer http.HandlerFunc) { v.answer.Store(&answer) }

func (v *vendor) publish(document string) {
	v.serve(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, document) })
}

func (v *vendor) source(options string) string {
	return fmt.Sprintf("CREATE SOURCE rates INTO fx FROM HTTP WITH (url = '%s/rates?key=hush-hush', every = '20ms'%s)", v.URL, options)
}

const rates = "SELECT * FROM fx ORDER BY 1, 2"

func TestHTTPAddsOnlyNewRows(t *testing.T) {
	v := newVendor(t, "pair,rate\nEUR,1.10\nGBP,bad")
	r := newRig(t, "CREATE TABLE fx (pair CHAR(3), rate DECIMAL(8,2))", v.source(", format = 'csv'"))
	r.Await(rates, "EUR|1.10")
	r.restart()
	v.publish("rate,pair\n1.1,EUR\n1.1,EUR\n")
	r.Await(rates, "EUR|1.10\nEUR|1.10")
	v.publish("pair,rate\nEUR,1.10\nEUR,1.10\nJPY,0.01\n")
	r.Await(rates, "EUR|1.10\nEUR|1.10\nJPY|0.01")
	r.Expect("SELECT record FROM bourse.rejects", "GBP,bad")
}

func TestHTTPMirrorOutlastsBadAnswers(t *testing.T) {
	v := newVendor(t, `[{"pair":"EUR","rate":1.1},{"pair":"GBP","rate":1.3}]`)
	r := newRig(t, "CREATE TABLE fx (pair CHAR(3) PRIMARY KEY, rate DECIMAL(8,2))", v.source(", mode = 'mirror', timeout = '1s'"))
	r.Await(rates, "EUR|1.10\nGBP|1.30")
	for message, answer := range map[string]http.HandlerFunc{
		"503":          func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"empty":        func(http.ResponseWriter, *http.Request) {},
		"timeout":      func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"web page":     func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Back soon</html>") },
		"no row":       func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, `[{"pair":"EUR","rate":"closed"}]`) },
		"within a row": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "pair,rate\nEUR,1\nGB") },
		"cut short": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "99")
			fmt.Fprint(w, "pair,rate\nEUR,1")
		},
	} {
		v.serve(answer)
		r.awaitError(message)
		r.Expect(rates, "EUR|1.10\nGBP|1.30")
		r.Expect("SELECT last_error LIKE '%hush%' FROM bourse.sources", "0")
	}
	v.publish(`[{"pair":"GBP","rate":1.4}]`)
	r.Await(rates, "GBP|1.40")
	v.publish(`[]`)
	r.Await(rates, "")
}

func TestHTTPSendsCredentialsAndTag(t *testing.T) {
	v, unchanged := newVendor(t, ""), make(chan bool, 1)
	v.serve(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Header.Get("Authorization") != "Bearer hush-token" || r.Header.Get("X-Desk") != "hush-desk":
			w.WriteHeader(http.StatusUnauthorized)
		case r.Header.Get("If-None-Match") == `"1"`:
			w.WriteHeader(http.StatusNotModified)
			select {
			case unchanged <- true:
			default:
			}
		default:
			w.Header().Set("ETag", `"1"`)
			w.Header().Set("Content-Type", "text/csv; charset=windows-1252")
			fmt.Fprint(w, "pair;rate\n\x80;1,10\n")
		}
	})
	r := newRig(t, "CREATE TABLE fx (pair CHAR(3), rate DECIMAL(8,2))", v.source(", token = 'hush-token', headers = 'X-Desk: hush-desk'"))
	r.Await(rates, "€|1.10")
	<-unchanged
	if shown := r.Text("SHOW CREATE SOURCE rates") + r.Text("SELECT * FROM bourse.sources"); strings.Contains(shown, "hush") {
		t.Fatal("a secret shows in " + shown)
	}
	r.Fails("ALTER SOURCE rates WITH (every = 'hourly')", sqlerr.WrongArguments)
}

func TestHTTPFindsRowsUnderKeys(t *testing.T) {
	v := newVendor(t, `{"base":"USD","data":{"rates":[{"pair":"EUR","rate":1.1}]}}`)
	r := newRig(t, "CREATE TABLE fx (pair CHAR(3), rate DECIMAL(8,2))", v.source(""))
	r.awaitError("json_path")
	r.Exec("ALTER SOURCE rates WITH (json_path = 'data.rates')")
	r.Await(rates, "EUR|1.10")
}
