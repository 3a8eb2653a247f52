package remote_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coach/coach/mcpserver/remote"
)

func TestHostAndOrigin(t *testing.T) {
	f := start(t, func(o *remote.Options) {
		o.PublicURL, o.AllowedOrigins = "https://Coach.example:443/mcp/", []string{"http://localhost:6274"}
	})
	for header, status := range map[string]int{
		"Host: coach.example":               200,
		"Host: COACH.example:443":           200,
		"Host: localhost:8080":              200,
		"Host: other.example":               403,
		"Host: coach.example.other.example": 403,
		"Origin: https://coach.example":     200,
		"Origin: http://localhost:6274":     200,
		"Origin: http://localhost:6275":     403,
		"Origin: http://coach.example":      403,
		"Origin: https://other.example":     403,
		"Origin: null":                      403,
	} {
		f.expect(status, "POST /mcp", initialize, as(f.local), header)
	}
	f.expect(http.StatusForbidden, "POST /authorize", "", "Origin: https://other.example")

	preflight := f.expect(http.StatusNoContent, "OPTIONS /mcp", "", "Origin: http://localhost:6274", "Access-Control-Request-Headers: authorization").header
	if preflight.Get("Access-Control-Allow-Origin") != "http://localhost:6274" || preflight.Get("Access-Control-Allow-Headers") != "authorization" {
		t.Errorf("preflight: %v", preflight)
	}
}

func TestNoAuthAnswersOnlyThisMachine(t *testing.T) {
	f := start(t, func(o *remote.Options) { o.NoAuth = true })
	f.expect(http.StatusOK, "POST /mcp", initialize)
	for _, header := range []string{"Host: other.example", "Origin: http://localhost:3000", "X-Forwarded-For: 192.0.2.1"} {
		f.expect(http.StatusForbidden, "POST /mcp", initialize, header)
	}
	contains(t, f.expect(http.StatusOK, "GET /healthz", "").body, `"auth":["none"]`)
}

func TestOversizedRequests(t *testing.T) {
	f := start(t, nil)
	session := f.openSession(f.local)
	f.expect(http.StatusOK, "POST /mcp", ping+strings.Repeat(" ", 4<<20-len(ping)), as(f.local), session)
	f.expect(http.StatusRequestEntityTooLarge, "POST /mcp", ping+strings.Repeat(" ", 4<<20), as(f.local), session)
	f.expect(http.StatusRequestEntityTooLarge, "POST /mcp", initialize+strings.Repeat(" ", 32<<10), as(f.local))
	f.expect(http.StatusRequestHeaderFieldsTooLarge, "GET /", "", "Padding: "+strings.Repeat("x", 64<<10))
}
