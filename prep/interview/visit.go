package interview

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// lockWait outlasts the longest thing that another holder can be doing.
const lockWait = 3 * time.Minute

// abandoned is the status of an unfinished interview that cadence no longer
// has, so that nothing goes on offering to resume it.
const abandoned = "abandoned"

// A visit is one use case's hold on one interview. It changes the local copy in
// memory, and saves it before anything that cannot be repeated and when it ends.
type visit struct {
	*Service
	store.Interview
	ctx context.Context

	lock     *flock.Flock    // nil if another holds it, and then nothing is saved
	saved    store.Interview // the copy as the database has it
	saveErr  error
	stranded int // answers that this visit found can no longer be delivered
}

// hold waits until no other call or process is working on the interview.
func (s *Service) hold(ctx context.Context, id string) (*visit, error) {
	return s.visit(ctx, id, true)
}

// look is hold for use cases that only read. They wait for no one, and go on
// without the local copy if it fails.
func (s *Service) look(ctx context.Context, id string) (*visit, error) {
	return s.visit(ctx, id, false)
}

func (s *Service) visit(ctx context.Context, id string, wait bool) (*visit, error) {
	id, err := cadence.CleanID(id)
	if err != nil {
		return nil, fault.From(Explain(err)).Then("List the interviews to find the right one.")
	}
	v := &visit{Service: s, ctx: traced(ctx), Interview: store.Interview{Account: s.account, SessionID: id}}
	if err := errors.Join(v.takeLock(wait), v.load()); err != nil {
		v.unlock()
		if wait {
			return nil, err
		}
		v.saveErr = err
	}
	return v, nil
}

// takeLock locks a file, which the system releases if the process dies. Ids that
// start alike share one, so the files name no interview and need no clearing up.
func (v *visit) takeLock(wait bool) error {
	dir := v.prep.DB().Path() + "-locks"
	lock := flock.New(filepath.Join(dir, v.SessionID[:2]), flock.SetPermissions(0o600))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return errLock(err)
	}
	locked, err := lock.TryLock()
	if err == nil && !locked && wait {
		ctx, cancel := context.WithTimeout(v.ctx, lockWait)
		defer cancel()
		if locked, err = lock.TryLockContext(ctx, 10*time.Millisecond); !locked && ctx.Err() != nil {
			return fault.New(fault.Conflict, "Another call is still working on this interview.").Then("Try again when it has finished.").Because(err)
		}
	}
	if err != nil {
		return errLock(err)
	}
	if locked {
		v.lock = lock
	}
	return nil
}

func errLock(err error) error {
	return fault.New(fault.Unavailable, "The interview cannot be locked: %v.", err).Then("Make the database's folder writable.").Because(err)
}

func (v *visit) unlock() {
	if v.lock != nil {
		_ = v.lock.Unlock() // at worst it is released when the process ends
		v.lock = nil
	}
}

func (v *visit) load() error {
	held, err := prep.Read(v.ctx, v.prep, func(tx *prep.Tx) (store.Interview, error) { return tx.Store.Interview(v.account, v.SessionID) })
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	if err == nil {
		v.Interview = held
		v.markSaved()
	}
	return err
}

func (v *visit) markSaved() {
	v.saved, v.saveErr = v.Interview, nil
	v.saved.Unsent = slices.Clone(v.Unsent) // the one list that is changed in place
}

// known reports whether the visit has the interview, from cadence or from the archive.
func (v *visit) known() bool { return v.Status != "" }

// save stores the copy if it changed. A failure does not stop the interview:
// it is reported in the summary.
func (v *visit) save() {
	if v.lock == nil || v.saveErr != nil || !v.known() || reflect.DeepEqual(&v.Interview, &v.saved) {
		return
	}
	v.saveErr = v.write(v.ctx, func(tx *prep.Tx) error { return tx.Store.SaveInterview(v.Interview) })
	if v.saveErr == nil {
		v.markSaved()
	}
}

func (v *visit) end() {
	v.save()
	v.unlock()
}

// summary saves, and words the outcome with whatever else the person should know.
func (v *visit) summary(format string, args ...any) string {
	v.save()
	summary := fmt.Sprintf(format, args...)
	if v.stranded > 0 {
		summary += fmt.Sprintf(" Not delivered: %s kept earlier, because the interview had moved on. The transcript still shows the text.", text.Count(v.stranded, "answer"))
	}
	if v.saveErr != nil {
		summary += " The local copy was not updated: " + text.Line(v.saveErr.Error())
	}
	return summary
}

// sync brings the copy up to cadence's transcript. cadence commits a write after
// replying to it, and a request that got no reply may still land, so it waits a
// little for whatever is expected and does not show.
func (v *visit) sync() error {
	caughtUp := func(live cadence.Session) bool {
		switch {
		case live.Scorecard != nil: // nothing can follow it
			return true
		case v.InDoubt:
			return len(live.Turns) > len(v.Turns)
		}
		return len(live.Turns) >= len(v.Turns) && v.Scorecard == nil
	}
	live, err := v.client.Session(v.ctx, v.SessionID)
	justStarted := v.known() && len(v.Turns) == 0
	if err == nil && !caughtUp(live) || justStarted && cadence.KindOf(err) == cadence.NotFound {
		live, err = v.client.Await(v.ctx, v.SessionID, caughtUp)
	}
	if v.Status == cadence.Active && cadence.KindOf(err) == cadence.NotFound {
		v.Status = abandoned
	}
	if err != nil {
		return err
	}

	missing := v.requeue(len(live.Turns))
	setSummary(&v.Interview, live.Summary)
	v.Turns, v.Scorecard, v.InDoubt = make([]store.Turn, len(live.Turns)), storedScorecard(live.Scorecard), missing
	for i, turn := range live.Turns {
		v.Turns[i] = store.Turn(turn)
	}
	v.reconcile()
	if missing {
		return &cadence.Error{Kind: cadence.Unavailable, Detail: "cadence accepted the last answer but has not stored it yet."}
	}
	return nil
}

// act runs step on a fresh transcript, and both again while the interview is busy.
func (v *visit) act(step func() error) (err error) {
	v.client.Settle(v.ctx, func() bool {
		if err = v.sync(); err == nil {
			err = step()
		}
		return cadence.KindOf(err) != cadence.Busy
	})
	return err
}

// resolveDoubt follows a failed request for a turn or a scorecard: if cadence may
// have acted, the transcript is read again. Doubt remains while it may be running still.
func (v *visit) resolveDoubt(failure error) {
	maybeDone, maybeRunning := doubt(failure)
	before := len(v.Turns)
	if v.InDoubt = maybeDone; maybeDone && v.sync() == nil {
		v.InDoubt = maybeRunning && len(v.Turns) == before && v.Scorecard == nil
	}
}

// bridge is sync for use cases that can do with the local copy. If they must, it says why.
func (v *visit) bridge() (why string, err error) {
	switch err := v.sync(); {
	case err == nil:
		return "", nil
	case v.known() && passing(err):
		return localCopy(err), nil
	case v.known() && cadence.KindOf(err) == cadence.NotFound:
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
	iv.Status, iv.CostUSD, iv.CreatedAt, iv.CompletedAt = s.Status, s.CostUSD, s.CreatedAt.UTC(), s.CompletedAt
}

func storedScorecard(c *cadence.Scorecard) *store.Scorecard {
	if c == nil {
		return nil
	}
	card := &store.Scorecard{
		Overall: c.Overall, Summary: c.Summary, CreatedAt: c.CreatedAt, Dimensions: []store.Dimension{},
		Strengths: append([]string{}, c.Strengths...), Gaps: append([]string{}, c.Gaps...),
	}
	for _, d := range c.Dimensions {
		card.Dimensions = append(card.Dimensions, store.Dimension(d))
	}
	return card
}

// last returns the latest turn, with the index -1 if there is none.
func (v *visit) last() store.Turn {
	if len(v.Turns) == 0 {
		return store.Turn{Index: -1}
	}
	return v.Turns[len(v.Turns)-1]
}

// question returns the index of the latest question, or -1, and how many have been asked.
func (v *visit) question() (index, asked int) { return latestQuestion(v.Turns) }

func latestQuestion(turns []store.Turn) (index, asked int) {
	index = -1
	for _, turn := range turns {
		if turn.Speaker == cadence.Interviewer {
			index, asked = turn.Index, asked+1
		}
	}
	return index, asked
}
