package interview

import (
	"cmp"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// FallbackStudy takes an interview's new items when nothing points to another study.
const FallbackStudy = "Interviews"

// linkGoal ties the interview to its goal, and passes its outcome on.
func (r *recording) linkGoal() error {
	outcomeChanged := r.in.Outcome != "" && r.in.Outcome != r.iv.Outcome
	r.iv.Outcome = cmp.Or(r.in.Outcome, r.iv.Outcome)
	if r.in.GoalID == 0 && r.iv.GoalID == nil {
		return nil
	}
	if r.in.GoalID != 0 {
		r.iv.GoalID = &r.in.GoalID
	}
	goal, err := r.tx.LiveGoal(*r.iv.GoalID)
	if r.in.GoalID == 0 && fault.Is(err, fault.NotFound) { // it was removed after an earlier call
		return nil
	}
	if err != nil {
		return err
	}
	r.goal = &goal
	r.iv.RoleTitle = cmp.Or(r.iv.RoleTitle, titleOf(goal))

	if !outcomeChanged && r.in.GoalID == 0 || r.iv.Outcome == "" || r.iv.Outcome == goal.Outcome {
		return nil
	}
	return r.passOutcomeOn(goal)
}

// passOutcomeOn gives a goal the interview's outcome, unless that was of an earlier stage.
func (r *recording) passOutcomeOn(goal store.Goal) error {
	held, err := r.heldFor(goal.ID)
	if err != nil {
		return err
	}
	decidedLater := slices.ContainsFunc(held, func(iv store.Interview) bool {
		return iv.SessionID != r.iv.SessionID && iv.Outcome != "" && r.tx.Calendar.Day(iv.CreatedAt) > r.day
	})
	leadsToGoal := r.iv.Outcome == outcomePassed && goal.Day != nil && *goal.Day > r.day
	switch {
	case leadsToGoal && *goal.Day >= r.tx.Today && goal.Outcome == "":
		r.remark("The goal %s is still to come, so it stays in the plan.", Quote(goal.Name))
		return nil
	case leadsToGoal, decidedLater:
		r.remark("That was an earlier stage of the goal %s, whose outcome is unchanged.", Quote(goal.Name))
		return nil
	}
	r.remark("The outcome of the goal %s is now: %s.", Quote(goal.Name), r.iv.Outcome)
	_, err = r.tx.SetGoal(prep.GoalInput{Name: goal.Name, Outcome: &r.iv.Outcome})
	return err
}

// heldFor lists a goal's real interviews, newest first.
func (r *recording) heldFor(goalID int64) ([]store.Interview, error) {
	held, err := r.tx.Store.Interviews(store.InterviewFilter{Source: SourceReal}, store.Range{Limit: prep.Everything})
	return slices.DeleteFunc(held, func(iv store.Interview) bool { return iv.GoalID == nil || *iv.GoalID != goalID }), err
}

// titleOf is the title of an interview for a goal.
func titleOf(goal store.Goal) string {
	return text.Cut(text.Line(cmp.Or(goal.Role, goal.Name)), maxRoleTitle)
}

// linkStudy gives the interview a live study, if one is named or implied: its
// own, its first item's, that of its goal's first round, or that of an item it names.
func (r *recording) linkStudy() error {
	if r.in.StudyID != 0 {
		r.iv.StudyID = &r.in.StudyID
		_, err := r.tx.Live(prep.KindStudy, r.in.StudyID)
		return err
	}
	var implied []int64
	if r.iv.StudyID != nil {
		implied = append(implied, *r.iv.StudyID)
	}
	if i := slices.IndexFunc(r.in.Turns, func(e Exchange) bool { return e.SubtopicID != 0 }); i >= 0 {
		node, err := r.tx.Live(prep.KindSubtopic, r.in.Turns[i].SubtopicID)
		if err != nil {
			return err
		}
		implied = append(implied, node.StudyID)
	}
	if r.goal != nil {
		for _, round := range r.goal.Rounds {
			implied = append(implied, round.StudyID)
		}
	}

	r.iv.StudyID = nil
	for _, id := range implied {
		_, err := r.tx.Live(prep.KindStudy, id)
		if !fault.Is(err, fault.NotFound) {
			r.iv.StudyID = &id
			return err
		}
	}
	return r.linkStudyByName()
}

// linkStudyByName takes the study of the first item that a scored question or a gap has the name of.
func (r *recording) linkStudyByName() error {
	var names []string
	for _, e := range r.in.Turns {
		if e.Score != 0 {
			names = append(names, questionName(e.Question))
		}
	}
	for _, gap := range r.in.Gaps {
		names = append(names, gap.Name)
	}
	for _, name := range names {
		id, err := namedItem(r.tx, nil, name)
		if err != nil {
			return err
		}
		if id != 0 {
			node, err := r.tx.Live(prep.KindSubtopic, id)
			r.iv.StudyID = &node.StudyID
			return err
		}
	}
	return nil
}

// studyFor returns the study for a new item. Unless one is named, it is the one that is
// most given to such items, of the interview's own and those of [recording.rounds].
func (r *recording) studyFor(t item.Type) (int64, error) {
	best, err := r.ownStudy()
	if err != nil || r.in.StudyID != 0 {
		return best, err
	}
	rounds, err := r.rounds()
	if err != nil || len(rounds) == 0 {
		return best, err
	}
	most, err := r.shareOf(t, best)
	if err != nil || most >= 0.5 {
		return best, err
	}
	for _, round := range rounds {
		share, err := r.shareOf(t, round.StudyID)
		if err != nil {
			return 0, err
		}
		if share > most {
			best, most = round.StudyID, share
		}
		if most == 1 { // none can have more
			break
		}
	}
	return best, nil
}

// rounds returns those of the interview's goal. Without one, they are those of each goal that covers its study.
func (r *recording) rounds() (rounds []store.Round, err error) {
	if r.goal != nil {
		return r.goal.Rounds, nil
	}
	goals, err := r.tx.Store.Goals()
	for _, goal := range goals {
		if slices.ContainsFunc(goal.Rounds, func(round store.Round) bool { return round.StudyID == *r.iv.StudyID }) {
			rounds = append(rounds, goal.Rounds...)
		}
	}
	return rounds, err
}

// shareOf returns the part of a study's items that are of a type, judged by a sample.
// Facts count as concepts, since both are knowledge.
func (r *recording) shareOf(t item.Type, studyID int64) (float64, error) {
	const sample = 50 // of its reviews, and of its new items
	isKnowledge := func(t item.Type) bool { return t == item.Fact || t == item.Concept }
	items, err := r.tx.Store.FirstCandidates(store.Selection{StudyID: studyID}, sm2.LastDay, sample)
	alike := 0
	for _, it := range items {
		if it.Type == t || isKnowledge(it.Type) && isKnowledge(t) {
			alike++
		}
	}
	return float64(alike) / float64(max(1, len(items))), err
}

// ownStudy returns the interview's study. One without gets the person's
// only study, or else [FallbackStudy].
func (r *recording) ownStudy() (int64, error) {
	if r.iv.StudyID != nil {
		return *r.iv.StudyID, nil
	}
	var studies []int64
	err := r.tx.Store.EachNode(prep.KindStudy, false, func(n store.Node) { studies = append(studies, n.ID) })
	if err != nil {
		return 0, err
	}
	if len(studies) == 1 {
		r.iv.StudyID = &studies[0]
		return studies[0], nil
	}
	study, err := r.tx.EnsureStudy(FallbackStudy)
	r.iv.StudyID = &study.ID
	r.remark("New items go in the study %s.", Quote(study.Name))
	return study.ID, err
}
