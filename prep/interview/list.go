package interview

import (
	"cmp"
	"context"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// The sizes of a page of interviews.
const (
	defaultPage = 20
	maxPage     = 100
)

// ListInput asks for a page of interviews.
type ListInput struct {
	Limit  *int   `json:"limit,omitempty" min:"1" max:"100"`
	Cursor string `json:"cursor,omitempty"`
	Source Source `json:"-"` // empty for all
}

// Page returns the page that is asked for.
func (in ListInput) Page() (prep.Page, error) {
	page := prep.Page{Limit: cmp.Or(in.Limit, new(defaultPage)), Cursor: in.Cursor}
	if *page.Limit < 1 || *page.Limit > maxPage {
		return page, fault.New(fault.Invalid, "The limit must be from 1 to %d, not %d.", maxPage, *page.Limit).Then("Page on with the cursor.")
	}
	return page, nil
}

// Heading is an interview without its transcript.
type Heading struct {
	SessionID   string     `json:"session_id"`
	Source      Source     `json:"source"`
	RoleTitle   string     `json:"role_title"`
	Seniority   string     `json:"seniority"`
	FocusAreas  []string   `json:"focus_areas"`
	Status      string     `json:"status"`
	Outcome     string     `json:"outcome,omitempty"`
	CostUSD     float64    `json:"cost_usd"`
	CreatedAt   time.Time  `json:"created_at"`
	CompletedAt *time.Time `json:"completed_at"`
	StudyID     *int64     `json:"study_id,omitempty"`
	GoalID      *int64     `json:"goal_id,omitempty"`
	Overall     *int       `json:"overall,omitempty"` // if its scorecard has been read
	Scripted    bool       `json:"scripted,omitempty"`
	Undelivered int        `json:"undelivered_answers,omitempty"`
}

// NewHeading returns an interview as a list shows it.
func NewHeading(iv store.Interview) Heading {
	h := Heading{
		SessionID: iv.SessionID, Source: iv.Source, RoleTitle: iv.RoleTitle, Seniority: iv.Seniority,
		FocusAreas: append([]string{}, iv.FocusAreas...), Status: iv.Status, Outcome: iv.Outcome, CostUSD: iv.CostUSD,
		CreatedAt: iv.CreatedAt, CompletedAt: iv.CompletedAt, StudyID: iv.StudyID, GoalID: iv.GoalID,
		Scripted: iv.Scripted, Undelivered: len(iv.Unsent),
	}
	if iv.Scorecard != nil {
		h.Overall = iv.Scorecard.Overall
	}
	return h
}

// Listing is a page of interviews, newest first.
type Listing struct {
	prep.List[Heading]
	LocalCopy bool `json:"local_copy"` // cadence could not be reached
}

// List implements [Catalog].
func (a Archive) List(ctx context.Context, in ListInput) (Listing, error) {
	page, err := in.Page()
	if err != nil {
		return Listing{}, err
	}
	return prep.Read(ctx, a.prep, func(tx *prep.Tx) (out Listing, err error) {
		filter := store.InterviewFilter{Account: tx.Account, Source: in.Source}
		total, err := tx.Store.CountInterviews(filter)
		if err != nil {
			return out, err
		}
		r, err := page.Range(total)
		if err != nil {
			return out, err
		}
		stored, err := tx.Store.Interviews(filter, r)
		var headings []Heading
		for _, iv := range stored {
			headings = append(headings, NewHeading(iv))
		}
		out.List = prep.NewList(text.Count(total, "interview")+".", headings, r, total)
		return out, err
	})
}
