package remote

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/coach/coach/prep/access"
)

// guard turns away requests that were meant for another host, as in DNS
// rebinding, and those that another site's page makes. It replaces the SDK's
// check, which refuses everything that comes through a proxy.
func (s site) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("X-Content-Type-Options", "nosniff")
		host := (&url.URL{Host: r.Host}).Hostname()
		// Some tunnels rewrite the Host to loopback, and local health checks use it.
		loopback := access.IsLoopback(host)
		origin := r.Header.Get("Origin")
		switch {
		case !loopback && !strings.EqualFold(host, s.origin.Hostname()):
			refuse(w, r, http.StatusForbidden, "This server does not answer to that Host. Its --public-url must be the address that clients use.")
		case s.open && proxied(r):
			refuse(w, r, http.StatusForbidden, "This server has no authentication, so it does not answer through a proxy.")
		case origin == "" || origin == s.origin.String() || loopback && origin == "http://"+r.Host:
			next.ServeHTTP(w, r)
		case !slices.Contains(s.allowed, origin):
			refuse(w, r, http.StatusForbidden, "Pages of that Origin may not call this server. Its operator can add --allow-origin.")
		default:
			h.Set("Access-Control-Allow-Origin", origin)
			h.Set("Access-Control-Expose-Headers", "Mcp-Session-Id, Retry-After, WWW-Authenticate")
			h.Set("Vary", "Origin")
			if r.Method != http.MethodOptions {
				next.ServeHTTP(w, r)
				return
			}
			h.Set("Access-Control-Allow-Methods", "GET, POST, DELETE")
			h.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
			w.WriteHeader(http.StatusNoContent)
		}
	})
}

func proxied(r *http.Request) bool {
	return slices.ContainsFunc([]string{"Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip"},
		func(name string) bool { return r.Header.Get(name) != "" })
}
