package oauth

import (
	"encoding/json"
	"html"
	"log/slog"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep/access"
	"github.com/coach/coach/prep/preptest"
)

const (
	issuer   = "https://coach.example"
	resource = issuer + "/mcp"
	callback = "https://app.example/cb"

	// From RFC 7636, appendix B.
	verifier  = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"
	challenge = "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
)

// A flow is a server, a registered client, and a person with a token.
type flow struct {
	t               *testing.T
	server          *Server
	mux             *http.ServeMux
	now             time.Time
	token, clientID string
}

type answer = *httptest.ResponseRecorder

func newFlow(t *testing.T) *flow {
	f := &flow{t: t, mux: http.NewServeMux(), now: preptest.Start}
	now := func() time.Time { return f.now }
	service := access.New(preptest.New(t).Service, now)
	created, err := service.CreateToken(t.Context(), access.NewToken{Name: "phone"})
	if err != nil {
		t.Fatal(err)
	}
	f.token = created.Secret
	f.server = New(service, Config{
		Issuer: &url.URL{Scheme: "https", Host: "coach.example"}, Resource: resource, MostAllowed: access.Write,
		Now: now, Log: slog.New(slog.DiscardHandler),
	})
	f.server.Mount(f.mux)
	f.clientID = decode[registration](t, f.register(`{"client_name": "<b>App</b>", "redirect_uris": ["`+callback+`", "http://localhost/cb?a=1"]}`), 201).ID
	return f
}

func decode[T any](t *testing.T, a answer, status int) (v T) {
	t.Helper()
	if err := json.Unmarshal(a.Body.Bytes(), &v); err != nil || a.Code != status || a.Header().Get("Cache-Control") != "no-store" {
		t.Fatalf("status %d, want %d, with %v: %s", a.Code, status, a.Header(), a.Body)
	}
	return v
}

func (f *flow) send(r *http.Request) answer {
	a := httptest.NewRecorder()
	f.mux.ServeHTTP(a, r)
	return a
}

func form(path string, values, changes url.Values) *http.Request {
	maps.Copy(values, changes)
	r := httptest.NewRequest(http.MethodPost, path, strings.NewReader(values.Encode()))
	r.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return r
}

func (f *flow) register(body string) answer {
	return f.send(httptest.NewRequest(http.MethodPost, "/register", strings.NewReader(body)))
}

func (f *flow) ask(changes url.Values) answer {
	query := url.Values{
		"response_type": {"code"}, "client_id": {f.clientID}, "redirect_uri": {callback}, "state": {"a&b c"}, "resource": {resource},
		"code_challenge": {challenge}, "code_challenge_method": {"S256"}, "scope": {"study:read study:write offline_access"},
	}
	maps.Copy(query, changes)
	return f.send(httptest.NewRequest(http.MethodGet, "/authorize?"+query.Encode(), nil))
}

func (f *flow) sealed(shown answer) string {
	f.t.Helper()
	field := regexp.MustCompile(`name="request" value="(.*?)"`).FindStringSubmatch(shown.Body.String())
	if field == nil {
		f.t.Fatalf("no form on the page: %s", shown.Body)
	}
	return field[1]
}

// submit posts a page's form from the browser that it was shown in.
func (f *flow) submit(shown answer, changes url.Values) answer {
	f.t.Helper()
	r := form("/authorize", url.Values{"request": {f.sealed(shown)}, "token": {" " + f.token + "\n"}, "decision": {"approve"}}, changes)
	cookie, _, _ := strings.Cut(shown.Header().Get("Set-Cookie"), ";")
	r.Header.Set("Cookie", cookie)
	return f.send(r)
}

// approve returns the query that the client is sent back with.
func (f *flow) approve(shown answer, changes url.Values) url.Values {
	f.t.Helper()
	a := f.submit(shown, changes)
	back, err := url.Parse(a.Header().Get("Location"))
	if err != nil || a.Code != http.StatusSeeOther || back.Query().Get("iss") != issuer || back.Query().Get("state") != "a&b c" {
		f.t.Fatalf("status %d to %v: %s", a.Code, back, a.Body)
	}
	return back.Query()
}

func (f *flow) exchange(back, changes url.Values) *http.Request {
	return form("/token", url.Values{
		"grant_type": {"authorization_code"}, "client_id": {f.clientID}, "code": back["code"], "code_verifier": {verifier}, "resource": {resource},
	}, changes)
}

func (f *flow) redeem(back url.Values) tokenResponse {
	f.t.Helper()
	return decode[tokenResponse](f.t, f.send(f.exchange(back, nil)), http.StatusOK)
}

func TestApproveRefreshAndRevoke(t *testing.T) {
	f := newFlow(t)
	first := f.redeem(f.approve(f.ask(nil), nil))
	if first.TokenType != "Bearer" || first.ExpiresIn != 3600 || first.Scope != "study:read study:write" {
		t.Errorf("issued %+v", first)
	}
	refresh := func(token string) answer {
		return f.send(form("/token", url.Values{"grant_type": {"refresh_token"}, "client_id": {f.clientID}, "refresh_token": {token}}, nil))
	}
	second := decode[tokenResponse](t, refresh(first.RefreshToken), http.StatusOK)
	decode[struct{}](t, f.send(form("/revoke", url.Values{"client_id": {f.clientID}, "token": {second.AccessToken}}, nil)), http.StatusOK)
	if got := decode[access.Refusal](t, refresh(second.RefreshToken), http.StatusBadRequest); got.Code != access.InvalidGrant {
		t.Errorf("after revocation: %+v", got)
	}
}

func TestThePersonDecides(t *testing.T) {
	f := newFlow(t)
	if back := f.approve(f.ask(nil), url.Values{"decision": {"deny"}}); back.Get("error") != access.AccessDenied || back.Has("code") {
		t.Errorf("denied: %v", back)
	}
	if got := f.redeem(f.approve(f.ask(nil), url.Values{"read_only": {"yes"}})); got.Scope != access.ScopeRead {
		t.Errorf("with the box ticked the scope is %q", got.Scope)
	}
	if got := f.redeem(f.approve(f.ask(url.Values{"scope": {access.ScopeRead}}), nil)); got.Scope != access.ScopeRead {
		t.Errorf("asked for reading, the scope is %q", got.Scope)
	}
}

func TestPageNamesClientAndRedirectAndCannotBeFramed(t *testing.T) {
	f := newFlow(t)
	shown := f.ask(url.Values{"redirect_uri": {"http://localhost:4567/cb?a=1"}})
	for _, want := range []string{html.EscapeString("<b>App</b>"), "<strong>localhost:4567</strong>", "a program on this device"} {
		if !strings.Contains(shown.Body.String(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	h := shown.Header()
	if h.Get("X-Frame-Options") != "DENY" || !strings.Contains(h.Get("Content-Security-Policy"), "frame-ancestors 'none'") ||
		!strings.HasPrefix(h.Get("Set-Cookie"), "__Host-") || !strings.HasSuffix(h.Get("Set-Cookie"), "HttpOnly; Secure; SameSite=Lax") {
		t.Errorf("headers: %v", h)
	}
	if back := f.approve(shown, nil); back.Get("a") != "1" {
		t.Errorf("the redirect URI's own query was lost: %v", back)
	}
}

func TestFormCannotBeForged(t *testing.T) {
	f := newFlow(t)
	shown := f.ask(nil)
	_, signature, _ := strings.Cut(f.sealed(shown), ".")
	other := f.sealed(f.ask(url.Values{"state": {"other"}}))
	otherPayload, _, _ := strings.Cut(other, ".")
	attempts := map[string]answer{
		"without the cookie":   f.send(form("/authorize", url.Values{"request": {f.sealed(shown)}, "token": {f.token}}, nil)),
		"from another browser": f.submit(shown, url.Values{"request": {other}}),
		"changed":              f.submit(shown, url.Values{"request": {otherPayload + "." + signature}}),
	}
	f.now = f.now.Add(formLifetime)
	attempts["late"] = f.submit(shown, nil)
	for name, a := range attempts {
		if a.Code != http.StatusForbidden || a.Header().Get("Location") != "" {
			t.Errorf("a form %s: status %d, %v", name, a.Code, a.Header())
		}
	}
}

func TestGuessesAreLimited(t *testing.T) {
	f := newFlow(t)
	shown := f.ask(nil)
	for range 11 {
		f.approve(shown, nil) // these do not count
	}
	for range 10 {
		if a := f.submit(shown, url.Values{"token": {"coach_mistyped"}}); a.Code != http.StatusForbidden || strings.Contains(a.Body.String(), "mistyped") {
			t.Fatalf("a wrong token: status %d: %s", a.Code, a.Body)
		}
	}
	if a := f.submit(shown, nil); a.Code != http.StatusTooManyRequests || a.Header().Get("Retry-After") != "6" {
		t.Errorf("after ten guesses: status %d, %v", a.Code, a.Header())
	}
	f.now = f.now.Add(6 * time.Second)
	f.approve(shown, nil)
}

func TestBadAuthorizationRequestsNeverRedirect(t *testing.T) {
	f := newFlow(t)
	for change, linked := range map[string]string{
		"client_id=unknown":                   "",
		"redirect_uri=":                       "",
		"redirect_uri=" + callback + "/other": "",
		"response_type=token":                 access.UnsupportedResponseType,
		"code_challenge=":                     access.InvalidRequest,
		"code_challenge_method=plain":         access.InvalidRequest,
		"state=a&state=b":                     access.InvalidRequest,
		"scope=study:admin":                   access.InvalidScope,
		"resource=https://other.example/mcp":  access.InvalidTarget,
	} {
		changes, _ := url.ParseQuery(change)
		a := f.ask(changes)
		body := a.Body.String()
		if a.Code != http.StatusBadRequest || strings.Contains(body, "<form") || strings.Contains(body, callback) != (linked != "") ||
			linked != "" && !strings.Contains(body, callback+"?error="+linked) {
			t.Errorf("%s: status %d: %s", change, a.Code, body)
		}
	}
	for _, spelling := range []string{"", "HTTPS://Coach.Example/mcp/", issuer + "/"} {
		f.sealed(f.ask(url.Values{"resource": {spelling}}))
	}
}

func TestBadTokenRequests(t *testing.T) {
	f := newFlow(t)
	back := f.approve(f.ask(nil), nil)
	for change, want := range map[string]struct {
		status int
		code   string
	}{
		"grant_type=password":                {400, access.UnsupportedGrantType},
		"resource=https://other.example/mcp": {400, access.InvalidTarget},
		"code=a&code=b":                      {400, access.InvalidRequest},
		"x=" + strings.Repeat("x", maxBody):  {400, access.InvalidRequest},
		"client_id=unknown":                  {401, access.InvalidClient},
	} {
		changes, _ := url.ParseQuery(change)
		if got := decode[access.Refusal](t, f.send(f.exchange(back, changes)), want.status); got.Code != want.code {
			t.Errorf("%.40s: %+v, want %s", change, got, want.code)
		}
	}
	f.redeem(back)
	if got := decode[access.Refusal](t, f.send(f.exchange(back, nil)), 400); got.Code != access.InvalidGrant {
		t.Errorf("a reused code: %+v", got)
	}
}

func TestConfidentialClientUsesEitherMethod(t *testing.T) {
	f := newFlow(t)
	client := decode[registration](t, f.register(`{"token_endpoint_auth_method": "client_secret_basic", "redirect_uris": ["`+callback+`"]}`), 201)
	f.clientID = client.ID
	back := f.approve(f.ask(nil), nil)
	decode[access.Refusal](t, f.send(f.exchange(back, nil)), http.StatusUnauthorized)
	decode[tokenResponse](t, f.send(f.exchange(back, url.Values{"client_secret": {client.Secret}})), http.StatusOK)

	basic := f.exchange(f.approve(f.ask(nil), nil), url.Values{"client_id": nil})
	basic.SetBasicAuth(client.ID, client.Secret)
	decode[tokenResponse](t, f.send(basic), http.StatusOK)
}

func TestRegistrationIsCheckedAndLimited(t *testing.T) {
	f := newFlow(t)
	for body, want := range map[string]string{
		`[]`: access.InvalidClientMetadata,
		`{"client_name": "` + strings.Repeat("n", maxBody) + `"}`: access.InvalidClientMetadata,
		`{}`: access.InvalidRedirectURI,
		`{"redirect_uris": ["http://app.example/cb"]}`: access.InvalidRedirectURI,
		`{"redirect_uris": ["javascript:alert(1)"]}`:   access.InvalidRedirectURI,
	} {
		if got := decode[access.Refusal](t, f.register(body), http.StatusBadRequest); got.Code != want {
			t.Errorf("%.50s: %+v, want %s", body, got, want)
		}
	}
	for range 24 {
		f.register(`{}`)
	}
	decode[access.Refusal](t, f.register(`{}`), http.StatusTooManyRequests)
}

func TestRegistrationKeepsOnlyTheUsableRedirectURIs(t *testing.T) {
	const own = "editor://app/cb"
	f := newFlow(t)
	got := decode[registration](t, f.register(`{"redirect_uris": ["`+own+`", "`+callback+`", "http://app.example/cb"]}`), http.StatusCreated)
	if len(got.RedirectURIs) != 1 || got.RedirectURIs[0] != callback {
		t.Errorf("registered %q, want only %s", got.RedirectURIs, callback)
	}
	f.clientID = got.ID
	if shown := f.ask(url.Values{"redirect_uri": {own}}); shown.Code != http.StatusBadRequest {
		t.Errorf("status %d for the URI that was left out", shown.Code)
	}
	f.redeem(f.approve(f.ask(nil), nil))
}

func TestAMissingGrantTypeIsAnInvalidRequest(t *testing.T) {
	f := newFlow(t)
	refused := f.send(f.exchange(nil, url.Values{"grant_type": nil}))
	if got := decode[access.Refusal](t, refused, http.StatusBadRequest); got.Code != access.InvalidRequest {
		t.Errorf("%+v, want %s", got, access.InvalidRequest)
	}
}

func TestADoubleTapIssuesOneCode(t *testing.T) {
	f := newFlow(t)
	shown := f.ask(nil)
	first, second := f.approve(shown, nil), f.approve(shown, url.Values{"read_only": {"yes"}})
	if first.Get("code") != second.Get("code") || first.Get("code") == f.approve(f.ask(nil), nil).Get("code") {
		t.Errorf("one form gave %v and %v, or another form the same", first, second)
	}
	issued := f.redeem(second)
	if issued.Scope != access.ScopeRead {
		t.Errorf("the later tap chose reading, but the scope is %q", issued.Scope)
	}
	// The client would redeem the code again, and so end its own grant.
	if late := f.submit(shown, nil); late.Code != http.StatusOK || !strings.Contains(late.Body.String(), "approved this already") {
		t.Errorf("a tap after connecting: status %d: %s", late.Code, late.Body)
	}
	if _, err := f.server.access.Authenticate(t.Context(), issued.AccessToken, resource); err != nil {
		t.Error(err)
	}
}

func TestAReadOnlyServerGrantsOnlyReading(t *testing.T) {
	f := newFlow(t)
	f.server.MostAllowed = access.Read
	shown := f.ask(nil)
	if page := shown.Body.String(); strings.Contains(page, "change and delete") || strings.Contains(page, "read_only") {
		t.Errorf("the page offers writing: %s", page)
	}
	if got := f.redeem(f.approve(shown, nil)); got.Scope != access.ScopeRead {
		t.Errorf("the scope is %q", got.Scope)
	}
}
