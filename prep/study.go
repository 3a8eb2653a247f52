package prep

import (
	"context"
	"fmt"
	"time"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// Study is a study, with its goal if it has one.
type Study struct {
	ID            int64     `json:"id"`
	Name          string    `json:"name"`
	InterviewDate *sm2.Day  `json:"interview_date"`
	DailyReviews  int       `json:"daily_reviews"` // 0 for no limit
	CreatedAt     time.Time `json:"created_at"`
}

func newStudy(s store.Study) Study {
	return Study{ID: s.ID, Name: s.Name, InterviewDate: s.InterviewDay, DailyReviews: s.DailyReviews, CreatedAt: s.CreatedAt.Time()}
}

// ListedStudy is a study with the sizes of what is in it.
type ListedStudy struct {
	Study
	Topics    int `json:"topic_count"`
	Subtopics int `json:"subtopic_count"`
	Due       int `json:"due_count"` // reviews, as in [Progress]
	New       int `json:"new_count"`
}

// ListStudies lists the studies, oldest first.
func (s *Service) ListStudies(ctx context.Context, page Page) (List[ListedStudy], error) {
	return Read(ctx, s, func(tx *Tx) (out List[ListedStudy], err error) {
		total, err := tx.Store.CountStudies()
		if err != nil {
			return out, err
		}
		r, err := page.Range(total)
		if err != nil {
			return out, err
		}
		rows, err := tx.Store.Studies(tx.Today, r)
		items := convert(rows, func(s store.CountedStudy) ListedStudy {
			return ListedStudy{newStudy(s.Study), s.Topics, s.Subtopics, s.Due, s.New}
		})
		summary := text.Count(total, "study") + "."
		if total == 0 {
			summary = "There are no studies yet. " + string(AddMaterial)
		}
		return NewList(summary, items, r, total), err
	})
}

// UpdateStudyInput changes the fields that it names.
type UpdateStudyInput struct {
	StudyID       int64   `json:"study_id"`
	Name          *string `json:"name,omitempty"`
	InterviewDate *string `json:"interview_date,omitempty" doc:"YYYY-MM-DD, or words such as in 3 weeks; empty clears it"`
	DailyReviews  *int    `json:"daily_reviews,omitempty" doc:"Most items a day; 0 lifts the limit"`
}

// UpdatedStudy is a study after a change.
type UpdatedStudy struct {
	Summary string `json:"summary"`
	Study
	Goal *Goal `json:"plan"` // null unless an interview is still to come
}

// UpdateStudy renames a study or sets its goal, and says whether the work fits.
func (s *Service) UpdateStudy(ctx context.Context, in UpdateStudyInput) (UpdatedStudy, error) {
	return Write(ctx, s, func(tx *Tx) (out UpdatedStudy, err error) {
		node, err := tx.Live(KindStudy, in.StudyID)
		if err != nil {
			return out, err
		}
		goalGiven := in.InterviewDate != nil || in.DailyReviews != nil
		if in.Name == nil && !goalGiven {
			return out, fault.New(fault.Invalid, "Nothing to change was given.").Then("Give a name, an interview date or the daily reviews.")
		}
		if in.Name != nil {
			err = tx.rename(node, *in.Name)
		}
		if err == nil && in.Name != nil {
			err = tx.renameStudyGoal(node.ID, node.Name, *in.Name)
		}
		if err == nil && goalGiven {
			err = tx.setGoal(in.StudyID, in.InterviewDate, in.DailyReviews)
		}
		if err != nil {
			return out, err
		}

		out, err = tx.studyWithGoal(in.StudyID)
		renamed := fmt.Sprintf("Renamed the study %s to %s.", quote(node.Name), quote(out.Name))
		switch {
		case !goalGiven:
			out.Summary = renamed
		case out.Name != node.Name:
			out.Summary = renamed + " " + out.Summary
		}
		return out, err
	})
}
