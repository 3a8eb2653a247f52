// Package oidc verifies the access tokens of an outside OpenID Connect provider,
// such as Auth0. Start at [Discover].
package oidc

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"strings"
	"time"

	gooidc "github.com/coreos/go-oidc/v3/oidc"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/access"
	"github.com/coach/coach/prep/fault"
)

const (
	fetchTimeout = 10 * time.Second
	maxSubject   = 255 // OpenID Connect Core, section 2
)

// Config names a provider, and what its tokens must say.
type Config struct {
	Issuer       string
	Audience     string
	LocalSubject string // acts as the local user, if set
}

// A Provider verifies one issuer's tokens.
type Provider struct {
	config   Config
	verifier *gooidc.IDTokenVerifier
}

// Discover reads the issuer's metadata and keys, so that a wrong setting shows at start-up.
func Discover(ctx context.Context, config Config, now func() time.Time, log *slog.Logger) (*Provider, error) {
	if u, ok := access.SecureURL(config.Issuer); !ok || u.RawQuery != "" {
		return nil, fault.New(fault.Invalid, "The OIDC issuer %q is not an https URL.", config.Issuer).
			Then("Give it exactly as the provider's tokens do, as in https://example.auth0.com/.")
	}
	var metadata struct {
		Keys string `json:"jwks_uri"`
	}
	provider, err := gooidc.NewProvider(gooidc.ClientContext(ctx, &http.Client{Timeout: fetchTimeout}), config.Issuer)
	if err == nil {
		err = provider.Claims(&metadata)
	}
	if err != nil {
		return nil, fault.New(fault.Unavailable, "Cannot use the OIDC issuer %q: %v.", config.Issuer, err).
			Then("Check that it is reachable and spelled exactly as in its tokens, final slash included.").Because(err)
	}
	if _, ok := access.SecureURL(metadata.Keys); !ok {
		return nil, fault.New(fault.Invalid, "The OIDC issuer publishes its keys at %q, which is not an https URL.", metadata.Keys).
			Then("Correct the provider's jwks_uri.")
	}
	keys, err := newKeys(ctx, metadata.Keys, now, log)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "Cannot fetch the OIDC issuer's keys from %q: %v.", metadata.Keys, err).
			Then("Check that the provider is up, and start again.").Because(err)
	}
	return &Provider{config: config, verifier: gooidc.NewVerifier(config.Issuer, keys, &gooidc.Config{
		ClientID: config.Audience,
		Now:      now,
		SupportedSigningAlgs: []string{
			gooidc.RS256, gooidc.RS384, gooidc.RS512, gooidc.PS256, gooidc.PS384, gooidc.PS512,
			gooidc.ES256, gooidc.ES384, gooidc.ES512, gooidc.EdDSA,
		},
	})}, nil
}

// Issuer returns the provider's issuer identifier.
func (p *Provider) Issuer() string { return p.config.Issuer }

// Authenticate returns whom a token acts as, or an [access.Refusal].
func (p *Provider) Authenticate(ctx context.Context, jwt string) (access.Identity, error) {
	token, err := p.verifier.Verify(ctx, jwt)
	if _, expired := errors.AsType[*gooidc.TokenExpiredError](err); expired {
		return access.Identity{}, access.Refuse(access.InvalidToken, "The token has expired.")
	}
	if err != nil {
		return access.Identity{}, access.Refuse(access.InvalidToken,
			"The token is not a JWT signed by %s for the audience %s.", p.config.Issuer, p.config.Audience)
	}
	if token.Subject == "" || len(token.Subject) > maxSubject {
		return access.Identity{}, access.Refuse(access.InvalidToken, "The token names no usable subject.")
	}
	var granted scopeClaims
	if err := token.Claims(&granted); err != nil {
		return access.Identity{}, access.Refuse(access.InvalidToken, "The token's scopes are neither a string nor a list of strings.")
	}
	owner := access.ProviderOwner(p.config.Issuer, token.Subject)
	if token.Subject == p.config.LocalSubject {
		owner = prep.Local
	}
	return access.Identity{Owner: owner, Level: granted.level()}, nil
}

// scopeClaims are the places where providers put scopes.
type scopeClaims struct {
	Scope       scopes `json:"scope"`
	Scp         scopes `json:"scp"`
	Permissions scopes `json:"permissions"`
}

// level reads the first claim that names one of our scopes. They are not added
// up: Auth0's permissions are all that the user could have granted, and must
// not widen a token that was granted for reading.
func (c scopeClaims) level() access.Level {
	return cmp.Or(access.LevelOf(c.Scope), access.LevelOf(c.Scp), access.LevelOf(c.Permissions))
}

// scopes is a JSON list of strings, or one string with spaces between them.
type scopes []string

func (s *scopes) UnmarshalJSON(data []byte) error {
	var spaced string
	if json.Unmarshal(data, &spaced) != nil {
		return json.Unmarshal(data, (*[]string)(s))
	}
	*s = strings.Fields(spaced)
	return nil
}
