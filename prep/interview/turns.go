package interview

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// addTurns corrects the questions that the interview has, and adds the others.
// No turn is ever removed or renumbered, which lets two machines' copies be joined.
func (r *recording) addTurns() error {
	met := map[int]bool{} // the indexes of the questions that this call has dealt with
	for _, e := range r.in.Turns {
		if e.SubtopicID != 0 {
			if _, err := r.tx.Live(prep.KindSubtopic, e.SubtopicID); err != nil {
				return err
			}
		}
		at := r.repeated(e, met)
		isNew := at < 0
		if isNew {
			at = r.appendQuestion()
			r.added++
		}
		before := exchangeAt(r.iv.Turns, at)
		after, err := r.withItem(e.over(before))
		if err != nil {
			return err
		}
		if err := r.giveKeyPoints(before, after); err != nil {
			return err
		}
		if !isNew && after != before {
			r.corrected++
		}
		r.setExchange(at, after)
		met[r.iv.Turns[at].Index] = true

		r.regrade(before.SubtopicID)
		r.regrade(after.SubtopicID)
		r.minutes[after.SubtopicID] += e.Minutes
	}
	return nil
}

// repeated returns the place of the question that e gives again, or -1.
//
// The same words can be asked twice, as "Why?" is. So a different answer makes
// it another question if it is on another item, if it follows a new question, or
// if it may be a follow-up that is being saved by itself.
func (r *recording) repeated(e Exchange, met map[int]bool) int {
	found, key := -1, text.Key(e.Question)
	for at, turn := range r.iv.Turns {
		if turn.Speaker != store.SpeakerInterviewer || met[turn.Index] || text.Key(turn.Content) != key {
			continue
		}
		old := exchangeAt(r.iv.Turns, at)
		otherItem := old.SubtopicID != 0 && e.SubtopicID != 0 && old.SubtopicID != e.SubtopicID
		switch {
		case old.Answer == e.Answer && !otherItem:
			return at
		case found >= 0, r.isLaterFollowUp(e, at):
		case e.Answer == "", e.Answer == old.Answer, !otherItem && (old.Answer == "" || r.added == 0):
			found = at
		}
	}
	return found
}

// isLaterFollowUp reports whether e is an unscored question, sent alone, whose
// words the interview has moved on from. Taking it for a correction could lose an answer.
func (r *recording) isLaterFollowUp(e Exchange, at int) bool {
	old := exchangeAt(r.iv.Turns, at)
	latest, _ := LatestQuestion(r.iv.Turns)
	bothAnswered := e.Answer != "" && old.Answer != ""
	return len(r.in.Turns) == 1 && bothAnswered && e.Score == 0 && old.Score == 0 && r.iv.Turns[at].Index != latest
}

// over returns old with what e gives in place of its own.
func (e Exchange) over(old Exchange) Exchange {
	return Exchange{
		Question:   e.Question,
		Answer:     cmp.Or(e.Answer, old.Answer),
		SubtopicID: cmp.Or(e.SubtopicID, old.SubtopicID),
		Score:      cmp.Or(e.Score, old.Score),
		Notes:      cmp.Or(e.Notes, old.Notes),
		KeyPoints:  cmp.Or(e.KeyPoints, old.KeyPoints),
		Type:       cmp.Or(e.Type, old.Type),
	}
}

// appendQuestion adds a blank question, and returns its place. The index after
// each question's is kept for its answer, which may be given later.
func (r *recording) appendQuestion() int {
	index := 0
	if last, asked := LatestQuestion(r.iv.Turns); asked > 0 {
		index = last + 2
	}
	r.iv.Turns = append(r.iv.Turns, Turn{Index: index, Speaker: store.SpeakerInterviewer, CreatedAt: r.tx.Now.Time()})
	return len(r.iv.Turns) - 1
}

func isAnswered(turns []Turn, at int) bool {
	return at+1 < len(turns) && turns[at+1].Speaker == store.SpeakerCandidate
}

// exchangeAt returns the question at a place among the turns, with its answer.
func exchangeAt(turns []Turn, at int) Exchange {
	q := turns[at]
	e := Exchange{Question: q.Content, SubtopicID: q.SubtopicID, Score: q.Score, Notes: q.Notes, KeyPoints: q.KeyPoints, Type: q.Type}
	if isAnswered(turns, at) {
		e.Answer = turns[at+1].Content
	}
	return e
}

func (r *recording) setExchange(at int, e Exchange) {
	q := &r.iv.Turns[at]
	q.Content, q.SubtopicID = e.Question, e.SubtopicID
	q.Score, q.Notes = e.Score, e.Notes
	q.KeyPoints, q.Type = e.KeyPoints, e.Type
	switch {
	case isAnswered(r.iv.Turns, at):
		r.iv.Turns[at+1].Content = e.Answer
	case e.Answer != "":
		answer := Turn{Index: q.Index + 1, Speaker: store.SpeakerCandidate, Content: e.Answer, CreatedAt: r.tx.Now.Time()}
		r.iv.Turns = slices.Insert(r.iv.Turns, at+1, answer)
	}
}
