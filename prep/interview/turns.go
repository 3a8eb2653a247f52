package interview

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// QuestionsTopic is the topic of the items that interviews' questions become.
const QuestionsTopic = prep.QuestionsTopic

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
		if !isNew && after != before {
			r.corrected++
		}
		r.setExchange(at, after)
		met[r.iv.Turns[at].Index] = true

		for _, id := range []int64{before.SubtopicID, after.SubtopicID} {
			if id != 0 && !slices.Contains(r.items, id) {
				r.items = append(r.items, id)
			}
		}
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
	e := Exchange{Question: q.Content, SubtopicID: q.SubtopicID, Score: q.Score, Notes: q.Notes}
	if isAnswered(turns, at) {
		e.Answer = turns[at+1].Content
	}
	return e
}

func (r *recording) setExchange(at int, e Exchange) {
	q := &r.iv.Turns[at]
	q.Content, q.SubtopicID = e.Question, e.SubtopicID
	q.Score, q.Notes = e.Score, e.Notes
	switch {
	case isAnswered(r.iv.Turns, at):
		r.iv.Turns[at+1].Content = e.Answer
	case e.Answer != "":
		answer := Turn{Index: q.Index + 1, Speaker: store.SpeakerCandidate, Content: e.Answer, CreatedAt: r.tx.Now.Time()}
		r.iv.Turns = slices.Insert(r.iv.Turns, at+1, answer)
	}
}

// withItem gives a scored question an item: the one that has it as its name, or a new one.
func (r *recording) withItem(e Exchange) (_ Exchange, err error) {
	if e.Score == 0 || e.SubtopicID != 0 {
		return e, nil
	}
	content := item.Content{Name: questionName(e.Question), Description: text.Optional(e.Notes)}
	if content.Name != e.Question {
		content.Question = e.Question
	}
	e.SubtopicID, err = namedItem(r.tx, r.iv.StudyID, content.Name)
	if err != nil || e.SubtopicID != 0 {
		return e, err
	}

	if err := r.findSimilarItems(content.Name); err != nil {
		return e, err
	}
	studyID, err := r.studyForNewItems()
	if err != nil {
		return e, err
	}
	topic, err := r.tx.EnsureTopic(studyID, QuestionsTopic)
	if err != nil {
		return e, err
	}
	entry, err := r.tx.EnsureSubtopic(topic.ID, content)
	e.SubtopicID = entry.ID
	r.newItems++
	return e, err
}

func questionName(question string) string { return text.Cut(text.Line(question), item.MaxName) }

// namedItem returns the live item with a name, or 0. It prefers one in the given
// study, and does not mind a closing stop or question mark.
func namedItem(tx *prep.Tx, studyID *int64, name string) (id int64, err error) {
	bare := trimMarks(text.Key(name))
	for _, key := range []string{text.Key(name), bare, bare + "?", bare + "."} {
		nodes, err := tx.Store.Named(prep.KindSubtopic, key, false)
		if err != nil {
			return 0, err
		}
		for _, node := range nodes {
			if node.Live() && studyID != nil && node.StudyID == *studyID {
				return node.ID, nil
			}
			if node.Live() && id == 0 {
				id = node.ID
			}
		}
	}
	return id, nil
}

func trimMarks(s string) string { return strings.TrimRight(s, ".?。？ ") }
