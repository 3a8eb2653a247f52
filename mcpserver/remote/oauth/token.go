package oauth

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/coach/coach/mcpserver/remote/throttle"
	"github.com/coach/coach/prep/access"
)

// clientEndpoint does what the token and revocation endpoints share: it reads
// the form and the client's credentials, and sends the answer as JSON.
func (s *Server) clientEndpoint(handle func(*http.Request, access.Caller) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, maxBody)
		var answer any
		caller, err := s.readCaller(r)
		if err == nil {
			answer, err = handle(r, caller)
		}
		if err != nil {
			s.fail(w, err)
			return
		}
		WriteJSON(w, http.StatusOK, answer)
	}
}

func (s *Server) readCaller(r *http.Request) (access.Caller, error) {
	if wait := s.exchanges.Take(throttle.Address(r), 1, s.Now()); wait > 0 {
		return access.Caller{}, tooSoon(wait)
	}
	if err := r.ParseForm(); err != nil || len(r.PostForm) == 0 {
		return access.Caller{}, access.Refuse(access.InvalidRequest, "The body is not a URL-encoded form within %d KiB.", maxBody>>10)
	}
	caller := access.Caller{ClientID: r.PostForm.Get("client_id"), Secret: r.PostForm.Get("client_secret"), Resource: s.Resource}
	if id, secret, ok := r.BasicAuth(); ok {
		// RFC 6749 has these form-encoded, which changes no secret of ours, and only an id that is a URL.
		caller.ClientID, _ = url.QueryUnescape(id)
		caller.Secret = secret
	}
	return caller, s.checkParameters(r.PostForm)
}

type tokenResponse struct {
	AccessToken  string `json:"access_token"`
	TokenType    string `json:"token_type"`
	ExpiresIn    int    `json:"expires_in"`
	RefreshToken string `json:"refresh_token"`
	Scope        string `json:"scope"`
}

func (s *Server) token(r *http.Request, caller access.Caller) (any, error) {
	var (
		issued access.Issued
		err    error
	)
	form := r.PostForm
	switch form.Get("grant_type") {
	case "":
		err = access.Refuse(access.InvalidRequest, "The request names no grant_type.")
	case "authorization_code":
		issued, err = s.access.Redeem(r.Context(), caller, form.Get("code"), form.Get("code_verifier"), form.Get("redirect_uri"))
	case "refresh_token":
		issued, err = s.access.Refresh(r.Context(), caller, form.Get("refresh_token"), access.LevelOf(strings.Fields(form.Get("scope"))))
	default:
		err = access.Refuse(access.UnsupportedGrantType, "The grant_type must be %s.", strings.Join(grantTypes, " or "))
	}
	return tokenResponse{
		AccessToken: issued.AccessToken, TokenType: "Bearer", ExpiresIn: int(access.AccessLifetime.Seconds()),
		RefreshToken: issued.RefreshToken, Scope: strings.Join(issued.Level.Scopes(), " "),
	}, err
}

// revoke is RFC 7009.
func (s *Server) revoke(r *http.Request, caller access.Caller) (any, error) {
	token := r.PostForm.Get("token")
	if token == "" {
		return nil, access.Refuse(access.InvalidRequest, "The request names no token.")
	}
	return struct{}{}, s.access.Disconnect(r.Context(), caller, token)
}
