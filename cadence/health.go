package cadence

import (
	"context"
	"net/http"
)

// Health is what cadence says of itself.
type Health struct {
	Status      string `json:"status"` // "ok" when all is well
	Version     string `json:"version"`
	Database    string `json:"database"`
	Interviewer string `json:"llm_provider"` // "scripted" when cadence has no model key
}

// IsScripted reports whether cadence has no model. It then asks fixed
// questions, and gives every interview the same scorecard.
func (h Health) IsScripted() bool { return h.Interviewer == "scripted" }

// Health asks whether cadence is up. It needs no account.
func (c *Client) Health(ctx context.Context) (Health, error) {
	var health Health
	err := c.call(ctx, request{
		method: http.MethodGet, path: "/health", public: true,
		read: decode(&health, func() bool { return health.Status != "" }),
	})
	return health, err
}
