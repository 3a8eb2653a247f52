package remote

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"github.com/coach/coach/mcpserver/remote/oauth"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
)

const resourceMetadataPath = "/.well-known/oauth-protected-resource"

// identify returns whom a request acts as. It is the only source of an owner.
// If it returns false, it has answered with RFC 6750's challenge.
func (s *Server) identify(w http.ResponseWriter, r *http.Request) (who access.Identity, ok bool) {
	if s.site.open {
		return access.Identity{Owner: prep.Local, Level: access.Write}, true
	}
	var err error
	credentials := strings.Fields(r.Header.Get("Authorization"))
	switch {
	case len(credentials) != 2 || !strings.EqualFold(credentials[0], "Bearer"):
		s.challenge(w, r, http.StatusUnauthorized, "", "Send a token in the Authorization header, after the word Bearer.")
		return who, false
	case s.provider != nil && !strings.HasPrefix(credentials[1], access.TokenPrefix):
		who, err = s.provider.Authenticate(r.Context(), credentials[1])
	default:
		who, err = s.access.Authenticate(r.Context(), credentials[1], s.Endpoint())
	}
	refusal, refused := errors.AsType[*access.Refusal](err)
	switch {
	case refused:
		s.challenge(w, r, http.StatusUnauthorized, refusal.Code, refusal.Reason)
	case err != nil: // not a 401, which would make the client throw a good token away
		noteOf(r).problem = err.Error()
		refuse(w, r, http.StatusServiceUnavailable, "The token cannot be checked now. Try again shortly.")
	case who.Level == access.None:
		s.challenge(w, r, http.StatusForbidden, access.InsufficientScope, "The token has neither of this server's scopes.")
	default:
		return who, true
	}
	return access.Identity{}, false
}

// challenge tells a client where to get a token. A request that sent none gets no error code.
func (s *Server) challenge(w http.ResponseWriter, r *http.Request, status int, code, reason string) {
	header := fmt.Sprintf("Bearer resource_metadata=%q, scope=%q",
		s.site.origin.String()+resourceMetadataPath+endpointPath, strings.Join(s.mostAllowed().Scopes(), " "))
	if code != "" {
		header += fmt.Sprintf(", error=%q, error_description=%q", code, reason)
	}
	w.Header().Set("WWW-Authenticate", header)
	refuse(w, r, status, reason)
}

// describeResource serves RFC 9728's document. Connectors use the first
// authorization server, so an outside provider goes before the built-in one.
func (s *Server) describeResource(w http.ResponseWriter, r *http.Request) {
	var issuers []string
	if s.provider != nil {
		issuers = append(issuers, s.provider.Issuer())
	}
	if hasTokens, _ := s.access.HasTokens(r.Context()); hasTokens || s.provider == nil {
		issuers = append(issuers, s.site.origin.String())
	}
	oauth.WriteJSON(w, http.StatusOK, oauthex.ProtectedResourceMetadata{
		Resource:               s.Endpoint(),
		AuthorizationServers:   issuers,
		ScopesSupported:        s.mostAllowed().Scopes(),
		BearerMethodsSupported: []string{"header"},
		ResourceName:           "coach",
		ResourcePolicyURI:      s.site.origin.String() + "/privacy",
		ResourceTOSURI:         s.site.origin.String() + "/terms",
	})
}
