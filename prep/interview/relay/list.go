package relay

import (
	"context"
	"errors"
	"slices"
	"time"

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

	var changed []cadence.Summary
	out.List, err = prep.Read(ctx, s.prep, func(tx *prep.Tx) (list prep.List[interview.Heading], err error) {
		all, err := withRecorded(tx, live, in.Source)
		if err != nil {
			return list, err
		}
		r, err := page.Range(len(all))
		if err != nil {
			return list, err
		}
		var headings []interview.Heading
		for _, entry := range prep.Slice(all, r) {
			if entry.live == nil {
				headings = append(headings, interview.NewHeading(*entry.recorded))
				continue
			}
			iv, differs, err := s.updated(tx, *entry.live)
			if err != nil {
				return list, err
			}
			headings = append(headings, interview.NewHeading(iv))
			if differs {
				changed = append(changed, *entry.live)
			}
		}
		return prep.NewList(text.Count(len(all), "interview")+".", headings, r, len(all)), nil
	})
	if err == nil && len(changed) > 0 {
		out.Summary += notSaved(s.saveSummaries(ctx, changed))
	}
	return out, err
}

// An entry of the list is an interview on cadence, or one that was recorded here.
type entry struct {
	createdAt time.Time
	live      *cadence.Summary
	recorded  *store.Interview
}

// withRecorded sorts the mock and real interviews in among cadence's, unless only cadence's are wanted.
func withRecorded(tx *prep.Tx, live []cadence.Summary, only store.InterviewSource) ([]entry, error) {
	var all []entry
	for i := range live {
		all = append(all, entry{createdAt: live[i].CreatedAt, live: &live[i]})
	}
	recorded, err := tx.Store.Interviews(store.InterviewFilter{Source: only, NotSource: store.SourceCadence}, store.Range{Limit: prep.Everything})
	for i := range recorded {
		all = append(all, entry{createdAt: recorded[i].CreatedAt, recorded: &recorded[i]})
	}
	slices.SortStableFunc(all, func(a, b entry) int { return b.createdAt.Compare(a.createdAt) })
	return all, err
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

// updated returns the local copy, or a new one, with what a listing says of it.
func (s *Service) updated(tx *prep.Tx, summary cadence.Summary) (iv store.Interview, differs bool, err error) {
	iv, err = tx.Store.Interview(summary.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return iv, false, err
	}
	differs = iv.Account != s.account || iv.Status != summary.Status || rounded(iv.CostUSD) != rounded(summary.CostUSD)
	iv.Source, iv.Account = store.SourceCadence, s.account
	setSummary(&iv, summary)
	return iv, differs, nil
}

func (s *Service) saveSummaries(ctx context.Context, summaries []cadence.Summary) error {
	return s.write(ctx, func(tx *prep.Tx) error {
		for _, summary := range summaries {
			iv, _, err := s.updated(tx, summary)
			if err != nil {
				return err
			}
			if err := tx.Store.SaveInterview(iv); err != nil && !errors.Is(err, store.ErrErased) {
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
