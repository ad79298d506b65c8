package web_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"sync"
	"testing"

	"bourse/query"
	"bourse/server"
	"bourse/server/client"
	"bourse/testdata/sqltest"
)

const anyPort = "127.0.0.1:0"

// site is a server of the test's own.
type site struct {
	t *testing.T
	// url has no final slash.
	url  string
	root *sqltest.Conn
	stop func() error
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start starts a server, and runs the statements as root over the MySQL port.
func start(t *testing.T, setup ...string) *site {
	t.Helper()
	s := startWith(t, server.Config{HTTP: anyPort})
	s.root.Exec(setup...)
	return s
}

func startWith(t *testing.T, config server.Config) *site {
	t.Helper()
	config.Config, config.Listen = query.Config{Data: t.TempDir(), Files: t.TempDir()}, anyPort
	running, err := server.Start(t.Context(), config)
	must(t, err)
	s := &site{t: t, url: strings.TrimSuffix(running.PortalURL(), "/"), stop: sync.OnceValue(running.Close)}
	t.Cleanup(func() { must(t, s.stop()) })
	s.root = sqltest.Connect(t, client.Config{Address: running.Address(), User: "root"})
	return s
}

// visitor is a client that keeps cookies, and sends the same headers with every request.
type visitor struct {
	*site
	client *http.Client
	header http.Header
}

func (s *site) anonymous() visitor {
	jar, err := cookiejar.New(nil)
	must(s.t, err)
	transport := &http.Transport{}
	s.t.Cleanup(transport.CloseIdleConnections)
	return visitor{s, &http.Client{Jar: jar, Transport: transport}, http.Header{}}
}

func (s *site) as(user, password string) visitor {
	v := s.anonymous()
	(&http.Request{Header: v.header}).SetBasicAuth(user, password)
	return v
}

func (v visitor) with(name, content string) visitor {
	v.header = v.header.Clone()
	v.header.Set(name, content)
	return v
}

// open returns a response whose body is still to be read.
func (v visitor) open(method, path, body string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header, request.Host = v.header.Clone(), v.header.Get("Host")
	return v.client.Do(request)
}

// answer is a whole response.
type answer struct {
	t      *testing.T
	status int
	header http.Header
	body   string
}

// send may be called from any goroutine.
func (v visitor) send(method, path, body string) answer {
	response, err := v.open(method, path, body)
	if err != nil {
		return answer{t: v.t, body: err.Error()}
	}
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		return answer{t: v.t, body: err.Error()}
	}
	return answer{v.t, response.StatusCode, response.Header, string(content)}
}

func (v visitor) get(path string) answer { return v.send(http.MethodGet, path, "") }

func (v visitor) post(path, body string) answer { return v.send(http.MethodPost, path, body) }

func (v visitor) delete(path string) answer { return v.send(http.MethodDelete, path, "") }

// query takes bare SQL, or a JSON object.
func (v visitor) query(body string) answer { return v.post("/api/v1/query", body) }

// is checks the status, and that the body has each of the parts.
func (a answer) is(status int, parts ...string) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("want status %d, got %d: %.500s", status, a.status, a.body)
	}
	for _, part := range parts {
		if !strings.Contains(a.body, part) {
			a.t.Fatalf("want %s in %.1000s", part, a.body)
		}
	}
	return a
}

// member returns the JSON text of one member of the body.
func (a answer) member(name string) string {
	a.t.Helper()
	var members map[string]json.RawMessage
	if err := json.Unmarshal([]byte(a.body), &members); err != nil {
		a.t.Fatalf("%v: %.500s", err, a.body)
	}
	return string(members[name])
}

func (a answer) hasRows(want string) answer {
	a.t.Helper()
	if got := a.is(http.StatusOK).member("rows"); got != want {
		a.t.Fatalf("want rows %s, got %s", want, got)
	}
	return a
}

func (a answer) hasHeader(name, want string) answer {
	a.t.Helper()
	if got := a.header.Get(name); got != want {
		a.t.Fatalf("want %s: %s, got %s", name, want, got)
	}
	return a
}
