package relay

import (
	"context"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/store"
)

// Debrief is [interview.Debrief] for an interview that cadence has scored, all or nothing.
func (s *Service) Debrief(ctx context.Context, in interview.DebriefInput) (out interview.Debriefed, err error) {
	if err := in.Check(); err != nil {
		return out, err
	}
	v, err := s.hold(ctx, in.SessionID)
	if err != nil {
		return out, err
	}
	defer v.end()
	if v.copy.Scorecard == nil { // a scorecard never changes, so the local one will do
		if err := v.sync(); err != nil {
			return out, Explain(err)
		}
	}
	switch {
	case v.copy.Scorecard == nil:
		return out, fault.New(fault.Conflict, "The interview has no scorecard yet.").Then("Finish it first.")
	case in.StudyID != 0:
		return v.debrief(in.StudyID, in.Grades)
	case v.copy.StudyID != nil:
		return v.debrief(*v.copy.StudyID, in.Grades)
	}
	return out, fault.New(fault.Invalid, "The interview was not started from a study.").Then("Name the study that its gaps should go in.")
}

// debrief saves the local copy with the gaps and grades, since it records which have counted.
func (v *visit) debrief(studyID int64, grades []interview.Grade) (out interview.Debriefed, err error) {
	var saved store.Interview
	err = v.service.write(v.ctx, func(tx *prep.Tx) (err error) {
		out, saved, err = interview.Debrief(tx, v.copy, studyID, grades)
		return err
	})
	if err != nil {
		return interview.Debriefed{}, err
	}
	v.copy = saved
	v.markSaved()
	return out, nil
}
