package prep_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/item"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/store"
)

// addTyped puts n items of one type in a topic.
func addTyped(t testing.TB, s *preptest.Store, study, topic string, itemType item.Type, n int) (studyID, topicID int64, ids []int64) {
	t.Helper()
	studyID, topicID, ids = s.Add(study, topic, itemNames(n)...)
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{TopicID: topicID, Type: &itemType}))
	return studyID, topicID, ids
}

func setMinutes(t testing.TB, s *preptest.Store, weekday, weekend int) {
	t.Helper()
	ok(s.UpdateSettings(t.Context(), prep.SettingsInput{WeekdayMinutes: &weekday, WeekendMinutes: &weekend}))
}

// aimAt sets a goal with a round for each study.
func aimAt(t testing.TB, s *preptest.Store, name string, days int, studies ...int64) prep.ShownGoal {
	t.Helper()
	in := prep.GoalInput{Name: name, Date: new(fmt.Sprintf("in %d days", days))}
	for _, study := range studies {
		in.Rounds = append(in.Rounds, planner.Round{StudyID: study})
	}
	return ok(s.SetGoal(t.Context(), in))
}

func filtered(t testing.TB, s *preptest.Store, f prep.Filter) prep.Queue {
	t.Helper()
	return ok(s.Due(t.Context(), prep.DueInput{Filter: f, Limit: new(prep.Everything)}))
}

// doToday passes what the queue offers until it is empty, and returns that.
func doToday(t testing.TB, s *preptest.Store) (done []prep.DueItem) {
	t.Helper()
	for q := wholeQueue(t, s, 0); q.Total > 0; q = wholeQueue(t, s, 0) {
		for _, it := range q.Items {
			s.Log(it.SubtopicID, 4)
		}
		done = append(done, q.Items...)
	}
	return done
}

func minutesOf(items []prep.DueItem) (sum float64) {
	for _, it := range items {
		sum += it.Minutes
	}
	return sum
}

func adjust(t *testing.T, s *preptest.Store, id int64, action store.Action) {
	t.Helper()
	ok(prep.Write(t.Context(), s.Service, func(tx *prep.Tx) (bool, error) { return true, tx.Adjust(id, action) }))
}

// A jobSearch is four studies, with no goal and no limit yet.
type jobSearch struct {
	*preptest.Store
	coding, design, backend, stories int64
	graphs                           int64 // a topic of coding
}

func newJobSearch(t *testing.T) jobSearch {
	s := jobSearch{Store: preptest.New(t)}
	addTyped(t, s.Store, "Coding", "Arrays", item.Problem, 12)
	s.coding, s.graphs, _ = addTyped(t, s.Store, "Coding", "Graphs", item.Problem, 12)
	s.design, _, _ = addTyped(t, s.Store, "Design", "Systems", item.Design, 5)
	s.backend, _, _ = addTyped(t, s.Store, "Backend", "SQL", item.Concept, 15)
	s.stories, _, _ = addTyped(t, s.Store, "Stories", "Conflict", item.Story, 4)
	return s
}

func TestOnePlanADayServesEveryRoundWithinTheMinutes(t *testing.T) {
	t.Parallel()
	s := newJobSearch(t)
	setMinutes(t, s.Store, 75, 180)
	ok(s.UpdateSettings(t.Context(), prep.SettingsInput{DaysOff: &[]string{"Sundays", "2027-01-06"}}))
	acme := aimAt(t, s.Store, "Acme", 4, s.coding, s.stories)
	aimAt(t, s.Store, "Birch", 9, s.coding, s.design, s.backend, s.stories)
	coding, stories := acme.Rounds[0], acme.Rounds[1]
	if acme.Fits || coding.Hours != 10 || coding.LeftOutHours < 6 || !stories.Fits || !strings.Contains(acme.Summary, "210 minutes a day would fit") {
		t.Errorf("%+v", acme)
	}

	topics := map[string]bool{}
	for day, budget := range []float64{75, 75, 0, 75, 75, 180, 0, 75, 75} {
		done := doToday(t, s.Store)
		if spent := minutesOf(done); spent > budget || spent < budget/2 && day != 4 {
			t.Errorf("day %d took %v of %v minutes", day, spent, budget)
		}
		for _, it := range done {
			topics[it.TopicName] = true
		}
		if day == 0 && (!topics["Conflict"] || !topics["Arrays"] && !topics["Graphs"]) {
			t.Errorf("the first day met only %v", topics)
		}
		s.Wait(1)
	}
	if len(topics) != 5 {
		t.Errorf("by the second interview the plan had met only %v", topics)
	}
}

func TestFiltersWorkWithAndWithoutAGoalAndOnceTheDayIsDone(t *testing.T) {
	t.Parallel()
	s := newJobSearch(t)
	undated := ok(s.SetGoal(t.Context(), prep.GoalInput{Name: "Acme", Rounds: []planner.Round{{StudyID: s.stories}, {StudyID: s.coding, TopicIDs: []int64{s.graphs}}}}))
	check := func(when string) {
		for f, wanted := range map[prep.Filter]func(prep.DueItem) bool{
			{Minutes: 20}:                      func(prep.DueItem) bool { return true },
			{Type: "Stories"}:                  func(it prep.DueItem) bool { return it.Type == item.Story },
			{Type: item.Design}:                func(it prep.DueItem) bool { return it.Type == item.Design },
			{TopicID: s.graphs}:                func(it prep.DueItem) bool { return it.TopicName == "Graphs" },
			{GoalID: undated.GoalID}:           func(it prep.DueItem) bool { return it.TopicName == "Graphs" || it.Type == item.Story },
			{StudyID: s.backend, Minutes: 7.5}: func(it prep.DueItem) bool { return it.StudyID == s.backend },
		} {
			q := filtered(t, s.Store, f)
			unwanted := slices.ContainsFunc(q.Items, func(it prep.DueItem) bool { return !wanted(it) })
			if q.Total == 0 || unwanted || q.Minutes != minutesOf(q.Items) || f.Minutes > 0 && q.Minutes > f.Minutes || q.Total != q.Reviews+q.New+q.Ahead {
				t.Errorf("%s, %+v: %v in %v minutes: %s", when, f, queuedIDs(q), q.Minutes, q.Summary)
			}
		}
	}
	check("with no date")
	setMinutes(t, s.Store, 60, 60)
	aimAt(t, s.Store, "Acme", 10)
	check("with a goal")
	doToday(t, s.Store)
	check("once the day is done")
	if q := filtered(t, s.Store, prep.Filter{TopicID: s.graphs}); !q.Extra {
		t.Errorf("it does not say that this is beyond the day: %s", q.Summary)
	}

	for f, code := range map[prep.Filter]fault.Code{
		{Minutes: -1}: fault.Invalid, {Type: "essay"}: fault.Invalid, {StudyID: s.design, TopicID: s.graphs}: fault.Invalid,
		{GoalID: 99}: fault.NotFound, {TopicID: 99}: fault.NotFound,
	} {
		if _, err := s.Due(t.Context(), prep.DueInput{Filter: f}); !fault.Is(err, code) {
			t.Errorf("%+v: %v", f, err)
		}
	}
}

func TestLimitsHoldWithoutADate(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	study, _, _ := s.Add("Backend", "SQL", itemNames(30)...)
	s.Add("Other", "T", itemNames(25)...)
	set := ok(s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, DailyReviews: new(8)}))
	if !strings.Contains(set.Summary, "8 items a day, which is about 24 min") {
		t.Error(set.Summary)
	}
	if done := doToday(t, s); len(done) != 8+25 {
		t.Errorf("%d items on the first day", len(done))
	}
	s.Wait(1)
	setMinutes(t, s, 30, 30)
	if done := doToday(t, s); len(done) != 10 {
		t.Errorf("%d items in 30 minutes", len(done))
	}
	setMinutes(t, s, 0, 0)
	if q := wholeQueue(t, s, 0); q.Total != 23 {
		t.Errorf("with the minutes lifted: %s", q.Summary)
	}
}

func TestTheForecastCarriesABacklogPastTheInterview(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	study, _, _ := s.Add("Backend", "SQL", itemNames(33)...)
	doToday(t, s)
	s.Wait(9)
	setGoal(t, s, study, 2, 5)
	var totals []int
	for _, w := range ok(s.Progress(t.Context(), prep.ProgressInput{})).Forecast[:8] {
		totals = append(totals, w.Total())
	}
	if want := []int{5, 5, 5, 5, 5, 5, 3, 0}; !slices.Equal(totals, want) {
		t.Errorf("forecast = %v, want %v", totals, want)
	}
}

func TestWhatAnInterviewExposedLeadsThePlanOfAnyGoal(t *testing.T) {
	t.Parallel()
	s := newJobSearch(t)
	_, _, ids := s.Add("Networks", "TCP", itemNames(3)...)
	ok(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: ids[1], Score: 2, InterviewID: new(int64(1))}))
	s.Log(ids[0], 1)
	s.Wait(1)
	adjust(t, s.Store, ids[2], store.Reopen)

	check := func(f prep.Filter) {
		t.Helper()
		q := filtered(t, s.Store, f)
		got := queuedIDs(q)
		if !slices.Equal(got[:2], []int64{ids[2], ids[1]}) || !q.Items[1].Gap || q.Items[2].Gap || len(slices.Compact(slices.Sorted(slices.Values(got)))) != q.Total {
			t.Errorf("%+v: %v: %s", f, got, q.Summary)
		}
	}
	check(prep.Filter{})
	next := aimAt(t, s.Store, "Acme", 4, s.coding)
	check(prep.Filter{})
	check(prep.Filter{GoalID: next.GoalID})
	setMinutes(t, s.Store, 60, 60)
	check(prep.Filter{})

	s.Log(ids[1], 4)
	if q := wholeQueue(t, s.Store, 0); q.Items[0].SubtopicID != ids[2] || q.Items[1].Gap {
		t.Errorf("after a pass: %v", queuedIDs(q))
	}
}

func TestPausedAndKnownItemsStayOut(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	study, topic, ids := s.Add("Backend", "SQL", itemNames(3)...)
	aimAt(t, s, "Acme", 20, study)
	adjust(t, s, ids[0], store.Known)
	adjust(t, s, ids[1], store.Reopen)
	ok(prep.Write(t.Context(), s.Service, func(tx *prep.Tx) (bool, error) { return true, tx.Store.SetPaused(ids[1], true) }))
	for day := range 22 {
		offered := slices.Concat(doToday(t, s), filtered(t, s, prep.Filter{TopicID: topic}).Items, filtered(t, s, prep.Filter{Minutes: 60}).Items)
		if slices.ContainsFunc(offered, func(it prep.DueItem) bool { return it.SubtopicID != ids[2] }) {
			t.Fatalf("day %d offers %+v", day, offered)
		}
		s.Wait(1)
	}
}

func TestAClockThatWasAheadHidesNothing(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	s.Wait(365)
	study, _, ids := s.Add("Backend", "SQL", itemNames(2)...)
	s.Log(ids[0], 5)
	s.Wait(-365)
	for _, when := range []string{"with no goal", "with a goal"} {
		if q := wholeQueue(t, s, 0); q.Total != 2 || q.Reviews != 1 || q.New != 1 || q.Items[0].Due.String() != "2027-01-04" {
			t.Errorf("%s: %+v", when, q)
		}
		aimAt(t, s, "Acme", 20, study)
	}
	if done := doToday(t, s); len(done) != 2 {
		t.Errorf("%d were done", len(done))
	}
}

func TestOwnTimesCorrectTheEstimatesAndLunchDoesNot(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	_, _, ids := addTyped(t, s, "Coding", "Arrays", item.Problem, 8)
	setMinutes(t, s, 400, 400)
	timed := func(id int64, minutes float64) {
		ok(s.LogAttempt(t.Context(), prep.AttemptInput{SubtopicID: id, Score: 4, Minutes: minutes}))
	}
	estimate := func(id int64) float64 {
		return ok(prep.Read(t.Context(), s.Service, func(tx *prep.Tx) ([]prep.DueItem, error) { return tx.DueItems([]int64{id}) }))[0].Minutes
	}
	timed(ids[0], 80)
	timed(ids[1], 200)
	if day := wholeQueue(t, s, 0).Day; estimate(ids[0]) != 25 || estimate(ids[1]) != 25 || estimate(ids[7]) != 25 || day.DoneMinutes != 80+25 {
		t.Errorf("after two lunches: %v, %v, %v; %+v", estimate(ids[0]), estimate(ids[1]), estimate(ids[7]), day)
	}
	timed(ids[2], 40)
	timed(ids[3], 40)
	timed(ids[4], 40)
	timed(ids[5], 10)
	if got, quick := estimate(ids[7]), estimate(ids[5]); got != 40 || quick != 25 {
		t.Errorf("a new problem should take %v minutes, and the quick one %v", got, quick)
	}
}

func TestALongItemIsOfferedAndTheReplySaysSo(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	addTyped(t, s, "Design", "Systems", item.Design, 2)
	setMinutes(t, s, 30, 30)
	if q := wholeQueue(t, s, 0); q.Total != 1 || !strings.Contains(q.Summary, "longer than any of your days") {
		t.Error(q.Summary)
	}
	if q := filtered(t, s, prep.Filter{Minutes: 20}); q.Total != 0 || !strings.Contains(q.Summary, "fits in 20 min") {
		t.Error(q.Summary)
	}
}

func TestTheFitIsAlsoJudgedByThePaceKept(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	study, _, ids := s.Add("Backend", "SQL", itemNames(100)...)
	if g := aimAt(t, s, "Acme", 14, study); !g.Fits || g.FitsAtPace != nil {
		t.Errorf("%+v", g)
	}
	for day := range 4 {
		s.Log(ids[day], 5)
		s.Wait(1)
	}
	g := ok(s.ListGoals(t.Context())).Items[0]
	if !g.Fits || *g.FitsAtPace || *g.PaceMinutes != 3 || !strings.Contains(g.Outlook, "But at the pace really kept, 3 min a day, 4 h 18 min would be left out") {
		t.Errorf("%+v", g)
	}
	if q := wholeQueue(t, s, 0); !strings.Contains(q.Summary, "not at the pace") {
		t.Error(q.Summary)
	}
}

func TestAQuestionBringsItsStories(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	storyStudy, _, stories := addTyped(t, s, "Stories", "Mine", item.Story, 1)
	study, _, questions := s.Add("Behavioural", "Conflict", "Tell me of a disagreement")
	ok(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: stories[0], MyAnswer: new("The rollback")}))
	ok(s.UpdateSubtopic(t.Context(), prep.UpdateSubtopicInput{SubtopicID: questions[0], StoryIDs: &stories}))
	if got := wholeQueue(t, s, study).Items[0].Stories; len(got) != 1 || got[0].ID != stories[0] || got[0].MyAnswer != "The rollback" {
		t.Errorf("%+v", got)
	}

	aimAt(t, s, "Acme", 5, study, storyStudy)
	if q := wholeQueue(t, s, 0); q.Total != 1 {
		t.Errorf("the plan has the story beside its question: %+v", q.Items)
	}
}

func TestDesignsGetAsMuchTimeInAMixedRoundAsInTheirOwn(t *testing.T) {
	t.Parallel()
	designsSeen := func(designStudy string) (seen int) {
		s := preptest.New(t)
		coding, _, _ := addTyped(t, s, "Coding", "Arrays", item.Problem, 60)
		systems, _, _ := addTyped(t, s, "Systems", "Concepts", item.Concept, 30)
		designs, _, _ := addTyped(t, s, designStudy, "Designs", item.Design, 9)
		setMinutes(t, s, 75, 75)
		aimAt(t, s, "Acme", 8, coding, systems, designs)
		for range 8 {
			for _, it := range filtered(t, s, prep.Filter{}).Items {
				s.Log(it.SubtopicID, 4)
				if it.Type == item.Design && it.Reason == prep.ReasonNew {
					seen++
				}
			}
			s.Wait(1)
		}
		return seen
	}
	if mixed, apart := designsSeen("Systems"), designsSeen("Designs"); mixed != apart || mixed < 4 {
		t.Errorf("%d designs were seen in a mixed round, and %d in their own", mixed, apart)
	}
}

func TestOnlyOneTopicBeginsWithItsFirstItem(t *testing.T) {
	s := preptest.New(t)
	study, graphs, ids := addTyped(t, s, "Coding", "Graphs", item.Problem, 14)
	addTyped(t, s, "Coding", "Trees", item.Problem, 12)
	ok(s.UpdateSubtopics(t.Context(), prep.BulkInput{SubtopicIDs: ids[13:], BulkChange: prep.BulkChange{Minutes: new(50.0)}}))
	setMinutes(t, s, 75, 75)
	aimAt(t, s, "Acme", 5, study)
	if q := filtered(t, s, prep.Filter{TopicID: graphs}); q.Items[0].SubtopicID != ids[0] {
		t.Errorf("it begins with %s", q.Items[0].Name)
	}
}
