package interview

import (
	"errors"
	"fmt"
	"slices"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// MaxGrades is the most that one debrief takes.
const MaxGrades = 30

// DebriefInput carries a scored interview into a study.
type DebriefInput struct {
	Ref
	StudyID int64   `json:"study_id,omitempty" doc:"Needed unless it was started from a study"`
	Grades  []Grade `json:"grades,omitempty"`
}

// Grade is how well the person answered on an item during the interview.
type Grade struct {
	SubtopicID int64  `json:"subtopic_id"`
	Score      int    `json:"score" min:"1" max:"5"`
	Notes      string `json:"model_notes,omitempty"`
}

// Check says why the grades cannot be logged, as far as that is known without the store.
func (in DebriefInput) Check() error {
	if len(in.Grades) > MaxGrades {
		return fault.New(fault.Invalid, "There are %d grades; the limit is %d.", len(in.Grades), MaxGrades).
			Then("Grade only what the person really answered on.")
	}
	for _, g := range in.Grades {
		if g.Score < sm2.MinScore || g.Score > sm2.MaxScore {
			return fault.New(fault.Invalid, "A grade's score must be from 1 to 5, not %d.", g.Score).
				Then("Grade each answer by itself, never from the overall score.")
		}
	}
	return nil
}

// Debriefed is what an interview has put in a study.
type Debriefed struct {
	Summary   string     `json:"summary"`
	SessionID string     `json:"session_id"`
	StudyID   int64      `json:"study_id"`
	Gaps      []FiledGap `json:"filed_gaps"`
	Grades    []Graded   `json:"grades"`
}

// Graded is what became of a grade.
type Graded struct {
	SubtopicID     int64  `json:"subtopic_id"`
	Score          int    `json:"score,omitempty"`
	Outcome        string `json:"outcome"`
	AttemptID      int64  `json:"attempt_id,omitempty"`
	Summary        string `json:"summary,omitempty"`
	*prep.Schedule        // after it, if a debrief logged it
}

// The outcomes of a gap or a grade.
const (
	Added     = "added"
	Recurring = "recurring" // an earlier interview raised it too
	Logged    = "logged"
	Corrected = "corrected"
	Withdrawn = "withdrawn" // its question turned out to be on another item
	Unchanged = "unchanged" // this interview has counted it already
)

// Debrief files a scored interview's gaps in a study, logs the grades given, and
// saves the interview, which it returns. Each gap, and each item's grade, counts
// once per interview.
func Debrief(tx *prep.Tx, iv store.Interview, studyID int64, grades []Grade) (Debriefed, store.Interview, error) {
	study, err := tx.Live(prep.KindStudy, studyID)
	if err != nil {
		return Debriefed{}, iv, err
	}
	if len(iv.Filed) == 0 || iv.StudyID == nil {
		iv.StudyID = &studyID
	}
	iv.Filed = slices.Clone(iv.Filed)
	out := Debriefed{SessionID: iv.SessionID, StudyID: *iv.StudyID, Gaps: []FiledGap{}, Grades: []Graded{}}

	for _, words := range distinct(iv.Scorecard.Gaps) {
		filed, err := fileGap(tx, &iv, studyID, Gap{Name: words})
		if err != nil {
			return out, iv, err
		}
		out.Gaps = append(out.Gaps, filed)
	}
	id, err := save(tx, iv)
	if err != nil {
		return out, iv, err
	}
	for _, grade := range grades {
		graded, err := logGrade(tx, iv, id, grade)
		if err != nil {
			return out, iv, err
		}
		out.Grades = append(out.Grades, graded)
	}
	out.Summary = out.describe(study.ID, study.Name)
	return out, iv, nil
}

// save stores an interview, and returns the number by which attempts point to it.
func save(tx *prep.Tx, iv store.Interview) (int64, error) {
	err := tx.Store.SaveInterview(iv)
	if errors.Is(err, store.ErrErased) {
		return 0, fault.New(fault.Conflict, "The interview was erased here, so nothing more of it can be stored.").Then("Start a new one.")
	}
	if err != nil {
		return 0, err
	}
	return tx.Store.InterviewID(iv.SessionID)
}

// logGrade logs a grade, unless the interview has one for the item. One that was undone may be given again.
func logGrade(tx *prep.Tx, iv store.Interview, interviewID int64, g Grade) (Graded, error) {
	_, err := tx.Store.InterviewAttempt(interviewID, g.SubtopicID)
	if !errors.Is(err, store.ErrNotFound) {
		return Graded{SubtopicID: g.SubtopicID, Outcome: Unchanged}, err
	}
	logged, err := tx.Log(prep.AttemptInput{
		SubtopicID: g.SubtopicID, Score: g.Score, Notes: g.Notes, InterviewID: &interviewID,
		Question: fmt.Sprintf("In the %s (%s).", phrase(iv), iv.SessionID),
	})
	return Graded{
		SubtopicID: g.SubtopicID, Score: g.Score, Outcome: Logged,
		AttemptID: logged.AttemptID, Summary: logged.Summary, Schedule: &logged.Schedule,
	}, err
}

func countOutcomes(filed []FiledGap, graded []Graded) (gaps, grades map[string]int) {
	gaps, grades = map[string]int{}, map[string]int{}
	for _, gap := range filed {
		gaps[gap.Outcome]++
	}
	for _, grade := range graded {
		grades[grade.Outcome]++
	}
	return gaps, grades
}

func (d Debriefed) describe(studyID int64, study string) string {
	gaps, grades := countOutcomes(d.Gaps, d.Grades)
	filed := gaps[Added] + gaps[Recurring]
	var said string
	switch {
	case len(d.Gaps) == 0:
		said = "The scorecard has no gap to file."
	case filed == 0 && studyID != d.StudyID:
		said = fmt.Sprintf("Its gaps were filed already in another study (id %d), so none went in %s.", d.StudyID, Quote(study))
	case filed == 0:
		said = "Its gaps were filed already."
	default:
		said = fmt.Sprintf("Filed %s in %s under %q, due today.", text.Count(filed, "gap"), Quote(study), FeedbackTopic)
	}
	if gaps[Recurring] > 0 {
		said += fmt.Sprintf(" %d had come up before.", gaps[Recurring])
	}
	if grades[Logged] > 0 {
		said += fmt.Sprintf(" Logged %s.", text.Count(grades[Logged], "grade"))
	}
	if grades[Unchanged] > 0 {
		said += fmt.Sprintf(" Skipped %s that this interview has counted already.", text.Count(grades[Unchanged], "grade"))
	}
	return said
}
