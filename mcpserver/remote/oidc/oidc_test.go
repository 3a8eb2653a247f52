package oidc_test

import (
	"crypto/x509"
	"encoding/base64"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/coach/coach/mcpserver/remote/oidc"
	"github.com/coach/coach/mcpserver/remote/oidc/oidctest"
	"github.com/coach/coach/prep/access"
)

const audience = "https://coach.example/mcp"

type claims = oidctest.Claims

type fixture struct {
	*oidctest.Issuer
	t        *testing.T
	provider *oidc.Provider
	ahead    time.Duration
}

func start(t *testing.T) *fixture {
	f := &fixture{Issuer: oidctest.Start(t, audience), t: t}
	var err error
	f.provider, err = oidc.Discover(t.Context(), oidc.Config{Issuer: f.URL, Audience: audience, LocalSubject: "auth0|me"},
		func() time.Time { return time.Now().Add(f.ahead) }, slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func (f *fixture) accepts(jwt string) bool {
	f.t.Helper()
	_, err := f.provider.Authenticate(f.t.Context(), jwt)
	if refusal, ok := errors.AsType[*access.Refusal](err); err != nil && (!ok || refusal.Code != access.InvalidToken) {
		f.t.Fatalf("not an invalid_token refusal: %v", err)
	}
	return err == nil
}

func TestOwnerAndLevel(t *testing.T) {
	f := start(t)
	ada := "oidc:" + f.URL + "#ada"
	for _, c := range []struct {
		claims claims
		owner  string
		level  access.Level
	}{
		{claims{}, ada, access.Write},
		{claims{"aud": []string{"other", audience}}, ada, access.Write},
		{claims{"sub": "local"}, "oidc:" + f.URL + "#local", access.Write},
		{claims{"sub": "auth0|me"}, "local", access.Write},
		{claims{"scope": "openid study:read"}, ada, access.Read},
		{claims{"scope": nil, "scp": []string{"study:read"}}, ada, access.Read},
		{claims{"scope": nil, "scp": "study:read study:write"}, ada, access.Write},
		{claims{"scope": "openid", "permissions": []string{"study:write"}}, ada, access.Write},
		{claims{"scope": "study:read", "permissions": []string{"study:write"}}, ada, access.Read},
		{claims{"scope": "study:readonly xstudy:write"}, ada, access.None},
		{claims{"scope": nil}, ada, access.None},
	} {
		who, err := f.provider.Authenticate(t.Context(), f.Token(c.claims))
		if err != nil || who.Owner != c.owner || who.Level != c.level {
			t.Errorf("%v: got %v (%v), want %s at level %d", c.claims, who, err, c.owner, c.level)
		}
	}
}

func TestRefusals(t *testing.T) {
	f := start(t)
	good := strings.Split(f.Token(nil), ".")
	public, err := x509.MarshalPKIXPublicKey(f.PublicKey())
	if err != nil {
		t.Fatal(err)
	}
	for name, jwt := range map[string]string{
		"wrong issuer":       f.Token(claims{"iss": "https://other.example/"}),
		"wrong audience":     f.Token(claims{"aud": "https://other.example/mcp"}),
		"no audience":        f.Token(claims{"aud": nil}),
		"expired":            f.Token(claims{"exp": time.Now().Add(-time.Second).Unix()}),
		"no expiry":          f.Token(claims{"exp": nil}),
		"not yet valid":      f.Token(claims{"nbf": time.Now().Add(time.Hour).Unix()}),
		"no subject":         f.Token(claims{"sub": nil}),
		"numeric scope":      f.Token(claims{"scope": 7}),
		"another key":        oidctest.Start(t, audience).Token(claims{"iss": f.URL}),
		"changed claims":     good[0] + "." + strings.Split(f.Token(claims{"sub": "bob"}), ".")[1] + "." + good[2],
		"algorithm none":     base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + good[1] + ".",
		"HMAC by public key": f.Sign(jose.SigningKey{Algorithm: jose.HS256, Key: public}, nil),
		"not a JWT":          "opaque",
	} {
		if f.accepts(jwt) {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestKeyRotation(t *testing.T) {
	f := start(t)
	old := f.Token(nil)
	if !f.accepts(old) {
		t.Fatal("the first key is refused")
	}
	f.Rotate()
	second := f.Token(nil)
	if !f.accepts(second) {
		t.Error("a new key is refused")
	}
	f.Rotate()
	f.ahead = 11 * time.Minute
	if f.accepts(second) || f.accepts(old) {
		t.Error("a withdrawn key still works")
	}
}

func TestBadTokensDoNotFloodTheProviderAndAnOutageLocksNobodyOut(t *testing.T) {
	f := start(t)
	stranger := oidctest.Start(t, audience).Token(nil)
	for range 50 {
		f.accepts(stranger)
	}
	if n := f.KeyFetches.Load(); n > 11 {
		t.Errorf("50 bad tokens caused %d fetches", n)
	}
	f.Close()
	f.ahead = 11 * time.Minute
	if !f.accepts(f.Token(nil)) {
		t.Error("a good token is refused while the provider is down")
	}
}

func TestDiscoverNamesAWrongIssuer(t *testing.T) {
	f := start(t)
	for issuer, want := range map[string]string{f.URL + "/": "final slash", "auth0": "not an https URL"} {
		_, err := oidc.Discover(t.Context(), oidc.Config{Issuer: issuer}, time.Now, slog.Default())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", issuer, err, want)
		}
	}
}

func TestKeysAreFetchedAtTheStartAndOutlastMaintenance(t *testing.T) {
	f := start(t)
	f.Maintenance.Store(true)
	if !f.accepts(f.Token(nil)) {
		t.Error("the first token is refused during maintenance")
	}
	_, err := oidc.Discover(t.Context(), oidc.Config{Issuer: f.URL}, time.Now, slog.Default())
	if err == nil || !strings.Contains(err.Error(), "not a key set") {
		t.Errorf("starting without keys: %v", err)
	}
}
