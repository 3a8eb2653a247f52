package relay_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/cadence"
	"github.com/coach/coach/cadence/cadencetest"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/interview/relay"
	"github.com/coach/coach/store"
)

func (s *sitting) subtopic(id int64) store.Subtopic {
	return must(prep.Read(s.t.Context(), s.store.Service, func(tx *prep.Tx) (store.Subtopic, error) { return tx.LiveSubtopic(id) }))
}

func (s *sitting) rowCounts() store.RowCounts {
	return must(prep.Read(s.t.Context(), s.store.Service, func(tx *prep.Tx) (store.RowCounts, error) { return tx.Store.CountRows() }))
}

func TestStudyFillsTheFreeFocusSlots(t *testing.T) {
	s := sit(t, cadencetest.New)
	const long = "Why a composite index serves only the queries that use its leftmost "
	study, _, ids := s.store.Add("Backend", "Databases", "Solid", "Shaky", "Failed", "sql", long+"columns", long+"prefix", "Unseen", "Spare")
	s.store.Log(ids[0], 5)
	s.store.Log(ids[1], 3)
	s.store.Wait(3)
	s.store.Log(ids[2], 1)

	started := s.start(relay.StartInput{StudyID: study, FocusAreas: []string{" SQL "}, JobDescription: "On call."})
	want := []string{"SQL", "Failed", "Shaky", "Solid", "Why a composite index serves only the queries that use its…", "Unseen"}
	if got := s.fake.Session(started.SessionID).FocusAreas; !slices.Equal(got, want) || s.fake.JobDescription(started.SessionID) != "On call." {
		t.Errorf("focus areas = %q", got)
	}
	var chosen []int64
	for _, c := range must(s.process().Get(t.Context(), interview.GetInput{Ref: s.ref})).Chosen {
		chosen = append(chosen, c.SubtopicID)
	}
	if want := []int64{ids[2], ids[1], ids[0], ids[3], ids[4], ids[6]}; !slices.Equal(chosen, want) {
		t.Errorf("remembered %v, want %v", chosen, want)
	}

	_, err := s.Start(t.Context(), relay.StartInput{RoleTitle: "SRE", StudyID: study + 1})
	if wantFault(t, err, fault.NotFound); len(s.fake.Requests(cadencetest.Create)) != 2 {
		t.Error("an interview was started for a study that does not exist")
	}
}

func TestGapsAreFiledOnceAndCountedWhenTheyRecur(t *testing.T) {
	s, ctx := sit(t, cadencetest.New), t.Context()
	study, _, ids := s.store.Add("Backend", "Databases", "MVCC")
	s.start(relay.StartInput{StudyID: study})
	finished := s.finish()
	wantText(t, finished.Summary, `Filed 2 gaps in "Backend" under "Interview feedback", due today`)
	id := finished.Gaps[0].SubtopicID
	gap := s.subtopic(id)
	today := gap.Due
	if gap.TopicName != interview.FeedbackTopic || gap.New || gap.Due != s.subtopic(ids[0]).Due || !strings.Contains(string(gap.Description), s.ref.SessionID) {
		t.Errorf("gap = %+v", gap)
	}
	if held := s.rowCounts(); held.Attempts != 0 {
		t.Errorf("%d grades were made up", held.Attempts)
	}

	// Finishing or debriefing again leaves what was done since alone.
	s.store.Log(id, 5)
	must(s.store.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: id, Name: new("Use figures")}))
	before := s.subtopic(id)
	must(s.Finish(ctx, s.ref))
	if d := must(s.Debrief(ctx, interview.DebriefInput{Ref: s.ref})); d.Gaps[0].Outcome != interview.Unchanged || s.subtopic(id) != before {
		t.Errorf("repeated: %+v", d)
	}

	must(s.Delete(ctx, s.ref))
	s.store.Wait(1)
	s.store.Log(id, 5)
	s.fake.SetScript(func(script *cadencetest.Script) {
		script.Scorecard.Gaps = []string{"back each claim  about scale with a FIGURE", "Back each claim about scale with a figure.", " ", strings.Repeat("long ", 200)}
	})
	s.start(relay.StartInput{StudyID: study})
	again := s.finish().Gaps
	if len(again) != 2 || again[0].SubtopicID != id || again[0].Count != 2 || again[0].Outcome != interview.Recurring || again[1].Outcome != interview.Added {
		t.Errorf("second interview: %+v", again)
	}
	if gap = s.subtopic(id); gap.Due != today+1 || gap.Streak != 0 || gap.Name != "Use figures" || s.rowCounts().Subtopics != 4 {
		t.Errorf("recurring gap = %+v", gap)
	}
}

func TestDebriefIsAllOrNothingAndCountsEachGradeOnce(t *testing.T) {
	s, ctx := sit(t, cadencetest.Old), t.Context()
	study, _, ids := s.store.Add("Backend", "Databases", "MVCC", "WAL")
	in := interview.DebriefInput{Ref: s.ref}
	_, err := s.Debrief(ctx, in)
	wantFault(t, err, fault.Conflict, "Finish it first")
	s.finish()
	s.fake.SetDown(true)
	_, err = s.Debrief(ctx, in)
	wantFault(t, err, fault.Invalid, "not started from a study")

	mvcc, wal := interview.Grade{SubtopicID: ids[0], Score: 4, Notes: "Knew it."}, interview.Grade{SubtopicID: ids[1], Score: 2}
	in.StudyID, in.Grades = study, []interview.Grade{mvcc, {SubtopicID: 999, Score: 3}}
	_, err = s.Debrief(ctx, in)
	if wantFault(t, err, fault.NotFound); s.rowCounts() != (store.RowCounts{Studies: 1, Topics: 1, Subtopics: 2}) {
		t.Errorf("a failed debrief left %+v", s.rowCounts())
	}

	in.Grades = []interview.Grade{mvcc, mvcc}
	wantText(t, must(s.Debrief(ctx, in)).Summary, "Filed 2 gaps", "Logged 1 grade")
	in.StudyID, in.Grades = 0, []interview.Grade{mvcc, wal}
	wantText(t, must(s.process().Debrief(ctx, in)).Summary, "filed already", "Logged 1 grade", "Skipped 1 grade")
	must(s.Debrief(ctx, in))
	if got := s.rowCounts(); got != (store.RowCounts{Studies: 1, Topics: 2, Subtopics: 4, Attempts: 2}) || s.subtopic(ids[0]).LastNotes != "Knew it." {
		t.Errorf("holdings = %+v", got)
	}
}

func TestUndoneGradeCanBeGivenAgain(t *testing.T) {
	s, ctx := sit(t, cadencetest.New), t.Context()
	study, _, ids := s.store.Add("Backend", "Databases", "MVCC")
	s.finish()
	grade := func(score int) string {
		in := interview.DebriefInput{Ref: s.ref, StudyID: study, Grades: []interview.Grade{{SubtopicID: ids[0], Score: score}}}
		return must(s.Debrief(ctx, in)).Grades[0].Outcome
	}
	s.store.Log(ids[0], 3)
	grade(1)
	must(s.store.UndoAttempt(ctx, prep.UndoInput{}))
	if corrected, repeated := grade(4), grade(5); corrected != interview.Logged || repeated != interview.Unchanged {
		t.Errorf("the correction was %s and its repeat %s", corrected, repeated)
	}
}

func TestDebriefSaysWhereAndWhen(t *testing.T) {
	s, ctx := sit(t, cadencetest.New), t.Context()
	first, _, _ := s.store.Add("Backend", "Databases", "MVCC")
	second, _, _ := s.store.Add("Frontend", "CSS", "Grid")
	must(s.store.UpdateSettings(ctx, prep.SettingsInput{Timezone: new("America/Los_Angeles")}))
	s.ref.SessionID = must(s.client().Create(ctx, cadence.NewSession{RoleTitle: "SRE"})).ID
	s.fake.Edit(s.ref.SessionID, func(held *cadence.Session) { held.CreatedAt = time.Date(2026, 3, 3, 2, 0, 0, 0, time.UTC) })
	s.finish()

	gap := must(s.Debrief(ctx, interview.DebriefInput{Ref: s.ref, StudyID: first})).Gaps[0]
	wantText(t, string(s.subtopic(gap.SubtopicID).Description), "interview of 2026-03-02")
	wantText(t, must(s.Debrief(ctx, interview.DebriefInput{Ref: s.ref, StudyID: second})).Summary, "another study", `none went in "Frontend"`)
}

func TestLocalFailureNeverHidesAScorecard(t *testing.T) {
	for _, statement := range []string{"INSERT ON gaps", "UPDATE ON interviews"} {
		s := sit(t, cadencetest.New)
		study, _, _ := s.store.Add("Backend", "Databases", "MVCC")
		s.start(relay.StartInput{StudyID: study})
		undo := s.failWrites(statement)
		finished := s.finish()
		if wantText(t, finished.Summary, "scored 68/100", "not filed"); finished.Scorecard == nil || s.rowCounts().Subtopics != 1 {
			t.Errorf("%s: %+v, leaving %+v", statement, finished, s.rowCounts())
		}

		locks := s.store.Path + "-locks"
		must(0, os.RemoveAll(locks))
		must(0, os.WriteFile(locks, nil, 0o600))
		if must(s.Finish(t.Context(), s.ref)).Scorecard == nil || s.get().Scorecard == nil {
			t.Error("no scorecard without a lock")
		}

		must(0, os.Remove(locks))
		undo()
		wantText(t, must(s.Debrief(t.Context(), interview.DebriefInput{Ref: s.ref})).Summary, "Filed 2 gaps")
	}
}
