package prep_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/sm2"
	"github.com/coach/coach/store"
)

func progressOf(t testing.TB, s *prep.Service, study int64) prep.Progress {
	t.Helper()
	p, err := s.Progress(t.Context(), prep.ProgressInput{StudyID: study})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestProgressOfAnEmptyStoreHasNoNullLists(t *testing.T) {
	encoded, err := json.Marshal(progressOf(t, preptest.New(t).Service, 0))
	if err != nil || strings.Count(string(encoded), "null") != 2 ||
		!strings.Contains(string(encoded), `"recall_accuracy":null`) || !strings.Contains(string(encoded), `"budget_minutes":null`) {
		t.Errorf("%s, %v", encoded, err)
	}
}

func TestProgressSortsItemsByHowWellTheyAreKnown(t *testing.T) {
	s := preptest.New(t)
	study, _, ids := s.Add("Backend", "SQL", "solid", "failing", "shaky", "new")
	s.Add("Other", "Topic", "elsewhere")
	s.Log(ids[0], 5)
	for range 3 {
		if _, err := s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: ids[1], Score: 2, Notes: "mixed up"}); err != nil {
			t.Fatal(err)
		}
		s.Wait(1)
	}
	s.Log(ids[0], 5)
	s.Log(ids[2], 3)

	p := progressOf(t, s.Service, study)
	if want := (prep.Standing{New: 1, Weak: 1, Learning: 1, Solid: 1}); p.Standing != want || len(p.Topics) != 1 || p.Topics[0].Standing != want {
		t.Errorf("standing = %+v, topics = %+v", p.Standing, p.Topics)
	}
	if len(p.Weakest) != 1 || p.Weakest[0].LastNotes != "mixed up" || p.Weakest[0].StudyName != "Backend" {
		t.Errorf("weakest = %+v", p.Weakest)
	}
	if len(p.KeepsFailing) != 1 || p.KeepsFailing[0].Fails != 3 {
		t.Errorf("keeps failing = %+v", p.KeepsFailing)
	}
	if p.Due != 1 || p.NewCount != 1 || p.Forecast[0].Due != 1 || p.Forecast[1].Due != 1 || progressOf(t, s.Service, 0).New != 2 {
		t.Errorf("%s %+v", p.Summary, p.Forecast)
	}
	if _, err := s.For("other").Progress(t.Context(), prep.ProgressInput{StudyID: study}); !fault.Is(err, fault.NotFound) {
		t.Errorf("another owner's study: %v", err)
	}
	if other := progressOf(t, s.For("other"), 0); other.Total()+other.Attempts+len(other.Weakest)+other.Forecast[0].Due != 0 {
		t.Errorf("another owner sees %+v", other)
	}
}

func TestTheStreakFollowsUndoAndMoves(t *testing.T) {
	s := preptest.New(t)
	first, _, ids := s.Add("First", "T", "a")
	second, topic, _ := s.Add("Second", "T", "b")
	for _, wait := range []int{0, 1, 1, 2, 1} {
		s.Wait(wait)
		s.Log(ids[0], 4)
	}
	check := func(when string, study int64, want [3]int) {
		t.Helper()
		if p := progressOf(t, s.Service, study); [3]int{p.Streak, p.LongestStreak, p.Attempts} != want {
			t.Errorf("%s: streak, longest, attempts = %d, %d, %d, want %v", when, p.Streak, p.LongestStreak, p.Attempts, want)
		}
	}
	check("on the day", first, [3]int{2, 3, 5})
	s.Wait(1)
	check("the next morning", first, [3]int{2, 3, 5})
	if _, err := s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: ids[0], TopicID: topic}); err != nil {
		t.Fatal(err)
	}
	check("moved out", first, [3]int{})
	if _, err := s.UndoAttempt(t.Context(), prep.UndoInput{}); err != nil {
		t.Fatal(err)
	}
	check("moved in and undone", second, [3]int{0, 3, 4})
}

func TestTheForecastFollowsThePlanUntilTheInterview(t *testing.T) {
	s := preptest.New(t)
	study, _, ids := s.Add("Backend", "SQL", itemNames(30)...)
	s.Log(ids[0], 4)
	s.Wait(1)
	s.Log(ids[0], 4) // due in 6 days
	setGoal(t, s, study, 3, 10)
	var totals []int
	p := progressOf(t, s.Service, 0)
	for _, w := range p.Forecast[:8] {
		totals = append(totals, w.Total())
	}
	// The 29 new items take three days. Their first reviews then fill the warm-up and the days after it.
	if want := []int{9, 10, 10, 6, 10, 10, 4, 9}; !slices.Equal(totals, want) || !p.Forecast[3].Interview || !p.Goals[0].Fits {
		t.Errorf("forecast = %v, want %v; %+v", totals, want, p.Goals)
	}
}

func TestAccuracyScoresWhatWasReportedAtTheTime(t *testing.T) {
	s := preptest.New(t)
	study, _, ids := s.Add("Backend", "SQL", itemNames(60)...)
	for _, id := range ids {
		s.Log(id, 4)
	}
	s.Wait(2)
	var reported float64
	for i, id := range ids {
		if i == 29 && progressOf(t, s.Service, 0).Accuracy != nil {
			t.Error("accuracy is reported on 29 reviews")
		}
		reported += *wholeQueue(t, s, study).Items[0].Recall / 60
		s.Log(id, 2+2*(i%2))
	}
	a := progressOf(t, s.Service, 0).Accuracy
	if a.Reviews != 60 || a.Observed != 0.5 || a.Predicted < reported-0.001 || a.Predicted > reported+0.001 || len(a.Bins) != 2 {
		t.Errorf("accuracy = %+v, want a mean prediction of %.3f", a, reported)
	}
}

// archive stores an interview, which is unfinished if it has no dimensions.
func archive(t *testing.T, s *preptest.Store, role string, dimensions ...store.Dimension) {
	t.Helper()
	s.SetNow(s.Now().Add(time.Second))
	iv := store.Interview{Source: store.SourceCadence, SessionID: fmt.Sprintf("%036d", s.Now().Unix()), RoleTitle: role, Status: "active", CreatedAt: s.Now()}
	if dimensions != nil {
		iv.Status, iv.Scorecard = "completed", &store.Scorecard{Dimensions: dimensions}
	}
	if _, err := prep.Write(t.Context(), s.Service, func(tx *prep.Tx) (bool, error) { return true, tx.Store.SaveInterview(iv) }); err != nil {
		t.Fatal(err)
	}
}

func TestProgressShowsInterviews(t *testing.T) {
	s := preptest.New(t)
	for _, score := range []int{2, 5, 4} {
		archive(t, s, "SRE", store.Dimension{Name: "Structure", Score: score})
	}
	archive(t, s, "Staff engineer")
	p := progressOf(t, s.Service, 0)
	if d := p.Dimensions[0]; !slices.Equal(d.Scores, []int{2, 5, 4}) || d.Latest != 4 || d.Change != 2 {
		t.Errorf("trend = %+v", d)
	}
	if len(p.Unfinished) != 1 || !strings.Contains(p.Summary, `"Staff engineer" is unfinished`) {
		t.Errorf("%s %+v", p.Summary, p.Unfinished)
	}
}

// practised returns a study of so many items, each attempted ten times over the past months.
func practised(b *testing.B, items int) (*preptest.Store, int64) {
	s := preptest.New(b)
	var study int64
	var all []int64
	for topic := range items / 100 {
		id, _, ids := s.Add("Backend", fmt.Sprint("topic ", topic), itemNames(100)...)
		study, all = id, append(all, ids...)
	}
	rng := rand.New(rand.NewPCG(1, 2))
	_, err := prep.Write(b.Context(), s.Service, func(tx *prep.Tx) (bool, error) {
		today := tx.Today
		for round := range sm2.Day(10) {
			for _, id := range all {
				tx.Today = today - 200 + 20*round + sm2.Day(rng.IntN(20))
				if _, err := tx.Log(prep.AttemptInput{SubtopicID: id, Score: min(5, 2+rng.IntN(5)), Notes: "Missed one edge case."}); err != nil {
					return false, err
				}
			}
		}
		return true, nil
	})
	if err != nil {
		b.Fatal(err)
	}
	return s, study
}

func BenchmarkProgress10000(b *testing.B) {
	s, study := practised(b, 10000)
	setGoal(b, s, study, 21, 40)
	for b.Loop() {
		if p := progressOf(b, s.Service, 0); p.Attempts != 100000 {
			b.Fatal(p.Attempts)
		}
	}
}
