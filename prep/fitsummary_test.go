package prep_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/preptest"
)

func TestAGoalNamesItsRoundsThatHaveNothingToPlan(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	coding, _, _ := s.Add("Coding", "Arrays", "Two Sum")
	stories, _, _ := s.Add("Stories", "Work", "A conflict")
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{StudyID: stories, Verb: prep.VerbPause}))
	if said := aimAt(t, s, "Acme", 9, coding, stories).Summary; !strings.Contains(said, `Nothing is planned for "Stories"`) {
		t.Error(said)
	}
}

func TestAGoalWithOnlyDaysOffBeforeItBlamesThem(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	coding, _, _ := s.Add("Coding", "Arrays", "Two Sum")
	ok(s.UpdateSettings(t.Context(), prep.SettingsInput{DaysOff: &[]string{"today", "tomorrow"}}))
	if said := aimAt(t, s, "Acme", 2, coding).Summary; !strings.Contains(said, "no study day before the interview") {
		t.Error(said)
	}
}

func TestAStudySaysThatItsOwnInterviewIsOverBeforeNamingTheNext(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	coding, _, _ := s.Add("Coding", "Arrays", "Two Sum")
	aimAt(t, s, "Coding", 1, coding)
	aimAt(t, s, "Acme", 9, coding)
	s.Wait(2)
	if said := ok(s.StudyGoal(t.Context(), coding)).Summary; !strings.Contains(said, `is over. The interview for "Acme"`) {
		t.Error(said)
	}
}

func TestMarkingAsKnownWarnsOfAnInterviewBeforeTheNextReview(t *testing.T) {
	t.Parallel()
	for days, warns := range map[int]bool{9: true, 60: false} {
		s := preptest.New(t)
		coding, _, _ := s.Add("Coding", "Arrays", "Two Sum")
		aimAt(t, s, "Acme", days, coding)
		said := ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{StudyID: coding, Verb: prep.VerbKnown})).Summary
		if strings.Contains(said, `That is after the interview for "Acme"`) != warns {
			t.Errorf("in %d days: %s", days, said)
		}
	}
}
