package cli_test

import (
	"strings"
	"testing"

	"github.com/coach/coach/cli/clitest"
	"github.com/coach/coach/prep"
)

func subtopicOf(u *clitest.User, ref string) prep.PlacedSubtopic {
	return clitest.JSON[prep.History](u, "prep", "history", ref).Subtopic
}

func TestAMoveStaysInTheStudyUnlessToldOtherwise(t *testing.T) {
	t.Parallel()
	u := clitest.New(t)
	u.Run("prep", "add", "Theirs", "Graphs")
	u.Run("prep", "add", "Mine", "Loose", "Q", "R")

	if r := u.Try("", "prep", "edit", "subtopic", "Q", "--study", "Mine", "--move-to", "Graphs"); r.Code != 1 || !strings.Contains(r.Stderr, "id:1") {
		t.Fatalf("got %+v", r)
	}
	u.Run("prep", "add", "Mine", "Graphs")
	if out := u.Run("prep", "edit", "subtopic", "Q", "R", "--move-to", "Graphs"); !strings.Contains(out, `"Graphs" of "Mine"`) {
		t.Errorf("got %s", out)
	}
	if out := u.Run("prep", "edit", "subtopic", "Q", "--move-to", "id:1"); !strings.Contains(out, `"Graphs" of "Theirs"`) {
		t.Errorf("got %s", out)
	}
}

func TestItemsAreEditedByFlagsAndVerbs(t *testing.T) {
	t.Parallel()
	u := clitest.New(t)
	u.Run("prep", "add", "Me", "Stories", "Outage", "Launch", "--type", "story", "--minutes", "4")
	u.Run("prep", "add", "Me", "Questions", "Conflict", "--story", "Outage", "--question", "With whom?", "--my-answer", "With Ana")
	u.Run("prep", "edit", "topic", "Questions", "--type", "story", "--minutes", "0.5")
	u.Run("prep", "pause", "subtopic", "Conflict", "Launch")

	got := subtopicOf(u, "Conflict")
	if got.Type != "story" || got.Minutes != 0.5 || got.Question != "With whom?" || got.MyAnswer != "With Ana" || len(got.StoryIDs) != 1 || !got.Paused {
		t.Errorf("got %+v", got)
	}
	if out := u.Run("prep", "edit", "subtopic", "Conflict", "--story", "", "--my-answer", ""); !strings.Contains(out, "Cleared: my_answer, story_ids") {
		t.Errorf("got %s", out)
	}
	if r := u.Try("", "prep", "edit", "subtopic", "Outage", "Launch", "--description", "x"); r.Code != 2 {
		t.Errorf("one description for two items: %+v", r)
	}
}

func TestAnItemIsEditedInTheEditor(t *testing.T) {
	t.Parallel()
	u := clitest.New(t)
	u.Run("prep", "add", "S", "T", "MVCC", "--description", "Snapshots")

	u.Setenv("VISUAL", "sed -i.old s/Snapshots/Vacuum/")
	u.Run("prep", "edit", "subtopic", "MVCC")
	u.Setenv("VISUAL", "sed -i.old -e s/Vacuum/Precious/ -e s/^concept/quiz/")
	if r := u.Try("", "prep", "edit", "subtopic", "MVCC"); r.Code != 1 || !strings.Contains(r.Stderr, "Precious") || !strings.Contains(r.Stderr, `no type "quiz"`) {
		t.Errorf("a refused edit: %+v", r)
	}
	if got := subtopicOf(u, "MVCC"); got.Description != "Vacuum" {
		t.Errorf("got %+v", got)
	}
}
