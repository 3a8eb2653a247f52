package oauth

import (
	"cmp"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/coach/coach/mcpserver/remote/page"
	"github.com/coach/coach/prep/access"
)

const maxState = 4000

// A request is a checked authorization request. It travels sealed in the
// approval form, so the server keeps nothing for a visitor who has not signed in.
type request struct {
	access.Request
	State string
}

// ask shows the approval page for an authorization request.
func (s *Server) ask(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	client, err := s.findClient(r, query.Get("client_id"))
	if err != nil {
		s.showProblem(w, err, nil)
		return
	}
	req := request{
		ID: rand.Text(), State: query.Get("state"),
		ClientID: client.ID, ClientName: client.Name, RedirectURI: query.Get("redirect_uri"),
		Challenge: query.Get("code_challenge"), Resource: s.Resource,
		Level: min(cmp.Or(access.LevelOf(strings.Fields(query.Get("scope"))), access.Write), s.MostAllowed),
	}
	if req.RedirectURI == "" && len(client.RedirectURIs) == 1 {
		req.RedirectURI = client.RedirectURIs[0]
	}
	if !client.Redirects(req.RedirectURI) {
		s.showProblem(w, access.Refuse(access.InvalidRedirectURI, "The redirect_uri is not one that the application registered."), nil)
		return
	}
	if err := s.checkAuthorization(query); err != nil {
		s.showProblem(w, err, &req)
		return
	}
	page.Write(w, http.StatusOK, s.approval(req, s.seal(w, r, req)))
}

func (s *Server) findClient(r *http.Request, id string) (access.Client, error) {
	if access.HasDocument(id) {
		return s.documents.find(r, id)
	}
	return s.access.Client(r.Context(), id)
}

func (s *Server) checkAuthorization(query url.Values) error {
	// Connectors add scopes of their own, such as offline_access; those are ignored.
	misspelt := func(scope string) bool {
		return strings.HasPrefix(scope, "study:") && !slices.Contains(access.Write.Scopes(), scope)
	}
	switch {
	case query.Get("response_type") != "code":
		return access.Refuse(access.UnsupportedResponseType, "The response_type must be code.")
	case query.Get("code_challenge_method") != "S256" || !access.ValidChallenge(query.Get("code_challenge")):
		return access.Refuse(access.InvalidRequest, "The request needs a PKCE code_challenge with the method S256.")
	case slices.ContainsFunc(strings.Fields(query.Get("scope")), misspelt):
		return access.Refuse(access.InvalidScope, "The scopes are %s and %s.", access.ScopeRead, access.ScopeWrite)
	case len(query.Get("state")) > maxState:
		return access.Refuse(access.InvalidRequest, "The state is longer than %d bytes.", maxState)
	}
	return s.checkParameters(query)
}

// decide takes the person's answer, and sends them back to the client with it.
func (s *Server) decide(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, maxBody)
	sealed := r.PostFormValue("request")
	req, ok := s.unseal(r, sealed)
	if !ok {
		page.Write(w, http.StatusForbidden, page.Problem{
			Reason: "The approval page has expired, or was not opened in this browser with cookies allowed.",
		})
		return
	}
	if r.PostFormValue("decision") == "deny" {
		http.Redirect(w, r, s.answerURL(req, url.Values{"error": {access.AccessDenied}}), http.StatusSeeOther)
		return
	}
	again := s.approval(req, sealed)
	again.ReadOnly = r.PostFormValue("read_only") != ""
	if again.ReadOnly {
		req.Level = access.Read
	}
	code, err := s.approve(r, req)
	if errors.Is(err, access.ErrConnected) {
		page.Write(w, http.StatusOK, page.Approved{Client: req.ClientName})
		return
	}
	if err != nil {
		status, refusal := s.explain(w, err)
		if refusal.Code == access.AccessDenied {
			status = http.StatusForbidden
		}
		again.Mistake = refusal.Reason
		page.Write(w, status, again)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	http.Redirect(w, r, s.answerURL(req, url.Values{"code": {code}}), http.StatusSeeOther)
}

func (s *Server) approve(r *http.Request, req request) (code string, err error) {
	if wait := s.guesses.Enter(r, s.Now()); wait > 0 {
		return "", tooSoon(wait)
	}
	code, err = s.access.Approve(r.Context(), strings.TrimSpace(r.PostFormValue("token")), req.Request)
	if _, wrong := errors.AsType[*access.Refusal](err); !wrong {
		s.guesses.Forgive(r, s.Now())
	}
	return code, err
}

func (s *Server) approval(req request, sealed string) page.Approval {
	redirect, _ := access.SecureURL(req.RedirectURI)
	approval := page.Approval{
		Server: s.Issuer.Host, Client: req.ClientName, Write: req.Level == access.Write, Request: sealed,
		RedirectURI: req.RedirectURI, RedirectHost: redirect.Host, Loopback: access.IsLoopback(redirect.Hostname()),
	}
	if document, ok := access.SecureURL(req.ClientID); ok {
		approval.Publisher = document.Host
	}
	return approval
}

// showProblem reports a bad authorization request to the person. Anyone can
// register a redirect URI, so going there unasked would make this server an open
// redirector (RFC 9700, section 4.11.2); with a request, the page links to it.
func (s *Server) showProblem(w http.ResponseWriter, err error, req *request) {
	status, refusal := s.explain(w, err)
	problem := page.Problem{Reason: refusal.Reason}
	if req != nil {
		redirect, _ := access.SecureURL(req.RedirectURI)
		problem.ReturnHost = redirect.Host
		problem.ReturnURL = s.answerURL(*req, url.Values{"error": {refusal.Code}, "error_description": {refusal.Reason}})
	}
	page.Write(w, status, problem)
}

// answerURL is the redirect URI with an answer added to its own query.
func (s *Server) answerURL(req request, answer url.Values) string {
	answer.Set("iss", s.Issuer.String())
	if req.State != "" {
		answer.Set("state", req.State)
	}
	if strings.Contains(req.RedirectURI, "?") {
		return req.RedirectURI + "&" + answer.Encode()
	}
	return req.RedirectURI + "?" + answer.Encode()
}
