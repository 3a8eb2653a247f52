package interview

import (
	"context"
	"slices"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// GetInput asks for an interview.
type GetInput struct {
	Ref
	Cursor string `json:"cursor,omitempty"`
}

// Transcript is an interview, from the turn that a cursor points at. The
// scorecard is on the first page.
type Transcript struct {
	Summary string `json:"summary"`
	Heading
	LocalCopy bool       `json:"local_copy"`
	Chosen    []Chosen   `json:"chosen_subtopics,omitempty"`
	Turns     []Turn     `json:"turns"`
	Scorecard *Scorecard `json:"scorecard"`
	prep.Paging
}

// Turn is a question or an answer.
type Turn struct {
	Index     int       `json:"index"`
	Speaker   string    `json:"speaker"`
	Content   string    `json:"content"`
	CreatedAt time.Time `json:"created_at"`
	Delivery  string    `json:"delivery,omitempty"` // set on an answer that cadence does not have
}

// What [Turn.Delivery] can say.
const (
	Waiting  = "not delivered yet"
	Stranded = "not delivered"
)

// Get returns an interview's transcript and scorecard, from the archive if need be.
func (s *Service) Get(ctx context.Context, in GetInput) (out Transcript, err error) {
	v, err := s.look(ctx, in.SessionID)
	if err != nil {
		return out, err
	}
	defer v.end()
	local, err := v.bridge()
	if err != nil {
		return out, err
	}

	out = Transcript{Heading: heading(v.Interview), LocalCopy: local != "", Chosen: v.chosen()}
	if v.Turns == nil {
		local += " Its transcript was never read from here."
	}
	if len(v.Unsent) > 0 {
		local = " Not delivered: " + text.Count(len(v.Unsent), "answer") + ", marked in the transcript." + local
	}
	v.stranded = 0 // said just above
	out.Summary = v.summary("The %s interview is %s, with %s and %s spent.%s",
		quote(v.RoleTitle), text.Line(v.Status), text.Count(len(v.Turns), "turn"), Dollars(v.CostUSD), local)
	if in.Cursor == "" {
		out.Scorecard = v.Scorecard
	}
	turns := v.transcript()
	r, err := prep.Page{Cursor: in.Cursor}.Range(len(turns))
	out.Turns = prep.Slice(turns, r)
	out.Paging = prep.NewPaging(r, len(out.Turns), len(turns))
	return out, err
}

// transcript returns the turns, with each unsent answer after the turn that it was to follow.
func (v *visit) transcript() []Turn {
	turns := make([]Turn, 0, len(v.Turns)+len(v.Unsent))
	for _, u := range v.Unsent {
		turn := Turn{Index: u.After + 1, Speaker: cadence.Candidate, Content: u.Content, CreatedAt: u.WrittenAt, Delivery: Waiting}
		if u.Stranded {
			turn.Delivery = Stranded
		}
		turns = append(turns, turn)
	}
	for _, t := range v.Turns {
		turns = append(turns, Turn{Index: t.Index, Speaker: t.Speaker, Content: t.Content, CreatedAt: t.CreatedAt})
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return a.Index - b.Index })
	return turns
}

// Scorecard is cadence's verdict on an interview.
type Scorecard = store.Scorecard

// chosen names the live subtopics that the interview focused on. They are a
// hint for grading, so one that cannot be read is left out.
func (v *visit) chosen() []Chosen {
	if len(v.Chosen) == 0 {
		return nil
	}
	chosen, _ := prep.Read(v.ctx, v.prep, func(tx *prep.Tx) (chosen []Chosen, _ error) {
		for _, id := range v.Chosen {
			if node, err := tx.Live(prep.KindSubtopic, id); err == nil {
				chosen = append(chosen, Chosen{id, text.Cut(node.Name, shownName)})
			}
		}
		return chosen, nil
	})
	return chosen
}
