package remote

import (
	"context"
	"log/slog"
	"net/http"
	"time"
)

// A note is what the handlers add to their request's log line.
type note struct {
	http.ResponseWriter
	status  int
	owner   string
	refusal string // what the client was told
	problem string // what it was not
}

type noteKey struct{}

func noteOf(r *http.Request) *note { return r.Context().Value(noteKey{}).(*note) }

func (n *note) WriteHeader(status int) {
	n.status = status
	n.ResponseWriter.WriteHeader(status)
}

// Unwrap lets [http.ResponseController] flush event streams.
func (n *note) Unwrap() http.ResponseWriter { return n.ResponseWriter }

// refuse answers with a sentence, and logs it, since a connector seldom shows it to anyone.
func refuse(w http.ResponseWriter, r *http.Request, status int, reason string) {
	noteOf(r).refusal = reason
	http.Error(w, reason, status)
}

// logRequests writes one line a request. It names the route that matched and
// nothing that the client wrote, since a path, query or header may hold a secret.
func (s *Server) logRequests(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, n := time.Now(), &note{ResponseWriter: w, status: http.StatusOK}
		r = r.WithContext(context.WithValue(r.Context(), noteKey{}, n))
		next.ServeHTTP(n, r)

		level, attrs := slog.LevelInfo, []slog.Attr{
			slog.String("route", r.Pattern), slog.Int("status", n.status),
			slog.Float64("duration_ms", float64(time.Since(began).Microseconds())/1000),
		}
		if n.owner != "" {
			attrs = append(attrs, slog.String("owner", n.owner))
		}
		if n.refusal != "" {
			attrs = append(attrs, slog.String("reason", n.refusal))
		}
		if n.problem != "" {
			level, attrs = slog.LevelError, append(attrs, slog.String("error", n.problem))
		}
		s.options.Log.LogAttrs(r.Context(), level, "request", attrs...)
	})
}
