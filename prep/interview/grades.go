package interview

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// regrade notes an item, or with 0 none, whose grade may have changed.
func (r *recording) regrade(id int64) {
	if id != 0 && !slices.Contains(r.items, id) {
		r.items = append(r.items, id)
	}
}

// regradeStanding notes each item that has a grade from this interview, unless it was undone.
func (r *recording) regradeStanding() error {
	if len(r.iv.Turns) == 0 {
		return nil
	}
	id, err := r.tx.Store.InterviewID(r.iv.SessionID)
	if err != nil {
		return err
	}
	for _, turn := range r.iv.Turns {
		_, err := r.tx.Store.InterviewAttempt(id, turn.SubtopicID)
		if err == nil {
			r.regrade(turn.SubtopicID)
		} else if !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
}

// grade gives each item that the call named the one attempt that the turns call for.
func (r *recording) grade() error {
	for _, id := range r.items {
		node, err := r.tx.Store.Node(prep.KindSubtopic, id)
		if err != nil {
			return err
		}
		if !node.Live() { // it was deleted after an earlier call
			continue
		}
		graded, err := r.gradeItem(id)
		if err != nil {
			return err
		}
		if graded.Outcome != "" {
			r.out.Grades = append(r.out.Grades, graded)
		}
	}
	return nil
}

// attemptOn is the attempt that an item's questions add up to: the last score,
// with all of the notes. Its score is 0 if they have none. The words said stay
// in the interview alone, so that erasing it erases them.
func (r *recording) attemptOn(id int64) prep.AttemptInput {
	in := prep.AttemptInput{SubtopicID: id, Score: Grades(r.iv.Turns)[id], Minutes: r.minutes[id], InterviewID: &r.id}
	var notes []string
	for _, turn := range r.iv.Turns {
		if turn.SubtopicID == id && turn.Notes != "" {
			notes = append(notes, turn.Notes)
		}
	}
	in.Notes = text.Cut(strings.Join(notes, "\n"), prep.MaxNotes)
	return in
}

// Grades returns the last score that an interview's questions on each item have.
func Grades(turns []Turn) map[int64]int {
	grades := map[int64]int{}
	for _, turn := range turns {
		if turn.Score != 0 {
			grades[turn.SubtopicID] = turn.Score
		}
	}
	return grades
}

func (r *recording) gradeItem(id int64) (Graded, error) {
	want := r.attemptOn(id)
	old, err := r.tx.Store.InterviewAttempt(r.id, id)
	stands := err == nil
	switch {
	case !stands && !errors.Is(err, store.ErrNotFound):
		return Graded{}, err
	case !stands && want.Score == 0:
		return Graded{}, nil
	case !stands:
		return r.logAttempt(want)
	case r.redated && want.Score != 0:
		return r.moveAttempt(old, want)
	case old.Score == want.Score && old.Notes == want.Notes:
		return Graded{SubtopicID: id, Score: old.Score, Outcome: Unchanged, AttemptID: old.ID}, nil
	}
	return r.correctAttempt(old, want)
}

func (r *recording) logAttempt(in prep.AttemptInput) (Graded, error) {
	id, err := r.tx.LogOn(r.day, in)
	if err == nil && r.isMiss(in.Score) {
		err = r.reopen(in.SubtopicID)
	}
	return Graded{SubtopicID: in.SubtopicID, Score: in.Score, Outcome: Logged, AttemptID: id}, err
}

// moveAttempt takes an attempt back, and logs another on the interview's day.
func (r *recording) moveAttempt(old store.Attempt, want prep.AttemptInput) (Graded, error) {
	if r.isMiss(old.Score) {
		if err := r.tx.UndoReopen(old.SubtopicID); err != nil {
			return Graded{}, err
		}
	}
	if err := r.tx.Void(old.ID); err != nil {
		return Graded{}, err
	}
	want.Minutes = cmp.Or(want.Minutes, old.Minutes)
	moved, err := r.logAttempt(want)
	moved.Outcome = Corrected
	return moved, err
}

// correctAttempt puts another attempt in the place of the first, or with no score takes it back.
func (r *recording) correctAttempt(old store.Attempt, want prep.AttemptInput) (out Graded, err error) {
	id := old.SubtopicID
	if r.isMiss(old.Score) && !r.isMiss(want.Score) {
		if err := r.tx.UndoReopen(id); err != nil {
			return out, err
		}
	}
	if want.Score == 0 {
		if err := r.tx.Void(old.ID); err != nil {
			return out, err
		}
		return Graded{SubtopicID: id, Outcome: Withdrawn}, r.dropUnused(id)
	}

	want.Minutes = cmp.Or(want.Minutes, old.Minutes)
	out = Graded{SubtopicID: id, Score: want.Score, Outcome: Corrected}
	out.AttemptID, err = r.tx.Rescore(old.ID, want)
	if err == nil && r.isMiss(want.Score) && !r.isMiss(old.Score) {
		err = r.reopen(id)
	}
	return out, err
}

// isMiss reports whether a score is a fail in a real interview, which cannot wait for tomorrow.
func (r *recording) isMiss(score int) bool {
	return r.iv.Source == SourceReal && score != 0 && score < sm2.PassScore
}

// reopen makes a missed item due today, unless it has been passed since the interview.
func (r *recording) reopen(id int64) error {
	sub, err := r.tx.LiveSubtopic(id)
	if err != nil || sub.Streak > 0 {
		return err
	}
	paused, err := r.remarkIfPaused(id)
	if err != nil {
		return err
	}
	if !paused {
		r.misses++
	}
	return r.tx.Adjust(id, store.Reopen)
}

// remarkIfPaused warns that an item which the interview has made due will be in no plan.
func (r *recording) remarkIfPaused(id int64) (paused bool, err error) {
	sub, err := r.tx.LiveSubtopic(id)
	if sub.Paused {
		r.remark("%s (id %d) is paused, so it is in no plan until it is resumed.", Quote(sub.Name), id)
	}
	return sub.Paused, err
}

// dropUnused deletes an item that this interview added, if nothing has come of it.
func (r *recording) dropUnused(id int64) error {
	sub, err := r.tx.LiveSubtopic(id)
	if err != nil {
		return err
	}
	addedHere := sub.TopicName == QuestionsTopic || sub.TopicName == FeedbackTopic
	named := slices.ContainsFunc(r.iv.Turns, func(t Turn) bool { return t.SubtopicID == id }) ||
		slices.ContainsFunc(r.iv.Filed, func(f store.FiledGap) bool { return f.SubtopicID == id })
	if !addedHere || named || !sub.New || sub.Attempts > 0 {
		return nil
	}
	edited, err := r.isEdited(sub)
	if err != nil || edited {
		return err
	}
	r.remark("Deleted the item %s (id %d), which this interview had added.", Quote(sub.Name), id)
	return r.tx.Store.SetDeleted(prep.KindSubtopic, id, &r.tx.Now)
}

// isEdited reports whether an item that the interview added has anything that the interview did not give it.
func (r *recording) isEdited(sub store.Subtopic) (bool, error) {
	asAdded := sub.TopicName == FeedbackTopic && sub.Content == item.Content{Name: sub.Name, Description: sub.Description, Type: item.Concept}
	for at := range r.iv.Turns {
		asAdded = asAdded || sub.Content == exchangeAt(r.iv.Turns, at).asItem()
	}
	replaced, err := r.tx.Store.EarlierTexts(sub.ID)
	return !asAdded || sub.Paused || len(replaced) > 0, err
}
