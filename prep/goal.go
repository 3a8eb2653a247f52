package prep

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// MaxDailyReviews is the largest daily budget.
const MaxDailyReviews = 10000

// Goal is how a study stands against an interview that is still to come.
type Goal struct {
	StudyID       int64   `json:"study_id"`
	StudyName     string  `json:"study_name"`
	InterviewDate sm2.Day `json:"interview_date"`
	DaysLeft      int     `json:"days_left"`
	DailyReviews  int     `json:"daily_reviews"`
	DoneToday     int     `json:"done_today"`
	LeftToday     int     `json:"left_today"` // the length of the study's queue
	Fits          bool    `json:"fits"`       // every new or due item gets a look in time
	Needed        int     `json:"needed_daily_reviews"`
	NewLeftOut    int     `json:"unseen_left_out"`
	Outlook       string  `json:"outlook"` // the three fields above, as a sentence
}

func plannerGoal(s store.DatedStudy) planner.Goal {
	return planner.Goal{Interview: *s.InterviewDay, Budget: s.DailyReviews}
}

func (tx *Tx) goal(s store.DatedStudy) Goal {
	fit := plannerGoal(s).Fit(planner.Load{New: s.New, Due: s.Reviews, Done: s.Done}, tx.Today)
	return Goal{
		StudyID: s.ID, StudyName: s.Name, InterviewDate: *s.InterviewDay, DaysLeft: int(*s.InterviewDay - tx.Today),
		DailyReviews: s.DailyReviews, DoneToday: s.Done, LeftToday: min(fit.Today, s.Subtopics-s.Done),
		Fits: fit.Spare >= 0, Needed: fit.Needed, NewLeftOut: fit.LeftOut, Outlook: describeFit(s, fit, tx.Today),
	}
}

func describeFit(s store.DatedStudy, fit planner.Fit, today sm2.Day) string {
	work := listCounts(counted{s.New, "new item"}, counted{s.Reviews, "due review"})
	budget := text.Number(s.DailyReviews)
	remedy := fmt.Sprintf("%s a day would fit", text.Number(fit.Needed))
	if fit.Needed > MaxDailyReviews {
		remedy = "no budget would, so remove some topics"
	}
	switch {
	case s.Subtopics == 0:
		return "There is nothing to plan yet; add some subtopics."
	case *s.InterviewDay == today:
		return fmt.Sprintf("The queue holds a warm-up of up to %s.", text.Count(s.DailyReviews, "item"))
	case work == "":
		return fmt.Sprintf("The plan fits: everything has been seen and nothing is due, so up to %s a day go to strengthening it.", budget)
	case fit.Spare >= 0:
		return fmt.Sprintf("The plan fits: %s a day covers %s, with %s to spare.", budget, work, text.Count(fit.Spare, "review"))
	case fit.LeftOut > 0:
		return fmt.Sprintf("The plan does not fit: %s a day leaves %s of %s out; %s.",
			budget, text.Number(fit.LeftOut), text.Count(s.New, "new item"), remedy)
	case s.New > 0:
		return fmt.Sprintf("The plan does not fit: %s a day reaches every new item but leaves %s out; %s.",
			budget, text.Count(-fit.Spare, "due review"), remedy)
	}
	return fmt.Sprintf("The plan does not fit: %s a day leaves %s of %s out; %s.", budget, text.Number(-fit.Spare), work, remedy)
}

type counted struct {
	n    int
	noun string
}

// listCounts words the counts that are not 0: "3 reviews and 1 new item".
func listCounts(counts ...counted) string {
	var words []string
	for _, c := range counts {
		if c.n > 0 {
			words = append(words, text.Count(c.n, c.noun))
		}
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

// StudyGoal reports a study's goal without changing it.
func (s *Service) StudyGoal(ctx context.Context, studyID int64) (UpdatedStudy, error) {
	return Read(ctx, s, func(tx *Tx) (UpdatedStudy, error) {
		if _, err := tx.Live(KindStudy, studyID); err != nil {
			return UpdatedStudy{}, err
		}
		return tx.studyWithGoal(studyID)
	})
}

// studyWithGoal returns a study with a summary of its goal.
func (tx *Tx) studyWithGoal(id int64) (out UpdatedStudy, err error) {
	study, err := tx.Store.Study(id)
	if err != nil {
		return out, err
	}
	dated, err := tx.Store.DatedStudies(id, tx.Today)
	out.Study = newStudy(study)
	switch {
	case len(dated) > 0:
		out.Goal = new(tx.goal(dated[0]))
		out.Summary = fmt.Sprintf("The interview for %s is %s, on %s. %s",
			quote(study.Name), text.InDays(out.Goal.DaysLeft), spell(out.Goal.InterviewDate), out.Goal.Outlook)
	case study.InterviewDay != nil:
		out.Summary = fmt.Sprintf("The interview for %s was on %s, so its queue is plain spaced repetition again.",
			quote(study.Name), spell(*study.InterviewDay))
	default:
		out.Summary = fmt.Sprintf("%s has no interview date, so its queue is plain spaced repetition; the budget of %s a day applies once it has one.",
			quote(study.Name), text.Number(study.DailyReviews))
	}
	return out, err
}

// setGoal changes the parts of a goal that are given. An empty date clears it.
func (tx *Tx) setGoal(id int64, date *string, dailyReviews *int) error {
	study, err := tx.Store.Study(id)
	if err != nil {
		return err
	}
	budget := *cmp.Or(dailyReviews, &study.DailyReviews)
	if budget < 1 || budget > MaxDailyReviews {
		return fault.New(fault.Invalid, "The daily reviews must be from 1 to %s, not %d.", text.Number(MaxDailyReviews), budget).
			Then("Give the number of items to study each day.")
	}
	if date != nil {
		study.InterviewDay = nil
	}
	if date != nil && strings.TrimSpace(*date) != "" {
		day, err := interviewDay(*date, tx.Today)
		if err != nil {
			return err
		}
		study.InterviewDay = &day
	}
	return tx.Store.SetGoal(id, study.InterviewDay, budget)
}

// plan returns the subtopics left in a dated study's plan for today, in order.
func (tx *Tx) plan(s store.DatedStudy) ([]store.Candidate, error) {
	candidates, err := tx.Store.Candidates(s.ID)
	items := convert(candidates, func(c store.Candidate) planner.Item {
		return planner.Item{State: c.State, Memory: Memory(c.Schedule), New: c.New}
	})
	return convert(plannerGoal(s).Plan(items, tx.Today), func(i int) store.Candidate { return candidates[i] }), err
}

// planNote returns a sentence to follow an attempt's summary where SM-2's
// answer alone would mislead, because a plan and not the schedule picks the
// study's items. before is the subtopic as it was.
func (tx *Tx) planNote(before store.Subtopic, outcome sm2.Outcome, due sm2.Day) (string, error) {
	ahead := outcome == sm2.TooSoon && before.LastDay < tx.Today
	if !ahead && due <= tx.Today+1 {
		return "", nil
	}
	study, err := tx.Store.Study(before.StudyID)
	switch day := study.InterviewDay; {
	case err != nil || day == nil || *day < tx.Today:
		return "", err
	case ahead:
		return fmt.Sprintf(" It still counts in the plan for the interview %s, and strengthens recall.", text.InDays(int(*day-tx.Today))), nil
	case due >= *day && *day > tx.Today+1:
		return fmt.Sprintf(" The plan for the interview %s may bring it back sooner.", text.InDays(int(*day-tx.Today))), nil
	}
	return "", nil
}
