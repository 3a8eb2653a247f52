package transfer

import (
	"context"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
)

// StudyPlanInput is a plan that may begin with a starter. The name is then optional.
type StudyPlanInput struct {
	prep.StudyPlanInput
	Starter string `json:"starter,omitempty" doc:"algorithms, backend, behavioural, coding or system-design"`
}

// AddStudyPlan loads the starter, if there is one, and adds the plan's own topics to the same study.
func AddStudyPlan(ctx context.Context, s *prep.Service, in StudyPlanInput) (prep.StudyPlan, error) {
	if in.Starter == "" {
		return s.AddStudyPlan(ctx, in.StudyPlanInput)
	}
	return prep.Write(ctx, s, func(tx *prep.Tx) (none prep.StudyPlan, err error) {
		report, err := loadStarter(tx, in.Starter, in.Name)
		if err != nil {
			return none, err
		}
		in.Name = report.Studies[0].Name
		plan, err := tx.AddStudyPlan(in.StudyPlanInput)
		return withStarter(plan, report), err
	})
}

// loadStarter is [AddStarter] for a caller that needs the study, which the person may have deleted.
func loadStarter(tx *prep.Tx, name, study string) (Report, error) {
	report, err := AddStarter(tx, name, study)
	if err == nil && len(report.Studies) == 0 {
		err = fault.New(fault.Conflict, "%s", report.Summary).Then("Restore it, or add the starter to a study of another name.")
	}
	return report, err
}

// withStarter adds a starter's counts and topics to a plan's. Its subtopics are
// left out, since their ids would mean nothing without their names.
func withStarter(plan prep.StudyPlan, starter Report) prep.StudyPlan {
	plan.Entry = starter.Studies[0]
	plan.TopicsCreated += starter.TopicsAdded
	plan.SubtopicsCreated += starter.Added
	plan.SubtopicsUpdated += starter.Updated
	plan.SubtopicsExisting += starter.Updated + starter.Unchanged
	for _, topic := range starter.Tree[0].Children {
		if topic.Outcome != LeftOut {
			plan.Topics = append(plan.Topics, prep.TopicEntry{ID: topic.ID, Name: topic.Name, Created: topic.Outcome == Added})
		}
	}
	plan.Summary = plan.Describe()
	return plan
}
