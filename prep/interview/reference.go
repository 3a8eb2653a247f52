package interview

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Last is the reference to the newest interview.
const Last = "last"

// Resolve returns the interview that a person means by an id, the start of one,
// or [Last]. While cadence is down it chooses among the local copies.
func (s *Service) Resolve(ctx context.Context, ref string) (Ref, error) {
	ref = strings.ToLower(strings.TrimSpace(ref))
	if id, err := cadence.CleanID(ref); err == nil {
		return Ref{id}, nil
	}
	if ref == Last {
		return s.newest(ctx)
	}
	if ref == "" || strings.Trim(ref, "0123456789abcdef-") != "" {
		return Ref{}, fault.New(fault.Invalid, "%q is not an interview's id.", text.Cut(ref, 40)).Then("Give an id, the start of one, or `last`.")
	}

	live, outage := s.sessions(traced(ctx))
	ids, err := prep.Read(ctx, s.prep, func(tx *prep.Tx) ([]string, error) { return tx.Store.InterviewIDs(s.account, ref) })
	for _, summary := range live {
		if strings.HasPrefix(summary.ID, ref) && !slices.Contains(ids, summary.ID) {
			ids = append(ids, summary.ID)
		}
	}
	switch {
	case err != nil:
		return Ref{}, err
	case len(ids) == 1:
		return Ref{ids[0]}, nil
	case len(ids) > 1:
		return Ref{}, fault.New(fault.Conflict, "%q could mean %s: %s.", ref, text.Count(len(ids), "interview"), strings.Join(ids[:min(10, len(ids))], ", ")).
			Then("Give more of the id.")
	case outage != nil:
		return Ref{}, Explain(outage)
	}
	return Ref{}, fault.New(fault.NotFound, "No interview's id starts with %q.", ref).Then("See them with `coach cadence list`.")
}

func (s *Service) newest(ctx context.Context) (Ref, error) {
	live, outage := s.client.Sessions(traced(ctx), 1, 0)
	local, err := prep.Read(ctx, s.prep, func(tx *prep.Tx) ([]store.Interview, error) {
		return tx.Store.Interviews(s.account, store.Range{Limit: 1})
	})
	if err != nil {
		return Ref{}, err
	}
	if len(local) > 0 {
		// cadence may not list one that was started a moment ago.
		justStarted := time.Since(local[0].CreatedAt) < time.Minute && len(local[0].Turns) == 0 &&
			(len(live) == 0 || local[0].CreatedAt.After(live[0].CreatedAt))
		if passing(outage) || justStarted || cadence.KindOf(outage) == cadence.Unauthorized { // an answer can be kept through either
			return Ref{local[0].SessionID}, nil
		}
	}
	switch {
	case outage != nil:
		return Ref{}, Explain(outage)
	case len(live) == 0:
		return Ref{}, fault.New(fault.NotFound, "There is no interview yet.").Then("Start one with `coach cadence start ROLE`.")
	}
	return Ref{live[0].ID}, nil
}
