// Package relay sits practice interviews on cadence, so that no answer is lost
// and no question is paid for twice. Package interview archives them.
//
// Start at [New], then [Service.Ask] and [Service.Answer]. cadence cannot tell
// a repeated request from a new one, so each use case takes the interview's
// lock, compares the local copy with cadence's transcript, and only then acts:
// see lock.go and sync.go, and outbox.go for how answers are delivered.
package relay

import (
	"context"
	"math"
	"strings"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/store"
)

// Service runs the interview use cases for one cadence account. It is safe for
// concurrent use, and several processes may work on one interview.
type Service struct {
	prep    *prep.Service
	client  *cadence.Client
	account store.Account
}

// New returns a service that archives in p's database. It makes no request.
func New(p *prep.Service, client *cadence.Client) *Service {
	return &Service{prep: p, client: client, account: AccountOf(client)}
}

// AccountOf names the archive that a client's interviews go in.
func AccountOf(client *cadence.Client) store.Account {
	return store.Account{Server: client.URL(), Email: strings.ToLower(client.Email())}
}

// With returns a service that acts as p's owner.
func (s *Service) With(p *prep.Service) *Service {
	return &Service{prep: p, client: s.client, account: s.account}
}

func (s *Service) archive() interview.Archive { return interview.NewArchive(s.prep) }

// traced has cadence receive the request id that the audit log records.
func traced(ctx context.Context) context.Context {
	return cadence.WithRequestID(ctx, audit.From(ctx).RequestID)
}

// rounded drops the noise that sums of amounts gather.
func rounded(usd float64) float64 { return math.Round(usd*1e6) / 1e6 }

// write records what cadence has already done, so it goes on for a caller who has left.
func (s *Service) write(ctx context.Context, f func(*prep.Tx) error) error {
	_, err := prep.Write(context.WithoutCancel(ctx), s.prep, func(tx *prep.Tx) (struct{}, error) { return struct{}{}, f(tx) })
	return err
}
