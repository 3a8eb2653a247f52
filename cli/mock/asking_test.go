package mock

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/coach/coach/cli/screen"
	"github.com/coach/coach/cli/ui"
	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/interview"
	"github.com/coach/coach/prep/preptest"
)

func TestTheAnswerInHandIsTheLastWhenTimeIsUp(t *testing.T) {
	store := preptest.New(t)
	store.Add("Backend", "Databases", "MVCC", "WAL", "Joins")
	queue, err := store.Due(t.Context(), prep.DueInput{})
	if err != nil {
		t.Fatal(err)
	}
	p := newPaper(t.Context(), store.Service, interview.RecordInput{})
	for _, item := range queue.Items {
		p.add(item, interview.Exchange{Question: item.Name, SubtopicID: item.SubtopicID})
	}
	var model tea.Model = newAsking(p, 9)
	model.Init()
	model.Update(screen.Page{Streams: &ui.Streams{}, Width: 76, Height: 24})

	for _, step := range []struct {
		minutes time.Duration
		shown   string
	}{{4, "5:00 left"}, {6, "Time is up"}} {
		store.SetNow(store.Now().Add(step.minutes * time.Minute))
		model.Update(tea.PasteMsg{Content: "An answer."})
		if shown := model.View().Content; !strings.Contains(shown, step.shown) {
			t.Fatalf("no %q in\n%s", step.shown, shown)
		}
		model, _ = model.Update(tea.KeyPressMsg{Code: 'd', Mod: tea.ModCtrl})
	}
	if _, ok := model.(*scoring); !ok || len(p.questions) != 2 {
		t.Fatalf("after the time came a %T, with %d questions", model, len(p.questions))
	}

	p.questions[1].exchange.Score = 4
	if err := p.record(p.changes()); err != nil {
		t.Fatal(err)
	}
	history, err := store.History(t.Context(), prep.HistoryInput{SubtopicID: p.questions[1].item.SubtopicID})
	if err != nil || len(history.Attempts) != 1 || history.Attempts[0].Minutes != 6 {
		t.Errorf("logged %+v, %v", history.Attempts, err)
	}
}
