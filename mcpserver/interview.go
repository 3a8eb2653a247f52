package mcpserver

import (
	"context"

	"github.com/coach/coach/mcpserver/limit"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
)

// interviewTools make the assistant the interviewer.
func interviewTools() []tool {
	return []tool{{
		name:        "plan_mock_interview",
		title:       "Plan a mock interview",
		description: "Questions and rubrics for a mock interview that you run. Default: the next goal, 45 minutes.",
		effect:      reads,
		use: handle(func(ctx context.Context, c *call, in interview.MockInput) (interview.Mock, error) {
			return interview.PlanMock(ctx, c.prep, in)
		}),
	}, {
		name:  "record_interview",
		title: "Record an interview",
		description: "Store a mock or real interview and log its scores. A scored question with no subtopic_id becomes an item. " +
			"To add turns or correct a score, call again with session_id and the same question text.",
		effect: writes | overwrites,
		once:   always,
		use: handle(func(ctx context.Context, c *call, in interview.RecordInput) (interview.Recorded, error) {
			return interview.Record(ctx, c.prep, in)
		}),
	}}
}

// archiveTools reach the interviews of every source. cadence is nil if it is not connected.
func archiveTools(cadence *relay.Service) []tool {
	var reach effect
	catalog := func(c *call) interview.Catalog { return interview.NewArchive(c.prep) }
	if cadence != nil {
		reach = remote
		catalog = func(c *call) interview.Catalog { return cadence.With(c.prep) }
	}
	return []tool{{
		name:        "list_interviews",
		title:       "List interviews",
		description: "The person's interviews, newest first.",
		effect:      reads | reach,
		use: handle(func(ctx context.Context, c *call, in interview.ListInput) (interview.Listing, error) {
			return catalog(c).List(ctx, in)
		}),
	}, {
		name:        "get_interview",
		title:       "Read an interview",
		description: "An interview's transcript and scorecard.",
		effect:      reads | reach,
		use: handle(func(ctx context.Context, c *call, in interview.GetInput) (limit.Continued, error) {
			transcript, err := catalog(c).Get(ctx, in)
			return limit.Continued{Result: transcript, Cursor: in.Cursor, List: "turns", Texts: []string{"content", "notes", "key_points"}}, err
		}),
	}, {
		name:        "delete_interview",
		title:       "Delete an interview",
		description: "Erase an interview for good. Study items from it stay. The person is asked to confirm.",
		effect:      writes | repeatable | irreversible | reach,
		use:         confirmed(catalog, interview.Catalog.DeleteConsequences, interview.Catalog.Delete),
	}}
}

type confirmedRef struct {
	interview.Ref
	Confirm bool `json:"confirm,omitempty" doc:"Only if a reply asks for it, and the person agrees"`
}

// confirmed makes a use of what a person must agree to, unless it has no consequences.
func confirmed[Service, Out any](
	serviceFor func(*call) Service,
	consequences func(Service, context.Context, interview.Ref) (string, error),
	act func(Service, context.Context, interview.Ref) (Out, error),
) use {
	return handle(func(ctx context.Context, c *call, in confirmedRef) (out Out, err error) {
		s := serviceFor(c)
		question, err := consequences(s, ctx, in.Ref)
		if err == nil && question != "" {
			err = c.confirm(ctx, in.SessionID, question, in.Confirm)
		}
		if err != nil {
			return out, err
		}
		return act(s, ctx, in.Ref)
	})
}
