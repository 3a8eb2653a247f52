package relay

import (
	"context"
	"fmt"
	"slices"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// Finished is a scorecard, and what became of its gaps.
type Finished struct {
	Summary   string               `json:"summary"`
	SessionID string               `json:"session_id"`
	RoleTitle string               `json:"role_title"`
	Scorecard *interview.Scorecard `json:"scorecard"`
	LocalCopy bool                 `json:"local_copy"`
	Scripted  bool                 `json:"scripted,omitempty"`
	StudyID   int64                `json:"study_id,omitempty"` // where the gaps are, if they are filed
	Gaps      []interview.FiledGap `json:"filed_gaps,omitempty"`
	Chosen    []interview.Chosen   `json:"chosen_subtopics,omitempty"`
}

// FinishConsequences says what [Service.Finish] would do, for a person to
// confirm. It is empty if the interview is scored, since nothing is left to decide.
func (s *Service) FinishConsequences(ctx context.Context, in interview.Ref) (string, error) {
	v, err := s.look(ctx, in.SessionID)
	if err != nil {
		return "", err
	}
	defer v.end()
	err = v.sync()
	v.save()
	if v.copy.Scorecard != nil {
		return "", nil
	}
	if err != nil {
		return "", v.explain(err)
	}
	if err := v.checkAnswered(); err != nil {
		return "", err
	}
	cost, err := s.client.Cost(v.ctx, v.copy.SessionID)
	if err != nil {
		return "", v.explain(err)
	}
	_, asked := v.question()
	consequences := fmt.Sprintf("This closes the %s interview for good, after %s, and has it scored. Scoring is charged to its budget (%s of %s used so far).",
		interview.Quote(v.copy.RoleTitle), text.Count(asked, "question"), interview.Dollars(cost.SpentUSD), interview.Dollars(cost.CeilingUSD))
	switch {
	case v.copy.Scripted:
		consequences += " " + interview.ScriptedNote
	case v.copy.StudyID != nil:
		consequences += " Its gaps will be filed in its study."
	}
	return consequences, nil
}

func (v *visit) checkAnswered() error {
	if len(v.waiting()) > 0 || slices.ContainsFunc(v.copy.Turns, func(t store.Turn) bool { return t.Speaker == cadence.Candidate }) {
		return nil
	}
	return fault.New(fault.Conflict, "The interview has no answer yet, so there is nothing to score.").Then("Answer at least one question first, or delete it.")
}

// Finish delivers any kept answer, has the interview scored, and files its gaps
// if it belongs to a study. Finishing again costs and changes nothing.
func (s *Service) Finish(ctx context.Context, in interview.Ref) (out Finished, err error) {
	v, err := s.hold(ctx, in.SessionID)
	if err != nil {
		return s.scoredAlready(ctx, in, err)
	}
	defer v.end()

	local := ""
	if v.copy.Scorecard != nil {
		local, err = v.syncOrUseCopy()
	}
	if err == nil && v.copy.Scorecard == nil {
		err = v.act(v.complete)
	}
	if err != nil {
		v.save()
		return out, v.explain(err)
	}

	out = v.finished(local != "")
	filing := " Debrief it to file its gaps in a study."
	switch {
	case v.copy.Scripted && len(v.copy.Filed) == 0:
		filing = " " + interview.ScriptedNote + " Nothing from it is filed or charted, unless the person asks to debrief it."
	case v.copy.Scripted:
		filing = " " + interview.ScriptedNote + " Its gaps were filed already."
	case v.copy.StudyID != nil:
		debriefed, err := v.debrief(*v.copy.StudyID, nil)
		out.StudyID, out.Gaps, filing = debriefed.StudyID, debriefed.Gaps, " "+debriefed.Summary
		if err != nil {
			filing = " Its gaps were not filed: " + text.Line(err.Error()) + " Then debrief it."
		}
	}
	v.save()
	out.Summary = v.summary("The %s interview scored %d/100.%s%s", interview.Quote(v.copy.RoleTitle), *v.copy.Scorecard.Overall, filing, local)
	return out, nil
}

// complete gets the scorecard. The transcript must be fresh.
func (v *visit) complete() error {
	if v.copy.Scorecard != nil {
		return nil
	}
	if err := v.deliverFirst(); err != nil {
		return err
	}
	if err := v.checkAnswered(); err != nil {
		return err
	}
	card, err := v.service.client.Complete(v.ctx, v.copy.SessionID)
	if err != nil {
		v.resolveDoubt(err)
		if v.copy.Scorecard != nil {
			return nil
		}
		return err
	}
	v.setScorecard(&card)
	v.copy.Status, v.copy.CompletedAt = cadence.Completed, &card.CreatedAt
	return nil
}

// scoredAlready shows a scorecard that a local failure would otherwise hide.
func (s *Service) scoredAlready(ctx context.Context, in interview.Ref, failure error) (Finished, error) {
	v, err := s.look(ctx, in.SessionID)
	if err != nil {
		return Finished{}, failure
	}
	defer v.end()
	if v.sync() != nil || v.copy.Scorecard == nil {
		return Finished{}, failure
	}
	out := v.finished(false)
	v.save()
	out.Summary = v.summary("The %s interview scored %d/100. No gap was filed now.", interview.Quote(v.copy.RoleTitle), *v.copy.Scorecard.Overall)
	if out.Scripted {
		out.Summary += " " + interview.ScriptedNote
	}
	return out, nil
}

func (v *visit) finished(local bool) Finished {
	return Finished{
		SessionID: v.copy.SessionID, RoleTitle: v.copy.RoleTitle, Scorecard: v.copy.Scorecard,
		LocalCopy: local, Scripted: v.copy.Scripted, Chosen: v.service.archive().Chosen(v.ctx, v.copy),
	}
}
