package oauth

import (
	"encoding/json"
	"net/http"
	"slices"

	"github.com/coach/coach/prep/access"
)

// clientMetadata is what a client says of itself, in a registration or in a
// metadata document. The other members of RFC 7591 are ignored.
type clientMetadata struct {
	ID           string   `json:"client_id"`
	Name         string   `json:"client_name"`
	RedirectURIs []string `json:"redirect_uris"`
	AuthMethod   string   `json:"token_endpoint_auth_method"`
}

type registration struct {
	clientMetadata
	IssuedAt      int64    `json:"client_id_issued_at"`
	Secret        string   `json:"client_secret,omitempty"`
	SecretExpires int      `json:"client_secret_expires_at"` // always 0: never
	GrantTypes    []string `json:"grant_types"`
	ResponseTypes []string `json:"response_types"`
}

// register is dynamic client registration (RFC 7591). A client that does not ask
// for a secret is registered as a public one, and the answer says so.
func (s *Server) register(w http.ResponseWriter, r *http.Request) {
	if wait := s.registrations.Enter(r, s.Now()); wait > 0 {
		s.fail(w, tooSoon(wait))
		return
	}
	var asked clientMetadata
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxBody)).Decode(&asked); err != nil {
		s.fail(w, access.Refuse(access.InvalidClientMetadata, "The body is not a JSON object of client metadata within %d KiB.", maxBody>>10))
		return
	}
	confidential := slices.Contains(secretMethods, asked.AuthMethod)
	if !confidential {
		asked.AuthMethod = "none"
	}
	client, secret, err := s.access.Register(r.Context(), asked.Name, asked.RedirectURIs, confidential)
	if err != nil {
		s.fail(w, err)
		return
	}
	WriteJSON(w, http.StatusCreated, registration{
		ID: client.ID, Name: client.Name, RedirectURIs: client.RedirectURIs, AuthMethod: asked.AuthMethod,
		IssuedAt:      s.Now().Unix(),
		Secret:        secret,
		GrantTypes:    grantTypes,
		ResponseTypes: responseTypes,
	})
}
