// Package mock is the screen of `coach prep mock`. Start at [Run].
//
// It has three models, each of which hands over to the next: the briefing, the
// questions against the clock, and the scoring.
package mock

import (
	"context"
	"errors"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
)

const title = "Mock interview"

// Run sits a mock interview. Leaving before the end is [screen.ErrLeft]. The
// interview is recorded as it goes, so the outcome holds even when there is an error.
func Run(ctx context.Context, streams *ui.Streams, service *prep.Service, plan interview.Mock) (Outcome, error) {
	p := newPaper(ctx, service, interview.RecordInput{GoalID: plan.GoalID, StudyID: plan.StudyID, RoleTitle: plan.RoleTitle})
	for _, item := range plan.Questions {
		p.add(item, interview.Exchange{Question: wording(item), SubtopicID: item.SubtopicID})
	}
	return show(ctx, streams, p, &briefing{plan: plan, next: newAsking(p, plan.Minutes)})
}

// Resume scores those answers of a mock interview that were left without a score.
func Resume(ctx context.Context, streams *ui.Streams, service *prep.Service, transcript interview.Transcript) (Outcome, error) {
	p, err := reopenPaper(ctx, service, transcript)
	if err != nil {
		return Outcome{}, err
	}
	return show(ctx, streams, p, newScoring(p))
}

func show(ctx context.Context, streams *ui.Streams, p *paper, first tea.Model) (Outcome, error) {
	err := screen.Show(ctx, streams, first)
	if unsaved := p.record(p.changes()); unsaved != nil {
		if errors.Is(err, screen.ErrLeft) {
			err = nil
		}
		err = errors.Join(unsaved, err)
	}
	return p.outcome(), err
}
