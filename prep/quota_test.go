package prep_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/prep/text"
)

// fillQuota adds 50 KB subtopics until one is refused, or there are 30, and returns their ids.
func fillQuota(t *testing.T, s *prep.Service) (ids []int64) {
	t.Helper()
	for i := range 30 {
		plan, err := s.AddStudyPlan(t.Context(), prep.StudyPlanInput{Name: "Big", Topics: []prep.NewTopic{{
			Name: "Notes", Subtopics: []prep.NewSubtopic{{Name: strconv.Itoa(i), Description: text.Optional(strings.Repeat("é", 25_000))}},
		}}})
		if fault.Is(err, fault.Conflict) && strings.Contains(err.Error(), "1 MiB") {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, plan.Topics[0].Subtopics[0].ID)
	}
	return ids
}

func TestQuotaBoundsEachOwnerButLocal(t *testing.T) {
	s := preptest.New(t).WithQuota(1)
	for owner, want := range map[string]int{"ada": 20, "bob": 20, prep.Local: 30} {
		if got := len(fillQuota(t, s.For(owner))); got != want {
			t.Errorf("%s stored %d subtopics of 50 KB, want %d", owner, got, want)
		}
		if due, err := s.For(owner).Due(t.Context(), prep.DueInput{}); err != nil || due.Subtopics != want {
			t.Errorf("%s has %d subtopics after the refusal (%v), want %d", owner, due.Subtopics, err, want)
		}
	}
}

func TestAnOwnerOverQuotaCanMakeRoom(t *testing.T) {
	unbounded := preptest.New(t).For("ada")
	ids := fillQuota(t, unbounded)
	ada, ctx := unbounded.WithQuota(1), t.Context()

	attempt := prep.AttemptInput{SubtopicID: ids[28], Score: 4, Notes: "fine"}
	if _, err := ada.LogAttempt(ctx, attempt); !fault.Is(err, fault.Conflict) {
		t.Fatalf("an attempt over a quota that was set later: %v", err)
	}
	if _, err := ada.Delete(ctx, prep.NodeID{Kind: prep.KindSubtopic, ID: ids[29]}); err != nil {
		t.Errorf("deleting while over the quota: %v", err)
	}
	for _, id := range ids[:10] {
		if _, err := ada.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: id, Description: new("short")}); err != nil {
			t.Fatalf("shortening while over the quota: %v", err)
		}
	}
	if _, err := ada.LogAttempt(ctx, attempt); err != nil {
		t.Errorf("an attempt after making room: %v", err)
	}
	if _, err := ada.Wipe(ctx, prep.WipeInput{Confirmation: prep.WipePhrase}); err != nil {
		t.Fatal(err)
	}
	if got := len(fillQuota(t, ada)); got != 20 {
		t.Errorf("room for %d subtopics after a wipe, want 20", got)
	}
}
