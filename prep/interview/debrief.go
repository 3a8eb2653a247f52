package interview

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// FeedbackTopic is the topic that gaps are filed under.
const FeedbackTopic = "Interview feedback"

// MaxGrades is the most that one debrief takes.
const MaxGrades = 30

// DebriefInput carries a scored interview into a study.
type DebriefInput struct {
	Ref
	StudyID int64   `json:"study_id,omitempty" doc:"Needed unless it was started from a study"`
	Grades  []Grade `json:"grades,omitempty"`
}

// Grade is how well the person answered on a subtopic during the interview.
type Grade struct {
	SubtopicID int64  `json:"subtopic_id"`
	Score      int    `json:"score" min:"1" max:"5" doc:"As in log_attempt"`
	Notes      string `json:"model_notes"`
}

// Debriefed is what an interview has put in a study.
type Debriefed struct {
	Summary   string     `json:"summary"`
	SessionID string     `json:"session_id"`
	StudyID   int64      `json:"study_id"`
	Gaps      []FiledGap `json:"filed_gaps"`
	Grades    []Graded   `json:"grades"`
}

// FiledGap is a scorecard's gap as a subtopic.
type FiledGap struct {
	SubtopicID int64  `json:"subtopic_id"`
	Name       string `json:"name"`
	Outcome    string `json:"outcome"`
	Count      int    `json:"count,omitempty"` // the interviews that have raised it
}

// Graded is what became of a grade.
type Graded struct {
	SubtopicID     int64  `json:"subtopic_id"`
	Outcome        string `json:"outcome"`
	AttemptID      int64  `json:"attempt_id,omitempty"`
	Summary        string `json:"summary,omitempty"`
	*prep.Schedule        // after it, if it was logged
}

// The outcomes of a gap or a grade.
const (
	Added     = "added"
	Recurring = "recurring" // an earlier interview raised it too
	Logged    = "logged"
	Unchanged = "unchanged" // this interview has counted it already
)

// Debrief files a scored interview's gaps in a study and logs the grades given,
// all or nothing. Each gap, and each subtopic's grade, counts once per interview.
func (s *Service) Debrief(ctx context.Context, in DebriefInput) (out Debriefed, err error) {
	if len(in.Grades) > MaxGrades {
		return out, fault.New(fault.Invalid, "There are %d grades; the limit is %d.", len(in.Grades), MaxGrades).Then("Grade only what the person really answered on.")
	}
	for _, g := range in.Grades {
		if g.Score < sm2.MinScore || g.Score > sm2.MaxScore {
			return out, fault.New(fault.Invalid, "A grade's score must be from 1 to 5, not %d.", g.Score).Then("Grade each answer by itself, never from the overall score.")
		}
	}
	v, err := s.hold(ctx, in.SessionID)
	if err != nil {
		return out, err
	}
	defer v.end()
	if v.Scorecard == nil { // a scorecard never changes, so the local one will do
		if err := v.sync(); err != nil {
			return out, Explain(err)
		}
	}
	switch {
	case v.Scorecard == nil:
		return out, fault.New(fault.Conflict, "The interview has no scorecard yet.").Then("Finish it first.")
	case in.StudyID != 0:
	case v.StudyID == nil:
		return out, fault.New(fault.Invalid, "The interview was not started from a study.").Then("Name the study that its gaps should go in.")
	default:
		in.StudyID = *v.StudyID
	}
	return v.debrief(in.StudyID, in.Grades)
}

// debrief saves the local copy with the gaps and grades, since it records which have counted.
func (v *visit) debrief(studyID int64, grades []Grade) (Debriefed, error) {
	iv := v.Interview
	iv.Filed, iv.Graded = slices.Clone(iv.Filed), slices.Clone(iv.Graded)
	if len(iv.Filed) == 0 || iv.StudyID == nil {
		iv.StudyID = &studyID
	}
	out := Debriefed{SessionID: iv.SessionID, StudyID: *iv.StudyID, Gaps: []FiledGap{}, Grades: []Graded{}}
	err := v.write(v.ctx, func(tx *prep.Tx) error {
		study, err := tx.Live(prep.KindStudy, studyID)
		if err != nil {
			return err
		}
		for _, gap := range distinctGaps(iv.Scorecard.Gaps) {
			filed, err := fileGap(tx, &iv, studyID, gap)
			if err != nil {
				return err
			}
			out.Gaps = append(out.Gaps, filed)
		}
		for _, grade := range grades {
			graded, err := logGrade(tx, &iv, grade)
			if err != nil {
				return err
			}
			out.Grades = append(out.Grades, graded)
		}
		out.Summary = out.describe(study.ID, study.Name)
		return tx.Store.SaveInterview(iv)
	})
	if err != nil {
		return Debriefed{}, err
	}
	v.Interview = iv
	v.markSaved()
	return out, nil
}

// gapKey is the form in which gaps are compared. A model's closing stop comes and goes.
func gapKey(gap string) string {
	return text.Key(strings.TrimRight(text.Cut(text.Tidy(gap), item.MaxName), ".!。 "))
}

func distinctGaps(gaps []string) (distinct []string) {
	seen := map[string]bool{"": true}
	for _, gap := range gaps {
		if gap = text.Line(gap); !seen[gapKey(gap)] {
			distinct, seen[gapKey(gap)] = append(distinct, gap), true
		}
	}
	return distinct
}

func fileGap(tx *prep.Tx, iv *store.Interview, studyID int64, words string) (FiledGap, error) {
	out := FiledGap{Name: text.Cut(words, shownName), Outcome: Unchanged}
	gap, err := tx.Store.Gap(studyID, gapKey(words))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return out, err
	}
	if i := slices.IndexFunc(iv.Filed, func(f store.FiledGap) bool { return f.Gap == words }); i >= 0 {
		if out.SubtopicID = iv.Filed[i].SubtopicID; gap.SubtopicID == out.SubtopicID {
			out.Count = gap.Times
		}
		return out, nil
	}

	gap.Key, gap.Times = gapKey(words), gap.Times+1
	source := fmt.Sprintf("the %s interview of %s (%s).", quote(iv.RoleTitle), tx.Calendar.Day(iv.CreatedAt), iv.SessionID)
	if gap.SubtopicID == 0 {
		out.Outcome = Added
		gap.SubtopicID, err = addGap(tx, studyID, words, "Raised by "+source)
	} else {
		out.Outcome = Recurring
		err = addNote(tx, gap.SubtopicID, fmt.Sprintf("Raised again, %d times in all, by %s", gap.Times, source))
	}
	if err != nil {
		return out, err
	}
	out.SubtopicID, out.Count = gap.SubtopicID, gap.Times
	iv.Filed = append(iv.Filed, store.FiledGap{Gap: words, SubtopicID: gap.SubtopicID})
	if err := tx.Adjust(gap.SubtopicID, store.Reopen); err != nil {
		return out, err
	}
	return out, tx.Store.SaveGap(gap)
}

func addGap(tx *prep.Tx, studyID int64, words, source string) (int64, error) {
	topic, err := tx.EnsureTopic(studyID, FeedbackTopic)
	if err != nil {
		return 0, err
	}
	sub := item.Content{Name: text.Cut(words, item.MaxName)}
	sub.Description = text.Optional(source)
	if sub.Name != words {
		sub.Description = text.Optional(text.Cut(words, prep.MaxNotes) + "\n\n" + source)
	}
	entry, err := tx.EnsureSubtopic(topic.ID, sub)
	return entry.ID, err
}

// addNote adds a line to a subtopic's description, if there is room.
func addNote(tx *prep.Tx, id int64, line string) error {
	sub, err := tx.LiveSubtopic(id)
	description := strings.TrimSpace(string(sub.Description) + "\n" + line)
	if err != nil || text.Len(description) > item.MaxText {
		return err
	}
	sub.Description = text.Optional(description)
	return tx.Store.UpdateSubtopic(id, sub.TopicID, sub.Content)
}

func logGrade(tx *prep.Tx, iv *store.Interview, g Grade) (Graded, error) {
	if !slices.Contains(iv.Graded, g.SubtopicID) {
		iv.Graded = append(iv.Graded, g.SubtopicID)
	} else if stands, err := tx.Store.GradeStands(iv.SessionID, g.SubtopicID); stands || err != nil { // an undone one may be given again
		return Graded{SubtopicID: g.SubtopicID, Outcome: Unchanged}, err
	}
	logged, err := tx.Log(prep.AttemptInput{
		SubtopicID: g.SubtopicID, Score: g.Score, Notes: g.Notes,
		Question: fmt.Sprintf("In the %s interview (%s).", quote(iv.RoleTitle), iv.SessionID),
	})
	return Graded{g.SubtopicID, Logged, logged.AttemptID, logged.Summary, &logged.Schedule}, err
}

func (d Debriefed) describe(studyID int64, study string) string {
	gaps, grades := map[string]int{}, map[string]int{}
	for _, gap := range d.Gaps {
		gaps[gap.Outcome]++
	}
	for _, grade := range d.Grades {
		grades[grade.Outcome]++
	}
	var said string
	switch filed := gaps[Added] + gaps[Recurring]; {
	case len(d.Gaps) == 0:
		said = "The scorecard has no gap to file."
	case filed == 0 && studyID != d.StudyID:
		said = fmt.Sprintf("Its gaps were filed already in another study (id %d), so none went in %s.", d.StudyID, quote(study))
	case filed == 0:
		said = "Its gaps were filed already."
	default:
		said = fmt.Sprintf("Filed %s in %s under %q, due today.", text.Count(filed, "gap"), quote(study), FeedbackTopic)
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
