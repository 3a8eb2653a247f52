package relay

import (
	"slices"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/store"
)

// An answer is saved as unsent before it goes to cadence, and stays so until
// the transcript shows it. It waits for one place only, directly after the turn
// that it followed when written. If that place is taken, it is stranded: kept
// for reading, and never sent.

func waits(u store.Unsent) bool { return !u.Stranded }

// waiting returns the answers that are still to be sent, in order.
func (v *visit) waiting() []store.Unsent {
	return slices.DeleteFunc(slices.Clone(v.copy.Unsent), func(u store.Unsent) bool { return u.Stranded })
}

// reconcile drops the unsent answers that the transcript shows, and strands those that it has left behind.
func (v *visit) reconcile() {
	v.copy.Unsent = slices.DeleteFunc(v.copy.Unsent, v.shows)
	question, _ := v.question()
	overtaken := v.copy.Status != cadence.Active
	for i, u := range v.copy.Unsent {
		if u.Stranded {
			continue
		}
		// What was to follow a stranded answer has lost its place too.
		overtaken = overtaken || u.Question != question || u.After < v.last().Index
		if overtaken {
			v.copy.Unsent[i].Stranded = true
			v.stranded++
		}
	}
}

// shows reports whether the transcript has u among the answers to its question.
func (v *visit) shows(u store.Unsent) bool {
	for _, turn := range v.copy.Turns {
		switch {
		case turn.Index <= u.Question:
		case turn.Speaker == cadence.Interviewer:
			return false
		case turn.Index > u.After && cadence.SameAnswer(turn.Content, u.Content):
			return true
		}
	}
	return false
}

// requeue takes back the answers that cadence acknowledged but that are not among its
// first stored turns, as when its commit failed. It reports whether there were any.
func (v *visit) requeue(stored int) bool {
	var lost []store.Unsent
	for i := stored; i < len(v.copy.Turns); i++ {
		if turn := v.copy.Turns[i]; turn.Speaker == cadence.Candidate {
			question, _ := interview.LatestQuestion(v.copy.Turns[:i])
			lost = append(lost, store.Unsent{Content: turn.Content, Question: question, After: turn.Index - 1, WrittenAt: turn.CreatedAt})
		}
	}
	v.copy.Unsent = slices.Insert(v.copy.Unsent, 0, lost...)
	return len(lost) > 0
}

// deliverFirst is deliver for a use case with more to do, which cadence must
// not begin on before it has committed the answers.
func (v *visit) deliverFirst() error {
	if !slices.ContainsFunc(v.copy.Unsent, waits) {
		return nil
	}
	if err := v.deliver(); err != nil {
		return err
	}
	return v.sync()
}

// deliver sends the waiting answers. The transcript must be fresh.
func (v *visit) deliver() error {
	const tries = 2
	for failures := 0; ; {
		i := slices.IndexFunc(v.copy.Unsent, waits)
		if i < 0 {
			return nil
		}
		u := v.copy.Unsent[i]
		v.copy.InDoubt = true // so that if we die now, whoever comes next looks before sending
		v.save()
		turn, err := v.service.client.Answer(v.ctx, v.copy.SessionID, u.Content)
		if err == nil {
			v.copy.InDoubt = false
			v.copy.Turns = append(v.copy.Turns, storedTurn(turn))
			v.copy.Unsent = slices.Delete(v.copy.Unsent, i, i+1)
			if !slices.ContainsFunc(v.copy.Unsent, waits) {
				return nil
			}
			if err := v.sync(); err != nil { // the next must not overtake this one's commit
				return err
			}
			continue
		}
		v.resolveDoubt(err)
		if !slices.Contains(v.copy.Unsent, u) {
			continue // it arrived after all, or has lost its place
		}

		failures++
		maybeDone, _ := doubt(err)
		cause := cadence.CauseOf(err)
		switch {
		// We checked the answer ourselves, so an invalid one was probably damaged on the way.
		case failures < tries && !v.copy.InDoubt && (maybeDone || cause == cadence.Invalid):
			continue
		case cause == cadence.Invalid, cause == cadence.Conflict, cause == cadence.NotFound:
			v.strandAll() // or it would block the interview for ever
		}
		return err
	}
}

func (v *visit) strandAll() {
	for i := range v.copy.Unsent {
		v.copy.Unsent[i].Stranded = true
	}
}
