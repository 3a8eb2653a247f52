package relay

import (
	"context"

	"github.com/coach/coach/prep/interview"
)

// Budget is an interview's spend against cadence's guardrail.
type Budget struct {
	Summary      string  `json:"summary"`
	SessionID    string  `json:"session_id"`
	SpentUSD     float64 `json:"spent_usd"`
	CeilingUSD   float64 `json:"ceiling_usd"`
	RemainingUSD float64 `json:"remaining_usd"`
}

// Budget returns what an interview has spent, and what it may.
func (s *Service) Budget(ctx context.Context, in interview.Ref) (Budget, error) {
	v, err := s.look(ctx, in.SessionID)
	if err != nil {
		return Budget{}, err
	}
	defer v.end()
	if err := v.sync(); err != nil {
		return Budget{}, Explain(err)
	}
	cost, err := s.client.Cost(v.ctx, v.copy.SessionID)
	if err != nil {
		return Budget{}, Explain(err)
	}
	v.save()
	summary := v.summary("Spent %s of the %s guardrail; %s left.", interview.Dollars(cost.SpentUSD), interview.Dollars(cost.CeilingUSD), interview.Dollars(cost.RemainingUSD))
	return Budget{
		Summary: summary, SessionID: v.copy.SessionID,
		SpentUSD: rounded(cost.SpentUSD), CeilingUSD: rounded(cost.CeilingUSD), RemainingUSD: rounded(cost.RemainingUSD),
	}, nil
}
