package relay

import (
	"context"

	"github.com/coach/coach/cadence"
)

// isScripted asks cadence whether it is running without a model. If cadence
// does not say, the answer is what was known before.
func (s *Service) isScripted(ctx context.Context, known bool) bool {
	health, err := s.client.Health(ctx)
	if err != nil {
		return known
	}
	return health.IsScripted()
}

// setScorecard keeps a scorecard that has just been seen for the first time.
// What counts is who wrote it, and cadence may have gained or lost its model since the start.
func (v *visit) setScorecard(card *cadence.Scorecard) {
	if card != nil && v.copy.Scorecard == nil {
		v.copy.Scripted = v.service.isScripted(v.ctx, v.copy.Scripted)
	}
	v.copy.Scorecard = storedScorecard(card)
}
