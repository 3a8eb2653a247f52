package relay

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/store"
)

// StartInput describes an interview.
type StartInput struct {
	RoleTitle      string   `json:"role_title"`
	Seniority      string   `json:"seniority,omitempty" enum:"junior,mid,senior,staff"`
	FocusAreas     []string `json:"focus_areas,omitempty" doc:"Up to 6, of 60 characters"`
	JobDescription string   `json:"job_description,omitempty"`
	StudyID        int64    `json:"study_id,omitempty" doc:"Aims at its weakest items, and files the gaps there"`
}

// Started is a new interview.
type Started struct {
	Summary    string             `json:"summary"`
	SessionID  string             `json:"session_id"`
	RoleTitle  string             `json:"role_title"`
	Seniority  string             `json:"seniority"`
	FocusAreas []string           `json:"focus_areas"`
	Scripted   bool               `json:"scripted,omitempty"`
	StudyID    int64              `json:"study_id,omitempty"`
	Chosen     []interview.Chosen `json:"chosen_subtopics,omitempty"`
}

// Start creates an interview. It has no question until [Service.Ask].
func (s *Service) Start(ctx context.Context, in StartInput) (out Started, err error) {
	plan, err := cadence.NewSession{RoleTitle: in.RoleTitle, Seniority: in.Seniority, FocusAreas: in.FocusAreas, JobDescription: in.JobDescription}.Clean()
	if err != nil {
		return out, Explain(err)
	}
	iv := store.Interview{Source: store.SourceCadence, Account: s.account, Turns: []store.Turn{}}
	linked := ""
	if in.StudyID != 0 {
		iv.StudyID = &in.StudyID
		linked, err = prep.Read(ctx, s.prep, func(tx *prep.Tx) (string, error) {
			study, err := tx.Live(prep.KindStudy, in.StudyID)
			if err != nil {
				return "", err
			}
			weakest, err := tx.Weakest(study.ID, 5*cadence.MaxFocusAreas) // with spares for names that are alike
			plan.FocusAreas, out.Chosen = fillFocus(plan.FocusAreas, weakest)
			if len(out.Chosen) == 0 {
				return fmt.Sprintf(" Its gaps will be filed in %s.", interview.Quote(study.Name)), err
			}
			return fmt.Sprintf(" It focuses on %s of %s, weakest first, and its gaps will be filed there.", text.Count(len(out.Chosen), "item"), interview.Quote(study.Name)), err
		})
		if err != nil {
			return out, err
		}
	}

	scripted := make(chan bool, 1)
	go func() { scripted <- s.isScripted(traced(ctx), false) }() // alongside, so that starting takes no longer
	created, err := s.client.Create(traced(ctx), plan)
	if maybeDone, _ := doubt(err); maybeDone {
		return out, fault.From(Explain(err)).Then("Try again. An empty interview may have been left on cadence, at no cost.")
	}
	if err != nil {
		return out, Explain(err)
	}
	iv.Scripted = <-scripted
	if iv.Scripted {
		linked = " " + interview.ScriptedNote + " Its gaps will not be filed."
	}
	setSummary(&iv, created)
	for _, chosen := range out.Chosen {
		iv.Chosen = append(iv.Chosen, chosen.SubtopicID)
	}
	if err := s.write(ctx, func(tx *prep.Tx) error { return tx.Store.SaveInterview(iv) }); err != nil {
		linked += " It has no local copy yet, so its gaps will need a debrief: " + text.Line(err.Error())
	}

	out.SessionID, out.StudyID = iv.SessionID, in.StudyID
	out.RoleTitle, out.Seniority = iv.RoleTitle, iv.Seniority
	out.Scripted = iv.Scripted
	out.FocusAreas = append([]string{}, iv.FocusAreas...)
	out.Summary = fmt.Sprintf("Started the %s interview (%s).%s Ask for the first question.", interview.Quote(iv.RoleTitle), plan.Seniority, linked)
	return out, nil
}

// fillFocus adds the weakest subtopics to the person's own focus areas, while
// there are slots. One that the person named already is chosen without taking another.
func fillFocus(own []string, weakest []store.Subtopic) (areas []string, chosen []interview.Chosen) {
	areas = own
	taken := map[string]bool{}
	for _, sub := range weakest {
		area := focusArea(sub.Name)
		key := text.Key(area)
		named := slices.ContainsFunc(own, func(a string) bool { return text.Key(a) == key })
		if taken[key] || !named && len(areas) == cadence.MaxFocusAreas {
			continue
		}
		taken[key] = true
		if !named {
			areas = append(areas, area)
		}
		chosen = append(chosen, interview.NewChosen(sub.ID, sub.Name))
	}
	return areas, chosen
}

// focusArea fits a name to cadence's limit, at the end of a word if one is near.
func focusArea(name string) string {
	name = text.Line(name)
	area := text.Cut(name, cadence.MaxFocusArea)
	if i := strings.LastIndexByte(area, ' '); area != name && i > len(area)*2/3 {
		return strings.TrimRight(area[:i], ",;:") + "…"
	}
	return area
}
