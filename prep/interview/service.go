// Package interview relays practice interviews to cadence, so that no answer is
// lost and no question is paid for twice, and links them to the person's studies.
//
// Start at [New], then [Service.Ask] and [Service.Answer]. cadence cannot tell
// a repeated request from a new one, so each use case takes the interview's
// lock, compares the local copy with cadence's transcript, and only then acts:
// visit.go does the first two, and unsent.go delivers answers.
package interview

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/audit"
	"github.com/coach/coach/prep/text"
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

// With returns a service that acts as p's owner, and is capped if p is.
func (s Service) With(p *prep.Service) *Service {
	s.prep = p
	return &s
}

// Ref names an interview.
type Ref struct {
	SessionID string `json:"session_id"`
}

// traced has cadence receive the request id that the audit log records.
func traced(ctx context.Context) context.Context {
	return cadence.WithRequestID(ctx, audit.From(ctx).RequestID)
}

// quote sets a role title or a name in a sentence.
func quote(name string) string { return fmt.Sprintf("%q", text.Cut(name, cadence.MaxRoleTitle)) }

// Dollars words an amount, which is often a fraction of a cent.
func Dollars(usd float64) string { return fmt.Sprintf("$%.4f", usd) }

// rounded drops the noise that sums of amounts gather.
func rounded(usd float64) float64 { return math.Round(usd*1e6) / 1e6 }

// write records what cadence has already done, so it goes on for a caller who has left.
func (s *Service) write(ctx context.Context, f func(*prep.Tx) error) error {
	_, err := prep.Write(context.WithoutCancel(ctx), s.prep, func(tx *prep.Tx) (struct{}, error) { return struct{}{}, f(tx) })
	return err
}
