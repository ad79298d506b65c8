package web_test

import (
	"crypto/tls"
	"crypto/x509"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"bourse/query"
	"bourse/server"
	"bourse/server/web"
)

func TestLogins(t *testing.T) {
	s := start(t, "CREATE USER ann IDENTIFIED BY 'secret'", "CREATE USER far@'10.%' IDENTIFIED BY 'secret'",
		"CREATE USER old IDENTIFIED WITH mysql_native_password BY 'secret'",
		"CREATE USER shut IDENTIFIED BY 'secret' ACCOUNT LOCK", "CREATE USER strict IDENTIFIED BY 'secret' REQUIRE SSL")
	s.anonymous().query("SELECT 1").is(401).hasHeader("WWW-Authenticate", `Basic realm="Bourse", charset="UTF-8"`)
	s.as("old", "secret").query("SELECT CURRENT_USER()").hasRows(`[["old@%"]]`)
	s.as("root", "guess").get("/api/v1/me").is(401)
	s.as("root", "").with("X-Forwarded-For", "192.0.2.1").get("/api/v1/me").is(401, "proxy")
	for user, words := range map[string]string{"nobody": "denied", "far": "denied", "shut": "locked", "strict": "without TLS"} {
		s.as(user, "secret").get("/api/v1/me").is(401, words)
	}

	for _, ending := range []string{"", "ALTER USER ann IDENTIFIED BY 'other'", "ALTER USER ann ACCOUNT LOCK", "DROP USER ann"} {
		s.root.Exec("DROP USER IF EXISTS ann", "CREATE USER ann IDENTIFIED BY 'secret'")
		browser := s.anonymous()
		cookie := browser.post("/api/v1/login", `{"user": "ann", "password": "secret"}`).is(200, `"user":"ann"`).header.Get("Set-Cookie")
		if !strings.HasSuffix(cookie, "HttpOnly; SameSite=Strict") {
			t.Errorf("the cookie is %s", cookie)
		}
		browser.openSession()
		copied := s.anonymous().with("Cookie", strings.Split(cookie, ";")[0])
		copied.get("/api/v1/me").is(200)
		if ending == "" {
			browser.post("/api/v1/logout", "").is(204)
		} else {
			s.root.Exec(ending)
		}
		copied.get("/api/v1/me").is(401)
		s.root.Await(othersConnected, "0")
	}

	guesser := s.as("old", "guess")
	for range 10 {
		guesser.get("/api/v1/me").is(401)
	}
	untilRefused(guesser, "/api/v1/me").is(429, "failed logins")
	s.as("root", "").get("/api/v1/me").is(200)
	untilRefused(s.anonymous(), "/api/v1/me").is(429, "Too many requests").hasHeader("Retry-After", "1")
}

func untilRefused(v visitor, path string) (last answer) {
	for tries := 0; tries < 100_000 && last.status != http.StatusTooManyRequests; tries++ {
		last = v.get(path)
	}
	return last
}

func TestOtherSitesAreRefused(t *testing.T) {
	s := startWith(t, server.Config{HTTP: anyPort, HTTPHosts: []string{"Bourse.example"}})
	root := s.as("root", "")
	for _, header := range [][2]string{
		{"Host", "other.example"}, {"Host", "localhost.other.example"}, {"Host", "192.0.2.1"},
		{"Origin", "http://other.example"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"},
		{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"},
	} {
		for _, pattern := range append(web.Patterns(), "OPTIONS /api/v1/query") {
			method, path, _ := strings.Cut(strings.TrimSuffix(pattern, "{$}"), " ")
			root.with(header[0], header[1]).send(method, path, "CREATE DATABASE d").is(403).hasHeader("Access-Control-Allow-Origin", "")
		}
	}
	s.root.Expect("SHOW DATABASES LIKE 'd'", "")
	for _, host := range []string{"localhost:1", "[::1]:1", "bourse.example"} {
		root.with("Host", host).with("Origin", "http://"+host).with("Sec-Fetch-Site", "same-origin").query("SELECT 1").is(200)
	}

	link := s.anonymous().with("Sec-Fetch-Site", "cross-site").with("Sec-Fetch-Mode", "navigate")
	link.get("/api/v1/me").is(403)
	page := link.get("/").is(200, "<title>").hasHeader("X-Frame-Options", "DENY").hasHeader("X-Content-Type-Options", "nosniff")
	if !strings.Contains(page.header.Get("Content-Security-Policy"), "script-src 'self';") {
		t.Errorf("the page has %v", page.header)
	}
	script := root.get("/assets/main.js").is(200).hasHeader("Content-Type", "text/javascript; charset=utf-8")
	root.with("If-None-Match", script.header.Get("ETag")).get("/assets/main.js").is(304)
	root.get("/assets/").is(404)
	root.get("/assets/%2e%2e/index.html").is(404)
	root.get("/absent").is(404, `"error"`)
	root.get("/api/v1/query").is(405).hasHeader("Allow", "POST")
}

func TestHTTPSAndPorts(t *testing.T) {
	data := t.TempDir()
	first, err := server.Start(t.Context(), server.Config{Config: query.Config{Data: data}, Listen: anyPort, HTTP: anyPort})
	must(t, err)
	defer first.Close()
	taken := strings.Trim(strings.TrimPrefix(first.PortalURL(), "http:"), "/")
	if _, err := server.Start(t.Context(), server.Config{Config: query.Config{Data: t.TempDir()}, HTTP: taken}); err == nil {
		t.Fatal("two servers have one port")
	}

	certificate := filepath.Join(data, "server-cert.pem")
	s := startWith(t, server.Config{HTTP: taken, HTTPMayMove: true, TLSCert: certificate, TLSKey: filepath.Join(data, "server-key.pem")})
	s.root.Exec("CREATE USER strict IDENTIFIED BY 'secret' REQUIRE SSL")
	text, err := os.ReadFile(certificate)
	must(t, err)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(text)
	browser := s.anonymous()
	browser.client.Transport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true}
	defer browser.client.CloseIdleConnections()
	cookie := browser.post("/api/v1/login", `{"user": "strict", "password": "secret"}`).is(200).header.Get("Set-Cookie")
	if !strings.Contains(cookie, "; Secure") {
		t.Errorf("the cookie is %s", cookie)
	}
	browser.query("SELECT 1").hasRows("[[1]]")
}

func TestOpenAPIDescribesEveryRoute(t *testing.T) {
	description, err := openapi3.NewLoader().LoadFromData([]byte(start(t).anonymous().get("/openapi.json").is(200).body))
	must(t, err)
	must(t, description.Validate(t.Context()))
	var described, served []string
	for path, item := range description.Paths.Map() {
		for method := range maps.Keys(item.Operations()) {
			described = append(described, method+" "+path)
		}
	}
	for _, pattern := range web.Patterns() {
		served = append(served, strings.NewReplacer("{$}", "", "...", "").Replace(pattern))
	}
	slices.Sort(described)
	slices.Sort(served)
	if !slices.Equal(described, served) {
		t.Errorf("described: %q\nserved: %q", described, served)
	}
}
