package oauth

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// publisher serves metadata documents on a loopback socket, and counts connections to it.
func publisher(t *testing.T) (*httptest.Server, *atomic.Int32) {
	connections := new(atomic.Int32)
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id, rest := "https://"+r.Host+r.URL.Path, `"client_name": "Chat\u202e  App", "redirect_uris": ["https://app.example/cb"]`
		switch r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/good", http.StatusFound)
			return
		case "/other-id":
			id += "/"
		case "/bare":
			rest = `"client_name": "App"`
		case "/large":
			rest += strings.Repeat(" ", maxDocument)
		}
		w.Header().Set("Cache-Control", "public, max-age=60")
		fmt.Fprintf(w, `{"client_id": %q, "token_endpoint_auth_method": "private_key_jwt", %s}`, id, rest)
	}))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Config.SetKeepAlivesEnabled(false)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server, connections
}

func visit() *http.Request { return httptest.NewRequest(http.MethodGet, "/authorize", nil) }

func TestDocumentOnLoopbackIsNeverConnectedTo(t *testing.T) {
	server, connections := publisher(t)
	for _, base := range []string{server.URL, strings.Replace(server.URL, "127.0.0.1", "localhost", 1)} {
		if _, err := newDocuments(time.Now).find(visit(), base+"/good"); err == nil || !strings.Contains(err.Error(), "public address") {
			t.Errorf("%s: %v", base, err)
		}
	}
	if n := connections.Load(); n != 0 {
		t.Errorf("%d connections were made", n)
	}
}

func TestDocumentIsCheckedAndCached(t *testing.T) {
	server, connections := publisher(t)
	now := time.Now()
	d := newDocuments(func() time.Time { return now })
	d.client.Transport = server.Client().Transport

	for i, step := range []struct {
		after   time.Duration
		fetches int32
	}{{0, 1}, {59 * time.Second, 1}, {time.Second, 2}} {
		now = now.Add(step.after)
		client, err := d.find(visit(), server.URL+"/good")
		if err != nil || client.Name != "Chat\ufffd App" || !client.Redirects("https://app.example/cb") || connections.Load() != step.fetches {
			t.Errorf("visit %d: %+v, %v, after %d fetches", i, client, err, connections.Load())
		}
	}
	for path, want := range map[string]string{
		"/moved": "status 302", "/other-id": "other than its own", "/bare": "lacks", "/large": "16 KiB",
		"": "with a path", "/": "with a path", "/x/../good": "dot segments", "/good#x": "must be https",
	} {
		if _, err := d.find(visit(), server.URL+path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", path, err, want)
		}
	}
}

func TestFreshness(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"": defaultFresh, "Max-Age=30": 30 * time.Second, "max-age=30, no-store": 0, "max-age=soon": 0, "max-age=99999999999999": maxFresh,
	} {
		if got := freshness(header); got != want {
			t.Errorf("freshness(%q) = %v, want %v", header, got, want)
		}
	}
}

func TestClientWithADocumentConnectsWithoutRegistering(t *testing.T) {
	server, _ := publisher(t)
	f := newFlow(t)
	f.server.documents.client.Transport = server.Client().Transport
	f.clientID = server.URL + "/good"

	shown := f.ask(nil)
	if want := "As described by " + server.Listener.Addr().String(); !strings.Contains(shown.Body.String(), want) {
		t.Errorf("the page does not say %q:\n%s", want, shown.Body)
	}
	if got := f.redeem(f.approve(shown, nil)); got.AccessToken == "" {
		t.Error("no token was issued")
	}
}
