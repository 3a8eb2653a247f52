package relay

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/store"
)

// Resolve is [interview.Archive.Resolve] among cadence's interviews. While
// cadence is down it chooses among the local copies.
func (s *Service) Resolve(ctx context.Context, ref string) (interview.Ref, error) {
	// A whole id, and text that is no id, need no list.
	chosen, err := interview.Choose(ref, nil)
	if !fault.Is(err, fault.NotFound) {
		return chosen, err
	}
	candidates := s.allIDs
	if strings.EqualFold(strings.TrimSpace(ref), interview.Last) {
		candidates = s.newestID
	}
	ids, err := candidates(ctx)
	chosen, unknown := interview.Choose(ref, ids)
	if err != nil && fault.Is(unknown, fault.NotFound) {
		return chosen, Explain(err)
	}
	return chosen, unknown
}

func (s *Service) copies(tx *prep.Tx, limit int) ([]store.Interview, error) {
	return tx.Store.Interviews(store.InterviewFilter{Account: s.account, Source: store.SourceCadence}, store.Range{Limit: limit})
}

// allIDs returns the ids that cadence and the archive have, and why some may be missing.
func (s *Service) allIDs(ctx context.Context) (ids []string, err error) {
	local, err := prep.Read(ctx, s.prep, func(tx *prep.Tx) ([]store.Interview, error) { return s.copies(tx, prep.Everything) })
	if err != nil {
		return nil, err
	}
	for _, iv := range local {
		ids = append(ids, iv.SessionID)
	}
	live, err := s.sessions(traced(ctx))
	for _, summary := range live {
		if !slices.Contains(ids, summary.ID) {
			ids = append(ids, summary.ID)
		}
	}
	return ids, err
}

// newestID returns the id of the newest interview, if there is one.
func (s *Service) newestID(ctx context.Context) ([]string, error) {
	live, failure := s.client.Sessions(traced(ctx), 1, 0)
	local, err := prep.Read(ctx, s.prep, func(tx *prep.Tx) (store.Interview, error) {
		newest, err := s.copies(tx, 1)
		if err != nil || len(newest) == 0 {
			return store.Interview{}, err
		}
		return tx.Store.Interview(newest[0].SessionID)
	})
	if err != nil {
		return nil, err
	}

	// cadence may not list one that was started a moment ago.
	justStarted := time.Since(local.CreatedAt) < time.Minute && len(local.Turns) == 0 &&
		(len(live) == 0 || local.CreatedAt.After(live[0].CreatedAt))
	// An answer can be kept through an outage or a refused login.
	unreachable := isOutage(failure) || cadence.CauseOf(failure) == cadence.Unauthorized
	switch {
	case local.SessionID != "" && (justStarted || unreachable):
		return []string{local.SessionID}, nil
	case failure != nil || len(live) == 0:
		return nil, failure
	}
	return []string{live[0].ID}, nil
}
