package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/text"
)

// NameAStudy is the next step when a name picks none of a file's studies.
const NameAStudy fault.Step = "Name one of those to import it alone, or none to import all."

// Choose narrows the snapshot to the study that has a name. If it has only one
// study, under another name, that becomes a copy with the name given.
func (s *Snapshot) Choose(name string) error {
	if name == "" || len(s.studies) == 0 {
		return nil
	}
	var chosen *Study
	var names []string
	for _, study := range s.studies {
		if text.Key(study.Name) == text.Key(name) && (chosen == nil || chosen.DeletedAt != nil) {
			chosen = study
		}
		names = append(names, fmt.Sprintf("%q", text.Cut(study.Name, excerpt)))
	}
	switch {
	case chosen != nil:
		s.keepOnly(chosen)
		return nil
	case len(s.studies) == 1:
		return s.makeCopy(name)
	}
	return fault.New(fault.Invalid, "The file holds %s, and none is called %q: %s.",
		text.Count(len(s.studies), "study"), name, text.Cut(strings.Join(names, ", "), 10*excerpt)).Suggest(NameAStudy)
}

// keepOnly leaves what an export of one study has. Rows about those that go are ignored by the merge.
func (s *Snapshot) keepOnly(study *Study) {
	s.studies = []*Study{study}
	s.topics = slices.DeleteFunc(s.topics, func(t *Topic) bool { return t.StudyID != study.ID })
	kept := map[int64]bool{}
	for _, topic := range s.topics {
		kept[topic.ID] = true
	}
	s.subtopics = slices.DeleteFunc(s.subtopics, func(sub *Subtopic) bool { return !kept[sub.TopicID] })
	s.goals = slices.DeleteFunc(s.goals, func(g *Goal) bool {
		return len(g.Rounds) == 0 || slices.ContainsFunc(g.Rounds, func(r Round) bool { return r.StudyID != study.ID })
	})
	s.interviews = slices.DeleteFunc(s.interviews, func(iv *Interview) bool { return iv.StudyID == nil || *iv.StudyID != study.ID })
	s.edits = slices.DeleteFunc(s.edits, func(e *Edit) bool { return e.Ref == settingsRef })
}

// makeCopy renames the only study, and takes away all by which its rows could be taken for the originals.
func (s *Snapshot) makeCopy(name string) error {
	study := s.studies[0]
	s.goals = slices.DeleteFunc(s.goals, func(g *Goal) bool { return text.Key(g.Name) != text.Key(study.Name) })
	for _, goal := range s.goals {
		goal.Name, goal.UID = name, 0
	}
	study.Name, study.UID, study.InterviewDate = name, 0, nil
	for _, topic := range s.topics {
		topic.UID = 0
	}
	for _, sub := range s.subtopics {
		sub.UID = 0
	}
	s.isCopy = true
	s.origins, s.edits, s.earlier, s.aliases = nil, nil, nil, nil
	return s.check() // which gives them new uids
}
