package snapshot

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/text"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

// damaged refuses a whole export. Its rows refer to each other, so importing
// the sound ones would quietly give a wrong history.
func damaged(line int, format string, args ...any) error {
	where := ""
	if line > 0 {
		where = fmt.Sprintf(" at line %d", line)
	}
	return fault.New(fault.Invalid, "The file is damaged%s: %s. Nothing was imported.", where, fmt.Sprintf(format, args...)).
		Then("Correct it, or export it again.")
}

// check refuses a snapshot that the store could not hold, and fits what it can.
// One note that another product allowed must not stop a whole account from moving.
func (s *Snapshot) check() error {
	s.fitSubtopics()
	s.findAliases()
	uids := uidsByRef{}
	err := cmp.Or(
		checkNamed(s, store.Studies, "study", s.studies, uids),
		checkNamed(s, store.Topics, "topic", s.topics, uids),
		checkNamed(s, store.Subtopics, "subtopic", s.subtopics, uids),
		s.checkStudies(),
	)
	if err != nil {
		return err
	}
	if s.Version < 2 {
		s.upgrade()
	}
	return cmp.Or(
		checkNamed(s, store.Goals, "goal", s.goals, uids),
		s.checkGoals(uids),
		s.checkInterviews(),
		s.checkLogs(uids),
		s.checkSettings(),
	)
}

// uidsByRef holds the uid of each row that has passed its check.
type uidsByRef map[Ref]UID

func (u uidsByRef) has(table store.Table, id int64) bool {
	_, found := u[refTo(table, id)]
	return found
}

// checkNamed puts a list in the order of its ids, and gives each row a uid and a name of its own.
func checkNamed[R any, P namedRow[R]](s *Snapshot, table store.Table, noun string, rows []*R, uids uidsByRef) error {
	slices.SortStableFunc(rows, func(a, b *R) int { return cmp.Compare(P(a).named().ID, P(b).named().ID) })
	taken := make(map[UID]bool, len(rows))
	twins := map[UID]int{}
	for _, row := range rows {
		n := P(row).named()
		parentTable, parentID := P(row).parent()
		switch {
		case n.ID < 1:
			return damaged(n.line, "a %s has no id above 0", noun)
		case uids.has(table, n.ID):
			return damaged(n.line, "the %s id %d is used twice", noun, n.ID)
		case parentTable != "" && !uids.has(parentTable, parentID):
			above := map[store.Table]string{store.Studies: "study", store.Topics: "topic"}[parentTable]
			return damaged(n.line, "%s %d is in %s %d, which is not in the file", noun, n.ID, above, parentID)
		}
		n.Name = s.fit("name", text.Tidy(n.Name), item.MaxName, n.line)
		if n.Name == "" {
			n.Name = "Untitled"
			s.note(n.line, "", "it had no name, and is called Untitled")
		}
		// A row without a uid is known again by its place. So is one that was copied in an editor.
		for n.UID == 0 || taken[n.UID] {
			place := hashUID(uids[refTo(parentTable, parentID)], text.Key(n.Name))
			n.UID = hashUID(place, twins[place])
			twins[place]++
		}
		taken[n.UID], uids[refTo(table, n.ID)] = true, n.UID
	}
	s.aliases = slices.DeleteFunc(s.aliases, func(a *Alias) bool {
		if a.List != string(table) {
			return false
		}
		known := taken[a.UID]
		taken[a.UID] = true
		return known
	})
	numberTwins[R, P](rows, func(i int, name string) {
		n := P(rows[i]).named()
		n.Name = name
		s.note(n.line, name, numbered)
	})
	return nil
}

// hashUID makes a uid. Stores hold these, so it must never change.
func hashUID(of UID, and any) UID {
	h := fnv.New64a()
	fmt.Fprintf(h, "%d %v", of, and)
	return UID(h.Sum64())
}

// fit returns a text as it can be stored, and notes any change.
func (s *Snapshot) fit(field, value string, limit, line int) string {
	value = strings.TrimSpace(value)
	if strings.Contains(value, "\x00") {
		value = text.Storable(value)
		s.note(line, value, "a NUL character was replaced")
	}
	cut := text.Cut(value, limit)
	if cut != value {
		s.note(line, value, fmt.Sprintf("the %s was cut to the limit of %s characters", field, text.Number(limit)))
	}
	return cut
}

func (s *Snapshot) fitSubtopics() {
	flashcards := s.flashcards()
	for _, sub := range s.subtopics {
		content, changes := sub.content().Fit()
		for _, change := range changes {
			s.note(sub.line, content.Name, "it "+change)
		}
		if content.Type == "" {
			hints := item.HintsIn(string(content.Description))
			hints.Flashcard = flashcards[sub.ID]
			content = item.Classify(content, hints)
		}
		sub.setContent(content)
	}
	for _, e := range s.earlier {
		e.Text = s.fit("earlier text", e.Text, item.MaxText, 0)
	}
}

func (s *Snapshot) checkStudies() error {
	for _, study := range s.studies {
		if study.DailyReviews < 0 {
			return damaged(study.line, "daily_reviews is negative")
		}
	}
	return nil
}

func (s *Snapshot) checkGoals(uids uidsByRef) error {
	const maxRounds = 10 * prep.MaxRounds // a merge keeps those that each machine added
	for _, g := range s.goals {
		g.Role = s.fit("role", g.Role, item.MaxName, g.line)
		g.JobDescription = s.fit("job description", g.JobDescription, prep.MaxJobDescription, g.line)
		if g.Outcome != "" && !slices.Contains(prep.Outcomes, g.Outcome) {
			return damaged(g.line, "the outcome of goal %d is not one of %s", g.ID, strings.Join(prep.Outcomes, ", "))
		}
		if len(g.Rounds) > maxRounds {
			return damaged(g.line, "goal %d has more than %d rounds", g.ID, maxRounds)
		}
		for _, round := range g.Rounds {
			missing := slices.ContainsFunc(round.TopicIDs, func(id int64) bool { return !uids.has(store.Topics, id) })
			if missing || !uids.has(store.Studies, round.StudyID) {
				return damaged(g.line, "a round of goal %d is of a study or a topic that is not in the file", g.ID)
			}
		}
	}
	return nil
}

func (s *Snapshot) checkInterviews() error {
	ids := map[int64]bool{}
	for _, iv := range s.interviews {
		switch {
		case iv.SessionID == "":
			return damaged(iv.line, "an interview has no session_id")
		case !slices.Contains([]store.InterviewSource{store.SourceCadence, store.SourceMock, store.SourceReal}, iv.Source):
			return damaged(iv.line, "an interview's source is not cadence, mock or real")
		case iv.Source == store.SourceCadence && iv.Server == "" && !iv.Erased:
			return damaged(iv.line, "an interview on cadence has no server")
		case slices.ContainsFunc(iv.Turns, func(t store.Turn) bool { return !within(t.Score, 0, sm2.MaxScore) }):
			return damaged(iv.line, "an interview has a score that is not from 1 to 5")
		case iv.ID != 0 && ids[iv.ID]:
			return damaged(iv.line, "the interview id %d is used twice", iv.ID)
		}
		ids[iv.ID] = true
	}
	return nil
}

func (s *Snapshot) checkSettings() error {
	const day, maxDaysOff = 24 * 60, 4000 // a merge keeps the days off that each machine added
	if len(s.settings.DaysOff) > maxDaysOff {
		return damaged(0, "the settings have more than %s days off", text.Number(maxDaysOff))
	}
	for _, minutes := range []*int{s.settings.WeekdayMinutes, s.settings.WeekendMinutes} {
		if minutes != nil && !within(*minutes, 0, day) {
			return damaged(0, "the settings have %d minutes a day", *minutes)
		}
	}
	return nil
}
