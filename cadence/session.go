package cadence

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"
)

// A session's usual statuses, and who can speak in it.
const (
	Active    = "active"
	Completed = "completed"

	Interviewer = "interviewer"
	Candidate   = "candidate"
)

// NewSession describes an interview to create.
type NewSession struct {
	RoleTitle      string   `json:"role_title"`
	Seniority      string   `json:"seniority"` // "" is mid
	FocusAreas     []string `json:"focus_areas"`
	JobDescription string   `json:"job_description,omitempty"` // the first version ignores it
}

// Summary is an interview without its transcript.
type Summary struct {
	ID          string     `json:"id"`
	RoleTitle   string     `json:"role_title"`
	Seniority   string     `json:"seniority"`
	FocusAreas  []string   `json:"focus_areas"`
	Status      string     `json:"status"`
	CostUSD     float64    `json:"cost_usd"`
	CreatedAt   time.Time  `json:"created_at"`
	CompletedAt *time.Time `json:"completed_at"`
}

func (s *Summary) whole() bool {
	id, err := CleanID(s.ID)
	return err == nil && id == s.ID && s.Status != ""
}

// Session is a whole interview.
type Session struct {
	Summary
	Turns     []Turn     `json:"turns"`
	Scorecard *Scorecard `json:"scorecard"`
}

// Turn is one question or answer.
type Turn struct {
	Index     int       `json:"index"`
	Speaker   string    `json:"speaker"`
	Content   string    `json:"content"`
	CreatedAt time.Time `json:"created_at"`
}

// Scorecard is the verdict on a finished interview.
type Scorecard struct {
	Overall    int         `json:"overall"` // 0 to 100
	Summary    string      `json:"summary"`
	Dimensions []Dimension `json:"dimensions"`
	Strengths  []string    `json:"strengths"`
	Gaps       []string    `json:"gaps"`
	CreatedAt  time.Time   `json:"created_at"`
}

// Dimension is one row of a scorecard.
type Dimension struct {
	Name  string `json:"name"`
	Score int    `json:"score"` // 1 to 5
	Note  string `json:"note"`
}

// Cost is an interview's spend against its guardrail.
type Cost struct {
	SpentUSD     float64 `json:"spent_usd"`
	CeilingUSD   float64 `json:"ceiling_usd"`
	RemainingUSD float64 `json:"remaining_usd"`
}

// ToolCall is one use that the interviewer made of its own tools. A model may
// have written its name, arguments and result.
type ToolCall struct {
	TurnIndex int             `json:"turn_index"`
	Round     int             `json:"round"`
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
	Result    json.RawMessage `json:"result"`
	OK        bool            `json:"ok"`
	CreatedAt time.Time       `json:"created_at"`
}

// callOn sends r to a path below one session.
func (c *Client) callOn(ctx context.Context, id string, r request) error {
	id, err := CleanID(id)
	if err != nil {
		return err
	}
	r.path = "/sessions/" + id + r.path
	return c.call(ctx, r)
}

// Sessions lists the account's interviews, newest first.
func (c *Client) Sessions(ctx context.Context, limit, offset int) ([]Summary, error) {
	if limit < 1 || limit > MaxPage || offset < 0 {
		return nil, invalidf("A page holds 1 to %d interviews.", MaxPage)
	}
	var page []Summary
	err := c.call(ctx, request{
		method: http.MethodGet, path: fmt.Sprintf("/sessions?limit=%d&offset=%d", limit, offset),
		read: decode(&page, func() bool {
			return page != nil && !slices.ContainsFunc(page, func(s Summary) bool { return !s.whole() })
		}),
	})
	return page, err
}

// Create starts an interview. It has no question until [Client.Ask].
func (c *Client) Create(ctx context.Context, n NewSession) (Summary, error) {
	var created Summary
	n, err := n.Clean()
	if err != nil {
		return created, err
	}
	err = c.call(ctx, request{method: http.MethodPost, path: "/sessions", body: n, read: decode(&created, created.whole)})
	return created, err
}

// Session reads an interview with its transcript.
func (c *Client) Session(ctx context.Context, id string) (Session, error) {
	var s Session
	err := c.callOn(ctx, id, request{
		method: http.MethodGet,
		read:   decode(&s, func() bool { return s.whole() && s.Turns != nil }),
	})
	slices.SortFunc(s.Turns, func(a, b Turn) int { return a.Index - b.Index })
	return s, err
}

// Await reads an interview that was just written to. cadence commits a write
// only after replying to it, so Await reads until the interview exists and
// satisfies ready. After Timeouts.Settle it returns what it last saw.
func (c *Client) Await(ctx context.Context, id string, ready func(Session) bool) (s Session, err error) {
	c.Settle(ctx, func() bool {
		s, err = c.Session(ctx, id)
		if err != nil {
			return CauseOf(err) != NotFound
		}
		return ready(s)
	})
	if ctx.Err() != nil && err == nil && !ready(s) {
		err = cancelled(ctx) // a wait cut short proves nothing
	}
	return s, err
}

// Answer appends a candidate's turn. cadence accepts the same answer twice, so
// after an error that is [Error.InDoubt] or [Busy], read the transcript before resending.
func (c *Client) Answer(ctx context.Context, id, content string) (Turn, error) {
	var turn Turn
	if err := CheckAnswer(content); err != nil {
		return turn, err
	}
	err := c.callOn(ctx, id, request{
		method: http.MethodPost, path: "/answers", addsTurn: true, body: map[string]string{"content": content},
		read: decode(&turn, func() bool { return turn.Speaker == Candidate && turn.Content != "" }),
	})
	return turn, err
}

// Complete closes an answered interview and has it scored. Repeating it
// returns the stored scorecard at no cost.
func (c *Client) Complete(ctx context.Context, id string) (card Scorecard, err error) {
	if _, err := CleanID(id); err != nil {
		return card, err
	}
	c.Settle(ctx, func() bool {
		err = c.callOn(ctx, id, request{
			method: http.MethodPost, path: "/complete", timeout: c.timeouts.Model,
			read: decode(&card, func() bool { return card.Dimensions != nil }),
		})
		return CauseOf(err) != Invalid // "no answer yet": the first may be about to commit
	})
	return card, err
}

// Cost reads an interview's spend.
func (c *Client) Cost(ctx context.Context, id string) (Cost, error) {
	cost := Cost{SpentUSD: -1}
	err := c.callOn(ctx, id, request{
		method: http.MethodGet, path: "/cost",
		read: decode(&cost, func() bool { return cost.SpentUSD >= 0 }),
	})
	return cost, err
}

// ToolCalls reads what the interviewer's tools did. The first version of
// cadence keeps none, which is [Unsupported].
func (c *Client) ToolCalls(ctx context.Context, id string) ([]ToolCall, error) {
	var calls []ToolCall
	err := c.callOn(ctx, id, request{
		method: http.MethodGet, path: "/tool-calls",
		read: decode(&calls, func() bool { return calls != nil }),
	})
	return calls, err
}

// Delete erases an interview, and waits until reads no longer find it.
func (c *Client) Delete(ctx context.Context, id string) error {
	err := c.callOn(ctx, id, request{method: http.MethodDelete, read: func(body io.Reader) error {
		if n, _ := io.CopyN(io.Discard, body, 1); n > 0 {
			return errGarbled // cadence's own reply is empty
		}
		return nil
	}})
	if err == nil {
		c.Settle(ctx, func() bool {
			_, gone := c.Session(ctx, id)
			return gone != nil
		})
	}
	return err
}
