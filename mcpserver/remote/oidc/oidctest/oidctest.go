// Package oidctest is an OpenID Connect provider on a loopback socket, for tests. Start at [Start].
package oidctest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// An Issuer publishes one key at a time, and signs tokens with it.
type Issuer struct {
	*httptest.Server
	KeyFetches  atomic.Int32
	Maintenance atomic.Bool // a notice is served in place of the keys

	t        testing.TB
	audience string
	key      atomic.Pointer[jose.JSONWebKey]
}

// Start runs an issuer of tokens for audience until the test ends.
func Start(t testing.TB, audience string) *Issuer {
	i := &Issuer{t: t, audience: audience}
	i.Rotate()
	mux := http.NewServeMux()
	mux.HandleFunc("GET /.well-known/openid-configuration", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"issuer": i.URL, "jwks_uri": i.URL + "/keys"})
	})
	mux.HandleFunc("GET /keys", func(w http.ResponseWriter, _ *http.Request) {
		i.KeyFetches.Add(1)
		if i.Maintenance.Load() {
			_ = json.NewEncoder(w).Encode(map[string]string{"message": "Back soon"})
			return
		}
		_ = json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{i.key.Load().Public()}})
	})
	i.Server = httptest.NewServer(mux)
	t.Cleanup(i.Close)
	return i
}

// Rotate withdraws the key and publishes a new one.
func (i *Issuer) Rotate() {
	key, err := rsa.GenerateKey(rand.Reader, 1024) // small, so that tests are quick
	if err != nil {
		i.t.Fatal(err)
	}
	i.key.Store(&jose.JSONWebKey{Key: key, KeyID: rand.Text()})
}

// PublicKey returns the key that is published now.
func (i *Issuer) PublicKey() crypto.PublicKey { return i.key.Load().Public().Key }

// Claims replace those of a good token for the subject ada. A nil value removes one.
type Claims map[string]any

// Token returns a token signed with the published key.
func (i *Issuer) Token(changes Claims) string {
	return i.Sign(jose.SigningKey{Algorithm: jose.RS256, Key: i.key.Load()}, changes)
}

// Sign returns a token signed with any key.
func (i *Issuer) Sign(key jose.SigningKey, changes Claims) string {
	claims := map[string]any{
		"iss": i.URL, "aud": i.audience, "sub": "ada", "exp": time.Now().Add(time.Hour).Unix(), "scope": "study:read study:write",
	}
	maps.Copy(claims, changes)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	signer, err := jose.NewSigner(key, nil)
	if err != nil {
		i.t.Fatal(err)
	}
	token, err := jwt.Signed(signer).Claims(claims).Serialize()
	if err != nil {
		i.t.Fatal(err)
	}
	return token
}
