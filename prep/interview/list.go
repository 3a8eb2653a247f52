package interview

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// ListInput asks for a page of interviews.
type ListInput struct {
	Limit  *int   `json:"limit,omitempty" min:"1" max:"100" doc:"Default 20"`
	Cursor string `json:"cursor,omitempty"`
}

// Heading is an interview without its transcript.
type Heading struct {
	SessionID   string     `json:"session_id"`
	RoleTitle   string     `json:"role_title"`
	Seniority   string     `json:"seniority"`
	FocusAreas  []string   `json:"focus_areas"`
	Status      string     `json:"status"`
	CostUSD     float64    `json:"cost_usd"`
	CreatedAt   time.Time  `json:"created_at"`
	CompletedAt *time.Time `json:"completed_at"`
	StudyID     *int64     `json:"study_id,omitempty"`
	Overall     *int       `json:"overall,omitempty"` // if its scorecard has been read
	Undelivered int        `json:"undelivered_answers,omitempty"`
}

func heading(iv store.Interview) Heading {
	h := Heading{
		SessionID: iv.SessionID, RoleTitle: iv.RoleTitle, Seniority: iv.Seniority, FocusAreas: append([]string{}, iv.FocusAreas...),
		Status: iv.Status, CostUSD: rounded(iv.CostUSD), CreatedAt: iv.CreatedAt, CompletedAt: iv.CompletedAt,
		StudyID: iv.StudyID, Undelivered: len(iv.Unsent),
	}
	if iv.Scorecard != nil {
		h.Overall = &iv.Scorecard.Overall
	}
	return h
}

// Listing is a page of interviews, newest first.
type Listing struct {
	prep.List[Heading]
	LocalCopy bool `json:"local_copy"` // cadence could not be reached
}

// List lists the account's interviews, from the archive if cadence is down.
func (s *Service) List(ctx context.Context, in ListInput) (Listing, error) {
	page := prep.Page{Limit: cmp.Or(in.Limit, new(20)), Cursor: in.Cursor}
	if *page.Limit < 1 || *page.Limit > cadence.MaxPage {
		return Listing{}, fault.New(fault.Invalid, "The limit must be from 1 to %d, not %d.", cadence.MaxPage, *page.Limit).Then("Page on with the cursor.")
	}
	live, err := s.sessions(traced(ctx))
	if passing(err) {
		return s.listArchive(ctx, page, err)
	}
	if err != nil {
		return Listing{}, Explain(err)
	}

	var changed []cadence.Summary
	out, err := prep.Read(ctx, s.prep, func(tx *prep.Tx) (out Listing, err error) {
		r, err := page.Range(len(live))
		if err != nil {
			return out, err
		}
		var items []Heading
		for _, summary := range prep.Slice(live, r) {
			iv, differs, err := s.updated(tx, summary)
			if err != nil {
				return out, err
			}
			if items = append(items, heading(iv)); differs {
				changed = append(changed, summary)
			}
		}
		out.List = prep.NewList(text.Count(len(live), "interview")+".", items, r, len(live))
		return out, nil
	})
	if err == nil && len(changed) > 0 {
		if err := s.archive(ctx, changed); err != nil {
			out.Summary += " The local copy was not updated: " + text.Line(err.Error())
		}
	}
	return out, err
}

// sessions reads all of the account's interviews, since cadence gives no total.
func (s *Service) sessions(ctx context.Context) (all []cadence.Summary, err error) {
	for {
		page, err := s.client.Sessions(ctx, cadence.MaxPage, len(all))
		if err != nil {
			return nil, err
		}
		full := len(page) == cadence.MaxPage
		// One started meanwhile shifts the pages.
		page = slices.DeleteFunc(page, func(s cadence.Summary) bool {
			return slices.ContainsFunc(all, func(seen cadence.Summary) bool { return seen.ID == s.ID })
		})
		if all = append(all, page...); !full || len(page) == 0 {
			return all, nil
		}
	}
}

// updated returns the local copy, or a new one, with what a listing says of it.
func (s *Service) updated(tx *prep.Tx, summary cadence.Summary) (iv store.Interview, differs bool, err error) {
	iv, err = tx.Store.Interview(s.account, summary.ID)
	if errors.Is(err, store.ErrNotFound) {
		iv, err = store.Interview{Account: s.account}, nil
	}
	differs = iv.Status != summary.Status || rounded(iv.CostUSD) != rounded(summary.CostUSD)
	setSummary(&iv, summary)
	return iv, differs, err
}

func (s *Service) archive(ctx context.Context, summaries []cadence.Summary) error {
	return s.write(ctx, func(tx *prep.Tx) error {
		for _, summary := range summaries {
			iv, _, err := s.updated(tx, summary)
			if err == nil {
				err = tx.Store.SaveInterview(iv)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (s *Service) listArchive(ctx context.Context, page prep.Page, outage error) (Listing, error) {
	return prep.Read(ctx, s.prep, func(tx *prep.Tx) (out Listing, err error) {
		total, err := tx.Store.CountInterviews(s.account)
		if err != nil || total == 0 { // an empty list would pass for "you have none"
			return out, cmp.Or(err, Explain(outage))
		}
		r, err := page.Range(total)
		if err != nil {
			return out, err
		}
		copies, err := tx.Store.Interviews(s.account, r)
		var items []Heading
		for _, iv := range copies {
			items = append(items, heading(iv))
		}
		return Listing{prep.NewList(text.Count(total, "interview")+"."+localCopy(outage), items, r, total), true}, err
	})
}
