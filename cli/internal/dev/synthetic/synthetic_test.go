package synthetic

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/sm2"
)

func TestAThirdOfWhatIsLiveIsDue(t *testing.T) {
	shape := Shape{Subtopics: 120, PerTopic: 2, Attempts: 10, Description: 30, LiveEvery: 2, Owners: 2}
	path, now := filepath.Join(t.TempDir(), "coach.db"), time.Now()
	if err := Generate(shape, sm2.DayOf(now.Date())).Fill(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	service, err := prep.Open(t.Context(), path, func() time.Time { return now })
	if err != nil {
		t.Fatal(err)
	}
	defer service.Close()
	for n := range shape.Owners {
		queue, err := service.For(Owner(n)).Due(t.Context(), prep.DueInput{})
		if err != nil || queue.Subtopics != 60 || queue.Reviews != 20 || queue.New != 0 {
			t.Errorf("owner %d: %s, %v; want 20 reviews of 60 subtopics", n, queue.Summary, err)
		}
	}
	for n := range 20 {
		h, err := service.History(t.Context(), prep.HistoryInput{SubtopicID: shape.Due(n)})
		if err != nil || len(h.Attempts) != 10 || h.State.Due.Time().After(now) {
			t.Errorf("Due(%d): %s, %v; want a due item with ten attempts", n, h.Summary, err)
		}
	}
}
