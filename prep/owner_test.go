package prep_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/store"
)

func TestASecondOwnerSeesAndChangesNothing(t *testing.T) {
	ctx := t.Context()
	s := preptest.New(t)
	study, topic, ids := s.Add("secret study", "secret topic", "secret", "secret, deleted")
	sub := ids[0]
	ok(s.LogAttempt(ctx, prep.AttemptInput{SubtopicID: sub, Score: 1, Notes: "secret"}))
	ok(s.Delete(ctx, prep.NodeID{Kind: prep.KindSubtopic, ID: ids[1]}))
	s.Wait(1)
	view := func(s *prep.Service) string {
		return string(ok(json.Marshal([]any{
			ok(s.ListStudies(ctx, prep.Page{})), ok(s.Due(ctx, prep.DueInput{})), ok(s.ListDeleted(ctx, prep.ListDeletedInput{})),
			ok(s.Search(ctx, prep.SearchInput{Query: "secre"})), ok(s.UpdateSettings(ctx, prep.SettingsInput{})),
			ok(s.Complete(ctx, prep.Reference{Kind: prep.KindSubtopic})),
		})))
	}
	before := view(s.Service) + string(ok(json.Marshal(historyOf(t, s, sub))))

	other := s.For("other")
	own := ok(other.AddStudyPlan(ctx, prep.StudyPlanInput{Name: "mine", Topics: []prep.NewTopic{{Name: "mine", Subtopics: []prep.NewSubtopic{{Name: "mine"}}}}}))
	refused := []error{
		failure(other.ListTopics(ctx, prep.ListTopicsInput{StudyID: study})),
		failure(other.ListSubtopics(ctx, prep.ListSubtopicsInput{TopicID: topic})),
		failure(other.CreateTopic(ctx, prep.CreateTopicInput{StudyID: study, Name: "x"})),
		failure(other.CreateSubtopic(ctx, prep.CreateSubtopicInput{TopicID: topic, Name: "x"})),
		failure(other.AddPath(ctx, prep.StudyPlanInput{Name: "id:1", Topics: []prep.NewTopic{{Name: "x"}}})),
		failure(other.UpdateStudy(ctx, prep.UpdateStudyInput{StudyID: study, Name: new("x")})),
		failure(other.UpdateTopic(ctx, prep.UpdateTopicInput{TopicID: topic, Name: "x"})),
		failure(other.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: sub, Name: new("x")})),
		failure(other.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: own.Topics[0].Subtopics[0].ID, TopicID: topic})),
		failure(other.Restore(ctx, prep.NodeID{Kind: prep.KindSubtopic, ID: ids[1]})),
		failure(other.Due(ctx, prep.DueInput{StudyID: study})),
		failure(other.LogAttempt(ctx, prep.AttemptInput{SubtopicID: sub, Score: 5})),
		failure(other.Preview(ctx, sub)),
		failure(other.UndoAttempt(ctx, prep.UndoInput{})),
		failure(other.UndoAttempt(ctx, prep.UndoInput{SubtopicID: sub})),
		failure(other.History(ctx, prep.HistoryInput{SubtopicID: sub})),
	}
	for kind, id := range map[prep.Kind]int64{prep.KindStudy: study, prep.KindTopic: topic, prep.KindSubtopic: sub} {
		refused = append(refused, failure(other.Delete(ctx, prep.NodeID{Kind: kind, ID: id})),
			failure(other.Resolve(ctx, prep.Reference{Kind: kind, Text: fmt.Sprint(id)})),
			failure(other.Resolve(ctx, prep.Reference{Kind: kind, Text: "secre"})))
	}
	for i, err := range refused {
		if !fault.Is(err, fault.NotFound) || strings.Contains(err.Error(), "secret") {
			t.Errorf("use case %d: %v", i, err)
		}
	}
	if seen := view(other); strings.Contains(seen, "secret") {
		t.Errorf("the second owner sees %s", seen)
	}

	if !ok(other.CreateStudy(ctx, prep.CreateStudyInput{Name: "secret study"})).Created {
		t.Error("a name is taken across owners")
	}
	ok(other.UpdateSettings(ctx, prep.SettingsInput{Timezone: new("Asia/Tokyo"), DayStart: new(0)}))
	ok(other.Wipe(ctx, prep.WipeInput{Confirmation: prep.WipePhrase}))
	if after := view(s.Service) + string(ok(json.Marshal(historyOf(t, s, sub)))); after != before {
		t.Errorf("the first owner's data changed:\n%s\n%s", before, after)
	}
}

func TestWipeLeavesNoTextInTheFiles(t *testing.T) {
	ctx := t.Context()
	s := preptest.New(t)
	// Two owners' rows share pages, and edits move them about.
	rng := rand.New(rand.NewPCG(9, 10))
	for _, name := range numbered("", 150) {
		for owner, word := range map[string]string{prep.Local: "zqxjk", "other": "stays"} {
			service, text := s.For(owner), func() string { return strings.Repeat(word, 1+rng.IntN(90)) + name }
			plan := ok(service.AddStudyPlan(ctx, prep.StudyPlanInput{Name: word, Topics: []prep.NewTopic{{Name: text(), Subtopics: []prep.NewSubtopic{{Name: text()}}}}}))
			id := plan.Topics[0].Subtopics[0].ID
			ok(service.LogAttempt(ctx, prep.AttemptInput{SubtopicID: id, Score: 3, Notes: text(), Question: text()}))
			ok(service.UpdateSubtopic(ctx, prep.UpdateSubtopicInput{SubtopicID: id, Description: new(strings.Repeat(text(), 20))}))
		}
	}

	wantFault(t, failure(s.Wipe(ctx, prep.WipeInput{Confirmation: "yes"})), fault.Invalid, "150 subtopics")
	if wiped := ok(s.Wipe(ctx, prep.WipeInput{Confirmation: prep.WipePhrase})); wiped.Counts.Attempts != 150 {
		t.Errorf("%+v", wiped)
	}
	var stored []byte
	for _, file := range ok(filepath.Glob(s.Path + "*")) {
		if !strings.HasSuffix(file, "-shm") {
			stored = append(stored, ok(os.ReadFile(file))...)
		}
	}
	if bytes.Contains(stored, []byte("zqxjk")) || !bytes.Contains(stored, []byte("staysstays")) {
		t.Error("the files hold erased text, or lack the other owner's")
	}
	if id := ok(s.CreateStudy(ctx, prep.CreateStudyInput{Name: "again"})).ID; id <= 2 {
		t.Errorf("id %d was reused", id)
	}
}

func TestOnlyTheLocalOwnerIsToldWhereTheDatabaseIs(t *testing.T) {
	s := preptest.New(t)
	for _, cause := range []error{store.ErrFull, store.ErrNoAccess, store.ErrDamaged} {
		for owner, told := range map[string]bool{prep.Local: true, "guest": false} {
			_, err := prep.Write(t.Context(), s.For(owner), func(*prep.Tx) (bool, error) { return false, cause })
			if strings.Contains(err.Error(), s.Path) != told {
				t.Errorf("%s is told: %v", owner, err)
			}
		}
	}
}

func TestAFailedWipeTellsOnlyTheLocalOwnerWhichFile(t *testing.T) {
	s := preptest.New(t)
	const backup = ".before-v2-20270104T120000.backup"
	if err := os.WriteFile(s.Path+backup, []byte("not a database"), 0o600); err != nil {
		t.Fatal(err)
	}
	for owner, told := range map[string]bool{prep.Local: true, "guest": false} {
		_, err := s.For(owner).Wipe(t.Context(), prep.WipeInput{Confirmation: prep.WipePhrase})
		if wantFault(t, err, fault.Unavailable, "traces may remain"); err != nil && strings.Contains(err.Error(), backup) != told {
			t.Errorf("%s is told: %v", owner, err)
		}
	}
}
