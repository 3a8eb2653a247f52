// Package oauth is the HTTP face of the built-in authorization server: OAuth 2.1
// as the MCP specification profiles it. The rules about clients, codes and
// tokens are in prep/access. Start at [Server.Mount], which lists the endpoints.
package oauth

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coach/coach/mcpserver/remote/throttle"
	"github.com/coach/coach/prep/access"
)

const maxBody = 32 << 10

// Config describes the server that tokens are issued for.
type Config struct {
	Issuer      *url.URL // an origin
	Resource    string
	MostAllowed access.Level // no grant allows more
	Now         func() time.Time
	Log         *slog.Logger
}

// A Server authorizes clients to use one resource.
type Server struct {
	Config
	access *access.Service

	documents *documents
	formKey   []byte

	guesses, registrations throttle.Gate
	exchanges              *throttle.Limiter
}

// New returns an authorization server.
func New(service *access.Service, config Config) *Server {
	return &Server{
		Config:        config,
		access:        service,
		documents:     newDocuments(config.Now),
		formKey:       []byte(rand.Text()),
		guesses:       throttle.NewGate(10, 100),
		registrations: throttle.NewGate(30, 100),
		exchanges:     throttle.New(600),
	}
}

// Mount adds the endpoints to mux.
func (s *Server) Mount(mux *http.ServeMux) {
	mux.HandleFunc("GET /.well-known/oauth-authorization-server", s.describe)
	mux.HandleFunc("POST /register", s.register)
	mux.HandleFunc("GET /authorize", s.ask)
	mux.HandleFunc("POST /authorize", s.decide)
	mux.HandleFunc("POST /token", s.clientEndpoint(s.token))
	mux.HandleFunc("POST /revoke", s.clientEndpoint(s.revoke))
}

// metadata is RFC 8414's document. The SDK's type for it always has a jwks_uri,
// which clients reject when empty.
type metadata struct {
	Issuer                string   `json:"issuer"`
	AuthorizationEndpoint string   `json:"authorization_endpoint"`
	TokenEndpoint         string   `json:"token_endpoint"`
	RegistrationEndpoint  string   `json:"registration_endpoint"`
	RevocationEndpoint    string   `json:"revocation_endpoint"`
	Scopes                []string `json:"scopes_supported"`
	ResponseTypes         []string `json:"response_types_supported"`
	ResponseModes         []string `json:"response_modes_supported"`
	GrantTypes            []string `json:"grant_types_supported"`
	TokenAuthMethods      []string `json:"token_endpoint_auth_methods_supported"`
	RevocationAuthMethods []string `json:"revocation_endpoint_auth_methods_supported"`
	ChallengeMethods      []string `json:"code_challenge_methods_supported"`
	IssParameter          bool     `json:"authorization_response_iss_parameter_supported"`
	MetadataDocuments     bool     `json:"client_id_metadata_document_supported"`
}

var (
	responseTypes = []string{"code"}
	grantTypes    = []string{"authorization_code", "refresh_token"}
	secretMethods = []string{"client_secret_post", "client_secret_basic"}
)

func (s *Server) describe(w http.ResponseWriter, _ *http.Request) {
	issuer, methods := s.Issuer.String(), append([]string{"none"}, secretMethods...)
	WriteJSON(w, http.StatusOK, metadata{
		Issuer:                issuer,
		AuthorizationEndpoint: issuer + "/authorize",
		TokenEndpoint:         issuer + "/token",
		RegistrationEndpoint:  issuer + "/register",
		RevocationEndpoint:    issuer + "/revoke",
		Scopes:                s.MostAllowed.Scopes(),
		ResponseTypes:         responseTypes,
		ResponseModes:         []string{"query"},
		GrantTypes:            grantTypes,
		TokenAuthMethods:      methods,
		RevocationAuthMethods: methods,
		ChallengeMethods:      []string{"S256"},
		IssParameter:          true,
		MetadataDocuments:     true,
	})
}

// checkParameters applies what RFC 6749 and RFC 8707 ask of every request: no
// parameter twice, and no resource but ours. Clients that name no resource, or
// only the origin, can mean nothing else.
func (s *Server) checkParameters(values url.Values) error {
	for name, given := range values {
		if len(given) > 1 && name != "resource" {
			return access.Refuse(access.InvalidRequest, "A parameter is given more than once.")
		}
	}
	for _, resource := range values["resource"] {
		resource = strings.TrimSuffix(resource, "/")
		if resource != "" && !strings.EqualFold(resource, s.Resource) && !strings.EqualFold(resource, s.Issuer.String()) {
			return access.Refuse(access.InvalidTarget, "This server issues tokens only for %s.", s.Resource)
		}
	}
	return nil
}

// tooSoon is the error of a caller who must wait this long.
type tooSoon time.Duration

func (tooSoon) Error() string { return "too many requests" }

// explain returns the status and the refusal that report err, and sets the
// headers that go with them. The cause of an internal error goes only to the log.
func (s *Server) explain(w http.ResponseWriter, err error) (int, *access.Refusal) {
	if wait, ok := errors.AsType[tooSoon](err); ok {
		seconds := throttle.RetryAfter(w.Header(), time.Duration(wait))
		return http.StatusTooManyRequests, access.Refuse("temporarily_unavailable", "Too many attempts. Try again in %d s.", seconds)
	}
	if refusal, ok := errors.AsType[*access.Refusal](err); ok {
		s.Log.Info("OAuth request refused", "code", refusal.Code, "reason", refusal.Reason)
		return http.StatusBadRequest, refusal
	}
	s.Log.Error("OAuth request failed", "error", err)
	return http.StatusInternalServerError, access.Refuse("server_error", "The server could not do that. Try again shortly.")
}

func (s *Server) fail(w http.ResponseWriter, err error) {
	status, refusal := s.explain(w, err)
	if refusal.Code == access.InvalidClient {
		status = http.StatusUnauthorized
		w.Header().Set("WWW-Authenticate", `Basic realm="coach"`)
	}
	WriteJSON(w, status, refusal)
}

// WriteJSON sends a JSON answer that no cache may keep.
func WriteJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only when the client has gone
}
