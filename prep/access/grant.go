package access

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/coach/coach/store"
)

// AccessLifetime is how long an access token works. It is well above the five
// minutes by which Claude refreshes early.
const AccessLifetime = time.Hour

const (
	codeLifetime    = 2 * time.Minute
	refreshLifetime = 90 * 24 * time.Hour // from the latest use

	// Calls that meet an expired token each refresh it, at once or, from
	// several processes, a minute apart. So a used refresh token works this long.
	refreshGrace = 2 * time.Minute

	maxGrants = 50 // for one token
	maxPairs  = 64 // of access and refresh tokens for one grant; each of those calls gets its own
)

// ErrConnected is [Service.Approve]'s answer for a request whose code has been redeemed.
var ErrConnected = errors.New("the request was approved before")

// Request is what a client asks a person to approve.
type Request struct {
	ID                   string // random, and the same each time that one approval form is sent
	ClientID, ClientName string
	RedirectURI          string
	Challenge            string
	Resource             string
	Level                Level
}

// Issued is a pair of tokens, with what the access token allows.
type Issued struct {
	AccessToken, RefreshToken string
	Level                     Level
}

// Approve grants a request on the strength of one of the operator's tokens, and
// returns the authorization code. The grant acts as that token's user, allows
// no more than it does, and ends with it. Approving twice, as by a double tap,
// leaves one grant and gives the same code.
func (s *Service) Approve(ctx context.Context, token string, r Request) (code string, err error) {
	code = derivedSecret(codePrefix, token, r.ID)
	return code, s.write(ctx, func(a store.Access) error {
		t, err := a.TokenByHash(hash(token))
		if errors.Is(err, store.ErrNotFound) {
			return Refuse(AccessDenied, "That is not a token of this server, or it has been revoked.")
		}
		if err != nil {
			return err
		}
		if err := forgetApproval(a, code); err != nil {
			return err
		}
		return a.InsertGrant(store.Grant{
			TokenID: t.ID, ClientID: r.ClientID, ClientName: r.ClientName, RedirectURI: r.RedirectURI, Challenge: r.Challenge,
			Resource: r.Resource, Level: min(t.Level, int(r.Level)), ExpiresAt: s.in(codeLifetime),
		}, hash(code), s.in(0), maxGrants)
	})
}

// forgetApproval deletes the grant with this code, if there is one, unless it is in use.
func forgetApproval(a store.Access, code string) error {
	earlier, err := a.GrantByCode(hash(code), 0) // expired or not
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	case earlier.Redeemed:
		return ErrConnected
	}
	return a.DeleteGrant(earlier.ID)
}

// Redeem exchanges a code for tokens. A second use of the code ends the grant.
// OAuth 2.1 lets a client leave redirectURI out.
func (s *Service) Redeem(ctx context.Context, c Caller, code, verifier, redirectURI string) (Issued, error) {
	return s.exchange(ctx, c, func(a store.Access) (Issued, error) {
		g, err := a.GrantByCode(hash(code), s.in(0))
		switch {
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return Issued{}, err
		case err != nil || !c.holds(g):
			return Issued{}, Refuse(InvalidGrant, "The code is unknown or has expired.")
		case !answers(verifier, g.Challenge):
			return Issued{}, Refuse(InvalidGrant, "The code_verifier does not match the code_challenge.")
		case redirectURI != "" && redirectURI != g.RedirectURI:
			return Issued{}, Refuse(InvalidGrant, "The redirect_uri differs from the one that was approved.")
		case g.Redeemed:
			return Issued{}, endReused(a, g, "code")
		}
		return s.issue(a, g, newSecret(refreshPrefix), Level(g.Level))
	})
}

// Refresh exchanges a refresh token for a new pair, which allows no more than
// level unless that is [None]. Using a refresh token again after refreshGrace ends the grant.
func (s *Service) Refresh(ctx context.Context, c Caller, token string, level Level) (Issued, error) {
	return s.exchange(ctx, c, func(a store.Access) (Issued, error) {
		g, err := a.GrantByFamily(hash(family(token)), s.in(0))
		switch {
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return Issued{}, err
		case err != nil || !c.holds(g):
			return Issued{}, Refuse(InvalidGrant, "The refresh token is unknown, expired or revoked.")
		}
		usable, err := a.RefreshTokenWorks(g.ID, hash(token), s.in(0))
		if err != nil {
			return Issued{}, err
		}
		if !usable {
			return Issued{}, endReused(a, g, "refresh token")
		}
		// After a race the client keeps any one of the answers, so recent tokens
		// stay until a later refresh shows which. Then the others are retired too.
		if err := a.RetireRefreshTokens(g.ID, hash(token), s.in(-refreshGrace), s.in(refreshGrace)); err != nil {
			return Issued{}, err
		}
		return s.issue(a, g, family(token), min(Level(g.Level), cmp.Or(level, Write)))
	})
}

// Disconnect ends the grant behind an access or refresh token. As RFC 7009 has
// it, a token that is unknown, or another client's, is no error.
func (s *Service) Disconnect(ctx context.Context, c Caller, token string) error {
	_, err := s.exchange(ctx, c, func(a store.Access) (Issued, error) {
		g, err := a.GrantByAccess(hash(token))
		if errors.Is(err, store.ErrNotFound) {
			g, err = a.GrantByFamily(hash(family(token)), s.in(0))
		}
		switch {
		case errors.Is(err, store.ErrNotFound):
			return Issued{}, nil
		case err == nil && c.holds(g):
			err = a.DeleteGrant(g.ID)
		}
		return Issued{}, err
	})
	return err
}

// exchange runs f for an authenticated client. It commits when f refuses, since
// a refusal for reuse has ended a grant.
func (s *Service) exchange(ctx context.Context, c Caller, f func(store.Access) (Issued, error)) (Issued, error) {
	var issued Issued
	var refusal *Refusal
	err := s.write(ctx, func(a store.Access) (err error) {
		if err := c.authenticate(a); err != nil {
			return err
		}
		issued, err = f(a)
		if errors.As(err, &refusal) {
			return nil
		}
		return err
	})
	if err == nil && refusal != nil {
		err = refusal
	}
	return issued, err
}

// endReused ends a grant whose single-use secret came twice. One of the two
// senders stole it, and there is no telling which.
func endReused(a store.Access, g store.Grant, what string) error {
	if err := a.DeleteGrant(g.ID); err != nil {
		return err
	}
	return Refuse(InvalidGrant, "The %s was used before, so the connection has been ended. Connect again.", what)
}

func (s *Service) issue(a store.Access, g store.Grant, family string, level Level) (Issued, error) {
	issued := Issued{AccessToken: newSecret(accessPrefix), RefreshToken: newSecret(family + "."), Level: level}
	if err := a.RenewGrant(g.ID, hash(family), s.in(refreshLifetime)); err != nil {
		return Issued{}, err
	}
	if err := a.InsertRefreshToken(g.ID, hash(issued.RefreshToken), s.in(0), maxPairs); err != nil {
		return Issued{}, err
	}
	return issued, a.InsertAccessToken(g.ID, hash(issued.AccessToken), int(level), s.in(AccessLifetime), maxPairs)
}

// family returns the part that a grant's refresh tokens share. By it, one row
// recognises every refresh token that the grant ever had, however old.
func family(refreshToken string) string {
	shared, _, _ := strings.Cut(refreshToken, ".")
	return shared
}
