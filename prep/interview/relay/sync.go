package relay

import (
	"github.com/coach/coach/cadence"
	"github.com/coach/coach/store"
)

// abandoned is the status of an unfinished interview that cadence no longer
// has, so that nothing goes on offering to resume it.
const abandoned = "abandoned"

// sync brings the copy up to cadence's transcript. cadence commits a write after
// replying to it, and a request that got no reply may still land, so it waits a
// little for whatever is expected and does not show.
func (v *visit) sync() error {
	caughtUp := func(live cadence.Session) bool {
		switch {
		case live.Scorecard != nil: // nothing can follow it
			return true
		case v.copy.InDoubt:
			return len(live.Turns) > len(v.copy.Turns)
		}
		return len(live.Turns) >= len(v.copy.Turns) && v.copy.Scorecard == nil
	}
	live, err := v.service.client.Session(v.ctx, v.copy.SessionID)
	justStarted := v.known() && len(v.copy.Turns) == 0
	if err == nil && !caughtUp(live) || justStarted && cadence.CauseOf(err) == cadence.NotFound {
		live, err = v.service.client.Await(v.ctx, v.copy.SessionID, caughtUp)
	}
	if v.copy.Status == cadence.Active && cadence.CauseOf(err) == cadence.NotFound {
		v.copy.Status = abandoned
	}
	if err != nil {
		return err
	}

	if v.elsewhere != nil { // cadence has it, so it is this account's under another address
		v.copy, v.elsewhere = *v.elsewhere, nil
		v.copy.Account = v.service.account
	}
	missing := v.requeue(len(live.Turns))
	setSummary(&v.copy, live.Summary)
	v.setScorecard(live.Scorecard)
	v.copy.InDoubt = missing
	v.copy.Turns = make([]store.Turn, len(live.Turns))
	for i, turn := range live.Turns {
		v.copy.Turns[i] = storedTurn(turn)
	}
	v.reconcile()
	if missing {
		return &cadence.Error{Cause: cadence.Unavailable, Detail: "cadence accepted the last answer but has not stored it yet."}
	}
	return nil
}

// act runs step on a fresh transcript, and both again while the interview is busy.
func (v *visit) act(step func() error) (err error) {
	v.service.client.Settle(v.ctx, func() bool {
		err = v.sync()
		if err == nil {
			err = step()
		}
		return cadence.CauseOf(err) != cadence.Busy
	})
	return err
}

// resolveDoubt follows a failed request for a turn or a scorecard: if cadence may
// have acted, the transcript is read again. Doubt remains while it may be running still.
func (v *visit) resolveDoubt(failure error) {
	maybeDone, maybeRunning := doubt(failure)
	before := len(v.copy.Turns)
	v.copy.InDoubt = maybeDone
	if maybeDone && v.sync() == nil {
		v.copy.InDoubt = maybeRunning && len(v.copy.Turns) == before && v.copy.Scorecard == nil
	}
}

// syncOrUseCopy is sync for use cases that can do with the local copy. If they must, it says why.
func (v *visit) syncOrUseCopy() (why string, err error) {
	switch err := v.sync(); {
	case err == nil:
		return "", nil
	case v.known() && isOutage(err):
		return localCopy(err), nil
	case v.known() && cadence.CauseOf(err) == cadence.NotFound:
		return " This is a local copy: cadence no longer has the interview.", nil
	default:
		return "", Explain(err)
	}
}

func localCopy(outage error) string {
	return " This is a local copy, which may be behind: " + outage.Error()
}

func setSummary(iv *store.Interview, s cadence.Summary) {
	iv.SessionID, iv.RoleTitle, iv.Seniority, iv.FocusAreas = s.ID, s.RoleTitle, s.Seniority, s.FocusAreas
	iv.Status, iv.CostUSD, iv.CreatedAt, iv.CompletedAt = s.Status, rounded(s.CostUSD), s.CreatedAt.UTC(), s.CompletedAt
}

func storedTurn(t cadence.Turn) store.Turn {
	return store.Turn{Index: t.Index, Speaker: t.Speaker, Content: t.Content, CreatedAt: t.CreatedAt}
}

func storedScorecard(c *cadence.Scorecard) *store.Scorecard {
	if c == nil {
		return nil
	}
	card := &store.Scorecard{
		Overall: new(c.Overall), Summary: c.Summary, CreatedAt: c.CreatedAt, Dimensions: []store.Dimension{},
		Strengths: append([]string{}, c.Strengths...), Gaps: append([]string{}, c.Gaps...),
	}
	for _, d := range c.Dimensions {
		card.Dimensions = append(card.Dimensions, store.Dimension(d))
	}
	return card
}
