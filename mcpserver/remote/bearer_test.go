package remote_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/coach/coach/mcpserver/mcptest"
	"github.com/coach/coach/mcpserver/remote"
	"github.com/coach/coach/mcpserver/remote/oidc"
	"github.com/coach/coach/mcpserver/remote/oidc/oidctest"
)

func TestChallengeLeadsToTheAuthorizationServer(t *testing.T) {
	f := start(t, func(o *remote.Options) { o.PublicURL = "https://coach.example/" })
	const challenge = `Bearer resource_metadata="https://coach.example/.well-known/oauth-protected-resource/mcp", scope="study:read study:write"`
	for _, route := range []string{"POST /mcp", "GET /mcp", "DELETE /mcp", "POST /mcp/"} {
		if got := f.expect(http.StatusUnauthorized, route, "").header.Get("WWW-Authenticate"); got != challenge {
			t.Errorf("%s challenges with %s", route, got)
		}
	}
	contains(t, f.expect(http.StatusUnauthorized, "POST /mcp", initialize, as("wrong")).header.Get("WWW-Authenticate"), challenge, `error="invalid_token"`)
	contains(t, f.expect(http.StatusOK, "GET /.well-known/oauth-protected-resource/mcp", "").body,
		`"resource":"https://coach.example/mcp"`, `"authorization_servers":["https://coach.example"]`)
	contains(t, f.expect(http.StatusOK, "GET /.well-known/oauth-authorization-server", "").body,
		`"issuer":"https://coach.example"`, `"code_challenge_methods_supported":["S256"]`, `"token_endpoint_auth_methods_supported":["none"`,
		`"client_id_metadata_document_supported":true`, `"authorization_response_iss_parameter_supported":true`)
}

func TestOutsideProvider(t *testing.T) {
	issuer := oidctest.Start(t, "https://coach.example/mcp")
	f := start(t, func(o *remote.Options) {
		o.PublicURL, o.Provider = "https://coach.example", oidc.Config{Issuer: issuer.URL, LocalSubject: "me"}
	})
	f.Add("Backend", "Databases", "MVCC")
	for subject, want := range map[string]int{"me": 1, "local": 0} {
		if got := studies(f.connect(issuer.Token(oidctest.Claims{"sub": subject}), mcptest.New, nil)); got != want {
			t.Errorf("the subject %s sees %d of the local user's studies, want %d", subject, got, want)
		}
	}
	for _, wrong := range []oidctest.Claims{{"iss": "https://other.example"}, {"aud": "https://other.example/mcp"}, {"exp": time.Now().Unix() - 1}} {
		f.expect(http.StatusUnauthorized, "POST /mcp", initialize, as(issuer.Token(wrong)))
	}
	unscoped := f.expect(http.StatusForbidden, "POST /mcp", initialize, as(issuer.Token(oidctest.Claims{"scope": "openid"})))
	contains(t, unscoped.header.Get("WWW-Authenticate"), `error="insufficient_scope"`)

	f.expect(http.StatusOK, "POST /mcp", initialize, as(f.local))
	contains(t, f.expect(http.StatusOK, "GET /healthz", "").body, `["token","oauth","oidc"]`)
	contains(t, f.expect(http.StatusOK, "GET /.well-known/oauth-protected-resource", "").body, `"authorization_servers":["`+issuer.URL+`"`)
}
