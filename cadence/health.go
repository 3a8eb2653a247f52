package cadence

import (
	"context"
	"net/http"
)

// Health is what cadence says of itself.
type Health struct {
	Status      string `json:"status"`
	Version     string `json:"version"`
	Database    string `json:"database"`
	Interviewer string `json:"llm_provider"` // "scripted" when cadence has no model key
}

// IsWell reports whether cadence can serve. The versions have a word each for that.
func (h Health) IsWell() bool { return h.Status == "ready" || h.Status == "ok" }

// IsScripted reports whether cadence has no model. It then asks fixed
// questions, and nothing that understands the answers writes the scorecard.
func (h Health) IsScripted() bool { return h.Interviewer == "scripted" }

// Health asks whether cadence is up, and who interviews. It needs no account.
func (c *Client) Health(ctx context.Context) (Health, error) {
	health, err := c.healthAt(ctx, "/ready")
	if CauseOf(err) == Unsupported { // the first version says it all under /health, where later ones say only "ok"
		return c.healthAt(ctx, "/health")
	}
	return health, err
}

func (c *Client) healthAt(ctx context.Context, path string) (Health, error) {
	var health Health
	err := c.call(ctx, request{
		method: http.MethodGet, path: path, public: true,
		read: decode(&health, func() bool { return health.Status != "" }),
	})
	return health, err
}
