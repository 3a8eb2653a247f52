package remote

import (
	"context"
	"net/http"
	"time"

	"github.com/coach/coach/mcpserver/remote/oauth"
)

const healthTimeout = 5 * time.Second

type health struct {
	Status   string   `json:"status"`
	Database string   `json:"database"`
	Auth     []string `json:"auth"`
}

// authModes names the ways in that work now. It reads the database to find out.
func (s *Server) authModes(ctx context.Context) ([]string, error) {
	hasTokens, err := s.access.HasTokens(ctx)
	if s.site.open {
		return []string{"none"}, err
	}
	modes := []string{}
	if hasTokens {
		modes = append(modes, "token", "oauth")
	}
	if s.options.Provider.Issuer != "" {
		modes = append(modes, "oidc")
	}
	return modes, err
}

func (s *Server) checkHealth(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), healthTimeout)
	defer cancel()
	modes, err := s.authModes(ctx)
	if err != nil {
		noteOf(r).problem = err.Error()
		oauth.WriteJSON(w, http.StatusServiceUnavailable, health{Status: "unavailable", Database: "unreadable", Auth: modes})
		return
	}
	oauth.WriteJSON(w, http.StatusOK, health{Status: "ok", Database: "ok", Auth: modes})
}
