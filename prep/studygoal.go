package prep

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// A study's interview date is a short way to a goal: the one that has the study's
// name, and the study as its round.

// MaxDailyReviews is the largest limit on a study's items a day.
const MaxDailyReviews = 10000

// StudyGoal reports a study's goal and limit without changing them.
func (s *Service) StudyGoal(ctx context.Context, studyID int64) (UpdatedStudy, error) {
	return Read(ctx, s, func(tx *Tx) (UpdatedStudy, error) {
		if _, err := tx.Live(KindStudy, studyID); err != nil {
			return UpdatedStudy{}, err
		}
		return tx.studyWithGoal(studyID)
	})
}

// studyWithGoal returns a study with a summary of its goal and limit. Without a
// goal of its own, that is the next goal with a round in it.
func (tx *Tx) studyWithGoal(id int64) (out UpdatedStudy, err error) {
	study, err := tx.Store.Study(id)
	if err != nil {
		return out, err
	}
	agenda, err := tx.Agenda(Filter{StudyID: id}, 0)
	if err != nil {
		return out, err
	}
	out.Study = newStudy(study)
	for i, goal := range agenda.Goals {
		if i == 0 || text.Key(goal.Name) == text.Key(study.Name) {
			out.Goal = &goal
		}
	}
	switch {
	case out.Goal != nil && study.InterviewDay != nil && *study.InterviewDay < tx.Today:
		out.Summary = fmt.Sprintf("The interview for %s, on %s, is over. %s", quote(study.Name), spell(*study.InterviewDay), describeComing(*out.Goal))
	case out.Goal != nil:
		out.Summary = describeComing(*out.Goal)
	case study.InterviewDay != nil:
		out.Summary = fmt.Sprintf("The interview for %s, on %s, is over, so its queue is plain spaced repetition again.",
			quote(study.Name), spell(*study.InterviewDay))
	default:
		out.Summary = fmt.Sprintf("%s has no interview date, so its queue is plain spaced repetition.", quote(study.Name))
	}
	if study.DailyReviews > 0 && (out.Goal == nil || len(out.Goal.Rounds) > 1 || out.Goal.Hours == 0) {
		limit, err := tx.describeCount(study)
		out.Summary += " " + limit
		return out, err
	}
	return out, nil
}

// describeCount words a study's limit on items with the time that it implies.
func (tx *Tx) describeCount(study store.Study) (string, error) {
	estimates, err := tx.Estimates()
	if err != nil {
		return "", err
	}
	items, err := tx.Store.Candidates(store.Selection{StudyID: study.ID})
	said := fmt.Sprintf("%s is limited to %s a day", quote(study.Name), text.Count(study.DailyReviews, "item"))
	if len(items) == 0 {
		return said + ".", err
	}
	minutes := 0.0
	for _, it := range items {
		minutes += estimates.Minutes(it.ID, it.Type, it.Minutes)
	}
	share := min(1, float64(study.DailyReviews)/float64(len(items)))
	return fmt.Sprintf("%s, which is about %s.", said, Duration(minutes*share)), err
}

// setGoal changes those of a study's date and limit that are given. An empty
// date clears it, and so does a limit of 0.
func (tx *Tx) setGoal(studyID int64, date *string, dailyReviews *int) error {
	if dailyReviews != nil {
		if *dailyReviews < 0 || *dailyReviews > MaxDailyReviews {
			return fault.New(fault.Invalid, "The daily reviews must be from 1 to %s, not %d.", text.Number(MaxDailyReviews), *dailyReviews).
				Then("Give the number of items to study each day, or 0 for no limit.")
		}
		if err := tx.Store.SetDailyReviews(studyID, *dailyReviews); err != nil {
			return err
		}
	}
	if date == nil {
		return nil
	}

	study, err := tx.Store.Study(studyID)
	if err != nil {
		return err
	}
	goal, err := tx.Store.GoalNamed(study.Name)
	if errors.Is(err, store.ErrNotFound) {
		goal = store.Goal{Name: study.Name}
	} else if err != nil {
		return err
	}
	if strings.TrimSpace(*date) == "" {
		switch {
		case !goal.HasRoundIn(studyID):
			return nil
		case len(goal.Rounds) == 1 && goal.Role+goal.JobDescription+goal.Outcome == "": // the date was all there was to it
			return tx.Store.DeleteGoal(goal.ID, tx.Now)
		}
	}
	if !goal.HasRoundIn(studyID) {
		goal.Rounds = append(goal.Rounds, wholeStudy(studyID))
	}
	if err := tx.setDateAndOutcome(&goal, date, nil); err != nil {
		return err
	}
	_, err = tx.saveGoal(goal)
	return err
}

// renameStudyGoal lets a study keep its date through a rename. If another goal
// has the new name, this one stays as it is, and is planned as before.
func (tx *Tx) renameStudyGoal(studyID int64, oldName, newName string) error {
	goal, err := tx.Store.GoalNamed(oldName)
	if errors.Is(err, store.ErrNotFound) || err == nil && !goal.HasRoundIn(studyID) {
		return nil
	}
	if err != nil {
		return err
	}
	err = tx.renameGoal(&goal, newName)
	if fault.Is(err, fault.Conflict) {
		return nil
	}
	if err != nil {
		return err
	}
	_, err = tx.Store.SaveGoal(goal, tx.Now)
	return err
}
