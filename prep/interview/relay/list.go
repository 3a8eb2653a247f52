package relay

import (
	"context"
	"errors"
	"slices"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// List implements [interview.Catalog]. It lists what cadence has among the mock
// and real interviews, or the local copies while cadence is down.
func (s *Service) List(ctx context.Context, in interview.ListInput) (out interview.Listing, err error) {
	page, err := in.Page()
	if err != nil {
		return out, err
	}
	live, err := s.sessions(traced(ctx))
	if isOutage(err) {
		return s.listArchive(ctx, in, err)
	}
	if err != nil {
		return out, Explain(err)
	}

	archived, err := prep.Read(ctx, s.prep, func(tx *prep.Tx) ([]store.Interview, error) {
		return tx.Store.Interviews(store.InterviewFilter{Source: in.Source}, store.Range{Limit: prep.Everything})
	})
	if err != nil {
		return out, err
	}
	headings, changed := s.combine(live, archived)
	r, err := page.Range(len(headings))
	if err != nil {
		return out, err
	}
	out.List = prep.NewList(text.Count(len(headings), "interview")+".", prep.Slice(headings, r), r, len(headings))
	if len(changed) > 0 {
		out.Summary += notSaved(s.saveSummaries(ctx, changed))
	}
	return out, nil
}

// combine lists cadence's interviews and those that were recorded here, newest
// first. It also returns what cadence has said that the local copies lack.
func (s *Service) combine(live []cadence.Summary, archived []store.Interview) (headings []interview.Heading, changed []cadence.Summary) {
	copies := map[string]store.Interview{}
	for _, iv := range archived {
		copies[iv.SessionID] = iv
	}
	for _, summary := range live {
		iv := copies[summary.ID]
		if iv.Account != s.account || iv.Status != summary.Status || rounded(iv.CostUSD) != rounded(summary.CostUSD) {
			changed = append(changed, summary)
		}
		headings = append(headings, interview.NewHeading(s.updated(iv, summary)))
	}
	for _, iv := range archived {
		if iv.Source != store.SourceCadence {
			headings = append(headings, interview.NewHeading(iv))
		}
	}
	slices.SortStableFunc(headings, func(a, b interview.Heading) int { return b.CreatedAt.Compare(a.CreatedAt) })
	return headings, changed
}

// sessions reads all of the account's interviews, since cadence gives no total.
func (s *Service) sessions(ctx context.Context) (all []cadence.Summary, err error) {
	seen := map[string]bool{} // one started meanwhile shifts the pages
	for {
		page, err := s.client.Sessions(ctx, cadence.MaxPage, len(all))
		if err != nil {
			return nil, err
		}
		before := len(all)
		for _, summary := range page {
			if !seen[summary.ID] {
				all = append(all, summary)
			}
			seen[summary.ID] = true
		}
		if len(page) < cadence.MaxPage || len(all) == before {
			return all, nil
		}
	}
}

// updated returns a local copy, which may be blank, with what a listing says of it.
func (s *Service) updated(iv store.Interview, summary cadence.Summary) store.Interview {
	iv.Source, iv.Account = store.SourceCadence, s.account
	setSummary(&iv, summary)
	return iv
}

func (s *Service) saveSummaries(ctx context.Context, summaries []cadence.Summary) error {
	return s.write(ctx, func(tx *prep.Tx) error {
		for _, summary := range summaries {
			iv, err := tx.Store.Interview(summary.ID)
			if err != nil && !errors.Is(err, store.ErrNotFound) {
				return err
			}
			if err := tx.Store.SaveInterview(s.updated(iv, summary)); err != nil && !errors.Is(err, store.ErrErased) {
				return err
			}
		}
		return nil
	})
}

func (s *Service) listArchive(ctx context.Context, in interview.ListInput, outage error) (interview.Listing, error) {
	out, err := s.archive().List(ctx, in)
	if err != nil {
		return out, err
	}
	if out.Total == 0 { // an empty list would pass for "you have none"
		return out, Explain(outage)
	}
	out.Summary += localCopy(outage)
	out.LocalCopy = true
	return out, nil
}
