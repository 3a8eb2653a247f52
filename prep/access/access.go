// Package access decides who may reach the store over HTTP: the tokens that the
// operator makes, and the OAuth clients and grants that those tokens approve.
//
// Start at [Service.CreateToken] and [Service.Authenticate]. A connector's path
// is [Service.Register], [Service.Approve], [Service.Redeem], [Service.Refresh].
// Only hashes are stored and nothing is cached, so a revocation by any process
// holds from the next request on.
package access

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/store"
)

// Service holds the use cases.
type Service struct {
	db  *store.DB
	now func() time.Time
}

// New returns a Service on p's database. It has a clock of its own, because
// nothing would expire on one that COACH_NOW has stopped.
func New(p *prep.Service, now func() time.Time) *Service { return &Service{db: p.DB(), now: now} }

// Authenticate returns whom a bearer secret acts as at resource, or a [Refusal].
// The secret is one of the operator's tokens or an OAuth access token.
func (s *Service) Authenticate(ctx context.Context, secret, resource string) (who Identity, err error) {
	err = s.read(ctx, func(a store.Access) (err error) {
		var t store.Token
		if strings.HasPrefix(secret, accessPrefix) {
			t.Owner, t.Level, err = a.AccessTokenHolder(hash(secret), resource, s.in(0))
		} else {
			t, err = a.TokenByHash(hash(secret))
		}
		if errors.Is(err, store.ErrNotFound) {
			return Refuse(InvalidToken, "The token is unknown, expired or revoked.")
		}
		who = Identity{Owner: t.Owner, Level: Level(t.Level)}
		return err
	})
	return who, err
}

// HasTokens reports whether anyone can sign in with a token.
func (s *Service) HasTokens(ctx context.Context) (has bool, err error) {
	err = s.read(ctx, func(a store.Access) (err error) {
		has, err = a.HasTokens()
		return err
	})
	return has, err
}

func (s *Service) in(d time.Duration) store.Unix { return store.Unix(s.now().Add(d).Unix()) }

func (s *Service) read(ctx context.Context, f func(store.Access) error) error {
	return prep.Explain(s.db.ReadAccess(ctx, f), s.db.Path())
}

func (s *Service) write(ctx context.Context, f func(store.Access) error) error {
	return prep.Explain(s.db.WriteAccess(ctx, f), s.db.Path())
}
