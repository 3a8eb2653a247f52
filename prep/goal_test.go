package prep_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/coach/coach/prep"
	"github.com/coach/coach/prep/fault"
	"github.com/coach/coach/prep/planner"
	"github.com/coach/coach/prep/preptest"
	"github.com/coach/coach/store"
)

func itemNames(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint("item ", i))
	}
	return names
}

func setGoal(t testing.TB, s *preptest.Store, study int64, days, budget int) prep.UpdatedStudy {
	t.Helper()
	date := s.Now().AddDate(0, 0, days).Format("2006-01-02")
	out, err := s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, InterviewDate: &date, DailyReviews: &budget})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func wholeQueue(t testing.TB, s *preptest.Store, study int64) prep.Queue {
	t.Helper()
	q, err := s.Due(t.Context(), prep.DueInput{StudyID: study, Limit: new(prep.Everything)})
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func queuedIDs(q prep.Queue) (ids []int64) {
	for _, item := range q.Items {
		ids = append(ids, item.SubtopicID)
	}
	return ids
}

func TestAnItemScheduledPastTheInterviewReturnsBeforeIt(t *testing.T) {
	s := preptest.New(t)
	study, _, ids := s.Add("Backend", "SQL", "Joins")
	setGoal(t, s, study, 21, 20)
	for _, wait := range []int{0, 1, 6} {
		s.Wait(wait)
		s.Log(ids[0], 4)
	}
	s.Wait(13)
	if q := wholeQueue(t, s, study); q.Total != 1 || q.Ahead != 1 || q.Items[0].Reason != prep.ReasonAhead {
		t.Errorf("on day 20 the queue is %+v", q)
	}
	s.Wait(1)
	s.Log(ids[0], 5)
	s.Wait(1)
	if q := wholeQueue(t, s, study); q.Total != 0 || !strings.HasPrefix(q.Summary, "Nothing is due") {
		t.Errorf("after the interview the queue is %+v", q)
	}
}

func TestRepliesMentionThePlanWhereTheScheduleWouldMislead(t *testing.T) {
	s := preptest.New(t)
	study, _, ids := s.Add("Backend", "SQL", "Joins")
	setGoal(t, s, study, 5, 20)
	for day, want := range []string{"", "may bring it back sooner", "still counts in the plan"} {
		if got := s.Log(ids[0], 4).Summary; !strings.Contains(got, want) || strings.Contains(got, "plan") != (want != "") {
			t.Errorf("day %d: %s", day, got)
		}
		s.Wait(1)
	}
}

func TestSettingADateSaysWhetherTheWorkFits(t *testing.T) {
	s := preptest.New(t)
	study, _, _ := s.Add("Backend", "SQL", itemNames(150)...)
	tight := setGoal(t, s, study, 5, 20)
	if g := tight.Goal; g.Fits || g.Needed != 30 || g.NewLeftOut != 50 || !strings.Contains(tight.Summary, "30 a day would fit") {
		t.Errorf("%s\n%+v", tight.Summary, g)
	}
	if g := setGoal(t, s, study, 5, 30).Goal; !g.Fits || g.LeftToday != 30 {
		t.Errorf("%+v", g)
	}
	cleared, err := s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, InterviewDate: new(""), DailyReviews: new(0)})
	if err != nil || cleared.InterviewDate != nil || cleared.Goal != nil || wholeQueue(t, s, study).Total != 150 {
		t.Errorf("%+v, %v", cleared, err)
	}
}

func TestASpentBudgetSaysHowToGoOn(t *testing.T) {
	s := preptest.New(t)
	study, _, ids := s.Add("Backend", "SQL", itemNames(8)...)
	for _, id := range ids {
		s.Log(id, 4)
	}
	s.Wait(1)
	setGoal(t, s, study, 10, 3)
	for _, id := range queuedIDs(wholeQueue(t, s, study)) {
		s.Log(id, 2)
		s.Log(id, 4) // the budget counts items, not attempts
	}
	q := wholeQueue(t, s, study)
	for _, want := range []string{"budget of 3 is spent", "5 reviews still due", "daily_reviews"} {
		if q.Total != 0 || q.StillDue != 5 || !strings.Contains(q.Summary, want) {
			t.Errorf("want %q in an empty queue: %+v", want, q)
		}
	}
	if g := setGoal(t, s, study, 10, 5).Goal; g.LeftToday != 2 || wholeQueue(t, s, study).Total != 2 {
		t.Errorf("after raising the budget: %+v", g)
	}
}

func TestGapsAndFailsLeadTheNextDaysPlan(t *testing.T) {
	s := preptest.New(t)
	study, _, ids := s.Add("Backend", "SQL", itemNames(150)...)
	setGoal(t, s, study, 21, 20)
	for _, id := range ids[:19] {
		s.Log(id, 5)
	}
	s.Log(ids[19], 1)
	s.Wait(1)
	if _, err := prep.Write(t.Context(), s.Service, func(tx *prep.Tx) (bool, error) {
		return true, cmp.Or(tx.Adjust(ids[149], store.Reopen), tx.Adjust(ids[7], store.Reopen))
	}); err != nil {
		t.Fatal(err)
	}
	q := wholeQueue(t, s, study)
	if got, want := queuedIDs(q)[:3], []int64{ids[149], ids[7], ids[19]}; !slices.Equal(got, want) || q.New == 0 || q.Total != 20 {
		t.Errorf("the plan starts %v, want %v: %s", got, want, q.Summary)
	}
}

func TestThePlanMixesGoalsAndOtherStudiesFollow(t *testing.T) {
	s := preptest.New(t)
	_, _, undated := s.Add("Undated", "T", itemNames(3)...)
	far, _, farIDs := s.Add("Far", "T", itemNames(5)...)
	near, _, nearIDs := s.Add("Near", "T", itemNames(5)...)
	s.Log(undated[2], 1)
	s.Wait(1)
	setGoal(t, s, far, 30, 2)
	setGoal(t, s, near, 4, 3)
	want := []int64{nearIDs[0], farIDs[0], nearIDs[1], farIDs[1], nearIDs[2], undated[2], undated[0], undated[1]}

	for limit := 1; limit <= len(want); limit++ {
		var got []int64
		for page := (prep.Page{Limit: &limit}); len(got) == 0 || page.Cursor != ""; {
			q, err := s.Due(t.Context(), prep.DueInput{Page: page})
			if err != nil || q.Total != len(want) || q.Reviews != 1 || q.New != 7 {
				t.Fatalf("%+v, %v", q, err)
			}
			got, page.Cursor = append(got, queuedIDs(q)...), q.NextCursor
		}
		if !slices.Equal(got, want) {
			t.Errorf("in pages of %d: %v, want %v", limit, got, want)
		}
	}
}

func TestInterviewDates(t *testing.T) {
	s := preptest.New(t) // on 2027-01-04
	study, _, _ := s.Add("Backend", "SQL", "Joins")
	for typed, want := range map[string]string{
		"2027-03-04": "2027-03-04", " 2027/3/4 ": "2027-03-04", "2027-03-04T23:00:00-08:00": "2027-03-04",
		"4 March 2027": "2027-03-04", "March 4, 2027": "2027-03-04", "August 1st": "2027-08-01", "mar 4": "2027-03-04", "4 may": "2027-05-04",
		"25/03/2027": "2027-03-25", "3/25": "2027-03-25", "25.03.2027": "2027-03-25", "04/04": "2027-04-04",
		"today": "2027-01-04", "Tomorrow": "2027-01-05", "in 3 weeks": "2027-01-25", "in 1 day": "2027-01-05",

		"03/04": "ambiguous", "03/04/2027": "ambiguous", "2027-01-03": "in the past", "28 Dec": "in the past",
		"2207-03-04": "five years", "2027-02-30": "not a date", "27-03-04": "not a date",
		"friday": "2027-01-08", "Fri 15 Jan 2027": "2027-01-15", "next monday": "2027-01-11",
		"next friday": "Fri 8 Jan 2027 or Fri 15 Jan 2027", "monday": "ambiguous", "Thursday 15 Jan": "not a date",
		"Sept 5": "2027-09-05", "the 5th of September": "2027-09-05", "in a week": "2027-01-11", "in 2 months": "2027-03-04",
		"two weeks from now": "2027-01-18", "in a fortnight": "2027-01-18", "on Friday": "2027-01-08", "next week": "not a date",
		"in -3 days": "not a date", "21": "not a date",
	} {
		out, err := s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, InterviewDate: &typed})
		ok := fault.Is(err, fault.Invalid) && strings.Contains(err.Error(), want)
		if strings.HasPrefix(want, "2027") {
			ok = err == nil && out.InterviewDate.String() == want
		}
		if !ok {
			t.Errorf("%q: got %v, %v; want %s", typed, out.InterviewDate, err, want)
		}
	}
}

func TestARefusedGoalChangesNothing(t *testing.T) {
	s := preptest.New(t)
	study, _, _ := s.Add("Backend", "SQL", "Joins")
	for _, budget := range []int{-1, prep.MaxDailyReviews + 1} {
		_, err := s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, Name: new("Other"), DailyReviews: &budget})
		if !fault.Is(err, fault.Invalid) {
			t.Errorf("budget %d: %v", budget, err)
		}
	}
	if _, err := s.For("other").UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, DailyReviews: new(5)}); !fault.Is(err, fault.NotFound) {
		t.Errorf("another owner: %v", err)
	}
	if got, err := s.StudyGoal(t.Context(), study); err != nil || got.Name != "Backend" || got.DailyReviews != 0 {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestAGoalFromFirstWordToOutcome(t *testing.T) {
	t.Parallel()
	s := newJobSearch(t)
	set := func(in prep.GoalInput) prep.ShownGoal { return ok(s.SetGoal(t.Context(), in)) }
	setMinutes(t, s.Store, 60, 60)
	first := set(prep.GoalInput{Name: "Acme", Role: new("Staff engineer"), JobDescription: new("Go and SQL")})
	aimAt(t, s.Store, "ACME", 2, s.design)
	aimAt(t, s.Store, "Birch", 30, s.coding)
	if g := set(prep.GoalInput{Name: "acme", NewName: new("Acme onsite")}); g.GoalID != first.GoalID || g.Role != "Staff engineer" || g.JobDescription != "Go and SQL" || len(g.Rounds) != 1 {
		t.Errorf("%+v", g)
	}

	s.Wait(3)
	agenda := ok(prep.Read(t.Context(), s.Service, func(tx *prep.Tx) (prep.Agenda, error) { return tx.Agenda(prep.Filter{}, 0) }))
	if len(agenda.Awaiting) != 1 || len(agenda.Goals) != 1 || wholeQueue(t, s.Store, 0).Items[0].StudyID != s.coding {
		t.Errorf("after its day: %+v", agenda)
	}
	if g := set(prep.GoalInput{Name: "Acme onsite", Outcome: new("Passed")}); g.Outcome != "passed" {
		t.Errorf("%+v", g)
	}
	if g := set(prep.GoalInput{Name: "Acme onsite", Date: new("in a week")}); g.Outcome != "" || g.Items != 5 {
		t.Errorf("a new date does not open it again: %+v", g)
	}
	set(prep.GoalInput{Name: "Acme onsite", Outcome: new("withdrawn")})
	set(prep.GoalInput{Name: "Birch", Remove: true})
	if goals := ok(s.ListGoals(t.Context())); goals.Summary != "1 goal, 0 to come." {
		t.Error(goals.Summary)
	}
}

func TestBadGoalsAndSettingsAreRefused(t *testing.T) {
	t.Parallel()
	s := newJobSearch(t)
	acme := aimAt(t, s.Store, "Acme", 5, s.design)
	aimAt(t, s.Store, "Birch", 6, s.design)
	for want, in := range map[string]prep.GoalInput{
		"name is empty":    {Name: " "},
		"There is no goal": {Name: "Acmee", Outcome: new("offer")},
		"no outcome":       {Name: "Acme", Outcome: new("maybe")},
		"is taken":         {Name: "Acme", NewName: new("birch")},
		"in the past":      {Name: "Acme", Date: new("2027-01-01")},
		"no study with id": {Name: "Acme", Rounds: []planner.Round{{StudyID: 99}}},
		"is in the study":  {Name: "Acme", Rounds: []planner.Round{{StudyID: s.design, TopicIDs: []int64{s.graphs}}}},
		"21 rounds":        {Name: "Acme", Rounds: make([]planner.Round, prep.MaxRounds+1)},
		"job description":  {Name: "Acme", JobDescription: new(strings.Repeat("x", prep.MaxJobDescription+1))},
	} {
		in.Role = new("Changed")
		if _, err := s.SetGoal(t.Context(), in); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if g := ok(s.ShowGoal(t.Context(), acme.Name)); g.Role != "" || g.DaysLeft != 5 {
		t.Errorf("a refusal changed it: %+v", g)
	}
	wantFault(t, failure(s.For("other").ShowGoal(t.Context(), acme.Name)), fault.NotFound, "no goal")

	for want, in := range map[string]prep.SettingsInput{
		"0 to 1,440": {WeekendMinutes: new(1441)},
		"not a date": {DaysOff: &[]string{"someday"}},
		"Every day":  {DaysOff: &[]string{"mon", "tues", "wed", "thurs", "fri", "sat", "sun"}},
	} {
		wantFault(t, failure(s.UpdateSettings(t.Context(), in)), fault.Invalid, want)
	}
}

func TestAStudysDateIsAGoalThatFollowsTheStudy(t *testing.T) {
	t.Parallel()
	s := preptest.New(t)
	study, _, _ := s.Add("Backend", "SQL", "Joins")
	goals := func() string {
		var names []string
		for _, g := range ok(s.ListGoals(t.Context())).Items {
			names = append(names, fmt.Sprint(g.Name, g.DaysLeft, g.StudyID))
		}
		return strings.Join(names, ", ")
	}
	setGoal(t, s, study, 5, 0)
	renamed := ok(s.UpdateStudy(t.Context(), prep.UpdateStudyInput{StudyID: study, Name: new("Go")}))
	if renamed.InterviewDate == nil || goals() != "Go5 1" {
		t.Errorf("after a rename: %s", goals())
	}
	node := prep.NodeID{Kind: prep.KindStudy, ID: study}
	ok(s.Delete(t.Context(), node))
	hidden := goals()
	ok(s.Restore(t.Context(), node))
	if hidden != "" || goals() != "Go5 1" {
		t.Errorf("deleted: %s; restored: %s", hidden, goals())
	}

	ok(s.Delete(t.Context(), node))
	twin, _, _ := s.Add("Go", "SQL", "Joins")
	if date := ok(s.StudyGoal(t.Context(), twin)).InterviewDate; date != nil {
		t.Errorf("a new study has the date %s of a deleted one", date)
	}
	if g := aimAt(t, s, "go", 7); goals() != "Go7 2" || g.StudyID != twin {
		t.Errorf("for a new study of the name: %s", goals())
	}
}
