//go:build services

package portal

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"bourse/testdata/sqltest"
)

// site is a server with a portal, and a MySQL session of root's in it.
type site struct {
	*sqltest.Server
	t    *testing.T
	root *sqltest.Conn
}

// serve starts a server, and runs statements in it as root.
func serve(t *testing.T, statements ...string) *site {
	t.Helper()
	server := sqltest.StartWithPortal(t)
	s := &site{Server: server, t: t, root: server.Connect()}
	s.root.Exec(statements...)
	return s
}

// open shows a route, such as #/upload, to a user who has signed in.
func (s *site) open(user, password, route string) *tab {
	s.t.Helper()
	p := s.newTab()
	credentials := fmt.Sprintf(`{"user":%s,"password":%s}`, quoted(user), quoted(password))
	response, err := http.Post(s.PortalURL()+"api/v1/login", "application/json", strings.NewReader(credentials))
	p.check(err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		s.t.Fatalf("signing in as %s: %s", user, response.Status)
	}
	for _, cookie := range response.Cookies() {
		_, err := chromedp.Call(p.ctx, network.SetCookie, network.SetCookieParams{Name: cookie.Name, Value: cookie.Value, URL: s.PortalURL()})
		p.check(err)
	}
	p.do(chromedp.Navigate(s.PortalURL() + route))
	return p
}

// visit shows a route to someone who has not signed in.
func (s *site) visit(route string) *tab {
	s.t.Helper()
	p := s.newTab()
	p.do(chromedp.Navigate(s.PortalURL() + route))
	return p
}

// newTab opens a tab with cookies and storage of its own. An error in its page fails the test.
func (s *site) newTab() *tab {
	s.t.Helper()
	ctx, closeTab := chromedp.NewContext(browser, chromedp.WithNewBrowserContext(), chromedp.WithNewWindow(true))
	s.t.Cleanup(closeTab)
	p := &tab{t: s.t, ctx: ctx}
	p.do(chromedp.EmulateViewport(1440, 900))

	watching, stopWatching := context.WithCancel(ctx)
	messages, watched := chromedp.Console(watching), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if isFault(message) {
				s.t.Errorf("in the page, at %s:%d: %s", message.URL, message.Line+1, message)
			}
		}
	}()
	s.t.Cleanup(func() {
		stopWatching()
		<-watched
	})
	return p
}

// isFault holds for exceptions, missing assets and breaches of the Content-Security-Policy. Chromium logs the API's
// refusals as errors too, but those are for the page to show.
func isFault(message chromedp.ConsoleMessage) bool {
	isRefusal := message.Source == "network" && strings.Contains(message.URL, "/api/")
	return message.IsException() || message.Type == chromedp.ConsoleError && !isRefusal
}
