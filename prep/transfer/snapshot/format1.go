package snapshot

import (
	"cmp"
	"strings"

	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/prep/transfer/origin"
	"github.com/coach/coach/store"
)

// upgrade does for a file from before format 2 what the migration does for a database.
func (s *Snapshot) upgrade() {
	if len(s.goals) == 0 { // a backup has been through the migration
		s.makeGoals()
	}
	s.findGrades()
}

// makeGoals turns each study's date into a goal with the study's uid and name.
func (s *Snapshot) makeGoals() {
	const unsetReviews = 20
	// Of dated studies that share a name, the live one has the live goal, or else the newest.
	owners := map[string]*Study{}
	for _, study := range s.studies {
		owner := owners[text.Key(study.Name)]
		if study.InterviewDate != nil && (owner == nil || owner.DeletedAt != nil) {
			owners[text.Key(study.Name)] = study
		}
	}
	for _, study := range s.studies {
		if study.DailyReviews == unsetReviews {
			study.DailyReviews = 0
		}
		if study.InterviewDate == nil {
			continue
		}
		goal := &Goal{Named: study.Named, Date: study.InterviewDate, Rounds: []Round{{StudyID: study.ID}}}
		if owners[text.Key(study.Name)] == study {
			goal.DeletedAt = nil
		}
		s.goals = append(s.goals, goal)
	}
}

// A grade is the attempt that an interview logged on a subtopic.
type grade struct {
	sessionID  string
	subtopicID int64
}

// findGrades gives each interview an id, and notes what it graded.
func (s *Snapshot) findGrades() {
	s.interviewIDs = map[grade]int64{}
	for i, iv := range s.interviews {
		iv.ID, iv.Source = cmp.Or(iv.ID, int64(i+1)), cmp.Or(iv.Source, store.SourceCadence)
		for _, id := range iv.Graded {
			s.interviewIDs[grade{iv.SessionID, id}] = iv.ID
		}
	}
}

// linkAttempt points a grade at its interview, whose id format 1 put in brackets at the end of the grade's question.
func (s *Snapshot) linkAttempt(a *store.WholeAttempt) {
	question := strings.TrimSuffix(a.Question, ").")
	sessionID := question[strings.LastIndex(question, "(")+1:]
	if id, graded := s.interviewIDs[grade{sessionID, a.SubtopicID}]; graded {
		a.InterviewID = new(id)
	}
}

// findAliases reads the aliases that format 1 kept among the origins.
func (s *Snapshot) findAliases() {
	for _, o := range s.origins {
		var uid UID
		digits, isAlias := strings.CutPrefix(o.Key, "coach:")
		if isAlias && uid.UnmarshalText([]byte(digits)) == nil {
			s.aliases = append(s.aliases, &Alias{Ref: refTo(tableOf[o.Kind], o.ID), UID: uid})
		}
	}
}

// flashcards returns the subtopics that came from Anki, which is a hint at their type.
func (s *Snapshot) flashcards() map[int64]bool {
	ids := map[int64]bool{}
	for _, o := range s.origins {
		if o.Kind == store.KindSubtopic && strings.HasPrefix(o.Key, origin.Anki) {
			ids[o.ID] = true
		}
	}
	return ids
}
